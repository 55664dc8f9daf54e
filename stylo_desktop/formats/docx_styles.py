"""A Word file's styles, with what each inherits."""

from dataclasses import replace

from stylo_desktop.core.document import Kind
from stylo_desktop.formats.archive import Element
from stylo_desktop.formats.source import MAX_NESTING
from stylo_desktop.formats.styles import PLAIN, Style, kind_of_style
from stylo_desktop.formats.word_package import WordPackage

Styles = dict[str | None, Style]  # by id; under None, that of a paragraph which names none
_SWITCHES = {"b": "bold", "i": "italic", "vanish": "hidden"}


def read_styles(package: WordPackage) -> Styles:
    w, parts = package.w, package.parts("styles")
    elements = {style.get(w + "styleId"): style for part in parts for style in part.iter(w + "style")}
    defaults = [font for part in parts for font in part.iterfind(f"{w}docDefaults/{w}rPrDefault/{w}rPr")]
    base = with_font(PLAIN, defaults[0], w) if defaults else PLAIN
    styles: Styles = {None: base}

    def resolve(key: str | None, root: Style, depth: int) -> Style:
        if key is None or key not in elements or depth > MAX_NESTING:
            return root
        if key not in styles:
            styles[key] = root  # ends a loop of inheritance
            styles[key] = _derive(resolve(value(elements[key], w, "basedOn"), root, depth + 1), elements[key], w)
        return styles[key]

    for key, element in elements.items():
        style = resolve(key, PLAIN if element.get(w + "type") == "character" else base, 0)
        if element.get(w + "type") == "paragraph" and element.get(w + "default") in ("1", "true", "on"):
            styles[None] = style
    return styles


def _derive(style: Style, element: Element, w: str) -> Style:
    if (layout := element.find(w + "pPr")) is not None:
        style = with_layout(style, layout, w)
    name = value(element, w, "name") or ""
    if named := kind_of_style(name):
        style = replace(style, kind=named[0], level=named[1])
    font = element.find(w + "rPr")
    return replace(style if font is None else with_font(style, font, w), name=name)


def with_font(style: Style, font: Element, w: str) -> Style:
    """Apply a run's properties."""
    changes: dict[str, object] = {}
    for setting in font.iterchildren(w + "b", w + "i", w + "vanish", w + "vertAlign", w + "sz", w + "rFonts"):
        name, given = setting.tag[len(w) :], setting.get(w + "val") or ""
        if name in _SWITCHES:
            changes[_SWITCHES[name]] = switch(setting, w, False)
        elif name == "vertAlign":
            changes["raised"] = given == "superscript"
        elif name == "sz" and given.isdecimal() and len(given) < 5:
            changes["size"] = int(given) / 2
        elif face := "the theme's font" if setting.get(w + "asciiTheme") else setting.get(w + "ascii"):
            changes["face"] = face
    return replace(style, **changes)  # type: ignore[arg-type]


def with_layout(style: Style, layout: Element, w: str) -> Style:
    """Apply a paragraph's outline level and numbering."""
    for setting in layout.iterchildren(w + "outlineLvl", w + "numPr"):
        if setting.tag == w + "numPr":
            key, depth = value(setting, w, "numId") or style.numbering[0], value(setting, w, "ilvl")
            kind = Kind.LIST_ITEM if style.kind is Kind.PROSE and key != "0" else style.kind
            style = replace(
                style,
                kind=kind,
                numbering=(key, int(depth) if depth in tuple("012345678") and depth else style.numbering[1]),
            )
        elif (level := setting.get(w + "val")) in tuple("012345678"):
            style = replace(style, kind=Kind.HEADING, level=int(level or 0) + 1)
        elif style.kind is Kind.HEADING:
            style = replace(style, kind=Kind.PROSE, level=0)
    return style


def value(parent: Element, w: str, tag: str) -> str | None:
    child = next(parent.iterchildren(w + tag), None)
    return None if child is None else child.get(w + "val")


def switch(setting: Element | None, w: str, inherited: bool) -> bool:
    return inherited if setting is None else setting.get(w + "val") not in ("0", "false", "off")
