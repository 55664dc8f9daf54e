"""Compare documents: the one result that `stylo cluster` prints and the window shows."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from stylo_desktop.analysis.style_map import flatten
from stylo_desktop.analysis.wording import counted
from stylo_desktop.core.arrays import Floats, Ints
from stylo_desktop.core.document import Document
from stylo_desktop.core.errors import StyloError, TooLittleProseError
from stylo_desktop.core.task import SILENT, Task
from stylo_desktop.features.habits.counts import Tally, count_habits
from stylo_desktop.formats.reading import EXTENSIONS, natural_key
from stylo_desktop.studies.clustering.accuracy import Accuracy, assess, misplaced
from stylo_desktop.studies.clustering.grouping import group, resemblance
from stylo_desktop.studies.clustering.portrait import portrait, told_apart
from stylo_desktop.studies.clustering.traits import traits_of
from stylo_desktop.voices.grouping import voice_letter
from stylo_desktop.voices.stored import bundled_space
from stylo_desktop.voices.texts import text_vector

CAVEAT = "A group is a shared style. It does not show who wrote a text."
MOST_TEXTS = 1000
_RELIABLE_WORDS = 1000


@dataclass(frozen=True, eq=False)
class Measured:
    """What the slow step learns of each text."""

    names: tuple[str, ...]
    words: tuple[int, ...]
    similarity: Floats  # [texts, texts]
    habits: Tally  # [texts, habits]


@dataclass(frozen=True, eq=False)
class Comparison:
    texts: Measured
    groups: Ints  # [texts]
    points: Floats  # [texts, 2] near means alike
    traits: tuple[tuple[str, ...], ...]  # what sets each group apart
    accuracy: Accuracy | None = None  # where the true writers are given
    misplaced: tuple[int, ...] = ()

    @property
    def headline(self) -> str:
        return f"{counted(len(self.groups), 'text')} in {counted(len(self.traits), 'group')}"

    @property
    def members(self) -> list[list[int]]:
        return [np.flatnonzero(self.groups == number).tolist() for number in range(len(self.traits))]

    def portrait(self, text: int) -> str:
        return portrait(self.texts.habits[text])

    @property
    def warning(self) -> str:
        short = [
            name for name, words in zip(self.texts.names, self.texts.words, strict=True) if words < _RELIABLE_WORDS
        ]
        named = ", ".join(short[:3]) + (f" and {len(short) - 3} more" if len(short) > 3 else "")
        return f"Under {_RELIABLE_WORDS:,} words of prose, so placed less surely: {named}." if short else ""


def group_label(number: int) -> str:
    return f"Group {voice_letter(number)}"


def documents_in(paths: Iterable[str]) -> list[str]:
    """Return the paths as given, with each folder replaced by the documents under it."""
    files = []
    for path in paths:
        inside = sorted(Path(path).rglob("*"), key=natural_key) if os.path.isdir(path) else None  # noqa: PTH112
        if inside is None:
            files.append(path)
        for file in inside or ():
            hidden = any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
            if file.suffix.lower() in EXTENSIONS and file.is_file() and not hidden:
                files.append(str(file))
    return files


def check_counts(texts: int, groups: int | None) -> None:
    if texts > MOST_TEXTS:
        raise StyloError(f"{texts:,} documents are too many to compare; the limit is {MOST_TEXTS:,}")
    if texts < (3 if groups is None else 2):
        raise StyloError("comparing takes at least three documents, since each is judged against the others")
    if groups is not None and groups > texts:
        raise StyloError(f"{texts} documents cannot form {groups} groups")


def measure(documents: Iterable[Document], count: int, task: Task = SILENT) -> Measured:
    """Measure the scored prose of `count` documents, holding only one at a time."""
    from stylo_desktop.text.parse import parse  # imports torch

    names, words, vectors, tallies = [], [], [], []
    for done, document in enumerate(documents):
        task.report("Measuring style", done / count)
        if not document.scored:
            raise TooLittleProseError(f"{document.name}: found no English prose to compare; leave it out")
        tokens = parse(document.scored_prose, task.part(done / count, (done + 1) / count))
        names.append(document.parts[0].path.absolute() if document.parts else Path(document.name))
        words.append(document.words_scored)
        vectors.append(text_vector(tokens, bundled_space()))
        tallies.append(count_habits(tokens).tally.total())
    habits = Tally(np.stack([tally.hits for tally in tallies]), np.stack([tally.bases for tally in tallies]))
    return Measured(tuple(told_apart(names)), tuple(words), resemblance(np.stack(vectors)), habits)


def compare(texts: Measured, count: int | None = None, writers: Sequence[str] | None = None) -> Comparison:
    """Sort the texts into `count` groups, or as many as they seem to form. The writers only mark the result."""
    check_counts(len(texts.names), count)
    groups = group(texts.similarity, count)
    traits = traits_of(texts.habits, groups)
    comparison = Comparison(texts, groups, flatten(texts.similarity), traits)
    if writers is None:
        return comparison
    known = [" ".join(writer.split()).casefold() for writer in writers]
    return replace(
        comparison, accuracy=assess(groups.tolist(), known), misplaced=tuple(misplaced(groups.tolist(), known))
    )
