"""Citing a place as an editor would: by file, heading path, paragraph number and page."""

from bisect import bisect_right
from typing import NamedTuple

from stylo_desktop.core.document import Document, Kind, Section

_NOUNS = {Kind.NOTE: "note", Kind.TABLE: "table cell", Kind.CAPTION: "caption", Kind.REFERENCE: "reference"}


class Citation(NamedTuple):
    file: str  # empty where there is only one
    path: tuple[str, ...]  # the headings above it, outermost first
    number: str  # "paragraph 3", counted under its heading; "§ 143" where the document numbers it; "heading"
    page: int  # 0 unless it is from a PDF

    def __str__(self) -> str:
        where = " › ".join(filter(None, (self.file, *self.path[-2:])))
        return ", ".join(filter(None, (where, self.number, f"page {self.page}" * bool(self.page))))


class Citer:
    def __init__(self, document: Document) -> None:
        self._document = document
        self.paths = heading_paths(document)  # [sections]
        self._starts = [section.paragraph for section in document.outline]
        self._numbers: list[str] = []
        counts: dict[str, int] = {}
        opens, files = set(self._starts), {part.start for part in document.parts}
        for index, paragraph in enumerate(document.paragraphs):
            if index in opens:
                counts = {} if index in files else {"note": counts.get("note", 0)}
            noun = _NOUNS.get(paragraph.kind, "paragraph")
            counts[noun] = counts.get(noun, 0) + (paragraph.kind is not Kind.HEADING)
            own = paragraph.number if paragraph.kind is Kind.PROSE else ""
            self._numbers.append(
                "heading" if paragraph.kind is Kind.HEADING else f"§ {own}" if own else f"{noun} {counts[noun]}"
            )

    def section_at(self, paragraph: int) -> int:
        return bisect_right(self._starts, paragraph) - 1

    def cite(self, paragraph: int) -> Citation:
        document, own = self._document, self._document.paragraphs[paragraph]
        file = document.parts[document.part_at(paragraph)].path.name if len(document.parts) > 1 else ""
        apart = own.kind in (Kind.NOTE, Kind.FURNITURE)  # these follow the last section, but are not of it
        return Citation(
            file, () if apart else self.paths[self.section_at(paragraph)], self._numbers[paragraph], own.page
        )


def heading_paths(document: Document) -> list[tuple[str, ...]]:
    """For each section, the titles of those above it and its own. A file's start has none.

    The title of the whole document would begin every path, and so is in none but its own.
    """
    levels = [section.level for section in document.outline if section.level]
    top = levels[0] if len(levels) > 2 and levels[0] < min(levels[1:]) else 0
    paths, above, files = [], list[Section](), {part.start for part in document.parts}
    for section in document.outline:
        above = [each for each in above if top < each.level < section.level and section.paragraph not in files]
        above += [section] * (section.level > 0)
        paths.append(tuple(each.title for each in above))
    return paths
