from pathlib import Path

from harness.study.load import load_study


def test_a_study_as_people_save_it(study_file):
    clean = Path(study_file()).read_text()
    messy = "\ufeff\n\n" + clean.replace("methods:", "Methods :").replace("epochs:", "EPOCHS:")
    Path("messy.yaml").write_bytes(
        messy.replace("lr: 0.02", "lr: 2e-2").replace("\n", "\r\n").encode()
    )
    assert load_study("messy.yaml").study == load_study("tiny.yaml").study


def test_extends_merges_and_set_replaces():
    loaded = load_study("table3-faults", quick=True, overrides={"input.snr_db": None, "seeds": [7]})
    study = loaded.study
    assert study.dataset == {"name": "cwru", "classes": ["ball", "inner", "outer"]}
    assert (study.train.epochs, study.seeds, study.input["snr_db"]) == (5, [7], None)
    replaced = load_study("table3-faults", overrides={"dataset": {"name": "cwru"}})
    assert replaced.study.dataset == {"name": "cwru"}
    assert replaced.study.note is None and "nine" not in replaced.study.title


def test_letter_case_changes_nothing():
    shouting = {"extends": "Table3-Faults", "input": {"kind": "CWT"}, "metric": "Balanced"}
    study = load_study(shouting).study
    assert study.input["snr_db"] == -4 and study.metric == "balanced"


def test_quick_shrinks_a_warm_up_and_overrules_a_rows_seeds():
    train = {"epochs": 50, "warmup": 10, "schedule": "step", "milestones": [25, 40]}
    rows = ["cnn", {"name": "dann", "seeds": 9, "train": {"warmup": 20}}]
    study = load_study({"dataset": {}, "methods": rows, "train": train}, quick=True).study
    assert (study.train.warmup, study.train.milestones) == (1, [3, 4])
    assert (study.methods[1].seeds, study.methods[1].train) == (None, {"warmup": 2})
