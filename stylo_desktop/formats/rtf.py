"""Rich Text Format, read with its styles, notes, tables and tracked changes."""

import codecs
import re
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field

from stylo_desktop.core.document import Kind
from stylo_desktop.formats.source import MAX_ELEMENTS, MAX_NESTING, TRACKED_CHANGES, Block, Source
from stylo_desktop.formats.styles import kind_of_field, kind_of_style, settle_kind
from stylo_desktop.formats.symbol_fonts import in_unicode, is_symbol_font
from stylo_desktop.formats.tidy import FORMULA, LINE_BREAK, LOWERED, RAISED

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|(?P<hex>(?:\\'[0-9a-fA-F]{2}[\r\n]*+)++)"
    rb"|\\(?P<symbol>.)|(?P<brace>[{}])|(?P<text>[^\\{}]+)",
    re.DOTALL,
)
_SKIPPED = re.compile(
    r"colortbl|info|pict|objdata|nonshppict|shprslt|sp|xe|tc|list(?:override)?table|revtbl|pn|annotation|nonesttables"
    r"|ftnsepc?|aftnsepc?|atn\w+"
)
_OPTIONAL_BUT_READ = ("shpinst", "shptxt", "fldinst", "footnote", "do", "ud", "listtext")
_CHARACTERS = {"tab": " ", "line": LINE_BREAK, "emspace": " ", "enspace": " ", "qmspace": " ", "bullet": "•"}
_CHARACTERS |= {"emdash": "—", "endash": "–", "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"}
_SYMBOLS = {b"~": " ", b"_": "-", b"\\": "\\", b"{": "{", b"}": "}"}
_SWITCHES = {"b": "bold", "v": "hidden", "deleted": "deleted", "mvfrom": "deleted", "super": "raised"}
_ENDS = ("par", "cell", "nestcell", "row", "sect")
_CODE_PAGES = {
    0: "cp1252",
    77: "mac_roman",
    128: "cp932",
    129: "cp949",
    134: "cp936",
    136: "cp950",
    161: "cp1253",
    162: "cp1254",
}
_CODE_PAGES |= {163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251", 222: "cp874", 238: "cp1250"}


@dataclass
class _Story:
    """The body, a note, a header or a text box."""

    output: list[Block]
    within: Kind | None = None
    pieces: list[str] = field(default_factory=list)
    boxes: list[Block] = field(default_factory=list)
    all_bold: bool = True
    listed: bool = False
    size: float = 0
    generated: Kind | None = None


@dataclass(slots=True)
class _Group:
    """What a pair of braces saves and restores."""

    story: _Story
    destination: str = "text"  # or "skip", "fonttbl", "stylesheet", "fldinst"
    bold: bool = False
    hidden: bool = False
    deleted: bool = False
    raised: bool = False
    font: int | None = None  # the default one
    size: float = 12
    fallback: int = 1  # characters after each \u, for readers without Unicode
    style: int = 0
    level: int = 0
    in_table: bool = False
    generated: Kind | None = None


def read(source: Source) -> list[Block]:
    if source.data.count(b"\\") + source.data.count(b"{") > 4 * MAX_ELEMENTS:
        raise source.too_large(f"{4 * MAX_ELEMENTS:,} formatting codes")
    return _Reader(source).read()


class _Reader:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._blocks: list[Block] = []
        self._notes: list[Block] = []
        self._stack = [_Group(_Story(self._blocks))]
        self._code_page = "cp1252"
        self._fonts: dict[int, str] = {}
        self._faces: dict[int, str] = {}
        self._default_font = 0
        self._at_start = False  # of a group
        self._style_names: dict[int, str] = {}
        self._to_skip = 0
        self._optional = self._tracked = False

    def read(self) -> list[Block]:
        data, stack = self._source.data, self._stack
        position = data.index(b"{")
        while token := _TOKEN.match(data, position):
            position = token.end()
            word, number, hexadecimal, symbol, brace, text = token.groups()
            at_start, self._at_start = (
                self._at_start,
                brace == b"{" or (self._at_start and bool(text) and not text.strip()),
            )
            if word == b"bin":
                position += max(0, int(number or 0))
            elif brace == b"{":
                if len(stack) > MAX_NESTING:
                    raise self._source.too_deep()
                stack.append(copy(stack[-1]))
            elif brace:
                self._to_skip = 0
                if stack[-1].story is not stack[-2].story or len(stack) == 2:
                    self._end_paragraph()
                stack.pop()
                if len(stack) == 1:
                    self._source.notices += [TRACKED_CHANGES] * self._tracked
                    return self._blocks + self._notes
            elif stack[-1].destination == "skip":
                pass
            elif word:
                self._control(word.decode(), int(number) if number else None)
                if word == b"par" and len(self._blocks) % 256 == 0:
                    self._source.progress(position / len(data))
            elif symbol:
                self._optional = symbol == b"*" and at_start
                self._control("par", None) if symbol in b"\r\n" else self._add(_SYMBOLS.get(symbol, ""))
            else:
                raw = (
                    text.translate(None, b"\r\n") if text else bytes.fromhex(hexadecimal.replace(b"\\'", b"").decode())
                )
                raw, self._to_skip = raw[self._to_skip :], max(0, self._to_skip - len(raw))
                self._add(self._decoded(raw))
        raise self._source.damaged()

    def _decoded(self, raw: bytes) -> str:
        group = self._stack[-1]
        font = self._default_font if group.font is None else group.font
        if group.destination == "fonttbl":
            self._faces[font] = self._faces.get(font, "") + raw.decode("latin-1").rstrip(";")
        elif is_symbol_font(face := self._faces.get(font, "").strip()):
            return in_unicode(raw.decode("latin-1"), face)
        return raw.decode(self._fonts.get(font, self._code_page), "replace")

    def _control(self, word: str, number: int | None) -> None:
        group = self._stack[-1]
        optional, self._optional = self._optional, False
        if word == "mmath":
            self._add(FORMULA)
        elif word == "objclass":
            group.destination = word
            return
        if (optional and word not in _OPTIONAL_BUT_READ) or word == "mmath" or _SKIPPED.fullmatch(word):
            group.destination = "skip"
        elif word in _CHARACTERS:
            self._add(_CHARACTERS[word])
        elif word in _SWITCHES:
            setattr(group, _SWITCHES[word], number != 0)
            self._tracked |= group.deleted
        elif word in _ENDS:
            if word != "par" or not (group.deleted or group.hidden):
                self._end_paragraph()
        elif word == "plain":
            group.bold = group.hidden = group.deleted = group.raised = False
            group.font, group.size = None, 12
        elif word in ("nosupersub", "sub"):
            group.raised = False
        elif word == "pard":
            group.style, group.level, group.in_table = 0, 0, False
        elif word == "intbl":
            group.in_table = True
        elif word == "revised":
            self._tracked = True
        elif number is None:
            self._destination(word, group)
        else:
            self._setting(word, number, group)

    def _destination(self, word: str, group: _Group) -> None:
        if word in ("fonttbl", "stylesheet", "fldinst"):
            group.destination = word
        elif word in ("listtext", "pntext"):
            group.destination, group.story.listed = "skip", True
        elif word == "footnote":
            group.story, group.raised = _Story(self._notes, Kind.NOTE), False
        elif word[:6] in ("header", "footer") and len(word) < 8:
            group.story = _Story(self._notes, Kind.FURNITURE)
        elif word in ("shptxt", "dptxbxtext"):
            group.story = _Story(group.story.boxes, group.story.within)
        elif word == "mac":
            self._code_page = "mac_roman"

    def _setting(self, word: str, number: int, group: _Group) -> None:
        if word == "u":
            face = self._faces.get(self._default_font if group.font is None else group.font, "")
            self._add(in_unicode(chr(number % 0x10000), face.strip()))
            self._to_skip = group.fallback
        elif word == "f":
            group.font = number
        elif word == "deff":
            self._default_font = number
        elif word == "fs":
            group.size = number / 2
        elif word == "s":
            group.style = number
        elif word == "uc":
            group.fallback = max(0, number)
        elif word == "outlinelevel" and 0 <= number < 9:
            group.level = number + 1
        elif word == "fcharset" and number in _CODE_PAGES:
            self._fonts[group.font or 0] = _CODE_PAGES[number]
        elif word == "ansicpg":
            with suppress(LookupError):
                self._code_page = codecs.lookup(f"cp{number}").name

    def _add(self, text: str) -> None:
        group = self._stack[-1]
        if group.destination == "stylesheet":
            self._style_names.setdefault(group.style, text.strip("; "))
        elif group.destination == "objclass" and text.startswith("Equation") and not group.deleted:
            group.story.pieces.append(FORMULA)
            self._stack[-2].destination = "skip"  # its picture
        elif group.destination == "fldinst" and (generated := kind_of_field(text)):
            for outer in reversed(self._stack):  # up to the field's own group, which also holds its result
                outer.generated = generated
                if outer.destination != "fldinst":
                    break
        elif group.destination == "text" and text and not (group.hidden or group.deleted):
            story = group.story
            story.pieces.append(RAISED + text + LOWERED if group.raised else text)
            story.all_bold &= group.bold or text.isspace()
            story.generated, story.size = group.generated, group.size

    def _end_paragraph(self) -> None:
        group = self._stack[-1]
        story = group.story
        # \u gives characters beyond the basic plane as two surrogates.
        if text := "".join(story.pieces).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore"):
            kind, level = kind_of_style(self._style_names.get(group.style, "")) or (Kind.PROSE, 0)
            if group.level and kind is Kind.PROSE:
                kind, level = Kind.HEADING, group.level
            around = Kind.TABLE if group.in_table else Kind.LIST_ITEM if story.listed else None
            kind = settle_kind(kind, story.within or story.generated or around, text, lambda: story.all_bold)
            story.output.append(Block(text, kind, level, size=story.size))
        story.output += story.boxes
        story.pieces, story.all_bold, story.listed = [], True, False
        story.boxes.clear()
