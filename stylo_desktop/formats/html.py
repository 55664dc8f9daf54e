"""Web pages. Nothing that a page links to is fetched."""

import re
from itertools import islice

from bs4.dammit import EncodingDetector

from stylo_desktop.core.document import Kind
from stylo_desktop.formats.html_tree import BLOCKS, Node, tree_of
from stylo_desktop.formats.set_aside import looks_like_heading
from stylo_desktop.formats.source import Block, Source
from stylo_desktop.formats.styles import is_literal
from stylo_desktop.formats.tidy import FORMULA, LINE_BREAK, LOWERED, RAISED

_UNSEEN = re.compile(
    r"head|title|script|style|template|noscript|svg|iframe|select|textarea|button|del|rt|rp|audio|video"
)
_KIND_OF_TAG = {
    "li": Kind.LIST_ITEM,
    "table": Kind.TABLE,
    "pre": Kind.CODE,
    "xmp": Kind.CODE,
    "blockquote": Kind.QUOTATION,
    "caption": Kind.CAPTION,
    "figcaption": Kind.CAPTION,
    "nav": Kind.FURNITURE,
    "footer": Kind.FURNITURE,
    "menu": Kind.FURNITURE,
    "dialog": Kind.FURNITURE,
}
# Whole names of classes, ids and roles: "has-sidebar" or "toc-enabled" may wrap the entire page.
_KIND_OF_NAME = [
    (re.compile(rf"(?<!\S)(?:{names})(?!\S)", re.IGNORECASE), kind)
    for names, kind in [
        (r"(?:doc-)?toc|table-of-contents|msotoc\d|doc-index", Kind.CONTENTS),
        (r"(?:doc-)?biblio(?:graphy|entry)|references|reflist|ref-list|csl-entry", Kind.REFERENCE),
        (r"(?:doc-)?(?:foot|end|rear)notes?|sd(?:foot|end)note\d*|msofootnotetext", Kind.NOTE),
        (r"caption|thumbcaption|wp-caption-text|msocaption", Kind.CAPTION),
        (r"(?:block|pull|mso)?quote?|quotations?|epigraph", Kind.QUOTATION),
        (
            r"nav(?:igation|bar|box)?|banner|contentinfo|search|breadcrumbs?|(?:site-|page-)?footer|site-header|hatnote"
            r"|catlinks|cookie[\w-]*|pg-boilerplate|pgheader",
            Kind.FURNITURE,
        ),
    ]
]
_NOT_WORDS = re.compile(
    r"(?<!\S)(?:mw-editsection|headerlink|sr-only|visually-hidden|(?:doc-)?(?:noteref|backlink|pagebreak)|pagenum"
    r"|footnote-(?:ref|reference|back)|sdfootnoteanc|msocomanchor|msocomtxt|mw-cite-backlink)(?!\S)",
    re.IGNORECASE,
)
_MATHS_NAME = re.compile(r"(?<!\S)(?:math|katex|mwe-math-element|MathJax)(?!\S)")
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|mso-list\s*:\s*ignore", re.IGNORECASE)
_BOLD = re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)")
_SIZE = re.compile(r"font-size\s*:\s*(\d{1,3}(?:\.\d+)?)p[tx]")
_SET_OFF = dict.fromkeys(("code", "kbd", "samp", "tt", "var"), "mono") | dict.fromkeys(("i", "em", "cite"), "")
_TEX = re.compile(r"\\\([^\n]{1,300}?\\\)")
_WEAK = (Kind.PROSE, Kind.LIST_ITEM, Kind.TABLE)


def read(source: Source) -> list[Block]:
    return blocks_of(source.text(EncodingDetector.find_declared_encoding(source.data, is_html=True)), source)


def blocks_of(markup: str, source: Source) -> list[Block]:
    root, main = tree_of(markup, source)
    page = _Page(source, main)
    page.walk(root, Kind.PROSE, 0)
    page.flush(Kind.PROSE, 0)
    return page.blocks


