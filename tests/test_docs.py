import re
from pathlib import Path

import generated
import numpy as np
import pytest
from support import ROOT

from harness import registry
from harness.planning.plan import make_plan
from harness.study.load import load_study

PAGES = [ROOT / "README.md", ROOT / "results" / "README.md", *ROOT.glob("docs/*.md")]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_the_example_plugins_train(run):
    Path("examples.py").write_text("\n".join(blocks("extending.md", "python")))
    Path("data/my_rig").mkdir(parents=True)
    for rpm in (900, 1800):
        for label, hertz in [("normal", 750), ("inner", 3000)]:
            np.save(f"data/my_rig/{label}-{rpm}.npy", generated.tone(hertz, 12_000, 20_000, rpm))
    outcome = run(
        plugins=["examples.py"], dataset={"name": "my_rig"}, tasks="pairs", methods=["min_entropy"]
    )
    assert outcome.table.Average[0] > 90


@pytest.mark.parametrize("page", ["studies.md", "sweeps.md"])
def test_the_example_studies_plan(page):
    Path("example.yaml").write_text(blocks(page, "yaml")[0])
    assert len(make_plan(load_study("example.yaml").study).rows) == 3


@pytest.mark.parametrize("kind", ["method", "dataset", "input", "network"])
def test_all_that_is_registered_is_documented(kind):
    text = "".join(page.read_text() for page in PAGES)
    assert not [name for name in registry.available(kind) if f"`{name}`" not in text]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text())
    assert not [link for link in links if not (page.parent / link).exists()]
