"""reStructuredText, including the directives and roles of Sphinx, which docutils does not know."""

import re
import textwrap
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser, states

from stylo_desktop.core.document import Kind
from stylo_desktop.formats.source import INCLUDES, MAX_MARKUP_BYTES, Block, Source
from stylo_desktop.formats.tidy import CITATION, FORMULA, LOWERED, RAISED

MAX_MARKED_UP = 10_000  # characters in one paragraph

_SETTINGS = {
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "report_level": 5,
    "halt_level": 5,
    "syntax_highlight": "none",
    "line_length_limit": MAX_MARKUP_BYTES,
}
_KINDS: dict[type[nodes.Node], Kind] = {
    nodes.list_item: Kind.LIST_ITEM,
    nodes.table: Kind.TABLE,
    nodes.block_quote: Kind.QUOTATION,
    nodes.literal_block: Kind.CODE,
    nodes.doctest_block: Kind.CODE,
    nodes.caption: Kind.CAPTION,
    nodes.footnote: Kind.NOTE,
    nodes.citation: Kind.REFERENCE,
}
_UNSEEN = (
    nodes.Invisible,
    nodes.label,
    nodes.math_block,
    nodes.raw,
    nodes.footnote_reference,
    nodes.citation_reference,
)
_DIRECTIVE = re.compile(r"\s*\.\. +([\w:.-]+)::.*\n?(?:[ \t]+:[\w-]+:.*\n?)*")
_CODE_DIRECTIVE = re.compile(r"code|test|python|plot|graph|uml|mermaid|productionlist|table")
_SILENT_DIRECTIVE = re.compile(r"toctree|index|raw|math|highlight|autosummary|todo")
_ROLE = re.compile(r":([\w:.+-]+):`[~!]?([^`<]*)(?:<[^`]*>)?`")


class _Inliner(states.Inliner):
    """Leaves the markup in a huge paragraph, as the time to parse it grows with the square of its length."""

    def init_customizations(self, settings: Any) -> None:
        self._parser = states.Inliner()  # docutils builds its patterns from the class's own attributes only
        self._parser.init_customizations(settings)

    def parse(self, text: str, *context: Any) -> Any:
        return ([nodes.Text(text)], []) if len(text) > MAX_MARKED_UP else self._parser.parse(text, *context)


def read(source: Source) -> list[Block]:
    try:
        return _blocks_of(source.lines(), source, Kind.PROSE)
    except RecursionError as error:
        raise source.too_deep() from error


def _blocks_of(text: str, source: Source, kind: Kind) -> list[Block]:
    settings = frontend.get_default_settings(Parser)
    for name, value in _SETTINGS.items():
        setattr(settings, name, value)
    document = utils.new_document(source.name, settings)
    Parser(inliner=_Inliner()).parse(text, document)  # with no transforms, so substitutions cannot multiply
    blocks: list[Block] = []

    def walk(node: nodes.Node, kind: Kind, level: int) -> None:
        if kind in (Kind.PROSE, Kind.LIST_ITEM):
            kind = _KINDS.get(type(node), kind)
        if isinstance(node, nodes.system_message):
            for unparsed in node.findall(nodes.literal_block):
                blocks.extend(_unparsed(unparsed.astext(), source, kind))
        elif isinstance(node, nodes.title | nodes.rubric) and kind is Kind.PROSE:
            blocks.append(Block(_inline(node, document), Kind.HEADING, max(level, 1)))
        elif isinstance(node, _UNSEEN):
            pass
        elif isinstance(node, nodes.TextElement):
            code = tuple(each.astext() for each in node.findall(nodes.literal))
            blocks.append(Block(_inline(node, document), kind, literals=code))
        else:
            source.progress(0.9)
            for child in node.children:
                walk(child, kind, level + isinstance(node, nodes.section))

    walk(document, kind, 0)
    return blocks


def _unparsed(text: str, source: Source, kind: Kind) -> list[Block]:
    """Return the content of a construct that docutils gave up on."""
    directive = _DIRECTIVE.match(text)
    if not directive:
        return [] if re.search(r"\n\s*(\W)\1{2,}\s*$", text) else [Block(text, Kind.CODE)]  # a title is read already
    if "include" in directive[1]:
        source.notices.append(INCLUDES)
    body = textwrap.dedent(text[directive.end() :])
    if _SILENT_DIRECTIVE.fullmatch(directive[1]):
        return []
    return [Block(body, Kind.CODE)] if _CODE_DIRECTIVE.search(directive[1]) else _blocks_of(body, source, kind)


def _inline(node: nodes.Node, document: nodes.document) -> str:
    if isinstance(node, nodes.Text):
        return node.astext()
    if isinstance(node, nodes.math):
        return FORMULA
    if isinstance(node, nodes.citation_reference):
        return CITATION
    if isinstance(node, nodes.problematic):
        return _ROLE.sub(
            lambda role: CITATION if role[1].startswith(("cite", "footcite")) else role[2].strip(), node.astext()
        )
    if isinstance(node, nodes.substitution_reference) and node["refname"] in document.substitution_defs:
        return document.substitution_defs[node["refname"]].astext()[:200]
    if isinstance(node, _UNSEEN) and not isinstance(node, nodes.target):
        return ""
    pieces = [""]
    for child in node.children:
        if isinstance(child, nodes.footnote_reference):
            pieces[-1] = pieces[-1].rstrip()
        pieces.append(_inline(child, document))
    text = "".join(pieces)
    return RAISED + text + LOWERED if isinstance(node, nodes.superscript) else text
