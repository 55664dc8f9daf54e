"""A document as every reader delivers it: paragraphs, each scored or set aside."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from pathlib import Path


class Kind(StrEnum):
    """What a paragraph is in the document's layout."""

    PROSE = "prose"
    HEADING = "heading"
    LIST_ITEM = "list_item"
    TABLE = "table"
    CODE = "code"
    QUOTATION = "quotation"
    CAPTION = "caption"
    NOTE = "note"
    REFERENCE = "reference"
    CONTENTS = "contents"
    FURNITURE = "furniture"  # running heads, page numbers, navigation


EXCLUDED_BY_EDITOR = "excluded by the editor"


@dataclass(frozen=True, slots=True)
class Paragraph:
    """One paragraph of visible text, on one line, with single spaces."""

    text: str
    kind: Kind = Kind.PROSE
    set_aside: str | None = None  # why it is not scored, in the user's words: "heading", "not English"
    level: int = 0  # a heading's depth, from 1
    anchor: int | None = None  # the reader's handle on it in its file, for placing comments

    @property
    def scored(self) -> bool:
        return self.set_aside is None

    @property
    def words(self) -> int:
        return self.text.count(" ") + 1 if self.text else 0


@dataclass(frozen=True, slots=True)
class Part:
    """One of the files that a document was read from."""

    path: Path
    start: int  # index of its first paragraph


@dataclass(frozen=True)
class Document:
    """Every visible paragraph, in reading order."""

    name: str
    paragraphs: tuple[Paragraph, ...]
    parts: tuple[Part, ...] = ()  # empty for pasted text
    notices: tuple[str, ...] = ()  # what the user should know, such as that tracked changes were accepted

    @classmethod
    def of_prose(cls, texts: Iterable[str], name: str = "text") -> "Document":
        """Return a document in which every given text is one scored paragraph."""
        return cls(name, tuple(Paragraph(" ".join(text.split())) for text in texts))

    @cached_property
    def scored(self) -> tuple[int, ...]:
        """Indices of the scored paragraphs. Boundary `b` lies between `scored[b]` and `scored[b + 1]`."""
        return tuple(index for index, paragraph in enumerate(self.paragraphs) if paragraph.scored)

    @cached_property
    def before_heading(self) -> tuple[bool, ...]:
        """For each scored paragraph, whether a heading comes before the next."""
        return tuple(
            any(paragraph.kind is Kind.HEADING for paragraph in self.paragraphs[index + 1 : following])
            for index, following in pairwise((*self.scored, 0))
        )

    @cached_property
    def words_scored(self) -> int:
        return sum(self.paragraphs[index].words for index in self.scored)

    @cached_property
    def words_set_aside(self) -> dict[str, int]:
        """Words that are not scored, by reason, most first."""
        words: Counter[str] = Counter()
        for paragraph in self.paragraphs:
            if paragraph.set_aside is not None:
                words[paragraph.set_aside] += paragraph.words
        return dict(words.most_common())

    def with_scoring(self, wanted: Mapping[int, bool]) -> "Document":
        """Return a copy in which the paragraphs at these indices are scored (True) or excluded (False)."""
        paragraphs = list(self.paragraphs)
        for index, scored in wanted.items():
            if scored != paragraphs[index].scored:
                paragraphs[index] = replace(paragraphs[index], set_aside=None if scored else EXCLUDED_BY_EDITOR)
        return replace(self, paragraphs=tuple(paragraphs))
