"""Building HTML and SVG as trees, so that no text can become markup."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element, tostring

from stylo_desktop.core.paths import bundled

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)


def tag(name: str, /, *children: Element | str | None, **attributes: str | float) -> Element:
    """Return an element. In an attribute's name, an underscore stands for a hyphen, and a final one is dropped."""
    element = Element(name)
    for key, value in attributes.items():
        element.set(
            key.rstrip("_").replace("_", "-"), printable(value) if isinstance(value, str) else f"{round(value, 2):g}"
        )
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif child and len(element):
            element[-1].tail = (element[-1].tail or "") + printable(child)
        elif child:
            element.text = (element.text or "") + printable(child)
    return element


def page(title: str, body: Iterable[Element], style: str = "") -> str:
    """Return a whole HTML page, which loads nothing else. `style` adds to the reports' style sheet."""
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("title", title),
        tag("style", bundled("resources", "report.css").read_text(encoding="utf-8") + style),
    )
    html = tag("html", head, tag("body", *body), lang="en-GB")
    return "<!DOCTYPE html>\n" + tostring(html, encoding="unicode", method="html")
