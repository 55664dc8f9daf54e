"""Sections whose writer the editor knows, and what follows for the seams."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from stylo_desktop.core.arrays import Bools, Floats, Ints
from stylo_desktop.core.document import Document
from stylo_desktop.voices.grouping import UNKNOWN_WRITER


class KnownWriters(NamedTuple):
    names: list[str]
    by_row: Ints  # index into the names, or UNKNOWN_WRITER


def section_at(document: Document, paragraph: int) -> int:
    return bisect_right(document.outline, paragraph, key=lambda section: section.paragraph) - 1


def known_writers(document: Document, writers: Mapping[int, str]) -> KnownWriters:
    """A section's writer is also its subsections', unless they have their own. Names match in any letter case."""
    names: dict[str, str] = {}
    by_row = np.full(len(document.scored), UNKNOWN_WRITER)
    for paragraph, name in sorted(writers.items()):
        names.setdefault(name.casefold(), name)
        rows = document.rows_under(section_at(document, paragraph))
        by_row[rows.start : rows.stop] = list(names).index(name.casefold())
    return KnownWriters(list(names.values()), by_row)


def with_known_writers(breaks: Bools, by_row: Ints, probabilities: Floats) -> Bools:
    """No seam stands inside one known writer's sections, and one always stands somewhere between two writers'."""
    breaks = breaks.copy()
    breaks[(by_row[:-1] == by_row[1:]) & (by_row[1:] != UNKNOWN_WRITER)] = False
    rows = np.flatnonzero(by_row != UNKNOWN_WRITER)
    for pair in np.flatnonzero(np.diff(by_row[rows])).tolist():
        between = slice(rows[pair], rows[pair + 1])
        if not breaks[between].any():
            breaks[between.start + probabilities[between].argmax()] = True
    return breaks
