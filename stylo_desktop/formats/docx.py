"""Word files, read as the page would look with every change accepted."""

import re
from dataclasses import dataclass

from lxml import etree

from stylo_desktop.core.document import Kind
from stylo_desktop.formats.archive import Element
from stylo_desktop.formats.docx_styles import read_styles, switch, value, with_layout
from stylo_desktop.formats.source import TRACKED_CHANGES, Block, Source
from stylo_desktop.formats.styles import PLAIN, Style, kind_of_field, kind_of_style, settle_kind
from stylo_desktop.formats.tidy import FORMULA, LINE_BREAK, LOWERED, RAISED
from stylo_desktop.formats.word_package import WordPackage

_COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_MATHS = (
    "{http://schemas.openxmlformats.org/officeDocument/2006/math}",
    "{http://purl.oclc.org/ooxml/officeDocument/math}",
)
_OTHER_PARTS = {"footnotes": Kind.NOTE, "endnotes": Kind.NOTE, "header": Kind.FURNITURE, "footer": Kind.FURNITURE}


def read(source: Source) -> list[Block]:
    package = WordPackage(source)
    styles = read_styles(package)
    anchors = {paragraph: index for index, paragraph in enumerate(package.paragraphs())}
    blocks = _Story(source, package.document, package.w, styles, anchors).blocks
    for role, kind in _OTHER_PARTS.items():
        for part in package.parts(role):
            blocks += [Block(block.text, kind) for block in _Story(source, part, package.w, styles, {}).blocks]
    if "aFChunk" in package.related:
        source.notices.append("Text embedded from another file was not read. Save the document in Word to merge it.")
    return blocks


@dataclass
class _Field:
    code: str = ""
    showing: bool = False  # past the code, in the result


