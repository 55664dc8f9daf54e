"""Rewrite what site builders add to Markdown, so that a CommonMark parser sees the prose in it."""

import re

from stylo_desktop.formats.tidy import CITATION, FORMULA

NOTE_START = "\x04"

_FRONT_MATTER = re.compile(
    r"\A\s*(?:---[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n){0,50}[\w\"'-]+ ?:)(?s:.*?)\n(?:---|\.\.\.)"
    r"|\+\+\+\n(?s:.*?)\n\+\+\+)[ \t]*(?:\n|\Z)"
)
_NOTE = re.compile(r"\n\[\^[^\]\s]{1,80}\]:")
_COMMENT_LINE = re.compile(r"\n<!--(?<=\S\n<!--).{0,500}?-->(?=\n\S)")  # CommonMark would end the paragraph there
_TAG = (
    r"(?:\{\{[<%](?:[^{}]|\{[^{}]{0,200}\}){1,3000}?[>%]\}\}"
    r"|\{%(?:[^{}]|\{\{[^{}]{0,200}\}\}){1,3000}?%\}|\{\{[^{}\n]{1,300}\}\})"
)
_TEMPLATE = re.compile(
    rf"(?P<link>\]\(\s*(?:{_TAG}|[^\s(){{}}]){{1,200}}+\s*\))|(?P<line>^[ \t]*(?:{_TAG}[ \t]*){{1,20}}+$)|{_TAG}", re.M
)
_TAG_NAME = re.compile(r"[{<%\s-]*(/|end)?([\w-]*)")
_FENCED = ("highlight", "code", "codeblock", "mermaid", "comment")
_NAMING = re.compile(r"ref|param|var|meta|figure|glossary|term|link")
_TAB = re.compile(r'^( *)===[+!]{0,2} (?=")', re.M)
_ALERT = re.compile(r"^( {0,3})> ?\[![A-Za-z-]{2,20}\].*\n((?:\1>.*\n?)*)", re.M)
_WRAPPER = re.compile(
    r"^ {0,3}(?:(<(?:div|section|aside|details|center|figure|blockquote)\b[^<>\n]{0,500}>|<summary\b.{0,500}</summary>)"
    r"[ \t]*\n[ \t]*(?=[^\s<])|(?=</(?:div|section|aside|details|center|figure|blockquote)>[ \t]*$))",
    re.M,
)
_DRAWING = re.compile(r"<svg\b(?:[^<]|<(?!/?svg\b))*+</svg>")
_MYST_CLUE = re.compile(r"^\([\w:.-]+\)=[ \t]*$|\{[\w:-]{2,20}\}`|^(?:`{3,}|:{3,})\{[a-z]{3}", re.M)
_MYST_UNSEEN = re.compile(r"^(?:\([^\s()]+\)=[ \t]*|% .*|%|\+\+\+.*)$", re.M)
_COLON_FENCE = re.compile(r"^ *:{3,}.*(?:\n *:[\w-]+:.*)*", re.M)


def as_commonmark(text: str) -> str:
    text = _NOTE.sub("\n\n" + NOTE_START, _FRONT_MATTER.sub("", _COMMENT_LINE.sub("", text)))
    if "{{" in text or "{%" in text:
        text = _TEMPLATE.sub(_without_template, text)
    if "{" in text or ")=" in text:
        text = _MYST_UNSEEN.sub("", text) if _MYST_CLUE.search(text) else text
    if "[!" in text:
        text = _ALERT.sub(lambda found: "\n" + re.sub(r"(?m)^( *)> ?", r"\1", found[2]), text)
    if "<" in text:
        text = _WRAPPER.sub(lambda found: f"{found[1]}\n\n" if found[1] else "\n", _DRAWING.sub("", text))
    text = _COLON_FENCE.sub("", text) if ":::" in text else text
    return _TAB.sub(r"\1!!! tab ", text) if "===" in text else text


def _without_template(found: re.Match[str]) -> str:
    """Hugo's shortcodes, and Liquid's and Jinja's tags."""
    if found["link"]:
        return "](#)"
    named = _TAG_NAME.match(found[0])
    closes, name = named.groups() if named else (None, "")
    if "cite" in name:
        return CITATION * (not closes)
    if found["line"]:
        return "```" * (name in _FENCED)
    is_value = found[0].startswith("{{") and found[0][2] not in "<%"
    return FORMULA * bool(not closes and (is_value or _NAMING.search(name)))
