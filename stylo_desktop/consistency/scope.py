"""The text that is checked: all paragraphs in one string, with what must be left alone blotted out."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

import numpy as np

from stylo_desktop.consistency.findings import Finding, Use
from stylo_desktop.consistency.rules import RULES
from stylo_desktop.consistency.sheet import Sheet
from stylo_desktop.core.arrays import offsets_of
from stylo_desktop.core.document import Document, Kind, Paragraph, Span
from stylo_desktop.core.tokens import TAGS, Tokens
from stylo_desktop.features.words import function_word_list
from stylo_desktop.text.quotations import quoted_spans

BLOT = "\ufffc"
NOUNS, ADJECTIVES = frozenset({"NN", "NNS", "NNP", "NNPS"}), frozenset({"JJ", "JJR", "JJS", "VBN", "VBG"})
_LEFT_ALONE = (Kind.CODE, Kind.QUOTATION, Kind.REFERENCE, Kind.CONTENTS, Kind.FURNITURE)
_WORD = re.compile(r"[^\W\d_]+")
_TECHNICAL_CLUE = re.compile(r"[@_/\\=<>{}`#]|\w\.[a-z]{2}|\w\(|::")
_TECHNICAL = re.compile(
    r"://|www\.|\w@\w|[_\\=<>{}`#]|\w\.[a-z]{2,}(?<!\.eg)|\w\(\)|::|^[(\[]?[~.]?/\w|/\S*/\S*\d|^--?[a-z]"
)
_CITED_WORK = re.compile(r"\b(?:1[5-9]|20)\d\d\b|https?:")


def is_checked(paragraph: Paragraph) -> bool:
    if paragraph.kind is Kind.NOTE and _CITED_WORK.search(paragraph.text):  # one that only names a source
        words = paragraph.text.split()
        return sum(word.islower() and word.isalpha() for word in words) > 0.55 * len(words)
    return paragraph.kind not in _LEFT_ALONE and paragraph.set_aside != "not English"


def _blotted(paragraph: Paragraph) -> str:
    text = paragraph.text
    if not is_checked(paragraph):
        return BLOT * len(text)
    spans = [(start + 1, end - 1) for start, end in quoted_spans(text)]
    for literal in set(paragraph.literals):
        spans += [found.span() for found in re.finditer(rf"(?<!\w){re.escape(literal)}(?!\w)", text)]
    if _TECHNICAL_CLUE.search(text):
        for found in re.finditer(r"\S+", text):
            if not found[0].isalpha() and _TECHNICAL.search(found[0]):
                start = found.end() - len(found[0].lstrip("([“\"‘'"))
                spans.append((start, max(start, found.start() + len(found[0].rstrip(".,;:)]”\"’'")))))
    letters = list(text) if spans else []
    for start, end in spans:
        letters[start:end] = BLOT * (end - start)
    return "".join(letters) or text


class Scope:
    """Offsets count characters of `text`. Words are runs of letters, numbered through the document."""

    def __init__(self, document: Document, tokens: Tokens, sheet: Sheet) -> None:
        """`tokens` are those of every paragraph."""
        self.document, self.sheet = document, sheet
        self.blotted = [_blotted(paragraph) for paragraph in document.paragraphs]
        self.text = "\n".join(self.blotted) + "\n"
        origins = offsets_of(np.array([len(text) + 1 for text in self.blotted]))
        self.origins: list[int] = origins.tolist()
        found = list(_WORD.finditer(self.text))
        self.words = [each[0] for each in found]
        self.lower = [word.lower() for word in self.words]
        self.starts, self.ends = [each.start() for each in found], [each.end() for each in found]
        # What follows each word, up to the next.
        self.gaps = [self.text[end:start] for end, start in zip(self.ends, [*self.starts[1:], None], strict=False)]
        token = np.searchsorted(origins[tokens.paragraph] + tokens.starts, self.starts, side="right") - 1
        self.tags: list[str] = np.array(TAGS, object)[tokens.tags[token]].tolist()
        kinds = np.array([paragraph.kind for paragraph in document.paragraphs], object)
        self.kinds: list[Kind] = kinds[np.searchsorted(origins, self.starts, side="right") - 1].tolist()
        self.function_words = frozenset(function_word_list())

    @cached_property
    def index(self) -> Mapping[str, list[int]]:
        """Each word's occurrences, by its lower case."""
        index = defaultdict(list)
        for number, word in enumerate(self.lower):
            index[word].append(number)
        return dict(index)

    @cached_property
    def in_lower_case(self) -> frozenset[str]:
        return frozenset(filter(str.islower, set(self.words)))

    @cached_property
    def capitalised_anywhere(self) -> Counter[str]:
        """Words with two capitals, counted in what is left alone too."""
        whole = "\n".join(paragraph.text for paragraph in self.document.paragraphs)
        return Counter(re.findall(r"[A-Z][A-Za-z&]{0,6}[A-Z]s?", whole))

    def gap_before(self, word: int) -> str:
        return self.gaps[word - 1] if word else "\n"

    def before(self, word: int) -> str:
        """The word before, in lower case, if only a space parts them."""
        return self.lower[word - 1] if self.gap_before(word) == " " else ""

    def after(self, word: int) -> str:
        return self.lower[word + 1] if self.gaps[word] == " " and word + 1 < len(self.words) else ""

    def opens(self, word: int) -> bool:
        """Whether a capital here may be owed to its place alone."""
        gap = self.gap_before(word)
        return gap != " " and (
            any(mark in gap for mark in "\n.!?:|•—–") or (")" in gap and "\n" in self.gap_before(word - 1))
        )

    def is_name(self, word: int) -> bool:
        """A name keeps its spelling, whoever writes it."""
        if self.words[word].islower() or self.kinds[word] is Kind.HEADING:
            return False
        following = word + (self.after(word) in ("of", "for"))
        return not self.opens(word) or (bool(self.after(following)) and self.words[following + 1][0].isupper())

    def word_at(self, offset: int) -> int:
        """The first that ends after this offset."""
        return min(bisect_right(self.ends, offset), len(self.words) - 1)

    def paragraph_at(self, offset: int) -> int:
        return bisect_right(self.origins, offset) - 1

    def use(self, start: int, end: int, way: str = "", rewritten: Mapping[str, str] | None = None) -> Use:
        paragraph = self.paragraph_at(start)
        span = Span(paragraph, start - self.origins[paragraph], end - self.origins[paragraph])
        return Use(span, span.text(self.document), way, rewritten or {})

    def use_of(self, first: int, last: int, way: str = "", rewritten: Mapping[str, str] | None = None) -> Use:
        return self.use(self.starts[first], self.ends[last], way, rewritten)

    def paragraphs(self, *kinds: Kind) -> Iterator[tuple[int, Paragraph]]:
        """Those that are checked, with their offsets."""
        for origin, paragraph in zip(self.origins, self.document.paragraphs, strict=False):
            if (not kinds or paragraph.kind in kinds) and is_checked(paragraph):
                yield origin, paragraph

    def style(self, rule: str, message: str, uses: Iterable[Use], *, safe: bool) -> Finding:
        """Of a choice that the whole document makes. It is reported only if something strays from it."""
        found, chosen = tuple(sorted(uses, key=lambda use: use.span)), self.sheet.style.get(rule)
        used = {use.way for use in found} | {chosen}
        return Finding(rule, "", message, found, tuple(way for way in RULES[rule].ways if way in used), chosen, safe)


def finding(
    rule: str, key: str, message: str, uses: Iterable[Use], prescribed: str | None = None, *, safe: bool = False
) -> Finding:
    """Its ways are those that are used, in order of appearance."""
    found = tuple(sorted(uses, key=lambda use: use.span))
    ways = tuple(filter(None, dict.fromkeys([*(use.way for use in found), prescribed])))
    return Finding(rule, key, message, found, ways, prescribed, safe)
