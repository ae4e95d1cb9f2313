import pytest

from harness import registry
from harness.planning.plan import make_plan
from harness.study.load import load_study, shipped_studies


@pytest.mark.parametrize("name", shipped_studies())
@pytest.mark.parametrize("quick", [False, True])
def test_shipped_studies_plan_and_their_references_fit(name, quick):
    plan = make_plan(load_study(name, quick).study)
    figures = plan.study.reference.figures if plan.study.reference else {}
    assert figures.keys() <= {row.label for row in plan.rows}
    assert all(row.keys() <= {*plan.tasks, "Average"} for row in figures.values())
    for row in figures.values():
        if row.keys() > plan.tasks.keys():  # A slip in copying would show in the average.
            assert row["Average"] == pytest.approx(
                sum(map(row.get, plan.tasks)) / len(plan.tasks), abs=0.06
            )


def test_the_leaderboard_has_every_method():
    assert {row.name for row in load_study("leaderboard").study.methods} == set(
        registry.available("method")
    )
