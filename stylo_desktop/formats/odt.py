"""OpenDocument text. Deleted text lives apart from the body in this format, so the body is the accepted text."""

import re
from dataclasses import replace

from stylo_desktop.core.document import Kind
from stylo_desktop.formats.archive import Archive, Element
from stylo_desktop.formats.source import MAX_NESTING, TRACKED_CHANGES, Block, Source
from stylo_desktop.formats.styles import PLAIN, Style, kind_of_style, settle_kind
from stylo_desktop.formats.tidy import FORMULA, LINE_BREAK, LOWERED, RAISED

_OFFICE, _TEXT, _STYLE, _TABLE, _DRAW = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "text", "style", "table", "drawing")
)
_WEIGHT = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}font-weight"
_SIZE = _WEIGHT.replace("weight", "size")
_MANIFEST = "META-INF/manifest.xml"
_PARAGRAPHS = (_TEXT + "p", _TEXT + "h")
_SPACES = {_TEXT + "s": " ", _TEXT + "tab": " ", _TEXT + "line-break": LINE_BREAK}
_UNSEEN = {_OFFICE + "annotation", _OFFICE + "forms", _TABLE + "covered-table-cell"}
_UNSEEN |= {_TEXT + tag for tag in ("tracked-changes", "note-citation", "number", "ruby-text", "script")}
_INDEXES = ("table-of-content", "alphabetical-index", "illustration-index", "table-index", "object-index", "user-index")
_CONTAINERS = {_TABLE + "table": Kind.TABLE, _TEXT + "bibliography": Kind.REFERENCE}
_CONTAINERS |= {_TEXT + tag: Kind.CONTENTS for tag in _INDEXES}


def read(source: Source) -> list[Block]:
    archive = Archive(source)
    if _MANIFEST in archive and b"encryption-data" in archive.read(_MANIFEST):
        raise source.error("is encrypted, which cannot be read in this format. Save a copy without a password.")
    content = archive.xml("content.xml")
    body = content.find(f"{_OFFICE}body/{_OFFICE}text")
    if body is None:
        raise source.error("is a spreadsheet, a drawing or a presentation, not a text. Export its text as .odt.")
    if body.find(f"{_TEXT}tracked-changes/{_TEXT}changed-region") is not None:
        source.notices.append(TRACKED_CHANGES)
    if any(link.get("{http://www.w3.org/1999/xlink}href") for link in body.iter(_TEXT + "section-source")):
        source.notices.append("Linked sections were read as last saved; their links were not followed.")
    shared = [archive.xml("styles.xml")] if "styles.xml" in archive else []
    walker = _Walker(source, [*shared, content])
    walker.walk(body, None, walker.blocks)
    for root in shared:
        for page in root.iter(_STYLE + "master-page"):
            walker.walk(page, Kind.FURNITURE, walker.notes)
    return walker.blocks + walker.notes


class _Walker:
    def __init__(self, source: Source, roots: list[Element]) -> None:
        self.blocks: list[Block] = []
        self.notes: list[Block] = []
        self._source = source
        self._elements = {style.get(_STYLE + "name"): style for root in roots for style in root.iter(_STYLE + "style")}
        self._styles: dict[tuple[str | None, Style], Style] = {}

    def walk(self, container: Element, within: Kind | None, blocks: list[Block]) -> None:
        for child in container:
            if child.tag in _PARAGRAPHS:
                self._paragraph(child, within, blocks)
            elif len(child) and child.tag not in _UNSEEN and not _is_hidden(child):
                kind = _CONTAINERS.get(child.tag, Kind.LIST_ITEM if child.tag == _TEXT + "list" else None)
                self.walk(child, (kind or within) if within in (None, Kind.LIST_ITEM) else within, blocks)

    def _paragraph(self, paragraph: Element, within: Kind | None, blocks: list[Block]) -> None:
        if len(blocks) % 1024 == 0:
            self._source.progress(0.5)
        style = self._style(paragraph.get(_TEXT + "style-name"), PLAIN)
        if paragraph.tag == _TEXT + "h":
            level = paragraph.get(_TEXT + "outline-level") or "1"
            style = replace(style, kind=Kind.HEADING, level=int(level) if re.fullmatch("[1-9]", level) else 1)
        runs: list[tuple[str, Style]] = []
        framed: list[Block] = []
        self._inline(paragraph, style, runs, framed)
        if text := "".join(text for text, _ in runs):
            kind = settle_kind(style.kind, within, text, lambda: all(own.bold for text, own in runs if text.strip()))
            blocks.append(Block(text, kind, style.level, size=max(runs, key=lambda run: len(run[0]))[1].size))
        blocks += [Block(block.text, within) for block in framed] if within is Kind.FURNITURE else framed

    def _inline(self, element: Element, style: Style, runs: list[tuple[str, Style]], framed: list[Block]) -> None:
        def add(text: str | None) -> None:
            if text and not style.hidden:
                runs.append((RAISED + text + LOWERED if style.raised else text, style))

        add(element.text)
        for child in element:
            tag = child.tag
            if tag in _SPACES:
                add(_SPACES[tag])
            elif tag == _TEXT + "note":
                self.walk(child, Kind.NOTE, self.notes)
            elif not isinstance(tag, str) or tag in _UNSEEN or _is_hidden(child):
                pass
            elif tag.startswith(_DRAW):
                if child.get(_TEXT + "anchor-type") == "as-char" and child.find(_DRAW + "object") is not None:
                    add(FORMULA)
                self.walk(child, None, framed)
            else:
                self._inline(child, self._style(child.get(_TEXT + "style-name"), style), runs, framed)
            add(child.tail)

    def _style(self, name: str | None, around: Style, depth: int = 0) -> Style:
        """Return the style that results from applying the named one, and its ancestors, to `around`."""
        if name is None or depth > MAX_NESTING:
            return around
        if (name, around) not in self._styles:
            element = self._elements.get(name)
            style = (
                around if element is None else self._style(element.get(_STYLE + "parent-style-name"), around, depth + 1)
            )
            if named := kind_of_style(name.replace("_20_", " ")):
                style = replace(style, kind=named[0], level=named[1])
            if element is not None and (font := element.find(_STYLE + "text-properties")) is not None:
                weight, display, position = (
                    font.get(_WEIGHT),
                    font.get(_TEXT + "display"),
                    font.get(_STYLE + "text-position"),
                )
                size = re.fullmatch(r"(\d{1,3}(?:\.\d+)?)(pt|%)", font.get(_SIZE) or "")
                style = replace(
                    style,
                    size=float(size[1]) * (1 if size[2] == "pt" else (style.size or 12) / 100) if size else style.size,
                    bold=weight in ("bold", "600", "700", "800", "900") if weight else style.bold,
                    hidden=display == "none" if display else style.hidden,
                    raised=bool(re.match("super|[1-9]", position)) if position else style.raised,
                )
            self._styles[name, around] = style
        return self._styles[name, around]


def _is_hidden(element: Element) -> bool:
    if element.tag == _TEXT + "section":
        return element.get(_TEXT + "display") == "none" or element.get(_TEXT + "is-hidden") == "true"
    return element.get(_TEXT + "is-hidden") == "true"
