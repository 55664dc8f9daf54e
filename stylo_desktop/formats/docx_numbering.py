"""The numbers and bullets that Word puts before paragraphs by itself."""

import re
from typing import NamedTuple

from stylo_desktop.formats.archive import Element
from stylo_desktop.formats.docx_styles import value
from stylo_desktop.formats.word_package import WordPackage

_ROMAN = {1000: "m", 900: "cm", 500: "d", 400: "cd", 100: "c", 90: "xc", 50: "l", 40: "xl"}
_ROMAN |= {10: "x", 9: "ix", 5: "v", 4: "iv", 1: "i"}
_PLACEHOLDER = re.compile(r"%([1-9])")


class _Level(NamedTuple):
    start: int = 1
    format: str = "none"
    text: str = ""


class Numbering:
    def __init__(self, package: WordPackage) -> None:
        w = self._w = package.w
        roots = package.parts("numbering")
        shared = {each.get(w + "abstractNumId"): each for root in roots for each in root.iter(w + "abstractNum")}
        self._lists: dict[str, tuple[str, dict[int, _Level]]] = {}  # each with the counter that it uses
        for own in (each for root in roots for each in root.iter(w + "num")):
            key, counter = own.get(w + "numId") or "", value(own, w, "abstractNumId") or ""
            levels = self._levels(shared.get(counter, own)) | self._levels(own)
            for override in own.iter(w + "lvlOverride"):
                if (start := value(override, w, "startOverride")) is not None:
                    depth, counter = _number(override.get(w + "ilvl")), f"own {key}"
                    levels[depth] = levels.get(depth, _Level())._replace(start=_number(start))
            self._lists[key] = (counter, levels)
        self._counts: dict[str, dict[int, int]] = {}

    def next_label(self, key: str, depth: int) -> str:
        """Count one more paragraph of a list."""
        counter, levels = self._lists.get(key, ("", {}))
        if depth not in levels:
            return ""
        counts = {level: count for level, count in self._counts.get(counter, {}).items() if level <= depth}
        counts[depth] = counts.get(depth, levels[depth].start - 1) + 1
        self._counts[counter] = counts

        def written(found: re.Match[str]) -> str:
            level = levels.get(int(found[1]) - 1, _Level())
            return _written(counts.get(int(found[1]) - 1, level.start), level.format)

        return (
            "•" if levels[depth].format == "bullet" else " ".join(_PLACEHOLDER.sub(written, levels[depth].text).split())
        )

    def _levels(self, holder: Element) -> dict[int, _Level]:
        w = self._w
        return {
            _number(each.get(w + "ilvl")): _Level(
                _number(value(each, w, "start")),
                value(each, w, "numFmt") or "decimal",
                (value(each, w, "lvlText") or "")[:40],
            )
            for each in holder.iter(w + "lvl")
        }


def _number(text: str | None) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 6 else 0


def _written(number: int, form: str) -> str:
    text = "" if form in ("none", "bullet") else str(number)
    if form.endswith("Letter") and 0 < number < 200:
        text = chr(ord("a") + (number - 1) % 26) * (1 + (number - 1) // 26)
    elif form.endswith("Roman") and 0 < number < 4000:
        text = ""
        for worth, letters in _ROMAN.items():
            text, number = text + letters * (number // worth), number % worth
    return text.upper() if form.startswith("upper") else text