class _Story:
    """The blocks of one part: the body, the notes or a header. Reading them alters the tree."""

    def __init__(
        self, source: Source, root: Element, w: str, styles: dict[str | None, Style], anchors: dict[Element, int]
    ) -> None:
        self.blocks: list[Block] = []
        self._source, self._w, self._styles, self._anchors = source, w, styles, anchors
        self._marks = {w + "tab": " ", w + "ptab": " ", w + "noBreakHyphen": "-"}
        self._marks |= {w + "br": LINE_BREAK, w + "cr": LINE_BREAK}
        self._marks |= {maths + "oMath": FORMULA for maths in _MATHS}
        self._inline = (*self._marks, w + "t", w + "fldChar", w + "instrText", w + "sym")
        self._fields: list[_Field] = []
        self._carried: Block | None = None
        self._joined: set[Element] = set()
        self._boxes: dict[Element, list[Element]] = {}
        self._accept_changes(root)
        self._apply_run_formats(root)
        self._detach_text_boxes(root)
        self._walk(root, None)

    def _accept_changes(self, root: Element) -> None:
        w = self._w
        gone = (w + "del", w + "moveFrom", w + "cellDel")
        changes = list(root.iter(*gone, w + "ins", w + "moveTo"))
        if changes:
            self._source.notices.append(TRACKED_CHANGES)
        for change in changes:
            if change.tag in gone and (holder := change.getparent()) is not None:
                if holder.tag in (w + "trPr", w + "tcPr"):
                    _parent(holder).clear()
                elif holder.tag == w + "rPr" and _parent(holder).tag == w + "pPr":
                    self._joined.add(_parent(_parent(holder)))
        for choice in list(root.iter(_COMPATIBILITY + "AlternateContent")):
            del choice[1:]
        for prompt in list(root.iter(w + "showingPlcHdr")):
            if switch(prompt, w, False):
                _parent(_parent(prompt)).clear()
        unread = ("rPrChange", "pPrChange", "rt")  # former formats, and pronunciation guides
        etree.strip_elements(root, *gone, *(w + tag for tag in unread), *(maths + "oMathPara" for maths in _MATHS))

    def _apply_run_formats(self, root: Element) -> None:
        """Blank the hidden runs and mark the raised ones, looking only at runs that may be either."""
        w = self._w
        special = {key for key, style in self._styles.items() if style.hidden or style.raised}
        for font in dict.fromkeys(
            _parent(setting)
            for setting in root.iter(w + "vanish", w + "vertAlign", w + "rStyle")
            if setting.tag != w + "rStyle" or setting.get(w + "val") in special
        ):
            style = self._styles.get(value(font, w, "rStyle"), PLAIN)
            run = _parent(font)
            if run.tag != w + "r":
                continue
            if switch(font.find(w + "vanish"), w, style.hidden):
                etree.strip_elements(run, *self._marks, w + "t", w + "sym", w + "txbxContent")
            elif style.raised or value(font, w, "vertAlign") == "superscript":
                for text in run.iterchildren(w + "t"):
                    text.set("raised", "")

    def _detach_text_boxes(self, root: Element) -> None:
        for box in list(root.iter(self._w + "txbxContent")):
            if (host := next(box.iterancestors(self._w + "p"), None)) is not None:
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
            elif len(child) and not child.tag.endswith("Pr"):
                self._walk(child, within)
        self._carried = None if container.tag == w + "tc" else self._carried

    def _paragraph(self, paragraph: Element, within: Kind | None) -> None:
        anchor = self._anchors.get(paragraph)
        if anchor is not None and anchor % 512 == 0:
            self._source.progress(anchor / len(self._anchors))
        style = self._style(paragraph)
        text, field_kind = self._text(paragraph, style)
        if text:
            kind = settle_kind(style.kind, field_kind or within, text, lambda: self._is_bold(paragraph, style))
            if self._carried:
                self._carried.text += text
                self._carried.kind, self._carried.level = kind, style.level
            else:
                self.blocks.append(Block(text, kind, style.level, anchor))
        self._carried = (self._carried or (self.blocks[-1] if text else None)) if paragraph in self._joined else None
        for box in self._boxes.get(paragraph, ()):
            carried, self._carried = self._carried, None
            first = len(self.blocks)
            self._walk(box, None)
            self._carried = carried
            for block in self.blocks[first:]:
                block.anchor = anchor  # Word allows no comment inside a text box

    def _style(self, paragraph: Element) -> Style:
        layout = next(paragraph.iterchildren(self._w + "pPr"), None)
        if layout is None:
            return PLAIN
        key = value(layout, self._w, "pStyle")
        if key not in self._styles:  # some generators name built-in styles without defining them
            self._styles[key] = Style(*kind_of_style(key or "") or ())
        return with_layout(self._styles[key], layout, self._w)

    def _text(self, paragraph: Element, style: Style) -> tuple[str, Kind | None]:
        w, fields, text_tag = self._w, self._fields, self._w + "t"
        pieces = []
        kind = self._field_kind() if fields else None
        for node in paragraph.iter(*self._inline):
            tag = node.tag
            if tag == text_tag:
                if fields and not all(field.showing for field in fields[-8:]):
                    continue
                if style.hidden and switch(_parent(node).find(f"{w}rPr/{w}vanish"), w, True):
                    continue
                piece = node.text or ""
                pieces.append(RAISED + piece + LOWERED if len(piece) < 20 and node.get("raised") == "" else piece)
            elif tag in self._marks:
                pieces.append(self._marks[tag])
            elif tag == w + "sym":
                pieces.append(_symbol(node.get(w + "char") or ""))
            elif tag == w + "instrText":
                if fields and len(fields[-1].code) < 100:
                    fields[-1].code += node.text or ""
            elif (step := node.get(w + "fldCharType")) == "begin":
                fields.append(_Field())
            elif fields and step == "separate":
                fields[-1].showing = True
                kind = kind or self._field_kind()
            elif fields:
                fields.pop()
                kind = kind if "".join(pieces[:20]).strip() else self._field_kind()
        for field in fields[-8:]:
            field.showing = True  # or a field that lost its end would hide the rest of the document
        return "".join(pieces), kind

    def _field_kind(self) -> Kind | None:
        return kind_of_field(self._fields[0].code) if self._fields else None

    def _is_bold(self, paragraph: Element, style: Style) -> bool:
        w = self._w
        for text in paragraph.iter(w + "t"):
            if any(map(str.isalpha, text.text or "")):
                font = next(_parent(text).iterchildren(w + "rPr"), None)
                bold = style.bold
                if font is not None:
                    bold = bold or self._styles.get(value(font, w, "rStyle"), PLAIN).bold
                    bold = switch(next(font.iterchildren(w + "b"), None), w, bold)
                if not bold:
                    return False
        return True


def _symbol(code: str) -> str:
    return chr(int(code, 16)) if re.fullmatch("[0-9a-fA-F]{1,4}", code) else ""


def _parent(element: Element) -> Element:
    parent = element.getparent()
    return element if parent is None else parent
