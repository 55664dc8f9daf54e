"""Take out of a paragraph what is typesetting and not writing. Quotes and dashes stay as the writer typed them."""

import re
import unicodedata
from collections.abc import Callable

# Readers put these round raised text, and `tidy` decides whether it is a note mark or belongs to a word.
RAISED, LOWERED = "\x02", "\x03"
LINE_BREAK = "\u2028"  # typed by hand; two in a row part paragraphs
CITATION = "\x05"  # stands for a citation key until `without_keys`
FORMULA = "X"  # stands for inline maths, so that its sentence keeps its grammar

_INVISIBLE = re.compile(
    "[\x00-\x04\x06-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc\ufffe\uffff\ud800-\udfff]"
)
_NOTE_MARK = re.compile(
    rf"{RAISED}(?:(?<=[^\W\d]{{3}}.)|(?<=[.,;:!?)\]”’\"'].)|(?<=\d{{4}}.)|(?<=[A-Z].)(?=\d\d))[\d\s,–*†‡\[\]-]+{LOWERED}"
)
_Step = tuple[re.Pattern[str], Callable[[re.Match[str]], str]]
_SPACING: _Step = (re.compile(r"\s{2,}|[^\S ]"), lambda _: " ")
_UNSEEN: list[_Step] = [(each, lambda _: "") for each in (re.compile(LOWERED + RAISED), _NOTE_MARK, _INVISIBLE)]
_LETTERS: list[_Step] = [
    (re.compile("[\ufb00-\ufb06]"), lambda found: unicodedata.normalize("NFKC", found[0])),
    (re.compile("[\u2010\u2011]"), lambda _: "-"),
]
_COMPOSING: _Step = (
    re.compile(
        ".[\u0300-\u036f\u1160-\u11ff\u1dc0-\u1dff\u3099\u309a]+|[\u1f71-\u1ffd\u2126\u212a\u212b\uf900-\ufaff]"
    ),
    lambda found: unicodedata.normalize("NFC", found[0]),
)
_ENDS: _Step = (re.compile(r"\A | \Z"), lambda _: "")

_KEY = r"(?:[1-9]\d{0,2}|[A-Z][A-Za-z+]{1,5}\d\d[a-z]?)"
_BRACKETED = re.compile(rf"\[(?<![\w\]]\[){_KEY}(?:(?:\] ?[,–-]? ?\[|[,;–-] ?){_KEY}){{0,40}}\]")
_KEYS = re.compile(rf"[(\[](?: ?[,;]? ?{CITATION}){{1,40}} ?[)\]]|{CITATION}(?: ?[,;]? ?{CITATION}){{0,40}}")
_WANTS_NOUN = re.compile(r"(?:\b(?:in|by|to|of|at|see|See|In|from|with|under|and|like|than) |\(|^)$")
BULLET = "[•◦▪▫■□●○‣⁃∙·➢➤►▶✓✔❖♦\ue000-\uf8ff]"
MARKER = re.compile(
    rf"(?P<bullet>{BULLET}+ ?|[-–*+] |o (?=[A-Z]))"
    r"|(?P<number>(?:\d{1,4}(?:\.\d{1,3}){0,5}\.|\d{1,2}(?:\.\d{1,3}){1,5}|\[\d{1,4}\]|¶ ?\d{1,4}\.?) (?=[^a-z\d%]))"
    r"|(?P<item>(?:\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{1,5})\)|(?:\d{1,2}|[a-z]|[ivx]{2,5})\.) |\([ivx]{2,5}\)(?=[A-Z]))"
)


def tidy(text: str) -> str:
    """Return the text on one line, with single spaces and without note marks, ligatures or invisible characters."""
    for pattern, replacement in _steps_for(text):
        text = pattern.sub(replacement, text)
    return text


def traced(text: str) -> tuple[str, list[range]]:
    """Return what `tidy` does, and for each of its characters those of the given text that it stands for."""
    origins = [range(place, place + 1) for place in range(len(text))]
    for pattern, replacement in _steps_for(text):
        kept, done = list[range](), 0
        for found in pattern.finditer(text):
            whole = range(origins[found.start()].start, origins[found.end() - 1].stop)
            kept += origins[done : found.start()] + [whole] * len(replacement(found))
            done = found.end()
        text, origins = pattern.sub(replacement, text), kept + origins[done:]
    return text, origins


def _steps_for(text: str) -> list[_Step]:
    """Only those that this text can need, as most need none."""
    plain = text.isprintable() or text.replace("\n", "").replace("\xa0", "").isprintable()
    steps = [_SPACING] * ("  " in text or not text.isprintable()) if plain else [_SPACING, *_UNSEEN, _SPACING]
    if not text.isascii():
        steps += _LETTERS + [_COMPOSING] * (not plain or not unicodedata.is_normalized("NFC", text))
    return steps + [_ENDS] * (not plain or text[:1].isspace() or text[-1:].isspace())


def without_keys(text: str) -> str:
    """Drop the citation keys that a reader marked, which have no form on the page. One that is a noun becomes X."""
    pieces, done = [], 0
    for start, end, is_noun in _citations(_KEYS, text) if CITATION in text else ():
        pieces += [text[done:start], FORMULA * is_noun]
        done = end
    return "".join(pieces) + text[done:]


def bracketed_citations(text: str) -> list[tuple[int, int]]:
    """Where [12], [3-5] and [Mit97] stand, but for those that serve as a noun: "as shown in [12]"."""
    return [(start, end) for start, end, is_noun in _citations(_BRACKETED, text) if not is_noun] if "[" in text else []


def _citations(pattern: re.Pattern[str], text: str) -> list[tuple[int, int, bool]]:
    """Each with the space before it, where none is needed without it."""
    spans = []
    for found in pattern.finditer(text):
        start, end = found.span()
        is_noun = bool(_WANTS_NOUN.search(text, max(0, start - 8), start))
        spaced = not is_noun and text[start - 1 : start] == " " and not text[end : end + 1].isalnum()
        spans.append((start - spaced, end, is_noun))
    return spans
