"""Real long documents with their headings and bylines, and the single-writer chapters in them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from stylo_desktop.corpus.corpus import MANY_HANDED, ONE_HANDED, LabelledDocument, Text, writer_key
from stylo_desktop.formats.set_aside import MIN_WORDS
from stylo_desktop.voices.blocks import depths_of
from stylo_desktop.voices.grouping import UNKNOWN_WRITER


def book_of(source: str, blocks: Sequence[Any]) -> LabelledDocument | None:
    """Each block has its `text`, `heading` (a level, or 0) and `writers`. Return None if one has not."""
    paragraphs, levels, bylines, level = [], [], [], 0
    for block in blocks:
        match block:
            case {"heading": int(own)} if own > 0:
                level = min(level or own, own)
            case {"text": str(text), "writers": list(writers)}:
                if len(words := text.split()) >= MIN_WORDS:
                    paragraphs.append(" ".join(words))
                    levels.append(level)
                    bylines.append(tuple(sorted(set(map(writer_key, writers)))))
                    level = 0
            case _:
                return None
    if len(paragraphs) < 2:
        return None
    numbers = {byline: number for number, byline in enumerate(dict.fromkeys(filter(None, bylines)))}
    alone = len(set(bylines)) == len(bylines[0]) == 1
    return LabelledDocument(
        source,
        tuple(paragraphs),
        changes=tuple(_change(before, after) for before, after in pairwise(bylines)),
        levels=tuple(levels[1:]),
        kind=ONE_HANDED if alone else MANY_HANDED,
        voices=tuple(numbers.get(byline, UNKNOWN_WRITER) for byline in bylines),
    )


def _change(before: Sequence[str], after: Sequence[str]) -> bool | None:
    """Under a joint byline, nobody knows who held the pen."""
    if before and after and not set(before) & set(after):
        return True
    return False if len(before) == len(after) == 1 else None


def chapters_of(book: LabelledDocument, name: str) -> Iterator[tuple[int, Text]]:
    """Each chapter or other stretch that one known writer wrote, with the row at which it starts.

    `name` must be the book's own: its voices are numbered afresh, and mean nothing in another.
    """
    opens = depths_of(np.array(book.levels)) == 1
    cuts = [row for row, change in enumerate(book.changes, 1) if change is not False or opens[row - 1]]
    for start, stop in pairwise([0, *cuts, len(book.paragraphs)]):
        if stop - start > 1 and book.voices:
            text = book.paragraphs[start:stop]
            yield start, Text(f"{book.source}/{name}", str(book.voices[start]), text, "", book.levels[start : stop - 1])
