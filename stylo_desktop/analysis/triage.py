"""Finding one's way in a document: where each paragraph stands in the outline."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from stylo_desktop.analysis.citing import Citer
from stylo_desktop.core.document import Document, Section, opening_of


class Unit(StrEnum):
    """Between what a seam may lie."""

    PARAGRAPHS = "paragraphs"
    SECTIONS = "sections"


@dataclass(frozen=True, slots=True)
class Place:
    """A paragraph as an editor would look for it."""

    heading: str
    opening: str
    citation: str  # its heading path, number and page

    def __str__(self) -> str:
        return f"{self.citation} – “{self.opening}”"


def places_of(document: Document, citer: Citer) -> list[Place]:
    """Return the place of each scored paragraph."""
    return [
        Place(title, opening_of(document.paragraphs[index].prose), str(citer.cite(index)))
        for section, title in zip(document.outline, _titles(document), strict=True)
        for index in document.scored[section.rows.start : section.rows.stop]
    ]


def _titles(document: Document) -> Iterator[str]:
    """A title that recurs, as "Introduction" does, follows that of the section above it.

    So does that of a chapter's first section, since a seam there is the chapter's.
    """
    uses, above = Counter(section.title for section in document.outline), list[Section]()
    for section in document.outline:
        above = [each for each in above if 0 < each.level < section.level]
        nested = above and (uses[section.title] > 1 or above[-1].rows.start == section.rows.start > 0)
        title = f"{above[-1].title} › {section.title}" if nested else section.title
        yield title if section.level or len(document.parts) > 1 else ""
        above.append(section)
