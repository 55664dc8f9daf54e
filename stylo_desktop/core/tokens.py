"""The tokens of many paragraphs as flat arrays, so that work is done once a word type."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from stylo_desktop.core.arrays import Bools, Ints, offsets_of

TAGS = (  # Penn Treebank tags, with the web treebank's additions
    *("CC", "CD", "DT", "EX", "FW", "IN", "JJ", "JJR", "JJS", "LS", "MD", "NN", "NNP", "NNPS", "NNS", "PDT"),
    *("POS", "PRP", "PRP$", "RB", "RBR", "RBS", "RP", "SYM", "TO", "UH", "VB", "VBD", "VBG", "VBN", "VBP"),
    *("VBZ", "WDT", "WP", "WP$", "WRB", "ADD", "AFX", "GW", "HYPH", "NFP", "XX"),
    *("$", "''", "``", ",", ".", ":", "-LRB-", "-RRB-"),
)


class Selection(NamedTuple):
    tokens: Tokens
    kept: Bools  # [its tokens]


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
    source: Selection | None = None  # where these are some of the tokens that were parsed

    def __len__(self) -> int:
        return len(self.ids)

    def only(self, kept: Bools) -> Tokens:
        """The same paragraphs with just these tokens. What is left of a sentence is still a sentence."""
        if kept.all():
            return self
        return replace(
            self,
            **{name: getattr(self, name)[kept] for name in ("ids", "starts", "ends", "tags")},
            opens_sentence=np.diff(self.sentence[kept], prepend=-1) > 0,
            offsets=offsets_of(kept)[self.offsets],
            source=Selection(self, kept),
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
    def _lowered(self) -> tuple[dict[str, int], Ints]:
        """The number of each distinct lower-case spelling, and each type's."""
        if self.source:
            return self.source.tokens._lowered
        index: dict[str, int] = {}
        return index, np.fromiter([index.setdefault(word, len(index)) for word in map(str.lower, self.types)], np.intp)

    @property
    def lower_index(self) -> dict[str, int]:
        return self._lowered[0]

    @cached_property
    def lower_types(self) -> tuple[str, ...]:
        return tuple(self.lower_index)

    @cached_property
    def lower_ids(self) -> Ints:
        """[tokens] Index into `lower_types`."""
        return self._lowered[1].take(self.ids)

    @cached_property
    def is_word(self) -> Bools:
        """[tokens] Words and numbers, but not marks or clitics: "don't" counts once."""
        return np.strings.isalnum(self.initials)[self.ids] & ~self.is_one_of(["n't"])

    @cached_property
    def initials(self) -> NDArray[np.str_]:
        """[types] Each one's first character."""
        return self.source.tokens.initials if self.source else np.array(self.types, "U1")

    @cached_property
    def opens_word(self) -> Bools:
        """[tokens] One for each word that `count_words` counts."""
        opens: Bools = self.starts != np.roll(self.ends, 1)
        return opens

    @cached_property
    def lengths(self) -> Ints:
        """[paragraphs] In word tokens, of which "well-known" has two. Stored models rest on this measure."""
        return np.bincount(self.paragraph[self.is_word], minlength=len(self.texts))

    @cached_property
    def sentence_lengths(self) -> Ints:
        """[sentences] In word tokens."""
        return np.bincount(self.sentence[self.is_word], minlength=len(self.sentence_offsets) - 1)

    @cached_property
    def spaced(self) -> Bools:
        """[tokens] Whether a space, or the start of the paragraph, comes before the token."""
        spaced = self.opens_sentence.copy()
        if self.source:
            return spaced | self.source.tokens.spaced[self.source.kept]
        spaced[1:] |= self.starts[1:] != self.ends[:-1]
        return spaced

    def by_type(self, function: Callable[[str], Any], dtype: DTypeLike) -> NDArray[Any]:
        """[tokens] The function's value for each token, computed once a type."""
        values: NDArray[Any] = np.fromiter(map(function, self.types), dtype, len(self.types)).take(self.ids)
        return values

    def is_one_of(self, lower_case_words: Collection[str]) -> Bools:
        """[tokens] Whether each token is among these words, in any letter case."""
        wanted = np.zeros(len(self.lower_index), np.bool_)
        wanted[[self.lower_index[word] for word in lower_case_words if word in self.lower_index]] = True
        return wanted.take(self.lower_ids)

    def has_tag(self, *tags: str) -> Bools:
        """[tokens] Whether each token carries one of these tags."""
        return np.array([tag in tags for tag in TAGS]).take(self.tags)
