"""Optuna's samplers and its ASHA pruner, asked and told a wave at a time."""

import warnings
from typing import Any

import optuna

from harness.planning.spaces import Dimension, Point, SearchSpace
from harness.study.schema import Search


class Sampler:
    def __init__(self, search: Search, space: SearchSpace) -> None:
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        self.search, self.space = search, space
        self.trials: list[optuna.Trial] = []
        sampler: optuna.samplers.BaseSampler = optuna.samplers.RandomSampler(search.seed)
        if search.sampler == "tpe":
            with warnings.catch_warnings(action="ignore"):
                sampler = optuna.samplers.TPESampler(
                    seed=search.seed,
                    n_startup_trials=min(10, max(search.parallel, search.budget // 3)),
                    constant_liar=True,  # Keeps a wave's candidates apart.
                )
        pruner: optuna.pruners.BasePruner = optuna.pruners.NopPruner()
        if search.asha:
            pruner = optuna.pruners.SuccessiveHalvingPruner(
                min_resource=search.asha.grace, reduction_factor=search.asha.reduction
            )
        self.study = optuna.create_study(direction="maximize", sampler=sampler, pruner=pruner)

    def ask(self) -> dict[int, Point]:
        """The next wave's points by number; none once the budget is spent."""
        left = self.space.candidates - len(self.trials)
        learns = self.search.sampler == "tpe"
        points = {}
        for _ in range(min(left, self.search.parallel) if learns else left):
            self.study.enqueue_trial(self.space.grid[len(self.trials) % len(self.space.grid)])
            trial = self.study.ask()
            self.trials.append(trial)
            dimensions = self.space.dimensions.items()
            points[trial.number] = {name: _suggest(trial, name, each) for name, each in dimensions}
        return points

    def rungs(self, epochs: int) -> list[int]:
        """The epochs after which candidates are compared, and the last."""
        rungs: list[int] = []
        asha = self.search.asha
        while asha and (rung := asha.grace * asha.reduction ** len(rungs)) < epochs:
            rungs.append(rung)
        return [*rungs, epochs]

    def tell(self, rung: int, scores: dict[int, float], unfinished: set[int]) -> list[int]:
        """Hear the scores at a rung, and say which candidates go on."""
        promoted = []
        # Best first: ASHA judges each against those before it, and always passes the first.
        for number in sorted(scores, key=lambda number: -scores[number]):
            trial = self.trials[number]
            if number not in unfinished:
                self.study.tell(trial, scores[number])
                continue
            trial.report(scores[number], rung)
            if trial.should_prune():
                self.study.tell(trial, state=optuna.trial.TrialState.PRUNED)
            else:
                promoted.append(number)
        return promoted


def _suggest(trial: optuna.Trial, name: str, dimension: Dimension) -> Any:
    if options := dimension.options:
        return options[trial.suggest_categorical(name, range(len(options)))]
    if dimension.integer:
        return trial.suggest_int(name, *dimension.integer)
    low, high = dimension.bounds or (0, 0)
    value = trial.suggest_float(name, low, high, log=dimension.loguniform is not None)
    # Four digits are the value that is trained, so the printed one reproduces it exactly.
    return min(max(float(f"{value:.4g}"), low), high)
