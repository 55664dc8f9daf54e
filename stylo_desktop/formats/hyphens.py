"""Join lines, telling the hyphens that typesetting added from those that the writer typed."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_HEAD = re.compile(r"(-?)([^\W\d_]+)[-\u2010]$")
_TAIL = re.compile(r"([^\W\d_]+)(-?)")
_SUSPENDED = re.compile(r"(?:and|or|to) ")  # "pre- and post-war"
_PREFIXES = ("non", "self", "well", "cross", "half", "quasi", "ill")
_SOLID_PREFIXES = ("under", "over", "out", "with", "some", "any", "every", "there", "where", "for", "inter", "be")


class Joiner:
    """Goes by how the document spells each word elsewhere."""

    def __init__(self, paragraphs: Iterable[list[str]]) -> None:
        self._words: Counter[str] = Counter()
        paragraphs = list(paragraphs)
        breaks = [
            (head[2].lower(), tail[1].lower())
            for lines in paragraphs
            for line, following in pairwise(lines)
            if line[-1] in "-\u2010" and (head := _HEAD.search(line[-40:])) and (tail := _TAIL.match(following))
        ]
        if breaks:
            self._words.update(_WORD.findall(" ".join(line for lines in paragraphs for line in lines).lower()))
            self._words.subtract(half for halves in breaks for half in halves)
        solid = sum(self._words[head + tail] > self._words[f"{head}-{tail}"] for head, tail in breaks)
        self._hyphenates = solid > len(breaks) / 5

    def join(self, lines: list[str]) -> str:
        pieces = []
        for line, following in pairwise(lines):
            last = line[-1]
            if last != "-" and following.startswith(("—", "--")) and following.lstrip("—-")[:1].strip():
                pieces.append(line)
            elif last not in "-\u2010\xad—–/" or not line.rstrip(last)[-1:].strip():
                pieces.append(line + " ")
            elif last in "-\u2010" and self._is_added(line, following):
                pieces.append(line[:-1])
            else:
                suspended = last == "-" and line[-2] != "-" and _SUSPENDED.match(following)
                compound = following.startswith("to ") and not re.match(r"to \w+-", following)
                pieces.append(line + " " if suspended and not compound else line)
        return "".join(pieces) + lines[-1]

    def _is_added(self, line: str, following: str) -> bool:
        head, tail = _HEAD.search(line[-40:]), _TAIL.match(following)
        if not (self._hyphenates and head and tail):
            return False
        start, end, words = head[2].lower(), tail[1].lower(), self._words
        if words[start + end] > 0 or words[f"{start}-{end}"] > 0:
            return words[start + end] > words[f"{start}-{end}"]
        if (tail[1][0].isupper() and not head[2].isupper()) or _SUSPENDED.match(following) or start in _PREFIXES:
            return False
        both_words = words[start] > 0 and words[end] > 0 and start not in _SOLID_PREFIXES
        return not (both_words and (head[1] or tail[2] or (len(start) > 2 and len(end) > 3)))
