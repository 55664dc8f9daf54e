"""The lines of text on a PDF's pages, with where they stand and how they are set."""

import ctypes
import math
import re
import threading
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise

import pypdfium2
import pypdfium2.raw as pdfium

from stylo_desktop.core.document import Kind
from stylo_desktop.formats.pdf_words import Word, drawn_once, with_drop_caps, without_line_numbers
from stylo_desktop.formats.source import MAX_CHARACTERS, Source
from stylo_desktop.formats.tidy import LOWERED, MARKER, RAISED

MAX_PAGES = 10_000

_PDFIUM = threading.Lock()  # the library is not thread-safe
_LINE_END_HYPHEN = re.compile("[\x02\ufffe]")  # how PDFium reports one
_WORD = re.compile(r"[^\s\x02\ufffe\0]+[\x02\ufffe]?|[\x02\ufffe]")
_TRAILING_DIGITS = re.compile(r"(?<=.)\d(?:[\d,–]{0,11}\d)?(?=[.,;:)”’]{0,2}$)")
_LOOSE_ACCENTS = frozenset("´¨ˇ˚˘¸˜ˆ`")  # TeX draws them apart from their letters
_LABEL = re.compile(rf"{MARKER.pattern}|(?:\d+\.)+\d* |o ")
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi(?!um)|cmbx|sfbx|[a-z]T?B$", re.IGNORECASE)
_TYPEWRITER = re.compile(rb"mono(?!type)|courier|consol|menlo|cmtt|sftt|nimbusmon", re.IGNORECASE)


@dataclass(slots=True)
class Line:
    """Words side by side with no wide gap. Distances are in points, from the top left of the page."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    first_word: float  # its width
    indent: float  # where the text starts, after any bullet or number
    bold: bool = False
    typewriter: bool = False
    spaced: bool = False  # a space is drawn after its last word
    kind: Kind = Kind.PROSE
    page: int = 0
    column: int = 0  # counted through the document
    margin: float = 0  # the column's left and right edges
    edge: float = 0


def pages_of(source: Source) -> list[list[Line]]:
    """Return each page's lines, in the order in which the file draws them."""
    pages = []
    pictures = characters = 0
    with _PDFIUM, closing(_open(source)) as document:
        if len(document) > MAX_PAGES:
            raise source.too_large(f"{MAX_PAGES:,} pages")
        for number in range(len(document)):
            source.progress(0.8 * number / len(document))
            try:
                with closing(document[number]) as page, closing(page.get_textpage()) as text:
                    characters += text.count_chars()
                    if characters > MAX_CHARACTERS:
                        raise source.too_large(f"{MAX_CHARACTERS:,} characters")
                    pages.append(_Page(text.raw, page.get_height()).lines())
                    pictures += not pages[-1] and pdfium.FPDFPage_CountObjects(page.raw) > 0
            except pypdfium2.PdfiumError as error:
                raise source.damaged() from error
    if pictures and not any(pages):
        raise source.error("is a scan with no text in it. Run text recognition (OCR) on it, or ask for the original.")
    if pictures:
        source.notices.append(f"Pages that are pictures without text were not read: {pictures} of {len(pages)}.")
    return pages


def _open(source: Source) -> pypdfium2.PdfDocument:
    for password in dict.fromkeys((None, source.password or None)):  # the password may be meant for another chapter
        source.protected = password is not None
        try:
            return pypdfium2.PdfDocument(source.data, password=password)
        except pypdfium2.PdfiumError as error:
            if error.err_code == pdfium.FPDF_ERR_SECURITY:
                raise source.error("is locked with DRM. Ask for a copy without it.") from error
            if error.err_code != pdfium.FPDF_ERR_PASSWORD:
                raise source.damaged() from error
    raise source.locked()


