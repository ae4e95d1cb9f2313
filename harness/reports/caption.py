"""The protocol in plain words: all that a reader needs in order not to be misled by a table."""

from typing import Any

from harness.errors import listing
from harness.reports.summary import RowSummary
from harness.results import Results
from harness.selection import RULES, parameter_rule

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


def sharing_notes(results: Results) -> list[str]:
    split = results.study.split
    sentence = SPLITS[split.by].format(share=f"{100 * split.test:g}%")
    if split.source_test is not None:
        sentence += f", and sources train on {100 * (1 - split.source_test):g}% of theirs"
    groups: dict[str, list[str]] = {}
    for column, sides in results.provenance.shared.items():
        labelled, own = (_what_is_shared(side) for side in sides)
        text = f"{labelled} with the sources' training, and {own} with the target's own"
        groups.setdefault(text, []).append(column.replace("->", "→"))
    return [f"{sentence}."] + [
        f"Test windows{f' of {listing(columns)}' if len(groups) > 1 else ''} share {text}."
        for text, columns in groups.items()
    ]


def _what_is_shared(shared: list[str]) -> str:
    words = [word.removeprefix("perhaps ") for word in shared]
    apart = " or ".join(word for word in ("points", "recordings", "bearings") if word not in words)
    if not shared:
        return "no points, recordings or bearings"
    return joined(shared) + (f" (no {apart})" if apart else "")


def describe_input(settings: dict[str, Any]) -> str:
    text = f"{settings['kind']} of {settings['window']} points"
    if settings.get("rate"):
        text += f" at {settings['rate']:g} Hz"
    if settings.get("snr_db") is not None:
        text += f" with noise at {settings['snr_db']:g} dB"
    return text


def model_notes(results: Results) -> list[str]:
    groups: dict[str, list[str]] = {}
    for row in results.rows:
        text = f"{describe_input(row.input)}, network {row.network['name']}"
        groups.setdefault(text, []).append(row.label)
    usual = max(groups, key=lambda text: len(groups[text]))
    notes = [f"Input: {usual}."]
    notes += [f"{listing(labels)}: {text}." for text, labels in groups.items() if text != usual]
    train = results.study.train
    quick = " (a quick run)" if results.provenance.quick else ""
    notes.append(
        f"Budget: {count(train.epochs, 'epoch')} at {train.batch} windows a domain{quick}."
    )
    for row in results.study.methods:
        if row.train:
            notes.append(f"{row.title}: {', '.join(f'{k} {v}' for k, v in row.train.items())}.")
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
        notes.append("A row that uses target labels trains on them: it is a ceiling, not a rival.")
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
        f"Parameters by rule {ranking}{labels}, among candidates ({budget}) from a {search.sampler} "
        f"search{' with ASHA' if search.asha else ''} on {count(len(search.seeds), 'seed')}; "
        "the winner is reported on fresh seeds."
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
    notes += [study.note] if study.note else []
    notes += data_notes(results) + model_notes(results) + sharing_notes(results)
    notes += selection_notes(results, rule, rows)
    if any(cell.failed for summary in rows for cell in summary.cells.values()):
        notes.append("Where trials failed, the figure covers only the n seeds that finished.")
    if results.provenance.overrides:
        notes.append(f"Changed from the study file: {listing(results.provenance.overrides)}.")
    return notes
