"""A finding: one thing that a document writes in several ways, or one fault wherever it occurs."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from stylo_desktop.core.document import Span

_CLEAR_MAJORITY = 2  # times all the other ways together


class Use(NamedTuple):
    span: Span
    typed: str
    way: str
    rewritten: Mapping[str, str]  # the same characters in each other way; one that is absent needs judgement


@dataclass(frozen=True, eq=False)
class Finding:
    rule: str
    key: str  # tells it from the rule's other findings, in any draft
    message: str
    uses: tuple[Use, ...]  # in reading order
    ways: tuple[str, ...] = ()  # among which the editor can choose; none for a plain query
    prescribed: str | None = None  # by the house style, or because no other way is right
    safe: bool = False  # whether a change can be made unread

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(use.way for use in self.uses)

    @property
    def preferred(self) -> str | None:
        """Until the editor chooses, the commonest; of equals, the first of the ways."""
        return self.prescribed or max(self.ways, key=self.counts.__getitem__, default=None)

    @property
    def is_clear(self) -> bool:
        own = self.counts[self.preferred or ""]
        return bool(self.prescribed) or own >= _CLEAR_MAJORITY * (len(self.uses) - own)

    def strays(self, preferred: str | None) -> list[Use]:
        return [use for use in self.uses if use.way != preferred]


def in_case_of(model: str, word: str) -> str:
    """The word, in capitals or with an initial capital if the model is."""
    return (
        word.upper()
        if model.isupper() and len(model) > 1
        else word[:1].upper() + word[1:]
        if model[:1].isupper()
        else word
    )
