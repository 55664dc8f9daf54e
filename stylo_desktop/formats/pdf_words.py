"""Mend a PDF page's words before they become lines: overprinting, line numbers and drop caps."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

_FEWEST_LINE_NUMBERS = 4


@dataclass(slots=True)
class Word:
    text: str
    index: int
    left: float
    right: float
    baseline: float
    size: float


def drawn_once(words: list[Word]) -> list[Word]:
    """Some programs draw a page twice, or make type bold by drawing it again a little to one side."""
    kept, places = [], defaultdict[tuple[str, int], list[Word]](list)
    for word in words:
        row = round(word.baseline / 4)
        near = (other for step in (-1, 0, 1) for other in places.get((word.text, row + step), ())[-50:])
        if not any(abs(word.left - o.left) + abs(word.baseline - o.baseline) < word.size / 7 for o in near):
            kept.append(word)
            places[word.text, row].append(word)
    return kept


def without_line_numbers(words: list[Word]) -> list[Word]:
    """They count up a column of their own, beside lines that run on from one to the next."""
    numbers = [word for word in words if word.text.isdecimal() and len(word.text) < 6]
    if len(numbers) < _FEWEST_LINE_NUMBERS:
        return words
    dropped: set[int] = set()
    for edge in ("right", "left"):
        columns = defaultdict(list)
        for word in numbers:
            columns[round(getattr(word, edge) / 2)].append(word)
        for column in sorted(columns.values(), key=len)[-4:]:
            if len(column) >= _FEWEST_LINE_NUMBERS and _counts_lines(sorted(column, key=lambda w: w.baseline), words):
                dropped |= set(map(id, column))
    return [word for word in words if id(word) not in dropped]


def _counts_lines(column: list[Word], words: list[Word]) -> bool:
    steps = {int(two.text) - int(one.text) for one, two in pairwise(column)}
    if min(steps) < 1 or len(steps) > 2 or max(steps) > 10:
        return False
    left, right = min(word.left for word in column), max(word.right for word in column)
    beside = [
        w for w in words if column[0].baseline - 2 < w.baseline < column[-1].baseline + 2 and not w.text.isdecimal()
    ]
    firsts = [
        min(
            (w for w in beside if abs(w.baseline - n.baseline) < w.size / 2 and w.left > n.left),
            key=lambda w: w.left,
            default=n,
        )
        for n in column
    ]
    runs_on = sum(word.text[0].islower() for word in firsts) >= len(column) / 4
    return runs_on and len(beside) > 4 * len(column) and not any(w.left < right and w.right > left for w in beside)


def with_drop_caps(words: list[Word]) -> list[Word]:
    """Join a large initial to its word, and move the lines that made room for it back to the margin."""
    body = median(word.size for word in words) if words else 0
    caps = [w for w in words if w.size > 1.8 * body and len(letter := w.text.lstrip('“‘"')) == 1 and letter.isupper()]
    for cap in caps[:20]:
        starts = [
            word
            for word in words
            if word.size < cap.size / 1.8 and cap.baseline - cap.size < word.baseline < cap.baseline + body / 2
            if cap.right - body / 2 < word.left < cap.right + 0.8 * body
        ]
        if starts:
            first, known = (
                min(starts, key=lambda word: word.baseline),
                {word.text.lower() for word in words if word not in starts},
            )
            alone = (
                cap.text[-1] in "AI" and first.text.lower() in known and (cap.text + first.text).lower() not in known
            )
            first.text = cap.text + " " * alone + first.text
            for word in starts:
                word.left = cap.left
            words = [word for word in words if word is not cap]
    return words
