"""The protocol in plain words: all that a reader needs in order not to be misled by a table."""

from typing import Any

from harness.errors import listing
from harness.reports.summary import RowSummary
from harness.results import Results
from harness.selection import RULES, parameter_rule
from harness.study import Split

METRICS = {"accuracy": "Accuracy", "balanced": "Balanced accuracy"}
SPLITS = {
    "time": "Split by time: the last {share} of each recording is the test part",
    "window": "Shuffled windows: a random {share} of each recording's windows is the test part",
    "recording": "Split by recording: about {share} of each class's recordings are the test part",
    "bearing": "Split by bearing: about {share} of each class's bearings are the test part",
}


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def joined(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def data_notes(results: Results) -> list[str]:
    facts, notes = results.provenance, []
    names = [
        f"{each.title} (simulated)" if each.simulated else each.title for each in facts.datasets
    ]
    sizes = sorted({len(entry.record.classes) for _, entry in results.all_entries()})
    notes.append(f"Data: {joined(names)}, {' or '.join(map(str, sizes))} classes.")
    if facts.unverified:
        notes.append(f"Unverified (no matching checksum): {listing(facts.unverified)}.")
    return notes + facts.notices


def describe_split(split: Split) -> str:
    text = SPLITS[split.by].format(share=f"{100 * split.test:g}%")
    if split.source_test is not None:
        text += f", and sources train on {100 * (1 - split.source_test):g}% of theirs"
    return text


def sharing_notes(results: Results) -> list[str]:
    notes = []
    for split, by_column in {row.split: row.shared for row in results.rows}.items():
        groups: dict[str, list[str]] = {}
        for column, shared in by_column.items():
            labelled, own = (
                _what_is_shared(shared.with_sources),
                _what_is_shared(shared.with_target),
            )
            text = f"{labelled} with the sources' training, and {own} with the target's own"
            groups.setdefault(text, []).append(column.replace("->", "→"))
        notes.append(f"{describe_split(split)}.")
        for text, columns in groups.items():
            which = f" of {listing(columns)}" if len(groups) > 1 else ""
            notes.append(f"Test windows{which} share {text}.")
    return notes


def _what_is_shared(shared: list[str]) -> str:
    words = [word.removeprefix("perhaps ") for word in shared]
    apart = " or ".join(word for word in ("points", "recordings", "bearings") if word not in words)
    if not shared:
        return "no points, recordings or bearings"
    return joined(shared) + (f" (no {apart})" if apart else "")


def describe_noise(settings: dict[str, Any]) -> str:
    snr_db = settings.get("snr_db")
    return "no added noise" if snr_db is None else f"noise at {snr_db:g} dB"


def describe_input(settings: dict[str, Any]) -> str:
    length = f"{settings['window']} points"
    if "revolutions" in settings:
        length = f"{settings['revolutions']:g} revolutions"
    rate = f" at {settings['rate']:g} Hz" if settings.get("rate") else ""
    return f"{settings['kind']} of {length}{rate}"


def model_notes(results: Results) -> list[str]:
    groups: dict[str, list[str]] = {}
    for row in results.rows:
        network = f", network {row.network['name']}" if row.network else ", no network"
        groups.setdefault(describe_input(row.input) + network, []).append(row.label)
    usual = max(groups, key=lambda text: len(groups[text]))
    noises = joined(list(dict.fromkeys(describe_noise(row.input) for row in results.rows)))
    notes = [f"Input: {usual}; {noises}."]
    notes += [f"{listing(labels)}: {text}." for text, labels in groups.items() if text != usual]
    train = results.study.train
    quick = " (a quick run)" if results.provenance.quick else ""
    notes.append(
        f"Budget: {count(train.epochs, 'epoch')} at {train.batch} windows a domain{quick}."
    )
    for given in results.study.methods:
        if given.train:
            notes.append(f"{given.title}: {', '.join(f'{k} {v}' for k, v in given.train.items())}.")
    return notes


def selection_notes(results: Results, rule: str, rows: list[RowSummary]) -> list[str]:
    oracle = RULES[rule].uses_target_labels
    verdict = (
        "this uses target labels, so it is optimistic" if oracle else "this uses no target label"
    )
    notes = [f"Epoch by rule {rule}, {RULES[rule].description}; {verdict}."]
    several = [
        summary.row.label
        for summary in rows
        if len({(entry.column, entry.sources) for entry in summary.entries}) > len(results.columns)
    ]
    if several:
        how = "the best, by target labels, of" if oracle else "the mean over"
        notes.append(f"{listing(several)}: {how} all choices of sources.")
    if any(row.uses_target_labels for row in results.rows):
        notes.append("A row that uses target labels is a ceiling under any rule, not a rival.")
    return notes + _search_notes(results, rule, rows)


def _search_notes(results: Results, rule: str, rows: list[RowSummary]) -> list[str]:
    search, searched = results.study.search, [row for row in results.rows if row.candidates]
    if not (search and searched):
        return []
    steering, ranking = parameter_rule(results.study.select), parameter_rule(rule)
    sizes = {len(row.candidates) for row in searched}
    budget = f"{min(sizes)} a method"
    if len(sizes) > 1:
        budget = ", ".join(f"{len(row.candidates)} for {row.label}" for row in searched)
    labels = " with target labels" if RULES[ranking].uses_target_labels else ""
    notes = [
        f"Parameters by rule {ranking}{labels}, among candidates ({budget}) from a "
        f"{search.sampler} search{' with ASHA' if search.asha else ''} on "
        f"{count(len(search.seeds), 'seed')}; the winner is reported on fresh seeds."
    ]
    if steering != ranking:
        used = ", which used target labels" if RULES[steering].uses_target_labels else ""
        notes.append(f"The search itself was steered by another rule, {steering}{used}.")
    if any(summary.on_search_seeds for summary in rows):
        notes.append("† This rule's pick was not trained on fresh seeds: these are the search's.")
    if lost := sum(each.status == "failed" for row in searched for each in row.candidates):
        notes.append(f"Of the candidates, {lost} failed.")
    return notes


def caption(results: Results, rule: str, rows: list[RowSummary]) -> list[str]:
    study, seeds = results.study, len(results.study.seeds)
    spread = f"mean ± sample deviation over n = {seeds} seeds" if seeds > 1 else "n = 1 seed"
    notes = [f"{METRICS[study.metric]} (%) on the target's test part, {spread}."]
    if results.predictions and not results.has_test_labels():
        notes = [f"The target has no labels, so there is no accuracy; {count(seeds, 'seed')}."]
    notes += [study.note] if study.note else []
    notes += data_notes(results) + model_notes(results)
    if results.has_test_labels() or not results.predictions:
        notes += sharing_notes(results)
    notes += selection_notes(results, rule, rows)
    if any(cell.failed for summary in rows for cell in summary.cells.values()):
        notes.append("Where trials failed, the figure covers only the n seeds that finished.")
    if results.provenance.overrides:
        notes.append(f"Changed from the study file: {listing(results.provenance.overrides)}.")
    return notes
