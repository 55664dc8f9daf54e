"""Take out of a paragraph what is typesetting and not writing. Quotes and dashes stay as the writer typed them."""

import re
import unicodedata

# Readers put these round raised text, and `tidy` decides whether it is a note mark or belongs to a word.
RAISED, LOWERED = "\x02", "\x03"
LINE_BREAK = "\u2028"  # typed by hand; two in a row part paragraphs
CITATION = "\x05"  # stands for a citation key until `without_citations`
FORMULA = "X"  # stands for inline maths, so that its sentence keeps its grammar

_INVISIBLE = re.compile(
    "[\x00\x01\x04\x06-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc\ufffe\uffff\ud800-\udfff]"
)
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_HYPHEN = re.compile("[\u2010\u2011]")
_NOTE_MARK = re.compile(
    rf"{RAISED}(?:(?<=[^\W\d]{{3}}.)|(?<=[.,;:!?)\]”’\"'].)|(?<=\d{{4}}.)|(?<=[A-Z].)(?=\d\d))[\d\s,–*†‡\[\]-]+{LOWERED}"
)
_KEY = r"(?:[1-9]\d{0,2}|[A-Z][A-Za-z+]{1,5}\d\d[a-z]?)"
_CITATION = re.compile(rf"{CITATION}|\[(?<![\w\]]\[){_KEY}(?:(?:\] ?[,–-]? ?\[|[,;–-] ?){_KEY}){{0,40}}\]")
_WANTS_NOUN = re.compile(r"(?:\b(?:in|by|to|of|at|see|See|In|from|with|under|and|like|than) |\(|^)$")
BULLET = "[•◦▪▫■□●○‣⁃∙·➢➤►▶✓✔❖♦\ue000-\uf8ff]"
MARKER = re.compile(
    rf"(?P<bullet>{BULLET}+ ?|[-–*+] |o (?=[A-Z]))"
    r"|(?P<number>(?:\d{1,4}(?:\.\d{1,3}){0,5}\.|\d{1,2}(?:\.\d{1,3}){1,5}|\[\d{1,4}\]|¶ ?\d{1,4}\.?) (?=[^a-z\d%]))"
    r"|(?P<item>(?:\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{1,5})\)|(?:\d{1,2}|[a-z]|[ivx]{2,5})\.) |\([ivx]{2,5}\)(?=[A-Z]))"
)


def tidy(text: str) -> str:
    """Return the text on one line, with single spaces and without note marks, ligatures or invisible characters."""
    if not text.isprintable() or "  " in text:
        text = " ".join(text.split())
        if not text.isprintable():
            text = _NOTE_MARK.sub("", text.replace(LOWERED + RAISED, "")).replace(RAISED, "").replace(LOWERED, "")
            text = " ".join(_INVISIBLE.sub("", text).split())
    if not text.isascii():
        text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        text = unicodedata.normalize("NFC", _HYPHEN.sub("-", text))
    return text.strip()


def without_citations(text: str) -> str:
    """Drop citations such as [12], [3-5] and [Mit97], but for those that serve as a noun: "as shown in [12]"."""
    if "[" not in text and CITATION not in text:
        return text
    pieces, end = [], 0
    for found in _CITATION.finditer(text):
        before = text[end : found.start()]
        if _WANTS_NOUN.search(text, max(0, found.start() - 8), found.start()):
            pieces.append(before + found[0].replace(CITATION, FORMULA))
        else:
            pieces.append(before if text[found.end() : found.end() + 1].isalnum() else before.rstrip())
        end = found.end()
    return "".join(pieces) + text[end:]
