"""The tokens of many paragraphs as flat arrays, so that work is done once a word type."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from stylo_desktop.core.arrays import Bools, Ints

TAGS = (  # Penn Treebank tags, with the web treebank's additions
    *("CC", "CD", "DT", "EX", "FW", "IN", "JJ", "JJR", "JJS", "LS", "MD", "NN", "NNP", "NNPS", "NNS", "PDT"),
    *("POS", "PRP", "PRP$", "RB", "RBR", "RBS", "RP", "SYM", "TO", "UH", "VB", "VBD", "VBG", "VBN", "VBP"),
    *("VBZ", "WDT", "WP", "WP$", "WRB", "ADD", "AFX", "GW", "HYPH", "NFP", "XX"),
    *("$", "''", "``", ",", ".", ":", "-LRB-", "-RRB-"),
)


@dataclass(frozen=True, eq=False)
class Tokens:
    """Treebank-style tokens: clitics ("do", "n't") and hyphens stand alone.

    In `types`, curly quotes are straight and every dash is a hyphen, so that house style does not
    reach the counts. `texts[paragraph][start:end]` is the token as written.
    """

    texts: tuple[str, ...]  # [paragraphs]
    types: tuple[str, ...]  # distinct spellings, case kept
    ids: Ints  # [tokens] index into types
    starts: Ints  # [tokens] in code points, within the paragraph
    ends: Ints  # [tokens]
    tags: Ints  # [tokens] index into TAGS
    opens_sentence: Bools  # [tokens]
    offsets: Ints  # [paragraphs + 1] each paragraph's first token

    def __len__(self) -> int:
        return len(self.ids)

    def between(self, start: int, stop: int) -> "Tokens":
        """The tokens of paragraphs `start` to `stop`, as if they had been parsed alone."""
        if (start, stop) == (0, len(self.texts)):
            return self
        span = slice(self.offsets[start], self.offsets[stop])
        used, ids = np.unique(self.ids[span], return_inverse=True)
        return Tokens(
            self.texts[start:stop],
            tuple(self.types[each] for each in used.tolist()),
            ids,
            self.starts[span],
            self.ends[span],
            self.tags[span],
            self.opens_sentence[span],
            self.offsets[start : stop + 1] - span.start,
        )

    @cached_property
    def paragraph(self) -> Ints:
        """[tokens] The paragraph that holds each token."""
        return np.repeat(np.arange(len(self.texts), dtype=np.int32), np.diff(self.offsets))

    @cached_property
    def sentence(self) -> Ints:
        """[tokens] The sentence that holds each token, counted through all paragraphs."""
        return np.cumsum(self.opens_sentence, dtype=np.int32) - 1

    @cached_property
    def sentence_offsets(self) -> Ints:
        """[sentences + 1] Each sentence's first token."""
        return np.append(np.flatnonzero(self.opens_sentence), len(self))

    @cached_property
    def lower_index(self) -> dict[str, int]:
        """The number of each distinct lower-case spelling."""
        return {word: number for number, word in enumerate(dict.fromkeys(map(str.lower, self.types)))}

    @cached_property
    def lower_types(self) -> tuple[str, ...]:
        return tuple(self.lower_index)

    @cached_property
    def lower_ids(self) -> Ints:
        """[tokens] Index into `lower_types`."""
        return self.by_type(lambda spelling: self.lower_index[spelling.lower()], np.int32)

    @cached_property
    def is_word(self) -> Bools:
        """[tokens] Words and numbers, but not marks or clitics: "don't" counts once."""
        return self.by_type(lambda spelling: spelling[0].isalnum() and spelling.lower() != "n't", np.bool_)

    @cached_property
    def words(self) -> Ints:
        """[paragraphs] The number of words in each."""
        return np.bincount(self.paragraph[self.is_word], minlength=len(self.texts))

    @cached_property
    def sentence_words(self) -> Ints:
        """[sentences] The number of words in each."""
        return np.bincount(self.sentence[self.is_word], minlength=len(self.sentence_offsets) - 1)

    @cached_property
    def spaced(self) -> Bools:
        """[tokens] Whether a space, or the start of the paragraph, comes before the token."""
        spaced = self.opens_sentence.copy()
        spaced[1:] |= self.starts[1:] != self.ends[:-1]
        return spaced

    def by_type(self, function: Callable[[str], Any], dtype: DTypeLike) -> NDArray[Any]:
        """[tokens] The function's value for each token, computed once a type."""
        values: NDArray[Any] = np.fromiter(map(function, self.types), dtype, len(self.types))[self.ids]
        return values

    def is_one_of(self, lower_case_words: Collection[str]) -> Bools:
        """[tokens] Whether each token is among these words, in any letter case."""
        wanted = np.zeros(len(self.lower_index), np.bool_)
        wanted[[self.lower_index[word] for word in lower_case_words if word in self.lower_index]] = True
        return wanted[self.lower_ids]

    def has_tag(self, *tags: str) -> Bools:
        """[tokens] Whether each token carries one of these tags."""
        return np.array([tag in tags for tag in TAGS])[self.tags]
