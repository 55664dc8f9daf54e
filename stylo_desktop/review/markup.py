"""Building HTML and SVG as trees, so that no text can become markup."""

import re
from xml.etree.ElementTree import Element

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
