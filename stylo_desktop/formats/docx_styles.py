"""A Word file's styles, with what each inherits."""

from dataclasses import replace

from stylo_desktop.core.document import Kind
from stylo_desktop.formats.archive import Element
from stylo_desktop.formats.source import MAX_NESTING
from stylo_desktop.formats.styles import PLAIN, Style, kind_of_style
from stylo_desktop.formats.word_package import WordPackage


def read_styles(package: WordPackage) -> dict[str | None, Style]:
    w = package.w
    elements = {style.get(w + "styleId"): style for part in package.parts("styles") for style in part.iter(w + "style")}
    styles: dict[str | None, Style] = {}

    def resolve(key: str | None, depth: int) -> Style:
        if key is None or key not in elements or depth > MAX_NESTING:
            return PLAIN
        if key not in styles:
            styles[key] = PLAIN  # ends a loop of inheritance
            styles[key] = _derive(resolve(value(elements[key], w, "basedOn"), depth + 1), elements[key], w)
        return styles[key]

    for key in elements:
        resolve(key, 0)
    return styles


def _derive(style: Style, element: Element, w: str) -> Style:
    if (layout := element.find(w + "pPr")) is not None:
        style = with_layout(style, layout, w)
    if named := kind_of_style(value(element, w, "name") or ""):
        style = replace(style, kind=named[0], level=named[1])
    if (font := element.find(w + "rPr")) is not None:
        style = replace(
            style,
            bold=switch(font.find(w + "b"), w, style.bold),
            hidden=switch(font.find(w + "vanish"), w, style.hidden),
            raised=value(font, w, "vertAlign") == "superscript",
        )
    return style


def with_layout(style: Style, layout: Element, w: str) -> Style:
    """Apply a paragraph's outline level and numbering."""
    for setting in layout.iterchildren(w + "outlineLvl", w + "numPr"):
        if setting.tag == w + "outlineLvl":
            if (level := setting.get(w + "val")) in tuple("012345678"):
                return replace(style, kind=Kind.HEADING, level=int(level or 0) + 1)
            if style.kind is Kind.HEADING:
                return replace(style, kind=Kind.PROSE, level=0)
        elif style.kind is Kind.PROSE and value(setting, w, "numId") != "0":
            style = Style(Kind.LIST_ITEM, 0, style.bold, style.hidden)
    return style


def value(parent: Element, w: str, tag: str) -> str | None:
    child = next(parent.iterchildren(w + tag), None)
    return None if child is None else child.get(w + "val")


def switch(setting: Element | None, w: str, inherited: bool) -> bool:
    return inherited if setting is None else setting.get(w + "val") not in ("0", "false", "off")
