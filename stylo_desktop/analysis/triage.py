"""Finding one's way in a document: the outline, and where each paragraph stands in it."""

from bisect import bisect_left
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

import numpy as np

from stylo_desktop.core.arrays import Bools
from stylo_desktop.core.document import Document, Kind

OPENING_WORDS = 8
_LONGEST_TITLE_WORDS = 16


class Unit(StrEnum):
    """Between what a seam may lie."""

    PARAGRAPHS = "paragraphs"
    SECTIONS = "sections"


@dataclass(frozen=True, slots=True)
class Place:
    """A paragraph as an editor would look for it."""

    heading: str
    opening: str

    def __str__(self) -> str:
        return f"{self.heading} – “{self.opening}”" if self.heading else f"“{self.opening}”"


@dataclass(frozen=True, slots=True)
class Section:
    """A heading and the prose up to the next heading of any level."""

    title: str
    level: int  # 0 for text before the first heading of a file
    paragraph: int
    rows: range
    words: int  # scored


def opening_of(text: str, words: int = OPENING_WORDS) -> str:
    first = text.split(" ", words)
    return text if len(first) <= words else " ".join(first[:words]).rstrip(",;:.") + " …"


def outline_of(document: Document) -> list[Section]:
    """Return sections that cover the whole document."""
    titles = {0: ("Opening", 0)}
    if len(document.parts) > 1:
        titles |= {part.start: (part.path.name, 0) for part in document.parts}
    for index, paragraph in enumerate(document.paragraphs):
        if paragraph.kind is Kind.HEADING:
            titles[index] = (opening_of(paragraph.text, _LONGEST_TITLE_WORDS), max(1, paragraph.level))
    sections = []
    for start, stop in pairwise([*sorted(titles), len(document.paragraphs)]):
        rows = range(bisect_left(document.scored, start), bisect_left(document.scored, stop))
        words = sum(document.paragraphs[document.scored[row]].words for row in rows)
        sections.append(Section(*titles[start], start, rows, words))
    return sections


def places_of(document: Document, outline: list[Section]) -> list[Place]:
    """Return the place of each scored paragraph."""
    return [
        Place(
            section.title if section.level or len(document.parts) > 1 else "",
            opening_of(document.paragraphs[document.scored[row]].text),
        )
        for section in outline
        for row in section.rows
    ]


def section_boundaries(document: Document, outline: list[Section]) -> Bools:
    """[boundaries] Whether each one lies between two sections."""
    opens = np.zeros(len(document.scored), np.bool_)
    opens[[section.rows.start for section in outline if section.rows]] = True
    return opens[1:]
