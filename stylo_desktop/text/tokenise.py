"""Split paragraphs into treebank-style tokens, once for each distinct run between spaces."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count
from string import ascii_letters
from typing import NamedTuple

import numpy as np

from stylo_desktop.core.arrays import Ints, offsets_of, ranges

_EVEN = str.maketrans(dict.fromkeys("‘’‚‛ʼ′", "'") | dict.fromkeys("“”„‟«»″", '"') | dict.fromkeys("‐‑‒–—―−", "-"))
_ABBREVIATIONS = (
    "al|approx|Art|Capt|cf|Cf|ch|Ch|Cir|Co|Col|Corp|Dept|Dr|ed|eds|Eq|esp|etc|fig|Fig|Figs|Gen|Gov|Hon|ibid|Inc|Jr"
    "|Ltd|Messrs|Mr|Mrs|Ms|Mt|No|Nos|op|para|pp|Prof|Rep|resp|Rev|Sec|Sen|Sr|St|Stat|Supp|viz|vol|Vol|vols|vs"
)
_PAUSES = frozenset(",;:).")  # a word with one of these after it needs no pattern, unless it is abbreviated
_ABBREVIATED = frozenset(f"{word}." for word in (*_ABBREVIATIONS.split("|"), *ascii_letters))
_TOKEN = re.compile(
    rf"""(?:https?://|www\.)\S*[\w/]
    | (?:[A-Za-z]\.){{2,}} | (?:{_ABBREVIATIONS}|[A-HJ-Zpv])\.(?![\w.])
    | \d+(?:[.,:]\d+)+
    | (?<=\w)(?i:n't|'(?:s|re|ve|ll|d|m))\b
    | [A-Za-z]{{1,6}}(?=(?i:n't)\b)
    | \w+(?:\.[a-z]\w*)*
    | \.{{3,}} | -+ | \S""",
    re.VERBOSE,
)


class TokenFields(NamedTuple):
    """The fields of `Tokens` that need no context."""

    types: tuple[str, ...]
    ids: Ints
    starts: Ints
    ends: Ints
    offsets: Ints


def even_out(spelling: str) -> str:
    """Return a token without the marks of house style: straight quotes, one kind of dash and ellipsis."""
    spelling = spelling.translate(_EVEN)
    if spelling.startswith("--"):
        return "-"
    return "..." if spelling.startswith(("…", "...")) else spelling


def number(items: Sequence[str]) -> tuple[tuple[str, ...], Ints]:
    """Return the distinct items in order of appearance, and each item's place among them."""
    place: dict[str, int] = defaultdict(count().__next__)
    places = np.fromiter(map(place.__getitem__, items), np.int32, len(items))
    return tuple(place), places


def tokenise(texts: Sequence[str]) -> TokenFields:
    runs_by_paragraph = [text.split(" ") for text in texts]
    runs, run_ids = number(list(chain.from_iterable(runs_by_paragraph)))
    run_counts = np.fromiter(map(len, runs_by_paragraph), np.int64, len(texts))
    spellings, spans, piece_counts = _pieces(runs)
    types, piece_types = number(spellings)

    run_offsets = offsets_of(run_counts)
    run_starts = offsets_of(np.fromiter(map(len, runs), np.int64, len(runs))[run_ids] + 1)
    run_starts = run_starts[:-1] - np.repeat(run_starts[run_offsets[:-1]], run_counts)
    counts = piece_counts[run_ids]
    pieces = ranges(offsets_of(piece_counts)[run_ids], counts)
    base = np.repeat(run_starts, counts).astype(np.int32)
    return TokenFields(
        types, piece_types[pieces], base + spans[pieces, 0], base + spans[pieces, 1], offsets_of(counts)[run_offsets]
    )


def _pieces(runs: Sequence[str]) -> tuple[list[str], Ints, Ints]:
    """Return the tokens of all runs end to end, their spans within their runs, and how many each run has."""
    spellings: list[str] = []
    spans: list[int] = []
    counts: list[int] = []
    for run in runs:
        if run.isascii() and run.isalpha():
            spellings.append(run)
            spans += (0, len(run))
            counts.append(1)
            continue
        if run[-1:] in _PAUSES and run.isascii() and run[:-1].isalpha() and run not in _ABBREVIATED:
            spellings += (run[:-1], run[-1])
            spans += (0, len(run) - 1, len(run) - 1, len(run))
            counts.append(2)
            continue
        before = len(spellings)
        for match in _TOKEN.finditer(run if run.isascii() else run.translate(_EVEN)):
            spelling = match[0]
            spellings.append(spelling if spelling[0].isalnum() else even_out(spelling))
            spans += match.span()
        counts.append(len(spellings) - before)
    return spellings, np.array(spans, np.int32).reshape(-1, 2), np.array(counts, np.int64)
