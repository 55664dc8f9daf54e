"""What a word processor's styles and fields say about a paragraph."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from stylo_desktop.core.document import Kind
from stylo_desktop.formats.set_aside import looks_like_heading


@dataclass(frozen=True)
class Style:
    kind: Kind = Kind.PROSE
    level: int = 0
    bold: bool = False
    hidden: bool = False
    raised: bool = False
    italic: bool = False
    size: float = 0  # in points
    face: str = ""
    name: str = ""
    numbering: tuple[str, int] = ("", 0)  # the list, and the depth in it


PLAIN = Style()

_KINDS = [
    (re.compile(pattern, re.IGNORECASE), kind)
    for pattern, kind in [
        (r"^(?:toc|contents|index) ?\d|^table of (?:figures|authorities)|^(?:figure|table) index \d", Kind.CONTENTS),
        (r"^(?:heading ?\d*|(?:sub)?title|(?:toc|contents|bibliography|index) heading)$", Kind.HEADING),
        (r"caption|^(?:illustration|figure)$", Kind.CAPTION),
        (r"quot(?:e|ation)s?\b|^block text$|^epigraph", Kind.QUOTATION),
        (r"\bcode\b|^sourcecode|preformatted|verbatim|^macro", Kind.CODE),
        (r"bibliography|^references?$", Kind.REFERENCE),
        (r"^list\b", Kind.LIST_ITEM),
    ]
]
_TYPEWRITER = re.compile(r"mono(?!type)|courier|consol|menlo", re.IGNORECASE)
_CONTENTS_FIELD = re.compile(r"\s*(?:TOC|INDEX|TOA)\b")
_REFERENCES_FIELD = re.compile(r"\s*(?:BIBLIOGRAPHY|ADDIN (?:ZOTERO_BIBL|EN\.REFLIST|Mendeley Bibliography))")


def is_literal(text: str, italic: bool, face: str = "") -> bool:
    """Whether a stretch that is set off from its paragraph is code, or the title of a work."""
    words = [word for word in text.split() if len(word) > 3]
    titled = (
        italic
        and text.strip()[:1].isupper()
        and 2 <= len(words) <= min(20, 2 * sum(word.istitle() for word in words))
        and not text.rstrip().endswith((".", ":"))
    )
    return titled or bool(text.strip() and _TYPEWRITER.search(face))


def kind_of_field(code: str) -> Kind | None:
    """Return the kind of the paragraphs that a Word field generates, if it generates any."""
    return Kind.CONTENTS if _CONTENTS_FIELD.match(code) else Kind.REFERENCE if _REFERENCES_FIELD.match(code) else None


def settle_kind(own: Kind, within: Kind | None, text: str, is_bold: Callable[[], bool]) -> Kind:
    """Return a paragraph's kind, given its style's and that of the table, list, note or index that holds it."""
    ordinary = own in (Kind.PROSE, Kind.LIST_ITEM)
    if within in (Kind.NOTE, Kind.FURNITURE) or (within is Kind.TABLE and own is Kind.HEADING):
        return within or own
    if ordinary and within not in (None, Kind.LIST_ITEM):
        return within or own
    if ordinary and len(text) < 250 and is_bold() and looks_like_heading(text):
        return Kind.HEADING
    return (within or own) if ordinary else own


def kind_of_style(name: str) -> tuple[Kind, int] | None:
    """Return the kind and the heading level that a style's name implies, if any."""
    for pattern, kind in _KINDS:
        if pattern.search(name):
            return kind, (int(name[-1]) if name[-1] in "123456789" else 1) if kind is Kind.HEADING else 0
    return None