class _Page:
    """Asks PDFium about a word's first and last letters only, as each question is a foreign call."""

    def __init__(self, handle: object, height: float) -> None:
        self._handle, self._height = handle, height
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._box, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._name = ctypes.create_string_buffer(128)
        self._text = self._characters()
        samples = [word.start() for word in _WORD.finditer(self._text)][::10]
        turns = [self._turn(index) for index in samples] or [0]
        self._upright = max(set(turns), key=turns.count)  # a landscape page may be drawn on its side
        angle = self._upright * math.pi / 2
        self._cos, self._sin = round(math.cos(angle)), round(math.sin(angle))

    def _characters(self) -> str:
        """Return the page's text with one character for each of PDFium's indices."""
        count = max(0, pdfium.FPDFText_CountChars(self._handle))
        units = (ctypes.c_ushort * (2 * count + 1))()
        if pdfium.FPDFText_GetText(self._handle, 0, count, units) == count + 1:
            return "".join(map(chr, units[:count]))
        return "".join(chr(min(pdfium.FPDFText_GetUnicode(self._handle, index), 0x10FFFF)) for index in range(count))

    def _turn(self, index: int) -> float:
        """Return the direction of a letter in quarter turns, to the nearest fifth."""
        pdfium.FPDFText_GetMatrix(self._handle, index, self._matrix)
        return round(math.atan2(self._matrix.b, self._matrix.a) / (math.pi / 2) * 5) / 5 % 4

    def _origin(self, index: int) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
        x, y = self._x.value, self._y.value
        return x * self._cos + y * self._sin, self._height - (y * self._cos - x * self._sin)

    def _size(self, index: int) -> float:
        pdfium.FPDFText_GetMatrix(self._handle, index, self._matrix)
        scale = math.hypot(self._matrix.c, self._matrix.d)
        return max(1.0, abs(float(pdfium.FPDFText_GetFontSize(self._handle, index))) * scale)

    def _font(self, index: int) -> bytes:
        self._name.value = b""
        pdfium.FPDFText_GetFontInfo(self._handle, index, self._name, len(self._name), None)
        return self._name.value

    def _word(self, found: re.Match[str]) -> Word:
        start, text, box = found.start(), found[0], self._box
        left, baseline = self._origin(start)
        size = self._size(start)
        pdfium.FPDFText_GetLooseCharBox(self._handle, found.end() - 1, box)
        right = max(box.left * self._cos, box.right * self._cos) + max(box.top * self._sin, box.bottom * self._sin)
        if text[0].isupper() and len(text) > 1 and size > 16 and self._size(found.end() - 1) < size / 1.8:
            baseline, size = self._origin(found.end() - 1)[1], self._size(found.end() - 1)  # after a drop cap
        digits = None if text.isalpha() else _TRAILING_DIGITS.search(text, max(0, len(text) - 16))
        if text[0].isdigit() and text[-1].isalpha() and self._origin(found.end() - 1)[1] > baseline + size / 5:
            baseline, size = self._origin(found.end() - 1)[1], self._size(found.end() - 1)  # after a note's own mark
        elif digits and self._origin(start + digits.end() - 1)[1] < baseline - size / 5:
            at = next(at for at in range(*digits.span()) if self._origin(start + at)[1] < baseline - size / 5)
            text = text[:at] + "\0" + text[at : digits.end()] + LOWERED + text[digits.end() :]
        return Word(_LINE_END_HYPHEN.sub("-", text).replace("\0", RAISED), start, left, right, baseline, size)

    def lines(self) -> list[Line]:
        rows: list[list[Word]] = []
        level = 0.0
        words = [word for word in map(self._word, _WORD.finditer(self._text)) if word.text not in _LOOSE_ACCENTS]
        for word in with_drop_caps(without_line_numbers(drawn_once(words))):
            last = rows[-1][-1] if rows else word
            size = max(word.size, last.size)
            sideways = abs(word.baseline - level) > 0.6 * size and self._turn(word.index) != self._upright
            if sideways and rows and self._turn(last.index) != self._upright:
                last.text += " " + word.text
            elif rows and abs(word.baseline - level) < 0.6 * size and word.left > last.left - size:
                rows[-1].append(word)
                level = word.baseline if word.size > last.size else level
            else:
                rows.append([word])
                level = word.baseline
        lines = (self._line(words) for row in rows for words in _split_at_gaps(row))
        return [line for line in lines if line.text.strip()]

    def _line(self, words: list[Word]) -> Line:
        main = sorted(words, key=lambda word: word.size)[len(words) // 2]
        main = max((word for word in words if word.size == main.size), key=lambda word: len(word.text))
        text = words[0].text
        for last, word in pairwise(words):
            if word.size < 0.85 * main.size and word.baseline < main.baseline - main.size / 5:
                text += RAISED + word.text.rstrip(".,") + LOWERED + word.text[len(word.text.rstrip(".,")) :]
            else:
                reach = main.size / (4 if word.text == "-" and word is words[-1] else 25)
                touching = -main.size / 4 < word.left - last.right < reach
                text += word.text if touching else " " + word.text
        first = words[0]
        indent = words[1].left if len(words) > 1 and MARKER.match(text) else first.left
        text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore").strip()
        line = Line(text, first.left, words[-1].right, main.baseline, main.size, first.right - first.left, indent)
        after = _WORD.match(self._text, words[-1].index)
        if after and self._text.startswith(" ", after.end()):
            line.spaced = not pdfium.FPDFText_IsGenerated(self._handle, after.end())
        fonts = [self._font(word.index) for word in (words[min(1, len(words) - 1)], main, words[-1])]
        line.bold = all(map(_BOLD.search, fonts))
        line.typewriter = all(map(_TYPEWRITER.search, fonts))
        if self._turn(main.index) != self._upright:
            line.kind = Kind.FURNITURE  # a stamp in the margin, or a watermark
        return line


def _split_at_gaps(row: list[Word]) -> list[list[Word]]:
    """Part a row where a gap is far wider than its spaces: between columns or cells, but not after a bullet."""
    gaps = [word.left - last.right for last, word in pairwise(row)]
    if len(gaps) > 1 and max(gaps) - min(gaps) < 0.5 and row[1].text[0].isalpha():
        return [row]  # a line stretched to fill a narrow column
    space = sorted(gaps)[len(gaps) // 3] if gaps else 0
    pieces = [[row[0]]]
    for gap, word in zip(gaps, row[1:], strict=True):
        last = pieces[-1][-1]
        is_marker = len(pieces[-1]) == 1 and gap < 5 * word.size and _LABEL.fullmatch(last.text + " ")
        if not is_marker and (gap > 3 * word.size or gap > max(1.1 * word.size, 2.6 * space)):
            pieces.append([])
        pieces[-1].append(word)
    return pieces
