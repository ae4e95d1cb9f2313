"""Each mistake gives one message that names its cause, status 2, and no training."""

from pathlib import Path

import generated
import pytest
from support import HERE

SEARCH = "search={budget: 2}"
BAD_SETTINGS = [
    (["trian.epochs=1"], ["trian", "did you mean 'train'"]),
    (["train.epocs=1"], ["train", "epocs", "did you mean 'epochs'"]),
    (["train.epochs=0"], ["train.epochs", "greater than or equal to 1"]),
    (["train.lr=.nan"], ["train.lr", "finite"]),
    (["methods=[dan, dnan]"], ["methods.1", "unknown method 'dnan'", "did you mean"]),
    (["methods=[dann, dann]"], ["two rows are called 'dann'"]),
    (["methods.1.params.adversarail=1"], ["methods.1.params", "did you mean 'adversarial'"]),
    (["methods.1.sources=3"], ["needs 3 sources"]),
    (["methods=[svm]"], ["needs the input 'raw'"]),
    (["dataset.name=cwur"], ["did you mean 'cwru'"]),
    (["dataset.classes=[iner]"], ["dataset.classes", "did you mean 'inner'"]),
    (["tasks=[{sources: [simulated-0], target: simulated-7}]"], ["unknown domain 'simulated-7'"]),
    (["tasks=[{sources: [simulated-0], target: simulated-0}]"], ["among its own sources"]),
    (
        ["tasks=[{source: [simulated-0], target: simulated-1}]"],
        ["tasks.0", "did you mean 'sources'"],
    ),
    (["tasks=pair"], ["did you mean 'pairs'"]),
    (["input.window=5000"], ["window of 5000 points is longer", "simulated/0/normal-0"]),
    (["input.wavelet=nope"], ["input", "nope"]),
    (["split={by: window, test: 0.001}"], ["no test window"]),
    ([SEARCH, "search.space={train.batch: {choice: [8, 900]}}"], ["train.batch is 900"]),
    (["train.batch=5000"], ["train.batch is 5000"]),
    (["network={name: cnn1d}"], ["'cnn' cannot run"]),
    (["select=best"], ["did you mean 'best-target'"]),
    (["select=source-val", "split.source_test=0"], ["needs held-out source windows"]),
    (["seeds=[1, 1]"], ["listed twice"]),
    (["seeds=150000"], ["300000 trials", "limit"]),
    (["plugins=[absent.py]"], ["absent.py"]),
    ([SEARCH, "search.seeds=[0]"], ["fresh seeds"]),
    ([SEARCH, "search.space={train.lr: {loguniform: [0, 1]}}"], ["above zero"]),
    ([SEARCH, "search.space={train.rl: {choice: [1]}}"], ["unknown key 'rl'"]),
    ([SEARCH, "search.space={train.batch: {uniform: [8, 16]}}"], ["batch", "integer"]),
    ([SEARCH, "search.space={train.lr: {grid: [1, 2, 3]}}"], ["3 points, over search.budget"]),
]


def assert_refused(finished, *words):
    assert finished.status == 2 and finished.err.count("error: ") == 1
    for word in words:
        assert word in finished.err
    assert not Path("store/trials").exists()


@pytest.mark.parametrize(("settings", "words"), BAD_SETTINGS, ids=lambda value: value[-1][:30])
def test_bad_settings(command, study_file, settings, words):
    options = [word for setting in settings for word in ("--set", setting)]
    assert_refused(command("run", study_file(), *HERE, *options), "tiny.yaml", *words)


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 12))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"methods: [cnn\ndataset: 1", "broken YAML at line 2"),
        (b"", "a study is a mapping"),
        (b"seeds: 1\nseeds: 2", "line 2 repeats 'seeds'"),
        (b"title: caf\xe9\n", "not UTF-8"),
        (b"title: !!python/object/apply:os.getcwd []", "broken YAML"),
        (b"extends: bad.yaml", "circle"),
        (b"extends: absent.yaml", "absent"),
        (b"a: " + b"[" * 5000, "nests deeper"),
        (BOMB.encode(), "expands"),
        (b"#" * (2**20 + 1), "at most 1 MB"),
        (b"methods: [cnn]", "dataset: this key is required"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files(command, content, cause):
    Path("bad.yaml").write_bytes(content)
    assert_refused(command("run", "bad.yaml", *HERE), "bad.yaml", cause)


def test_an_error_names_the_file_that_holds_the_key(command, study_file):
    study_file("base.yaml", train={"epoks": 1})
    Path("child.yaml").write_text("extends: base.yaml\nseeds: 2")
    assert_refused(command("run", "child.yaml", *HERE), "base.yaml: train")


def test_an_unknown_study(command):
    assert_refused(command("run", "tabel3"), "did you mean 'table3'")


@pytest.mark.parametrize("kept", [0, 100, 30_000])
def test_a_truncated_mat_file(command, kept):
    files = generated.cwru()
    generated.write(Path("data/cwru"), files | {"105.mat": files["105.mat"][:kept]})
    finished = command("run", "table2-0to2", "--quick", *HERE)
    assert_refused(finished, "105.mat: cannot be read")
    assert Path("data/cwru/105.mat").stat().st_size == kept


def test_a_users_own_files_are_not_overwritten(command, study_file):
    before = Path(study_file("study.yaml")).read_text()
    assert_refused(command("run", "study.yaml", "--no-ray", "--out", "."), "would be replaced")
    assert Path("study.yaml").read_text() == before