class _Page:
    def __init__(self, source: Source, main: object) -> None:
        self.blocks: list[Block] = []
        self._source, self._main = source, main
        self._outside = main is not None  # of the page's main content, where it names one
        self._pieces: list[str] = []
        self._literals: list[str] = []
        self._linked_within = False  # inside a link to a place in a page
        self._size = 0.0  # the last that this block has stated
        self._bold = self._linked = 0  # how many such elements are open
        self._plain_letters = self._unlinked_letters = 0

    def walk(self, element: Node, kind: Kind, level: int) -> None:
        tag, style, names, attributes = element.tag, "", "", element.attributes
        if attributes:
            style = attributes.get("style") or ""
            names = " ".join(attributes.get(key) or "" for key in ("class", "role", "epub:type"))
            if "hidden" in attributes or _HIDDEN.search(style) or _NOT_WORDS.search(names):
                return
        if _UNSEEN.fullmatch(tag) or (tag == "sup" and (self._linked_within or _is_note_link(element, names))):
            return
        if tag.endswith("math") or (names and _MATHS_NAME.search(names)):
            if tag != "div" and attributes.get("display") != "block" and "display" not in names:
                self._add(FORMULA)
            return
        if tag == "br":
            self._pieces.append(LINE_BREAK)
            return
        is_block = tag in BLOCKS
        if is_block:
            self.flush(kind, level)
            if "section" not in tag + names:  # a section's id comes from its title, which may be any word
                names += " " + (attributes.get("id") or "")
            kind, level = _kind(element, names, kind, level)
        bold = tag in ("b", "strong") or bool(style and _BOLD.search(style))
        linked = tag == "a" and "href" in attributes
        self._bold += bold
        self._linked += linked
        self._outside ^= element is self._main
        self._pieces.append(RAISED if tag == "sup" else "“" if tag == "q" else "")
        first, within, size = len(self._pieces), self._linked_within, _SIZE.search(style) if style else None
        self._linked_within = "#" in attributes["href"] if linked else within
        self._size = float(size[1]) if size else self._size
        for child in element.children:
            self._add(child) if isinstance(child, str) else self.walk(child, kind, level)
        self._linked_within = within
        if tag in _SET_OFF and is_literal(
            words := "".join(self._pieces[first:]), tag in ("i", "em", "cite"), _SET_OFF[tag]
        ):
            self._literals.append(words)
        self._pieces.append(LOWERED if tag == "sup" else "”" if tag == "q" else "")
        if is_block:
            self.flush(kind, level)
        self._outside ^= element is self._main
        self._bold -= bold
        self._linked -= linked

    def _add(self, text: str | None) -> None:
        if text:
            self._pieces.append(text)
            if letters := len(text.strip(" \n\t\xa0|·•,.:")):
                self._plain_letters += 0 if self._bold else letters
                self._unlinked_letters += 0 if self._linked else letters

    def flush(self, kind: Kind, level: int) -> None:
        if text := "".join(self._pieces).strip():
            if self._outside and not (kind is Kind.HEADING and level == 1):
                kind = Kind.FURNITURE if kind in (*_WEAK, Kind.HEADING) else kind
            elif kind in (Kind.PROSE, Kind.LIST_ITEM) and self._unlinked_letters < 3:
                kind = Kind.FURNITURE
            elif kind is Kind.PROSE and not self._plain_letters and looks_like_heading(text):
                kind = Kind.HEADING
            self.blocks.append(
                Block(
                    text if kind is Kind.CODE else _TEX.sub(FORMULA, text),
                    kind,
                    level,
                    size=self._size,
                    literals=tuple(self._literals),
                )
            )
            if len(self.blocks) % 1024 == 0:
                self._source.progress(0.5)
        self._pieces, self._literals, self._size = [], [], 0
        self._plain_letters = self._unlinked_letters = 0


def _kind(element: Node, names: str, outer: Kind, level: int) -> tuple[Kind, int]:
    """Return the kind of a block inside one of kind `outer`; what is set aside passes that on to all it holds."""
    tag = element.tag
    if tag[0] == "h" and tag[1].isdigit() and outer is not Kind.FURNITURE:
        return Kind.HEADING, int(tag[1])
    if outer not in _WEAK or tag == "body":
        return outer, level
    if element.attributes.get("title") in ("header", "footer"):  # as LibreOffice exports them
        return Kind.FURNITURE, 0
    if names.strip():
        for pattern, kind in _KIND_OF_NAME:
            if pattern.search(names):
                return kind, 0
    if tag == "table" and (
        element.attributes.get("role") == "presentation" or len(list(islice(element.descendants("td"), 2))) == 1
    ):
        return outer, 0
    return _KIND_OF_TAG.get(tag, outer), 0


def _is_note_link(raised: Node, names: str) -> bool:
    links = raised.descendants("a")
    return (
        "reference" in names or "noprint" in names or any("#" in (link.attributes.get("href") or "") for link in links)
    )
