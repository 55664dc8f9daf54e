"""Settle the headings' levels: from the file's own, from their numbers, or else from their type size."""

import re
from collections import Counter, defaultdict

from stylo_desktop.core.document import Kind
from stylo_desktop.formats.source import Block

SECTION_NUMBER = re.compile(
    r"(?P<decimal>\d{1,2}(?:\.\d{1,2}){0,4}|[A-H](?:\.\d{1,2}){1,4})\.? [A-Z]|(?P<capital>[IVX]{1,4}|[A-Z])\. [A-Z]"
    r"|(?P<word>(?i:chapter|part|section|appendix|annex)) [\dA-Z]"
)
_BRACKETED = re.compile(r"\((?:(?P<small>[ivx]{1,4}|[a-z])|\d{1,2})\) ")
_OUTERMOST = re.compile(
    r"(?:annex|appendi)\w*\b.*|glossary|references|bibliography|index|acknowledge?ments|foreword|preface"
    r"|executive summary",
    re.IGNORECASE,
)
_DEEPEST = 6


def settle_levels(blocks: list[Block]) -> None:
    headings = [block for block in blocks if block.kind is Kind.HEADING]
    depths = _depths(headings)
    ranks = _ranks([each for each in headings if not each.level], [each for each in headings if each.level])
    pairs = [(depth, block.level or ranks[block.size]) for block, depth in zip(headings, depths, strict=True) if depth]
    # Writers pick heading styles for their look. Where those do not follow the numbers, the numbers are right.
    usual = {
        depth: Counter(level for own, level in pairs if own == depth).most_common(1)[0][0]
        for depth in {d for d, _ in pairs}
    }
    in_order = [usual[depth] for depth in sorted(usual)] == sorted(set(usual.values()))
    astray = sum(level != usual[depth] for depth, level in pairs) > len(pairs) / 4
    by_number = len(pairs) >= 4 and (astray or not in_order)
    above = 0
    for block, depth in zip(headings, depths, strict=True):
        if by_number:
            above = 1 if _OUTERMOST.fullmatch(block.text) else depth or above
            block.level = above if depth or _OUTERMOST.fullmatch(block.text) else above + 1
        elif not block.level and depth:
            block.level = usual[depth] if len(ranks) > 1 else max(depth, usual[depth] * in_order)
        elif not block.level:
            block.level = min(_DEEPEST, ranks[block.size])


def _depths(headings: list[Block]) -> list[int]:
    """A way of numbering that is new starts a deeper level, and one that was used before goes back to its own."""
    open_ways: list[str] = []
    depths, last = [], {"capital": "", "small": ""}
    for block in headings:
        title = f"{block.label} {block.text}".lstrip()
        if not (number := SECTION_NUMBER.match(title) or _BRACKETED.match(title)):
            depths.append(0)
            continue
        way, mark = number.lastgroup or "bracketed", number[number.lastgroup or 0]
        if way in last:  # "I" and "V" are letters only after "H" and "U"
            is_letter = len(mark) == 1 and (mark.upper() not in "IVX" or last[way] == chr(ord(mark) - 1))
            last[way], way = mark if is_letter else last[way], f"{way} {is_letter}"
        elif way == "decimal":
            way = "." * mark.count(".")
        elif way == "word":
            way, open_ways = (
                ("part", []) if mark.lower() == "part" else ("word", [each for each in open_ways if each == "part"])
            )
        open_ways = open_ways[: open_ways.index(way)] if way in open_ways else open_ways
        open_ways = [each for each in open_ways if each.strip(".") or way.strip(".") or len(each) < len(way)] + [way]
        depths.append(max(len(open_ways), way.count(".") + 1))
    return depths


def _ranks(unmarked: list[Block], marked: list[Block]) -> dict[float, int]:
    """The level of each size. A size that is used once, as a title's is, pushes no other down."""
    uses = Counter(block.size for block in unmarked)
    styled: dict[int, Counter[float]] = defaultdict(Counter)
    for block in marked if len(marked) > 2 else ():
        styled[block.level][block.size] += 1
    ranks = {}
    for size in uses:
        as_large = [level for level, sizes in styled.items() if 0 < sizes.most_common(1)[0][0] < size]
        larger = sum(other > size and count > 1 for other, count in uses.items())
        ranks[size] = min(as_large, default=max(styled, default=0) + 1 + larger)
    return ranks
