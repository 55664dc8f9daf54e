"""Web pages. Nothing that a page links to is fetched."""

import re

from lxml import etree

from stylo_desktop.core.document import Kind
from stylo_desktop.formats.archive import Element, count_elements
from stylo_desktop.formats.set_aside import looks_like_heading
from stylo_desktop.formats.source import MAX_ELEMENTS, Block, Source
from stylo_desktop.formats.tidy import FORMULA, LINE_BREAK, LOWERED, RAISED

_UNSEEN = re.compile(
    r"head|title|script|style|template|noscript|svg|iframe|select|textarea|button|del|rt|rp|audio|video"
)
_BLOCKS = re.compile(
    r"p|div|h[1-6r]|li|[uod]l|d[dt]|t[dhr]|table|caption|pre|xmp|blockquote|section|article|aside|main|nav|header|footer"
    r"|fig(?:ure|caption)|address|center|details|summary|form|fieldset|legend|body|hgroup|menu|dialog"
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
_TEX = re.compile(r"\\\([^\n]{1,300}?\\\)")
_WEAK = (Kind.PROSE, Kind.LIST_ITEM, Kind.TABLE)


def read(source: Source) -> list[Block]:
    return blocks_of(source.text(), source)


def blocks_of(markup: str, source: Source) -> list[Block]:
    # The parser would drop whatever follows a premature end of the page.
    data = re.sub(rb"(?i)</(?:body|html)\s*>", b"", markup.encode(errors="ignore"))
    if count_elements(data) > MAX_ELEMENTS:
        raise source.too_large(f"{MAX_ELEMENTS:,} markup elements")
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(data, parser) if data.strip() else None
    if root is None:
        return []
    mains = root.xpath("//main | //*[@role='main']")
    page = _Page(source, mains[0] if isinstance(mains, list) and len(mains) == 1 else None)
    page.walk(root, Kind.PROSE, 0, 0)
    page.flush(Kind.PROSE, 0)
    return page.blocks


class _Page:
    def __init__(self, source: Source, main: object) -> None:
        self.blocks: list[Block] = []
        self._source, self._main = source, main
        self._outside = main is not None  # of the page's main content, where it names one
        self._pieces: list[str] = []
        self._bold = self._linked = 0  # how many such elements are open
        self._plain_letters = self._unlinked_letters = 0

    def walk(self, element: Element, kind: Kind, level: int, depth: int) -> None:
        if depth > 400:  # old pages leave tags open, so they run deeper than other formats
            raise self._source.too_deep()
        tag, style, names = element.tag, "", ""
        if element.attrib:
            style = element.get("style") or ""
            names = " ".join(element.get(key) or "" for key in ("class", "role", "epub:type"))
            if element.get("hidden") is not None or _HIDDEN.search(style) or _NOT_WORDS.search(names):
                return
        if _UNSEEN.fullmatch(tag) or (tag == "sup" and _is_note_link(element, names)):
            return
        if tag.endswith("math") or (names and _MATHS_NAME.search(names)):
            if tag != "div" and element.get("display") != "block" and "display" not in names:
                self._add(FORMULA)
            return
        if tag == "br":
            self._pieces.append(LINE_BREAK)
            return
        is_block = bool(_BLOCKS.fullmatch(tag))
        if is_block:
            self.flush(kind, level)
            if "section" not in tag + names:  # a section's id comes from its title, which may be any word
                names += " " + (element.get("id") or "")
            kind, level = _kind(element, names, kind, level)
        bold = tag in ("b", "strong") or bool(style and _BOLD.search(style))
        linked = tag == "a" and element.get("href") is not None
        self._bold += bold
        self._linked += linked
        self._outside ^= element is self._main
        self._pieces.append(RAISED if tag == "sup" else "“" if tag == "q" else "")
        self._add(element.text)
        for child in element:
            self.walk(child, kind, level, depth + 1)
            self._add(child.tail)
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
            self.blocks.append(Block(text if kind is Kind.CODE else _TEX.sub(FORMULA, text), kind, level))
            if len(self.blocks) % 1024 == 0:
                self._source.progress(0.5)
        self._pieces.clear()
        self._plain_letters = self._unlinked_letters = 0


def _kind(element: Element, names: str, outer: Kind, level: int) -> tuple[Kind, int]:
    """Return the kind of a block inside one of kind `outer`; what is set aside passes that on to all it holds."""
    tag = element.tag
    if tag[0] == "h" and tag[1].isdigit() and outer is not Kind.FURNITURE:
        return Kind.HEADING, int(tag[1])
    if outer not in _WEAK or tag == "body":
        return outer, level
    if element.get("title") in ("header", "footer"):  # as LibreOffice exports them
        return Kind.FURNITURE, 0
    if names.strip():
        for pattern, kind in _KIND_OF_NAME:
            if pattern.search(names):
                return kind, 0
    if tag == "table" and (element.get("role") == "presentation" or len(element.findall(".//td")) == 1):
        return outer, 0
    return _KIND_OF_TAG.get(tag, outer), 0


def _is_note_link(raised: Element, names: str) -> bool:
    links = [*raised.iter("a"), *raised.iterancestors("a")]
    return "reference" in names or "noprint" in names or any("#" in (link.get("href") or "") for link in links)
