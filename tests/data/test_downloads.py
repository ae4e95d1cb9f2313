"""Downloads from a server on loopback end in a good file or a clear error, never a bad file."""

import hashlib
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import generated
import pytest

from harness import __version__, registry
from harness.data.fetch.download import fetch
from harness.datasets._listed import file_list
from harness.experiment.progress import open_console

GOOD = generated.cwru(0.2)["97.mat"]
ONE_FILE = ["cwru", "--set", "conditions=[0]", "--set", "classes=[normal]"]
ONE_MEMBER = ["dirg", "--set", "conditions=[100]", "--set", "classes=[normal]"]
MEMBER = "VariableSpeedAndLoad/C0A_100_505_1.mat"


@pytest.fixture
def server(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            http.requests.append(self.path)
            time.sleep(http.delay)
            http.agents.add(self.headers["User-Agent"])
            start = int(self.headers.get("Range", "=0-").partition("=")[2][:-1]) * http.resumes
            self.send_response(206 if start else http.status)
            if http.states_length:
                self.send_header("Content-Length", str(len(http.body) - start))
            self.end_headers()
            self.wfile.write(part := http.body[start:][: http.drops_after])
            http.sent += len(part)

        def log_message(self, *_):
            pass

    def publish(dataset, name, content):
        monkeypatch.setitem(file_list(dataset)[name], "sha256", hashlib.sha256(content).hexdigest())
        vars(http).update(
            status=200, body=content, drops_after=None, delay=0, resumes=True, states_length=True
        )

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        vars(http).update(requests=[], agents=set(), sent=0, publish=publish)
        publish("cwru", "97.mat", GOOD)
        monkeypatch.setenv("HARNESS_MIRROR", f"http://127.0.0.1:{http.server_port}")
        threading.Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        yield http
        http.shutdown()


def files_in(folder):
    return {
        str(p.relative_to(folder))
        for p in Path(folder).rglob("*")
        if p.is_file() and p.name != ".lock"
    }


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"drops_after": 0}, "connection"),
        ({"status": 404}, "answered 404"),
        ({"body": b"<!DOCTYPE html><p>Sign in</p>"}, "a web page"),
        ({"body": GOOD[:-1] + b"x"}, "fails its checksum"),
    ],
    ids=["dropped", "404", "page", "checksum"],
)
def test_a_bad_download_is_discarded_and_a_later_one_works(command, server, fault, cause):
    vars(server).update(fault)
    finished = command("data", "fetch", *ONE_FILE)
    assert finished.status == 2 and cause in finished.err
    assert not any(Path("data", name).stat().st_size for name in files_in("data"))
    assert command("data", "verify", *ONE_FILE).status == 2
    server.publish("cwru", "97.mat", GOOD)
    assert "1 verified" in command("data", "fetch", *ONE_FILE).out
    assert Path("data/cwru/97.mat").read_bytes() == GOOD


@pytest.mark.parametrize("resumes", [True, False])
@pytest.mark.parametrize("states_length", [True, False])
def test_a_dropped_download_goes_on_where_it_stopped(command, server, resumes, states_length):
    server.publish("cwru", "97.mat", large := generated.cwru(0.6)["97.mat"])
    vars(server).update(drops_after=2**16, resumes=resumes, states_length=states_length)
    assert command("data", "fetch", *ONE_FILE).status == (0 if resumes else 2)
    assert server.sent == (len(large) if resumes else 4 * 2**16)
    vars(server).update(drops_after=None, resumes=True)
    assert "1 verified" in command("data", "fetch", *ONE_FILE).out
    assert server.sent == len(large) + (0 if resumes else 3 * 2**16)
    assert files_in("data") == {"cwru/97.mat"} and server.agents == {f"harness/{__version__}"}


def test_libarchive_is_asked_for_before_a_download_and_not_for_zip(command, server, monkeypatch):
    monkeypatch.setitem(sys.modules, "libarchive", None)
    finished = command("data", "fetch", "paderborn", "--set", "bearings=[K001]")
    assert finished.status == 2 and "libarchive" in finished.err and not server.requests
    archive = generated.zip_archive({MEMBER: generated.dirg()[MEMBER]})
    server.publish("dirg", "VariableSpeedAndLoad.zip", archive)
    assert "1 verified" in command("data", "fetch", *ONE_MEMBER).out


def test_two_fetches_at_once_download_once(server):
    server.delay = 0.3
    wanted = registry.create("dataset", {"name": "cwru", "classes": ["normal"]}, "").domains()["0"]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: fetch(wanted, Path("data"), open_console(quiet=True)), range(2)))
    assert server.requests == ["/cwru/97.mat"] and Path("data/cwru/97.mat").read_bytes() == GOOD


def test_a_users_own_copy_is_kept_and_called_unverified(command, server):
    own = generated.cwru(0.3)["97.mat"]
    generated.write(Path("data/cwru"), {"97.mat": own})
    finished = command("data", "fetch", *ONE_FILE)
    assert finished.status == 0 and "97.mat: unverified" in finished.out
    assert not server.requests and Path("data/cwru/97.mat").read_bytes() == own


@pytest.mark.parametrize("name", ["../escaped.mat", "a/../../escaped.mat", "..\\escaped.mat"])
def test_an_archive_cannot_write_outside_its_folder(command, server, name):
    server.publish(
        "dirg", "VariableSpeedAndLoad.zip", generated.zip_archive({name: b"x", MEMBER: b"x"})
    )
    finished = command("data", "fetch", *ONE_MEMBER)
    assert finished.status == 2 and "points outside" in finished.err
    assert files_in(".") == {"data/dirg/VariableSpeedAndLoad.zip"}


def test_an_unpacked_file_is_verified_until_it_changes(command, server):
    server.publish(
        "dirg",
        "VariableSpeedAndLoad.zip",
        generated.zip_archive({MEMBER: generated.dirg()[MEMBER]}),
    )
    assert "1 verified" in command("data", "fetch", *ONE_MEMBER).out
    Path("data/dirg", MEMBER).write_bytes(b"damaged")
    finished = command("data", "verify", *ONE_MEMBER)
    assert finished.status == 2 and "1 unreadable" in finished.out


def test_an_archive_that_fails_its_checksum_is_not_unpacked(command):
    generated.write(
        Path("data/dirg"), {"VariableSpeedAndLoad.zip": generated.zip_archive({MEMBER: b"x"})}
    )
    finished = command("data", "fetch", *ONE_MEMBER)
    assert finished.status == 2 and "fails its checksum" in finished.err
    assert files_in("data") == {"dirg/VariableSpeedAndLoad.zip"}
