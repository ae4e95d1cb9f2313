"""`report.html` and `figures/`. They are drawn again only when what they show has changed."""

import base64
import io
import warnings
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from harness import __version__
from harness.disk import write_atomically
from harness.errors import listing
from harness.reports.grid import Grid
from harness.reports.predictions import evidence_charts
from harness.results.schema import Results
from harness.results.summary import RowSummary
from harness.settings import fingerprint

FIGURES = (
    "bars",
    "noise",
    "curves",
    "confusion",
    "tsne",
    "inputs",
    "sensitivity",
    "importance",
)
STYLE = {
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "pdf.fonttype": 42,  # Publishers refuse Type 3 fonts.
    "text.parse_math": False,  # Labels are the user's text.
    "text.usetex": False,
}


class Picture(NamedTuple):
    name: str
    caption: str
    png: str


def _stamp(results: Results, tables: list[Grid]) -> str:
    trials = [(entry.record.key, entry.record.epochs) for _, entry in results.all_entries()]
    return f"<!-- {fingerprint(__version__, repr(tables), trials, results.provenance.command)} -->"


def update_page(
    results: Results,
    rule: str,
    rows: list[RowSummary],
    tables: list[Grid],
    folder: Path,
    draw: bool,
) -> None:
    page, stamp = folder / "report.html", _stamp(results, tables)
    files = [folder / "figures" / f"{name}.{kind}" for name in FIGURES for kind in ("png", "pdf")]
    if (
        page.exists()
        and page.read_bytes().endswith(stamp.encode())
        and any(map(Path.exists, files))
    ):
        return
    for path in [page, *files]:  # Never leave pictures of other records beside the tables.
        path.unlink(missing_ok=True)
    if draw:
        import jinja2

        template = resources.files("harness.reports").joinpath("page.html").read_text("utf-8")
        html = jinja2.Template(template, autoescape=True).render(
            results=results,
            charts=evidence_charts(results),
            tables=tables,
            pictures=_draw(results, rule, rows, folder / "figures"),
        )
        write_atomically(page, f"{html}\n{stamp}")


def _draw(results: Results, rule: str, rows: list[RowSummary], folder: Path) -> list[Picture]:
    import matplotlib

    from harness.reports.plots import Plots
    from harness.reports.sweep_plots import SweepPlots

    sweep = SweepPlots(results, rule, rows)
    catalogue = Plots(results, rule, rows).catalogue() | {
        "sensitivity": (sweep.sensitivity, "Each candidate's score against each searched setting."),
        "importance": (
            sweep.importance,
            "Each setting's share of the variance that a random forest explains in the finished "
            "candidates' scores. With few candidates it is only a hint.",
        ),
    }
    # A figure travels without its table, so it carries the warnings itself.
    facts = results.provenance
    warnings_shown = ["Simulated data"] * any(each.simulated for each in facts.datasets)
    warnings_shown += [f"Unverified: {listing(facts.unverified, 2)}"] * bool(facts.unverified)
    warnings_shown += [f"Without {listing(facts.without, 2)}"] * bool(facts.without)
    pictures = []
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        for name, (draw, caption) in catalogue.items():
            if (figure := draw()) is None:
                continue
            if warnings_shown:
                figure.suptitle(". ".join(warnings_shown), x=0.99, ha="right", size=7, color="0.4")
            png, pdf = io.BytesIO(), io.BytesIO()
            figure.savefig(png, format="png", dpi=150)
            figure.set_layout_engine("none")  # Laid out once is enough.
            figure.savefig(pdf, format="pdf", metadata={"CreationDate": None})
            write_atomically(folder / f"{name}.png", png.getvalue())
            write_atomically(folder / f"{name}.pdf", pdf.getvalue())
            pictures.append(Picture(name, caption, base64.b64encode(png.getvalue()).decode()))
    return pictures
