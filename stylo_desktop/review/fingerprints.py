"""Hashes by which a draft and its paragraphs are known again, so that a review need hold none of the text."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from zlib import crc32

import numpy as np

from stylo_desktop.core.document import Document

_WORD = re.compile(r"\w{4,}")  # shorter words are shared by any two paragraphs
_PARAGRAPH_SKETCH = 16
_DOCUMENT_SKETCH = 256
_OPENING_WEIGHT = 3  # so that the first half of a split paragraph keeps its decisions
_LEAST_LIKENESS = 0.3
_COMMON = 40  # paragraphs; a word in more says little, and would make matching quadratic


@dataclass(frozen=True)
class Fingerprint:
    identity: str  # of the exact text
    sketch: tuple[int, ...]  # the smallest hashes of its runs of three words
    # For each paragraph, in hexadecimal: the hash of its text, then those of its opening and a sample of its words.
    paragraphs: tuple[str, ...]

    def overlap(self, other: "Fingerprint") -> tuple[float, float]:
        """Estimate the share of the longer draft, and of the shorter, that the two have in common."""
        full = [sketch[-1] for sketch in (self.sketch, other.sketch) if len(sketch) == _DOCUMENT_SKETCH]
        limit = min(full, default=2**32)
        ours, theirs = ({value for value in sketch if value <= limit} for sketch in (self.sketch, other.sketch))
        shared = len(ours & theirs)
        return shared / max(len(ours), len(theirs), 1), shared / max(min(len(ours), len(theirs)), 1)


def fingerprint_of(document: Document) -> Fingerprint:
    texts = [paragraph.text.encode(errors="replace") for paragraph in document.paragraphs]
    words = [_WORD.findall(paragraph.text.lower()) for paragraph in document.paragraphs]
    hash_of = {word: crc32(word.encode(errors="replace")) for word in set(chain.from_iterable(words))}
    hashes = [list(map(hash_of.__getitem__, paragraph)) for paragraph in words]
    paragraphs = tuple(
        np.array([crc32(text), sum(own[:2]) % 2**32, *sorted(set(own))[:_PARAGRAPH_SKETCH]], ">u4").tobytes().hex()
        for text, own in zip(texts, hashes, strict=True)
    )
    flat = np.fromiter(chain.from_iterable(hashes), np.uint32)
    runs = np.sort(flat[:-2] * np.uint32(2654435761) + flat[1:-1] * np.uint32(40503) + flat[2:])
    sketch = runs[np.diff(runs, prepend=-1) > 0][:_DOCUMENT_SKETCH]
    return Fingerprint(hashlib.sha256(b"\n".join(texts)).hexdigest()[:32], tuple(sketch.tolist()), paragraphs)


def match_paragraphs(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """Return where each old paragraph now is, through edits and moves. One that was deleted is absent."""
    moved: dict[int, int] = {}
    old_places, new_places = _places(old), _places(new)
    for mark, places in old_places.items():
        if len(places) == 1 == len(new_places.get(mark, ())):
            moved[places[0]] = new_places[mark][0]
    _extend_runs(old, new, moved)
    taken = set(moved.values())
    for mark, places in old_places.items():  # repeated paragraphs with no known neighbour, in order
        free = (place for place in new_places.get(mark, ()) if place not in taken)
        moved.update(zip([place for place in places if place not in moved], free, strict=False))
    _match_edited(old, new, moved)
    _match_rewritten(len(old), len(new), moved)
    return moved


def _places(marks: Sequence[str]) -> dict[str, list[int]]:
    places = defaultdict(list)
    for place, mark in enumerate(marks):
        places[mark].append(place)
    return places


def _extend_runs(old: Sequence[str], new: Sequence[str], moved: dict[int, int]) -> None:
    """A repeated paragraph goes with its neighbour."""
    taken = set(moved.values())
    for step in (1, -1):
        for place in range(len(old))[::step]:
            if place not in moved and place - step in moved:
                to = moved[place - step] + step
                if 0 <= to < len(new) and to not in taken and old[place] == new[to]:
                    moved[place] = to
                    taken.add(to)


def _match_edited(old: Sequence[str], new: Sequence[str], moved: dict[int, int]) -> None:
    def words(mark: str) -> list[str]:
        return [mark[start : start + 8] for start in range(16, len(mark), 8)]

    taken = set(moved.values())
    holders = defaultdict(list)
    for to, mark in enumerate(new):
        for word in () if to in taken else words(mark):
            holders[word].append(to)
    pairs = []
    for place, mark in enumerate(old):
        own = set() if place in moved else set(words(mark))
        for to in {to for word in own if len(holders[word]) <= _COMMON for to in holders[word]}:
            theirs = words(new[to])
            shared = len(own.intersection(theirs)) + _OPENING_WEIGHT * (mark[8:16] == new[to][8:16])
            if shared > 2 and (likeness := 2 * shared / (len(own) + len(theirs) + _OPENING_WEIGHT)) >= _LEAST_LIKENESS:
                pairs.append((-likeness, abs(to - place), place, to))
    for *_, place, to in sorted(pairs):
        if place not in moved and to not in taken:
            moved[place] = to
            taken.add(to)


def _match_rewritten(old_count: int, new_count: int, moved: dict[int, int]) -> None:
    """Paragraphs rewritten beyond recognition are known by their place between the same neighbours."""
    taken = set(moved.values())
    known = [(-1, -1), *sorted(moved.items()), (old_count, new_count)]
    for (start, new_start), (stop, new_stop) in pairwise(known):
        if stop - start == new_stop - new_start and taken.isdisjoint(gap := range(new_start + 1, new_stop)):
            moved.update(zip(range(start + 1, stop), gap, strict=True))
