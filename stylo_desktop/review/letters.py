"""The voices' letters, which stay with their text from one draft to the next. A letter is its place in the alphabet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count

import numpy as np

from stylo_desktop.core.arrays import Ints

_MOST_KEPT = 2000  # paragraphs whose letters are stored, beside the first of each passage


def letters_for(voices: Ints, scored: Sequence[int], earlier: Mapping[int, int]) -> Ints:
    """[voices] Each keeps the letter that most of its paragraphs had; a new voice gets one that was unused."""
    votes = Counter((voice, earlier[p]) for voice, p in zip(voices.tolist(), scored, strict=True) if p in earlier)
    letters: dict[int, int] = {}
    taken: set[int] = set()
    for (voice, letter), _ in votes.most_common():
        if voice not in letters and letter not in taken:
            letters[voice] = letter
            taken.add(letter)
    taken |= set(earlier.values())
    unused = (letter for letter in count() if letter not in taken)
    return np.array([letters[voice] if voice in letters else next(unused) for voice in range(voices.max() + 1)])


def letters_by_paragraph(by_row: Ints, scored: Sequence[int]) -> dict[int, int]:
    """What a review stores for the next draft."""
    spread = np.arange(0, len(by_row), len(by_row) // _MOST_KEPT + 1)
    rows = np.union1d(spread, np.flatnonzero(np.diff(by_row)) + 1)
    return {scored[row]: letter for row, letter in zip(rows.tolist(), by_row[rows].tolist(), strict=True)}
