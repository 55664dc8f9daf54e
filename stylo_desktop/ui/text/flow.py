"""Pouring paragraphs into a Qt text document, and finding them there again."""

import time
from bisect import bisect_right

from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor, QTextDocument, QTextFormat

from stylo_desktop.core.document import Document, Kind, Paragraph

SLICE_SECONDS = 0.012  # of each turn of the event loop
LONGEST_BLOCK = 6000  # characters; Qt lays a block out whole, so a huge paragraph is shown in pieces
SHORT_WORDS = 10


class Flow:
    """Where each paragraph lies. Blank blocks part paragraphs, as a plain-text layout has no margins."""

    def __init__(self, document: Document, text: QTextDocument) -> None:
        self.paragraphs = document.paragraphs
        self.files = {part.start: part.path.name for part in document.parts} if len(document.parts) > 1 else {}
        self.starts: list[int] = []  # in UTF-16 units, of the paragraphs poured so far
        self._cursor = QTextCursor(text)
        self._formats = {(kind, level): _format(kind, level) for kind in Kind for level in range(4)}

    @property
    def complete(self) -> bool:
        return len(self.starts) == len(self.paragraphs)

    def pour(self) -> None:
        """Add as many paragraphs as fit in a slice of time."""
        deadline = time.perf_counter() + SLICE_SECONDS
        cursor, plain = self._cursor, self._formats[Kind.PROSE, 0]
        cursor.beginEditBlock()
        for index in range(len(self.starts), len(self.paragraphs)):
            paragraph = self.paragraphs[index]
            for _ in range(self.blank_lines_before(index) + (index > 0)):
                cursor.insertBlock(cursor.blockFormat(), plain)
            self.starts.append(cursor.position())
            cursor.insertText(
                _in_pieces(_label(paragraph) + paragraph.text), self._formats[paragraph.kind, min(paragraph.level, 3)]
            )
            if time.perf_counter() > deadline:
                break
        cursor.endEditBlock()

    def blank_lines_before(self, index: int) -> int:
        """One, and another where a file starts; none inside a run of short cells, entries or lines."""
        if index in self.files:
            return 2
        return int(index == 0 or not _same_run(self.paragraphs[index - 1], self.paragraphs[index]))

    def position(self, paragraph: int, offset: int = 0) -> int:
        """Return the place in Qt's text of an offset in code points."""
        before = _label(self.paragraphs[paragraph]) + self.paragraphs[paragraph].text[:offset]
        return self.starts[paragraph] + len(before.encode("utf-16-le", "surrogatepass")) // 2

    def paragraph_at(self, position: int) -> int:
        """Return the paragraph at this place; the blank lines before a paragraph belong to it."""
        index = max(bisect_right(self.starts, position) - 1, 0)
        following = index + 1
        if following < len(self.starts) and position >= self.starts[following] - self.blank_lines_before(following):
            return following
        return index


def _label(paragraph: Paragraph) -> str:
    return f"{paragraph.label} " if paragraph.label else ""


def _same_run(first: Paragraph, second: Paragraph) -> bool:
    alike = first.kind == second.kind != Kind.HEADING and first.set_aside == second.set_aside is not None
    return alike and (first.kind in (Kind.CODE, Kind.CONTENTS) or max(first.words, second.words) < SHORT_WORDS)


def _in_pieces(text: str) -> str:
    """Turn a space into a line break now and then, which leaves every offset as it was."""
    pieces, start = [], 0
    while (cut := text.find(" ", start + LONGEST_BLOCK)) > 0:
        pieces.append(text[start:cut])
        start = cut + 1
    return "\n".join([*pieces, text[start:]])


def _format(kind: Kind, level: int) -> QTextCharFormat:
    style = QTextCharFormat()
    if kind == Kind.HEADING:
        style.setFontWeight(QFont.Weight.Bold)
        style.setProperty(QTextFormat.Property.FontSizeAdjustment, int(level <= 2))
    elif kind in (Kind.QUOTATION, Kind.CAPTION):
        style.setFontItalic(True)
    elif kind == Kind.CODE:
        style.setFontFamilies(["Menlo", "Consolas", "DejaVu Sans Mono", "monospace"])
        style.setProperty(QTextFormat.Property.FontSizeAdjustment, -1)
    return style
