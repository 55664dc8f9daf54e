"""Marks by which paragraphs are known again, too coarse to give away a word of them.

A mark is a checksum and, after a colon, samples of three hexadecimal digits, each from a run of three words. The
checksum grows by one bit a word, so a heading or a name matches thousands of others; a short paragraph has no samples.
"""

import re
from itertools import chain, pairwise
from zlib import crc32

import numpy as np

from stylo_desktop.core.arrays import offsets_of
from stylo_desktop.core.document import Document

Marks = tuple[str, ...]  # one a paragraph

UNKNOWN_MARK = "?:"  # of a paragraph whose text is not at hand
_WORD = re.compile(r"\w+")
_FEWEST_WORDS = 10
_WORDS_A_SAMPLE = 3
_MOST_SAMPLES = 24
_MOST_CHECKSUM_BITS = 16
_DIGITS = np.array([f"{value:03x}" for value in range(4096)])


def marks_of(document: Document) -> Marks:
    texts = [paragraph.prose for paragraph in document.paragraphs]
    words = [_WORD.findall(text.lower()) for text in texts]
    hash_of = {word: crc32(word.encode(errors="replace")) for word in set(chain.from_iterable(words))}
    flat = np.fromiter(map(hash_of.__getitem__, chain.from_iterable(words)), np.uint64)
    runs = flat[:-2]
    for following in (flat[1:-1], flat[2:], np.uint64(0)):
        runs = (runs ^ (runs >> np.uint64(29))) * np.uint64(0x9E3779B97F4A7C15) + following
    order, digits = runs >> np.uint64(44), _DIGITS[(runs >> np.uint64(32)) & np.uint64(4095)]
    marks = []
    for text, (start, stop) in zip(texts, pairwise(offsets_of(np.array(list(map(len, words)))).tolist()), strict=True):
        mark = f"{crc32(text.encode(errors='replace')) % 2 ** min(_MOST_CHECKSUM_BITS, 2 + stop - start):x}"
        if stop - start >= _FEWEST_WORDS:
            chosen = order[start : stop - 2].argsort(kind="stable")[
                : min(_MOST_SAMPLES, (stop - start) // _WORDS_A_SAMPLE)
            ]
            mark += ":" + "".join(digits[start + np.sort(chosen)].tolist())
        marks.append(mark)
    return tuple(marks)


def is_long(mark: str) -> bool:
    return ":" in mark


def samples_of(mark: str) -> list[str]:
    digits = mark.partition(":")[2]
    return [digits[start : start + 3] for start in range(0, len(digits), 3)]


def pairs_of(mark: str) -> list[str]:
    """Neighbouring samples, which unlike single ones seldom match by chance."""
    digits = mark.partition(":")[2]
    return [digits[start : start + 6] for start in range(0, len(digits) - 3, 3)]
