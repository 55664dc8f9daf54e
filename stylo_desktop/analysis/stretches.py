"""Which stretches of a document the network must read. A boundary depends only on the paragraphs near it."""

from collections.abc import Iterator

import numpy as np

from stylo_desktop.core.arrays import Bools, Ints
from stylo_desktop.core.document import Document


def unchanged_rows(document: Document, earlier: Document, horizon: int) -> tuple[Ints, Ints]:
    """The rows whose surroundings also stand in the earlier draft, and where they stand there."""
    numbers: dict[tuple[str, bool], int] = {}

    def surroundings(draft: Document) -> Iterator[bytes]:
        rows = zip((draft.paragraphs[index].text for index in draft.scored), draft.before_heading, strict=True)
        numbered = np.array([numbers.setdefault(row, len(numbers)) for row in rows], np.int32)
        padded = np.pad(numbered, horizon, constant_values=-1)
        return (padded[row : row + 2 * horizon + 1].tobytes() for row in range(len(numbered)))

    known = {key: row for row, key in enumerate(surroundings(earlier))}
    twins = np.array([known.get(key, -1) for key in surroundings(document)])
    return np.flatnonzero(twins >= 0), twins[twins >= 0]


def stretches(missing: Bools, longest: int, gap: int) -> Iterator[tuple[int, int]]:
    """Cover the missing rows with ranges of at most `longest`, bridging gaps of up to `gap` rows."""
    rows = np.flatnonzero(missing)
    for run in np.split(rows, np.flatnonzero(np.diff(rows) > gap) + 1) if len(rows) else ():
        for start in range(run[0], run[-1] + 1, longest):
            yield start, min(start + longest, int(run[-1]) + 1)
