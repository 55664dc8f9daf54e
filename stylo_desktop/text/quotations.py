"""Quotations within a paragraph."""

import re

_LONGEST = 1500  # characters; a mark left open must not swallow a long paragraph, nor cost quadratic time
_AFTER_A_GAP = r"(?<![^\s(\[—–:].)"  # said of the mark just read
_QUOTED = re.compile(
    rf"“[^“”]{{1,{_LONGEST}}}”"
    rf"|«[^«»]{{1,{_LONGEST}}}»"
    rf'|"{_AFTER_A_GAP}(?=\S)[^"]{{1,{_LONGEST}}}(?<=\S)"'
    # An apostrophe within a word closes nothing, and one before a decade opens nothing.
    rf"|['‘]{_AFTER_A_GAP}(?=\S)(?!\d0s)(?:[^'‘’]|(?<=\w)['’](?=\w)){{1,{_LONGEST}}}+(?<=\S)['’]"
)


def quoted_spans(text: str) -> list[tuple[int, int]]:
    """Where the quotations start and end, their marks included."""
    if not any(mark in text for mark in "“\"‘'«"):
        return []
    return [found.span() for found in _QUOTED.finditer(text)]
