"""Find the reference lists and contents pages that their file does not mark as such."""

import re
from collections.abc import Callable
from itertools import groupby

from stylo_desktop.core.document import Kind
from stylo_desktop.formats.source import Block

_BODY = (Kind.PROSE, Kind.LIST_ITEM)
_NUMBERING = r"(?:(?:appendix|annex) \w{1,4}\W{1,3}|[\dA-Z.]{1,6} )?"
REFERENCES_TITLE = re.compile(
    _NUMBERING + r"(?:(?:selected|select|list of|notes and|cited) )?"
    r"(?:references?(?: list| cited| and notes| and further reading)?|bibliography|(?:works|literature) cited"
    r"|sources|further reading|citations)[.:]?",
    re.IGNORECASE,
)
_CONTENTS_TITLE = re.compile(r"(?:(?:table of )?contents|index|list of (?:figures|tables|illustrations))[.:]?", re.I)
_LEADER = re.compile(r"(?:\. ?\. ?\. ?\.|……|___) ?[\dixv-]{1,7}$")
_PAGE_NUMBER = re.compile(r"[^\d,] (?:\d{1,3}|[ixv]{1,5})$")
_SOURCE_CLUE = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b|https?:|www\.|\bdoi\b|\bpp?\. ?\d|\bISBN|n\.d\.|in press")
_ENTRY = re.compile(
    r"(?:\[\w{1,12}\] |\d{1,3}\. )?(?:(?:[a-z]{2,3} )?[A-Z][\w'’-]{1,30},? (?:[A-Z]\.|[A-Z]{1,3}[,.] )"
    r"|(?:[A-Z]\. ?){1,3}[A-Z][\w'’-]{1,30}(?:,| and| et al))"
)
_PROSE_WORDS = frozenset(
    [
        "is",
        "are",
        "was",
        "were",
        "has",
        "have",
        "had",
        "that",
        "this",
        "these",
        "we",
        "it",
        "which",
        "not",
        "be",
        "can",
        "will",
        "would",
    ]
)


def mark_apparatus(blocks: list[Block]) -> None:
    for index, block in enumerate(blocks):
        if len(block.text) < 50 and block.kind in (Kind.HEADING, *_BODY):
            if REFERENCES_TITLE.fullmatch(block.text):
                _mark_section(blocks, index, Kind.REFERENCE, _may_be_reference)
            elif _CONTENTS_TITLE.fullmatch(block.text):
                _mark_section(blocks, index, Kind.CONTENTS, _may_be_contents)
    _mark_runs(blocks, Kind.CONTENTS, 1, lambda text: _LEADER.search(text[-20:]))
    _mark_runs(blocks, Kind.CONTENTS, 5, lambda text: len(text) < 200 and _PAGE_NUMBER.search(text[-8:]))
    _mark_runs(blocks, Kind.REFERENCE, 3, lambda text: _ENTRY.match(text) and _is_source(text))


def _mark_section(blocks: list[Block], title: int, kind: Kind, fits: Callable[[str], bool]) -> None:
    """Mark what follows a title, until the next heading or until prose resumes."""
    end = title + 1
    while end < len(blocks) and blocks[end].kind is not Kind.HEADING:
        if blocks[end].kind is kind or (blocks[end].kind in _BODY and not fits(blocks[end].text)):
            break
        end += 1
    if kind is Kind.CONTENTS or any(_SOURCE_CLUE.search(block.text) for block in blocks[title + 1 : end]):
        # Short lines just before the prose that follows are more likely its headings.
        while title + 1 < end < len(blocks) and blocks[end].kind in _BODY and _is_bare_line(blocks[end - 1].text):
            end -= 1
            if kind is Kind.CONTENTS:
                break
        for block in blocks[title + 1 : end]:
            if block.kind in _BODY or (block.kind is Kind.TABLE and fits(block.text)):
                block.kind = kind
        blocks[title].kind = Kind.HEADING


def _mark_runs(blocks: list[Block], kind: Kind, shortest: int, fits: Callable[[str], object]) -> None:
    for fitting, group in groupby(blocks, lambda block: block.kind in _BODY and bool(fits(block.text))):
        if fitting and len(run := list(group)) >= shortest:
            for block in run:
                block.kind = kind


def _is_bare_line(text: str) -> bool:
    return text.count(" ") < 9 and text[-1].isalpha() and not _SOURCE_CLUE.search(text)


def _prose_share(text: str) -> float:
    words = text.split()
    return sum(word in _PROSE_WORDS for word in words) / len(words)


def _is_source(text: str) -> bool:
    return bool(_SOURCE_CLUE.search(text)) and _prose_share(text) < 0.05


def _may_be_reference(text: str) -> bool:
    if text.count(" ") < 9 or _ENTRY.match(text):
        return True
    words = text.split()
    lower_case = sum(word.islower() and word.isalpha() for word in words) / len(words)
    return lower_case < 0.4 or (_prose_share(text) < 0.07 and lower_case < 0.7 and bool(_SOURCE_CLUE.search(text)))


def _may_be_contents(text: str) -> bool:
    return text.count(" ") < 9 or text[-1].isdigit() or (text.count(" ") < 25 and text[-1].isalpha())
