"""Names for the array types that the layers exchange."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """Return `arange(start, start + length)` for every pair, end to end."""
    ends = np.cumsum(lengths)
    positions: Ints = np.arange(ends[-1] if len(ends) else 0) + np.repeat(starts - (ends - lengths), lengths)
    return positions


def offsets_of(lengths: Ints) -> Ints:
    """Return where each of these consecutive runs starts, followed by the end of the last."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])
