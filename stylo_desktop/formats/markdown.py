"""Markdown, with the common extensions: tables, footnotes, front matter, maths and Pandoc's citations."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from stylo_desktop.core.document import Kind
from stylo_desktop.formats.set_aside import MIN_CELL_WORDS, looks_like_heading
from stylo_desktop.formats.source import Block, Source
from stylo_desktop.formats.tidy import CITATION, FORMULA, LOWERED, RAISED

_NESTING = 60
_CONTAINERS = {"blockquote": Kind.QUOTATION, "table": Kind.TABLE, "li": Kind.LIST_ITEM}
_FRONT_MATTER = re.compile(r"\A(?:---[ \t]*\n(?=[\w-]+ ?:).*?\n(?:---|\.\.\.)|\+\+\+\n.*?\n\+\+\+)[ \t]*\n", re.DOTALL)
_NOTE = re.compile(r"\n\[\^[^\]\s]{1,80}\]:")
_COMMENT_LINE = re.compile(r"\n<!--(?<=\S\n<!--).{0,500}?-->(?=\n\S)")  # CommonMark would end the paragraph there
_NOTE_START = "\x04"
_MARKUP = re.compile(r"[*_`\[<&\\~]")
_NOT_WORDS = re.compile(
    r"(?P<code>`[^`]{1,500}`)"
    r"|(?P<maths>\$(?<![\\\w]\$)[^\s$](?:[^$]{0,300}[^\s$\\])?\$(?!\d))"
    r"|\$\$[^$]{1,5000}\$\$"
    r"|(?P<citation>\[(?:[^\[\]@]{0,60}[\s;])?-?@[^\[\]]{1,2000}\](?!\())"
    r"|\[\^[^\]\s]{1,80}\]|\s?\^\[[^\[\]]{1,2000}\]"  # note marks
    r"|\s?\{(?:[#.:%][^{}]{1,200}|\w+=[^{}]{1,200})\}"  # attributes and template tags
    r"|(?P<key>@(?<![\w@]@)(?:\w{2,12}:[\w/.:-]{0,200}\w|[A-Za-z]{2,30}\d{4}\w{0,30}))"
)
_CLUE = re.compile(r"[$@^{]")
_FENCE_LINE = re.compile(r"^(?::::|!!! ).*$|\A\[[ xX]\] ", re.MULTILINE)


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"maxNesting": _NESTING}).enable(["table", "strikethrough"])


def read(source: Source) -> list[Block]:
    text = _NOTE.sub("\n\n" + _NOTE_START, _FRONT_MATTER.sub("", _COMMENT_LINE.sub("", source.lines())))
    tokens: list[Token] = []
    links: dict[str, Any] = {}
    _parser().block.parse(text, _parser(), links, tokens)  # the slower inline pass runs only where there is markup
    blocks: list[Block] = []
    within = [Kind.PROSE]
    for index, token in enumerate(tokens):
        if index % 2048 == 0:
            source.progress(index / len(tokens))
        if token.level >= _NESTING - 1:
            raise source.too_deep()
        if token.tag in _CONTAINERS:
            if token.nesting < 0:
                within.pop()
            else:
                within.append(Kind.QUOTATION if within[-1] is Kind.QUOTATION else _CONTAINERS[token.tag])
        elif token.type in ("fence", "code_block"):
            blocks.append(Block(token.content, Kind.CODE))
        elif token.type == "html_block":
            from stylo_desktop.formats.html import blocks_of

            blocks += blocks_of(token.content, source)
        elif token.type == "inline":
            block = _block(token.content, tokens[index - 1], within[-1], links)
            beside = block.kind is Kind.TABLE and block.text and tokens[index - 2].tag in ("td", "th")
            if beside and len((row := f"{blocks[-1].text} | {block.text}").split()) < MIN_CELL_WORDS:
                blocks[-1].text = row  # short cells are easier to read side by side, as they were typed
            else:
                blocks.append(block)
    return blocks


def _block(markup: str, opening: Token, kind: Kind, links: dict[str, Any]) -> Block:
    if markup.startswith((":::", "!!! ", "[")) or markup.endswith(":::"):
        markup = _FENCE_LINE.sub("", markup)
    if _CLUE.search(markup):
        markup = _NOT_WORDS.sub(_stand_in, markup)
    text = markup
    if _MARKUP.search(markup):
        inline = _parser().inline.parse(markup, _parser(), links, [])
        text = _visible(inline)
        shown = [token for token in inline if token.type != "text" or token.content.strip()]
        if kind is Kind.PROSE and shown and shown[0].type == "image":
            if not text.strip():
                return Block(_visible(shown[0].children or []), Kind.CAPTION)
        elif kind is Kind.PROSE and markup[:2] == markup[-2:] == "**" and markup.count("**") == 2:
            kind = Kind.HEADING if looks_like_heading(text) else kind
    if opening.type == "heading_open":
        return Block(text, Kind.HEADING, int(opening.tag[1]))
    if markup.startswith(_NOTE_START):
        return Block(text, Kind.NOTE)
    return Block(text, Kind.CAPTION if markup.startswith("Table: ") else kind)


def _stand_in(found: re.Match[str]) -> str:
    return found["code"] or (CITATION if found["citation"] else FORMULA if found["maths"] or found["key"] else "")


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
