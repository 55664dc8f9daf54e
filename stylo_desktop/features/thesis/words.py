"""Words as the thesis counts them: "isn't", "run-of-the-mill" and "11/06/99" are one word each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from stylo_desktop.core.arrays import Floats, Ints
from stylo_desktop.core.tokens import Tokens
from stylo_desktop.features.family import Hits, Table


@dataclass(frozen=True, eq=False)
class Words:
    types: tuple[str, ...]  # distinct spellings, case kept
    ids: Ints  # [words] index into types
    first: Ints  # [words] token
    last: Ints  # [words] token, inclusive
    paragraph: Ints  # [words]
    counts: Ints  # [paragraphs]

    def by_type(self, function: Callable[[str], int]) -> Ints:
        """[words] The function's value for each word, computed once a type."""
        values: Ints = np.fromiter(map(function, self.types), np.int64, len(self.types))[self.ids]
        return values

    def frequencies(self, ids: Ints) -> tuple[Ints, Ints]:
        """For each distinct id in each paragraph: the paragraph, and how often it occurs there."""
        width = max(len(self.types), 1)
        keys, frequency = np.unique(self.paragraph.astype(np.int64) * width + ids, return_counts=True)
        return keys // width, frequency

    @cached_property
    def spectrum(self) -> tuple[Ints, Ints]:
        """The `frequencies` of word types without regard to case."""
        numbers: dict[str, int] = {}
        return self.frequencies(self.by_type(lambda word: numbers.setdefault(word.lower(), len(numbers))))

    def sum(self, paragraph: Ints, values: Floats | Ints) -> Floats:
        """[paragraphs] The values added up by paragraph."""
        return np.bincount(paragraph, values, len(self.counts)).astype(np.float64)

    def rates(self, tokens: Tokens, hits: Hits) -> Table:
        return Table(hits.names, hits.counts(tokens), self.counts / 100, hits)


_FOUND: WeakKeyDictionary[Tokens, Words] = WeakKeyDictionary()


def words_of(tokens: Tokens) -> Words:
    """Join the tokens into words; the nine families that need them share the work."""
    if tokens not in _FOUND:
        _FOUND[tokens] = _join(tokens)
    return _FOUND[tokens]


def _join(tokens: Tokens) -> Words:
    word, close = tokens.is_word, ~tokens.spaced
    after_word = np.roll(word, 1) & close
    before_word = np.roll(word & close, -1)
    digits = tokens.by_type(str.isdigit, np.bool_)
    hyphen = tokens.is_one_of({"-"}) & (tokens.ends - tokens.starts == 1)
    for token in np.flatnonzero(hyphen & after_word & before_word):  # the tokens spell a dash as a hyphen too
        hyphen[token] = tokens.texts[tokens.paragraph[token]][tokens.starts[token]] not in "‒–—―"
    slash = tokens.is_one_of({"/"}) & np.roll(digits, 1) & np.roll(digits, -1)
    link = (hyphen | slash) & after_word & before_word
    clitic = tokens.is_one_of({"n't", "'s", "'re", "'ve", "'ll", "'d", "'m"}) & after_word
    continues = link | clitic | np.roll(link, 1)

    first = np.flatnonzero(word & ~continues)
    pauses = np.append(np.flatnonzero(~continues), len(tokens))
    last = pauses[np.searchsorted(pauses, first, side="right")] - 1
    ids, numbers = tokens.ids[first], {spelling: number for number, spelling in enumerate(tokens.types)}
    for index in np.flatnonzero(last > first):
        spelling = "".join(tokens.types[part] for part in tokens.ids[first[index] : last[index] + 1])
        ids[index] = numbers.setdefault(spelling, len(numbers))
    paragraph = tokens.paragraph[first]
    return Words(tuple(numbers), ids, first, last, paragraph, np.bincount(paragraph, minlength=len(tokens.texts)))


def statistics(columns: Mapping[str, Floats]) -> Table:
    """Return a table of statistics that describe whole paragraphs; a passage has the mean of its paragraphs'."""
    values = np.column_stack(list(columns.values()))
    return Table(tuple(columns), sparse.csr_array(values), np.ones(len(values)))
