"""One part of a Word file (the body, the notes or a header), as the page would look with every change accepted."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, NamedTuple

from lxml import etree

from stylo_desktop.core.document import Kind
from stylo_desktop.formats.archive import Element
from stylo_desktop.formats.docx_numbering import Numbering
from stylo_desktop.formats.docx_styles import Styles, switch, value, with_font, with_layout
from stylo_desktop.formats.source import TRACKED_CHANGES, Block, Source
from stylo_desktop.formats.styles import Style, is_literal, kind_of_field, kind_of_style, settle_kind
from stylo_desktop.formats.symbol_fonts import in_unicode
from stylo_desktop.formats.tidy import FORMULA, LINE_BREAK, LOWERED, RAISED

_COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_EMOJI = "{http://schemas.microsoft.com/office/word/2015/wordml/symex}symEx"
_MATHS = (
    "{http://schemas.openxmlformats.org/officeDocument/2006/math}",
    "{http://purl.oclc.org/ooxml/officeDocument/math}",
)
_EQUATION = re.compile(r"Equation|MathType|DSMT|Math(?:Document)?\b")
_PARAGRAPH_NUMBER = re.compile(r"\d+(?:\.\d+)*\.?")


class Piece(NamedTuple):
    """Some of a block's text, and the node that it came from: one character for each of a text node's."""

    text: str
    node: Element | None
    style: Style


@dataclass
class Setting:
    """What the parts of one file share."""

    source: Source
    w: str
    styles: Styles
    numbering: Numbering
    embedded: Callable[[Element], list[Block]]  # reads an altChunk


@dataclass
class _Field:
    code: str = ""
    showing: bool = False  # past the code, in the result


class Story:
    """Reading alters the tree. `pieces` holds those of each of the `blocks`."""

    def __init__(self, setting: Setting, root: Element, *, traced: bool = False) -> None:
        self.blocks: list[Block] = []
        self.pieces: list[list[Piece]] = []
        self._setting, self._traced = setting, traced
        self._count = 1 + sum(1 for _ in root.iter(setting.w + "p"))
        w = self._w = setting.w
        self._marks = {w + "tab": "\t", w + "ptab": "\t", w + "noBreakHyphen": "-"}
        self._marks |= {w + "br": LINE_BREAK, w + "cr": LINE_BREAK}
        self._marks |= {maths + "oMath": FORMULA for maths in _MATHS}
        self._inline = (*self._marks, w + "t", w + "fldChar", w + "instrText", w + "sym", w + "object")
        self._fields: list[_Field] = []
        self._carried: Block | None = None
        self._joined: set[Element] = set()
        self._boxes: dict[Element, list[Element]] = {}
        self._fonts: dict[tuple[int, bytes], tuple[Style, Style]] = {}
        self._accept_changes(root)
        self._detach_text_boxes(root)
        self._walk(root, None)

    def _accept_changes(self, root: Element) -> None:
        w = self._w
        gone = (w + "del", w + "moveFrom", w + "cellDel")
        changes = list(root.iter(*gone, w + "ins", w + "moveTo"))
        if changes:
            self._setting.source.notices.append(TRACKED_CHANGES)
        for change in changes:
            if change.tag in gone and (holder := change.getparent()) is not None:
                if holder.tag in (w + "trPr", w + "tcPr"):
                    _parent(holder).clear()
                elif holder.tag == w + "rPr" and _parent(holder).tag == w + "pPr":
                    self._joined.add(_parent(_parent(holder)))
        for frame in root.iter(w + "framePr"):
            if frame.get(w + "dropCap") in ("drop", "margin"):
                self._joined.add(_parent(_parent(frame)))
        for choice in list(root.iter(_COMPATIBILITY + "AlternateContent")):
            if len(choice) > 1 and choice[0].find(_EMOJI) is not None:
                del choice[0]
            del choice[1:]
        for prompt in list(root.iter(w + "showingPlcHdr")):
            if switch(prompt, w, False):
                _parent(_parent(prompt)).clear()
        unread = ("rPrChange", "pPrChange", "rt", "tabs")  # former formats, pronunciation guides and tab stops
        etree.strip_elements(root, *gone, *(w + tag for tag in unread), *(maths + "oMathPara" for maths in _MATHS))

    def _detach_text_boxes(self, root: Element) -> None:
        for box in list(root.iter(self._w + "txbxContent")):
            if (host := next(box.iterancestors(self._w + "p"), None)) is not None:
                if not self._font(box, self._setting.styles[None]).hidden:
                    self._boxes.setdefault(host, []).append(box)
                _parent(box).remove(box)

    def _walk(self, container: Element, within: Kind | None) -> None:
        w = self._w
        for child in container:
            if child.tag == w + "p":
                self._paragraph(child, within)
            elif child.tag == w + "tbl":
                self._carried = None
                self._walk(child, within or Kind.TABLE)
            elif child.tag == w + "sdt":
                gallery = child.find(f"{w}sdtPr/{w}docPartObj/{w}docPartGallery")
                is_contents = gallery is not None and gallery.get(w + "val") == "Table of Contents"
                self._walk(child, Kind.CONTENTS if is_contents else within)
            elif child.tag == w + "altChunk":
                self._carried, embedded = None, self._setting.embedded(child)
                self.blocks += embedded
                self.pieces += [[] for _ in embedded]
            elif len(child) and not child.tag.endswith("Pr"):
                self._walk(child, within)
        self._carried = None if container.tag == w + "tc" else self._carried

    def _paragraph(self, paragraph: Element, within: Kind | None) -> None:
        if len(self.blocks) % 512 == 0:
            self._setting.source.progress(min(1, len(self.blocks) / self._count))
        style, joins_next = self._style(paragraph), paragraph in self._joined
        pieces, field_kind = self._text(paragraph, style)
        label = self._setting.numbering.next_label(*style.numbering) if style.numbering[0] and not joins_next else ""
        if text := "".join([piece.text for piece in pieces]):
            block = _block(text, pieces, style, field_kind or within, label)
            if self._carried:
                self.blocks[-1] = replace(block, text=self._carried.text + text)
                self.pieces[-1] += pieces if self._traced else []
            else:
                self.blocks.append(block)
                self.pieces.append(pieces if self._traced else [])
        self._carried = self.blocks[-1] if joins_next and (text or self._carried) else None
        for box in self._boxes.get(paragraph, ()):
            self._carried = None
            self._walk(box, None)
            self._carried = None

    def _style(self, paragraph: Element) -> Style:
        layout, styles = next(paragraph.iterchildren(self._w + "pPr"), None), self._setting.styles
        if layout is None:
            return styles[None]
        key = value(layout, self._w, "pStyle")
        if key not in styles:  # some generators name built-in styles without defining them
            styles[key] = Style(*kind_of_style(key or "") or ())
        return with_layout(styles[key], layout, self._w)

    def _font(self, node: Element, style: Style) -> Style:
        """Of the run that holds a node, in a paragraph of this style."""
        w, run = self._w, node.getparent()
        if run is None or run.tag != w + "r":
            run = next(node.iterancestors(w + "r"), None)
        if run is None or (font := run[0]).tag != w + "rPr":
            return style
        key = (id(style), etree.tostring(font))
        if key not in self._fonts:
            found = style
            if (name := value(font, w, "rStyle")) and (own := self._setting.styles.get(name)):
                switches: dict[str, Any] = {
                    each: True for each in ("bold", "italic", "hidden", "raised") if getattr(own, each)
                }
                is_code = own.kind is Kind.CODE
                found = replace(
                    style, size=own.size or style.size, face="mono" if is_code else own.face or style.face, **switches
                )
            self._fonts[key] = (with_font(found, font, w), style)  # which keeps its id from being reused
        return self._fonts[key][0]

    def _text(self, paragraph: Element, style: Style) -> tuple[list[Piece], Kind | None]:
        w, fields, text_tag = self._w, self._fields, self._w + "t"
        pieces: list[Piece] = []
        kind = self._field_kind() if fields else None
        for node in paragraph.iter(*self._inline):
            tag = node.tag
            if tag == w + "instrText":
                if fields and len(fields[-1].code) < 100:
                    fields[-1].code += node.text or ""
            elif tag == w + "fldChar":
                if (step := node.get(w + "fldCharType")) == "begin":
                    fields.append(_Field())
                elif fields and step == "separate":
                    fields[-1].showing = True
                    kind = kind or self._field_kind()
                elif fields:
                    fields.pop()
                    kind = kind if any(piece.text.strip() for piece in pieces[:20]) else self._field_kind()
            elif not (font := self._font(node, style)).hidden:
                if tag != text_tag:
                    pieces.append(Piece(self._marks.get(tag) or self._stand_in(node), node, font))
                elif not fields or all(field.showing for field in fields[-8:]):
                    piece = Piece(in_unicode(node.text or "", font.face), node, font)
                    raised = font.raised and len(piece.text) < 20
                    pieces += [Piece(RAISED, None, font), piece, Piece(LOWERED, None, font)] if raised else [piece]
        for field in fields[-8:]:
            field.showing = True  # or a field that lost its end would hide the rest of the document
        return pieces, kind

    def _stand_in(self, node: Element) -> str:
        if node.tag == self._w + "object":
            programs = (each.get("ProgID") or each.get(self._w + "progId") or "" for each in node.iter("{*}*"))
            return FORMULA * any(map(_EQUATION.search, programs))
        code = node.get(self._w + "char") or ""
        return (
            in_unicode(chr(int(code, 16)), node.get(self._w + "font") or "")
            if re.fullmatch("[0-9a-fA-F]{1,4}", code)
            else ""
        )

    def _field_kind(self) -> Kind | None:
        return kind_of_field(self._fields[0].code) if self._fields else None


def _block(text: str, pieces: list[Piece], style: Style, within: Kind | None, label: str) -> Block:
    def is_bold() -> bool:
        return all(piece.style.bold for piece in pieces if any(map(str.isalpha, piece.text)))

    font = pieces[0].style
    if len(pieces) > 1:
        letters: Counter[tuple[str, float]] = Counter()
        for piece in pieces:
            letters[piece.style.face, piece.style.size] += len(piece.text)
        main = max(letters, key=letters.__getitem__)
        font = next(piece.style for piece in pieces if (piece.style.face, piece.style.size) == main)
    stretches = groupby(pieces, lambda piece: (piece.style.italic, piece.style.face))
    literals = (
        own
        for (italic, face), group in stretches
        if (italic or face != font.face) and is_literal(own := "".join(piece.text for piece in group), italic, face)
    )
    kind = settle_kind(style.kind, within, text, is_bold)
    if kind is Kind.LIST_ITEM and _PARAGRAPH_NUMBER.fullmatch(label) and text.count(" ") >= 40:
        kind = Kind.PROSE  # a report's numbered paragraph
    return Block(
        text, kind, style.level, label=label, size=font.size, face=font.face, style=style.name, literals=tuple(literals)
    )


def _parent(element: Element) -> Element:
    parent = element.getparent()
    return element if parent is None else parent
