"""Which stretches of a document the paragraph network must read. It hears only the paragraphs near a boundary."""

from collections.abc import Iterator

import numpy as np

from stylo_desktop.core.arrays import Bools, Ints


def unchanged_rows(keys: Ints, earlier_keys: Ints, horizon: int) -> tuple[Ints, Ints]:
    """The rows whose surroundings also stand in the earlier draft, and where they stand there."""

    def surroundings(draft: Ints) -> Iterator[bytes]:
        padded = np.pad(draft, horizon, constant_values=-1)
        return (padded[row : row + 2 * horizon + 1].tobytes() for row in range(len(draft)))

    known = {key: row for row, key in enumerate(surroundings(earlier_keys))}
    twins = np.array([known.get(key, -1) for key in surroundings(keys)])
    return np.flatnonzero(twins >= 0), twins[twins >= 0]


def stretches(missing: Bools, longest: int, gap: int) -> Iterator[tuple[int, int]]:
    """Cover the missing rows with ranges of at most `longest`, bridging gaps of up to `gap` rows."""
    rows = np.flatnonzero(missing)
    for run in np.split(rows, np.flatnonzero(np.diff(rows) > gap) + 1) if len(rows) else ():
        for start in range(run[0], run[-1] + 1, longest):
            yield start, min(start + longest, int(run[-1]) + 1)
