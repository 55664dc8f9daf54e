"""Plain text, however its paragraphs are marked: by line ends, blank lines, indents or short last lines."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from stylo_desktop.core.document import Kind
from stylo_desktop.formats.source import Block, Source
from stylo_desktop.formats.tidy import MARKER

_BLANK_LINES = re.compile(r"\n\s*\n")
_STOP = re.compile(r"[.!?:…][\"'”’)\]]*$")
_INNER_STOP = re.compile(r"[a-z]{2}[.!?][\"'”’)]* +[\"“]?[A-Z]")
_UNDERLINE = re.compile(r"\s*(?:={3,}|-{3,}|~{3,})")
_HANGING_HYPHEN = re.compile(r"(?:and|or|to)\b")
_SAMPLE = 3000  # lines that settle the layout


@dataclass(frozen=True)
class _Layout:
    wrapped: bool  # lines end in mid-sentence
    spaced: bool  # blank lines part the paragraphs
    by_sentence: bool  # a sentence a line
    width: int
    slack: int  # how far short of the width a wrapped line may stop


def read(source: Source) -> list[Block]:
    return blocks_of(source.lines())


def blocks_of(text: str) -> list[Block]:
    text = text.replace("\u2029", "\n\n").replace("\x1a", "")
    groups = [lines for group in _BLANK_LINES.split(text) if (lines := _lines(group))]
    groups = _undo_double_spacing(groups, text)
    layout = _layout(groups)
    return [block for lines in groups for block in _split(lines, layout)]


def _lines(group: str) -> list[str]:
    return [kept for line in group.splitlines() if (kept := line.rstrip())]


def _runs_on(line: str, following: str) -> bool:
    """Whether a line plainly stops in mid-sentence."""
    start = following.lstrip()
    return len(line) > 15 and start[0].islower() and not _STOP.search(line[-6:]) and not MARKER.match(start)


def _undo_double_spacing(groups: list[list[str]], text: str) -> list[list[str]]:
    """Where a blank line follows every wrapped line, only wider gaps part the paragraphs."""
    sample = groups[:_SAMPLE]
    broken = sum(len(one[0]) < 200 and _runs_on(one[-1], two[0]) for one, two in pairwise(sample))
    if broken < max(3, len(sample) / 3) or any(len(lines) > 1 for lines in sample):
        return groups
    return [lines for group in re.split(r"\n[ \t]*\n\s*\n", text) if (lines := _lines(group))]


def _layout(groups: list[list[str]]) -> _Layout:
    pairs = [pair for lines in groups[:_SAMPLE] for pair in pairwise(lines[:_SAMPLE])][:_SAMPLE]
    full = [(len(line), len(line) + 1 + len(after.split()[0])) for line, after in pairs if _runs_on(line, after)]
    long_groups = [len(lines) for lines in groups if len(lines) > 1 or len(lines[0]) > 60]
    spaced = len(long_groups) > 1 and median(long_groups) <= 40
    if len(full) <= len(pairs) / 5:
        sentences = [line for line, _ in pairs if len(line) > 40]
        by_sentence = spaced and sum(bool(_INNER_STOP.search(line)) for line in sentences) < len(sentences) / 10
        return _Layout(False, spaced, by_sentence and median(long_groups) > 1, 0, 0)
    width = sorted(length for length, _ in full)[len(full) * 98 // 100]
    reach = sorted(reach for _, reach in full)[len(full) * 2 // 100]
    return _Layout(True, spaced, False, width, max(0, width + 1 - reach))


def _split(lines: list[str], layout: _Layout) -> list[Block]:
    if len(lines) > 1 and _UNDERLINE.fullmatch(lines[1]) and len(lines[0]) < 150:
        heading = Block(lines[0], Kind.HEADING, 1 if "=" in lines[1] else 2)
        return [heading, *(Block(text) for text in _paragraphs(lines[2:], layout))]
    return [Block(text) for text in _paragraphs(lines, layout)]


def _paragraphs(lines: list[str], layout: _Layout) -> list[str]:
    if len(lines) < 2:
        return lines
    indents = [len(line) - len(line.lstrip()) for line in lines]
    margin = min(indents)
    by_indent = indents[0] > margin or 0 < sum(indent > margin for indent in indents) < len(lines) / 2
    # One wrapped passage may have been pasted among long lines.
    wrapped = layout.wrapped or (len(lines[0]) < 130 and 2 * sum(map(_runs_on, lines, lines[1:])) >= len(lines) - 1)
    width = layout.width if layout.wrapped and not layout.spaced else max(map(len, lines))
    paragraphs = [[lines[0]]]
    for index, (line, following) in enumerate(pairwise(lines), 1):
        start = following.lstrip()
        stopped = bool(_STOP.search(line[-6:]))
        room = width - len(line) - 1 - len(start.split(maxsplit=1)[0])
        if _runs_on(line, following) and (wrapped or len(line) > 60):
            parted = False
        elif not wrapped:
            parted = not layout.by_sentence or bool(MARKER.match(start)) or (len(line) < 60 and not stopped)
        elif (marker := MARKER.match(start)) and (
            (marker["bullet"] and start[0] not in "-–")
            or room > layout.slack
            or line[-1] in ":;"
            or MARKER.match(paragraphs[-1][0].lstrip())
        ):
            parted = True
        elif by_indent and indents[index] > margin and not MARKER.match(paragraphs[-1][0].lstrip()):
            parted = stopped or room > layout.slack or (indents[index - 1] == margin and not start[0].islower())
        elif start[0].islower():
            parted = False
        elif (layout.spaced and len(lines) < 40) or by_indent:
            parted = room > max(width / 3, layout.slack) and (not stopped or (len(lines) > 12 and layout.slack < 10))
        else:
            parted = (room >= layout.slack and stopped) or room > max(layout.slack, width / 6) or len(line) > 2 * width
        if parted:
            paragraphs.append([])
        paragraphs[-1].append(following)
    return [_join(paragraph) for paragraph in paragraphs]


def _join(lines: list[str]) -> str:
    """Join wrapped lines; a line broken just after a hyphen or a closed dash takes no space."""
    pieces = [lines[0]]
    for line, following in pairwise(lines):
        start = following.lstrip()
        closed = (
            line[-1] in "-—"
            and line.rstrip("-—")[-1:].strip()
            and not (line[-1] == "-" and _HANGING_HYPHEN.match(start) and start[:4].count(" "))
        )
        pieces.append(start if closed else " " + start)
    return "".join(pieces)
