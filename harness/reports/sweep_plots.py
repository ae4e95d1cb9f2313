"""How a search's score depends on each setting, and which settings matter."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from harness.reports.plots import colour, legend, panels, short
from harness.reports.sweep import flat_point
from harness.results.schema import Results
from harness.results.summary import RowSummary, candidate_score
from harness.study.selection import parameter_rule

FEWEST_FOR_IMPORTANCE = 4


@dataclass
class Searched:
    label: str
    points: pd.DataFrame
    scores: np.typing.NDArray[np.float64]
    finished: np.typing.NDArray[np.bool_]
    chosen: np.typing.NDArray[np.bool_]


class SweepPlots:
    def __init__(self, results: Results, rule: str, rows: list[RowSummary]) -> None:
        self.rule, self.searched = parameter_rule(rule), []
        for summary in rows:
            tried = {n: c for n, c in enumerate(summary.row.candidates) if c.status != "failed"}
            if tried:
                searched = Searched(
                    short(summary.row.label),
                    pd.DataFrame([flat_point(each) for each in tried.values()]),
                    np.array(
                        [
                            candidate_score(c, self.rule, results.study.metric)
                            for c in tried.values()
                        ]
                    ),
                    np.array([each.status == "finished" for each in tried.values()]),
                    np.array([number == summary.pick for number in tried]),
                )
                self.searched.append(searched)

    def sensitivity(self) -> Figure | None:
        settings = [(row, name) for row in self.searched for name in row.points][:24]
        if not settings:
            return None
        figure, all_axes = panels(len(settings), (2.8, 2.3))
        for axes, (row, name) in zip(all_axes, settings, strict=True):
            values = row.points[name]
            if not pd.api.types.is_numeric_dtype(values):
                values = values.map(str)
            elif values.min() > 0 and values.max() > 20 * values.min():
                axes.set_xscale("log")
                axes.xaxis.set_major_formatter("{x:g}")
                axes.minorticks_off()
            groups: list[tuple[str, Any, dict[str, Any]]] = [
                ("stopped early", ~row.finished, {"color": "0.7", "s": 14}),
                ("finished", row.finished, {"color": colour(0), "s": 14}),
                ("chosen", row.chosen, {"color": colour(3), "marker": "*", "s": 110}),
            ]
            for label, chosen, style in groups:
                if chosen.any():
                    axes.scatter(values[chosen], row.scores[chosen], label=label, **style)
            axes.set(title=row.label, xlabel=short(name))
        figure.supylabel(f"Score by {self.rule}", fontsize="medium")
        legend(figure, *all_axes)
        return figure

    def importance(self) -> Figure | None:
        from sklearn.ensemble import RandomForestRegressor

        # Only finished candidates: one stopped early scores low for its few epochs.
        rows = [row for row in self.searched if row.finished.sum() >= FEWEST_FOR_IMPORTANCE]
        if not rows:
            return None
        figure, all_axes = panels(len(rows), (3.6, 1.9), 3)
        for axes, row in zip(all_axes, rows, strict=True):
            points = row.points[row.finished]
            ranks = points.apply(
                lambda c: pd.factorize(c, sort=pd.api.types.is_numeric_dtype(c))[0]
            )
            forest = RandomForestRegressor(64, max_depth=8, random_state=0)
            forest.fit(ranks.to_numpy(), row.scores[row.finished])
            axes.barh(
                [short(name) for name in points], forest.feature_importances_, color=colour(0)
            )
            axes.set(
                title=f"{row.label} (n = {len(points)})", xlim=(0, 1), xlabel="Share of variance"
            )
        return figure
