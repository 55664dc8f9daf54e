"""What a word processor's paragraph style says about a paragraph, by the style's name."""

import re

from stylo_desktop.core.document import Kind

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


def kind_of_style(name: str) -> tuple[Kind, int] | None:
    """Return the kind and the heading level that a style's name implies, if any."""
    for pattern, kind in _KINDS:
        if pattern.search(name):
            return kind, (int(name[-1]) if name[-1] in "123456789" else 1) if kind is Kind.HEADING else 0
    return None
