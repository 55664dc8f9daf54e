"""Markdown, with the common extensions: tables, footnotes, maths, citations, admonitions and MyST."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin

from stylo_desktop.core.document import Kind
from stylo_desktop.formats.markdown_dialects import NOTE_START, as_commonmark
from stylo_desktop.formats.set_aside import MIN_CELL_WORDS, looks_like_heading
from stylo_desktop.formats.source import Block, Source
from stylo_desktop.formats.styles import is_literal
from stylo_desktop.formats.tidy import CITATION, FORMULA, LOWERED, RAISED

_NESTING = 60
_CONTAINERS = {"blockquote": Kind.QUOTATION, "table": Kind.TABLE, "li": Kind.LIST_ITEM}
_MARKUP = re.compile(r"[*_`\[<&\\~]")
_NOT_WORDS = re.compile(
    r"\{(?P<role>[\w:-]{2,30})\}`(?P<content>[^`]{1,500})`"
    r"|(?P<value>`(?:r|\{[a-z]+\}) [^`]{1,500}`)"  # worked out when the page is built
    r"|(?P<code>`[^`]{1,500}`)"
    r"|(?P<maths>\$(?<![\\\w]\$)(?![\d.,]+[a-zA-Z]{0,2}(?:[ ,/-]+[a-z]{2,}\b|[–-]\$| a ))"
    r"[^\s$](?:[^$]{0,300}[^\s$\\])?\$(?!\d))"
    r"|\$\$[^$]{1,5000}\$\$"
    r"|(?P<citation>\[(?:[^\[\]@]{0,60}[\s;])?-?@[^\[\]]{1,2000}\](?!\())"
    r"|\[\^[^\]\s]{1,80}\]|\s?\^\[[^\[\]]{1,2000}\]"  # note marks
    r"|\s?\{(?:[#.:%][^{}]{1,200}|\w+=[^{}]{1,200})\}"  # attributes and template tags
    r"|(?P<key>@(?<![\w@]@)(?:(?:\w{2,12}:|(?i:fig|tbl|sec|eq|lst|thm|lem|def|exm|exr|cor|prp)-)[\w/.:-]{0,200}\w"
    r"|[A-Za-z_-]{2,30}\d{4}\w{0,30})|\\@ref\([^()]{1,100}\))"
)
_CLUE = re.compile(r"[$@^{]|`r ")
_TASK_BOX = re.compile(r"\A\[[ xX]\] ")
_PROSE_DIRECTIVE = re.compile(
    r"\{(?:(note|tip|hint|warning|caution|attention|danger|error|important|seealso|admonition|dropdown|margin|sidebar"
    r"|topic|card|tab-\w+|exercise|solution|div|prf:\w+)|(epigraph|pull-quote)|(figure))\}"
)
_DIRECTIVE_OPTIONS = re.compile(r"\A(?:---\n.*?\n---\n|(?::[\w-]+:[^\n]*\n)*)", re.DOTALL)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _NESTING}).enable(["table", "strikethrough"]).use(admon_plugin)
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # none is followed, and one refused stays as text
    return parser


def read(source: Source) -> list[Block]:
    return _blocks_of(as_commonmark(source.lines()), source, Kind.PROSE, 0)


def _blocks_of(text: str, source: Source, outer: Kind, depth: int) -> list[Block]:
    tokens: list[Token] = []
    links: dict[str, Any] = {}
    _parser().block.parse(text, _parser(), links, tokens)  # the slower inline pass runs only where there is markup
    blocks: list[Block] = []
    within, label = [outer], ""
    for index, token in enumerate(tokens):
        if index % 2048 == 0:
            source.progress(index / len(tokens))
        if token.level + 4 * depth >= _NESTING - 1:
            raise source.too_deep()
        if token.type == "list_item_open":
            label = token.info + token.markup if token.info else "•"
        if token.tag in _CONTAINERS:
            if token.nesting < 0:
                within.pop()
            else:
                within.append(Kind.QUOTATION if within[-1] is Kind.QUOTATION else _CONTAINERS[token.tag])
        elif token.type == "fence" and (directive := _PROSE_DIRECTIVE.match(token.info)):
            kind = within[-1] if directive[1] else Kind.QUOTATION if directive[2] else Kind.CAPTION
            blocks += _blocks_of(_DIRECTIVE_OPTIONS.sub("", token.content), source, kind, depth + 1)
        elif token.type in ("fence", "code_block"):
            blocks.append(Block(token.content, Kind.CODE))
        elif token.type == "html_block":
            from stylo_desktop.formats.html import blocks_of

            blocks += blocks_of(token.content, source)
        elif token.type == "inline" and tokens[index - 1].type != "admonition_title_open":
            block = _block(token.content, tokens[index - 1], within[-1], links)
            block.label, label = label, ""
            beside = block.kind is Kind.TABLE and block.text and tokens[index - 2].tag in ("td", "th")
            if beside and len((row := f"{blocks[-1].text} | {block.text}").split()) < MIN_CELL_WORDS:
                blocks[-1].text = row  # short cells are easier to read side by side, as they were typed
            else:
                blocks.append(block)
    return blocks


def _block(markup: str, opening: Token, kind: Kind, links: dict[str, Any]) -> Block:
    markup, literals = _TASK_BOX.sub("", markup), list[str]()
    if _CLUE.search(markup):
        markup = _NOT_WORDS.sub(_stand_in, markup)
    text = markup
    if _MARKUP.search(markup):
        inline = _parser().inline.parse(markup, _parser(), links, [])
        text = _visible(inline)
        literals = [token.content for token in inline if token.type == "code_inline"]
        emphasised = (two.content for one, two in pairwise(inline) if one.type == "em_open")
        literals += [words for words in emphasised if is_literal(words, italic=True)]
        shown = [token for token in inline if token.type != "text" or token.content.strip()]
        if kind is Kind.PROSE and shown and shown[0].type == "image":
            if not text.strip():
                return Block(_visible(shown[0].children or []), Kind.CAPTION)
        elif kind is Kind.PROSE and markup[:2] == markup[-2:] == "**" and markup.count("**") == 2:
            kind = Kind.HEADING if looks_like_heading(text) else kind
    if opening.type == "heading_open":
        return Block(text, Kind.HEADING, int(opening.tag[1]), literals=tuple(literals))
    if markup.startswith(NOTE_START):
        return Block(text, Kind.NOTE, literals=tuple(literals))
    return Block(text, Kind.CAPTION if markup.startswith("Table: ") else kind, literals=tuple(literals))


def _stand_in(found: re.Match[str]) -> str:
    if role := found["role"]:
        words, has_target, _ = found["content"].partition("<")
        if "cite" in role:
            return FORMULA if role.endswith((":t", ":ts", ":ct")) else CITATION
        return (
            FORMULA if role in ("math", "eq") or (role.endswith(("ref", "doc")) and not has_target) else words.strip()
        )
    stands_for_word = found["maths"] or found["key"] or found["value"]
    return found["code"] or (CITATION if found["citation"] else FORMULA if stands_for_word else "")


def _visible(tokens: Sequence[Token]) -> str:
    tags = {"<sup>": RAISED, "</sup>": LOWERED, "<br>": " ", "<br/>": " ", "<br />": " "}
    pieces = []
    for token in tokens:
        if token.type in ("text", "text_special", "code_inline"):
            pieces.append(token.content)
        elif token.type in ("softbreak", "hardbreak"):
            pieces.append(" ")
        elif token.type == "html_inline":
            pieces.append(tags.get(token.content.lower(), ""))
    return "".join(pieces)
