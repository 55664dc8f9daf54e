"""The rerun of the poster, for people and for programs."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from stylo_desktop.analysis.style_map import flatten
from stylo_desktop.report.markup import tag
from stylo_desktop.studies.clustering.picture import groups_chart
from stylo_desktop.studies.page import figure, table, write_study
from stylo_desktop.studies.poster.experiment import POSTER_ROWS, Row, Trial
from stylo_desktop.studies.poster.kmeans import RESTARTS
from stylo_desktop.studies.poster.links import SECONDS_A_SENTENCE

_TITLES = {"novels": "Passages of novels", "federalist": "Federalist Papers"}
_METHOD = (
    f"Each family of features weighs the same, distance is L1, and K-means keeps the tightest of {RESTARTS} runs. "
    "The last two rows are Stylo's own, grouped by Ward's method as “stylo cluster” does. K is the true number of "
    "writers. A is 1 for a perfect grouping; a random grouping does as well with at most the chance shown."
)


def write_report(trials: Sequence[Trial], folder: Path) -> Path:
    body = [tag("p", _METHOD), *(part for trial in trials for part in _section(trial))]
    return write_study(folder, "The clustering poster, rerun", body, {"corpora": {t.name: _results(t) for t in trials}})


def summary(trial: Trial) -> str:
    ours, disputed = trial.rows["stylo"], sum(sample.disputed for sample in trial.samples)
    text = f"{_TITLES[trial.name]}: Stylo's style vectors misplace {len(ours.misplaced)} of {len(trial.samples)}"
    text += f" ({', '.join(ours.misplaced)})." if ours.misplaced else "."
    if disputed:
        text += f" They put {ours.disputed_with_madison} of the {disputed} disputed papers with Madison's."
    if trial.parsed is None:
        return f"{text} The Link Grammar parser was not run, so the rows with grammar rules are missing."
    return (
        f"{text} Link Grammar parsed {trial.parsed / trial.sentences:.0%} of {trial.sentences:,} sentences in full, "
        f"with a limit of {SECONDS_A_SENTENCE} s each."
    )


def _results(trial: Trial) -> dict[str, Any]:
    return {
        "texts": [{"name": each.name, "writer": each.writer, "disputed": each.disputed} for each in trial.samples],
        "sentences": trial.sentences,
        "share_parsed": None if trial.parsed is None else trial.parsed / trial.sentences,
        "rows": [
            {"name": row.name, "label": row.label, **asdict(row.accuracy)}
            | {
                "clusters": row.groups,
                "misplaced_texts": row.misplaced,
                "disputed_with_madison": row.disputed_with_madison,
            }
            for row in trial.rows.values()
        ],
    }


def _section(trial: Trial) -> Iterator[Element]:
    poster = {"+".join(used): novels if trial.name == "novels" else papers for used, _, novels, papers in POSTER_ROWS}

    def cells(row: Row) -> list[object]:
        bound = f"{row.accuracy.chance_bound:.2e}" if row.accuracy.chance_bound <= 0.05 else "not significant"
        theirs = poster.get(row.name, "") or ("not significant" if row.name in poster else "")
        return [row.label, row.accuracy.misplaced, f"{row.accuracy.accuracy:.2f}", bound, theirs]

    ours = trial.rows["stylo"]
    yield tag("h2", _TITLES[trial.name])
    yield tag("p", summary(trial), f" A random grouping has an A of {ours.accuracy.random_accuracy:.2f} on average.")
    yield table(
        ("Features", "Misplaced", "A", "Chance, at most", "Misplaced in the poster"), map(cells, trial.rows.values())
    )
    names = [
        f"{each.name} {'?' if each.disputed else each.writer[0].upper()}"
        if trial.name == "federalist"
        else each.writer.title()
        for each in trial.samples
    ]
    key = " (H is Hamilton, M Madison, and ? disputed)" if trial.name == "federalist" else ""
    yield figure(groups_chart(f"Stylo's style vectors{key}", flatten(trial.similarity), ours.groups, names))
