from made_up import record

from harness.study.selection import RULES


def test_each_rule_picks_its_epoch():
    one = record([9, 5, 1], entropy=[3, 1, 2], im=[3, 1, 2], snd=[2, 2, 1], dev=[1, 2, 3])
    picks = {name: rule.epoch(one, "accuracy") for name, rule in RULES.items()}
    assert picks == {
        "best-target": 0,
        "last": 2,
        "source-val": 1,
        "entropy": 1,
        "im": 0,
        "snd": 1,
        "dev": 0,
    }


def test_no_rule_picks_an_epoch_of_the_warm_up():
    one = record([9, 5, 1], im=[3, 1, 2]).model_copy(update={"warmup": 1})
    assert [RULES[name].epoch(one, "accuracy") for name in ("best-target", "im")] == [1, 2]
