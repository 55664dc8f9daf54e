"""The editor's rulings on the consistency sheet.

A review may hold none of the document's words, so a ruling names its finding by the rule, six bits of a hash and the
paragraphs in which it occurs.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from zlib import crc32

from stylo_desktop.consistency.findings import Finding, Use
from stylo_desktop.core.paths import real_path
from stylo_desktop.review.decisions import WHOLE_DOCUMENT
from stylo_desktop.review.review import Review

_ANCHORS = 6  # paragraphs on which a ruling for a whole finding is kept
_SHEET = (WHOLE_DOCUMENT, "sheet")

Slot = tuple[int, str]


class Ruling(StrEnum):
    ACCEPTED = "accepted"
    IGNORED = "ignored"


def sheet_path(review: Review) -> Path | None:
    """The house style that the document is checked against."""
    return Path(path) if (path := review.decisions.checks.get(_SHEET)) else None


def set_sheet_path(review: Review, path: Path | None) -> None:
    _decide(review, "Choose the house style", {_SHEET: str(real_path(path)) if path else None})


def _decide(review: Review, action: str, changes: dict[Slot, str | None]) -> None:
    checks = {slot: value for slot, value in {**review.decisions.checks, **changes}.items() if value}
    review.decide(action, replace(review.decisions, checks=checks))
    review.save()


def _tag(finding: Finding) -> str:
    return f"{finding.rule} {crc32(finding.key.encode(errors='replace')) % 64}"


class Checklist:
    """A document's findings under its review. Each ruling is saved at once."""

    def __init__(self, findings: Sequence[Finding], review: Review) -> None:
        self.findings, self.review = findings, review
        self._slots: dict[Finding, dict[object, Slot]] = {}

    @property
    def has_rulings(self) -> bool:
        return any(slot != _SHEET for slot in self.review.decisions.checks)

    def chosen(self, finding: Finding) -> str | None:
        """The way that the editor chose, if any."""
        place, _, ways = (self._whole(finding, "way") or "").partition("/")
        return (
            sorted(finding.ways)[int(place)]
            if ways == str(len(finding.ways)) and place.isdecimal() and int(place) < len(finding.ways)
            else None
        )

    def preferred(self, finding: Finding) -> str | None:
        return self.chosen(finding) or finding.preferred

    def strays(self, finding: Finding) -> list[Use]:
        return finding.strays(self.preferred(finding))

    def is_ignored(self, finding: Finding) -> bool:
        return self._whole(finding, "ignored") is not None

    def rulings(self, finding: Finding) -> list[tuple[Use, Ruling | None]]:
        """For each place that strays."""
        checks, ignored = self.review.decisions.checks, self.is_ignored(finding)
        if ignored or not checks:
            return [(use, Ruling.IGNORED if ignored else None) for use in self.strays(finding)]
        known, slots = {each.value: each for each in Ruling}, self._slots_of(finding)
        return [(use, known.get(checks.get(slots[use.span], ""))) for use in self.strays(finding)]

    def open_places(self, finding: Finding) -> list[Use]:
        return [use for use, ruling in self.rulings(finding) if ruling is None]

    def choose(self, finding: Finding, way: str) -> None:
        """What was accepted towards another way is open again."""
        checks, slots = self.review.decisions.checks, self._slots_of(finding).values()
        changes: dict[Slot, str | None] = {
            slot: None for slot in slots if way != self.preferred(finding) and checks.get(slot) == Ruling.ACCEPTED
        }
        _decide(self.review, "Choose a form", changes | self._choosing(finding, way))

    def rule(self, finding: Finding, uses: Iterable[Use], ruling: Ruling | None) -> None:
        """Accepting also fixes the preferred way, which a later draft's majority might otherwise turn round."""
        changes = self._for_whole(finding, "ignored", None) | {
            self._slots_of(finding)[use.span]: ruling and ruling.value for use in uses
        }
        if ruling is Ruling.ACCEPTED and (way := self.preferred(finding)):
            changes |= self._choosing(finding, way)
        _decide(self.review, {Ruling.ACCEPTED: "Accept", Ruling.IGNORED: "Ignore", None: "Reopen"}[ruling], changes)

    def accept_all(self, finding: Finding) -> None:
        """But for the places that were ignored one by one."""
        checks, slots = self.review.decisions.checks, self._slots_of(finding)
        self.rule(
            finding,
            [use for use in self.strays(finding) if checks.get(slots[use.span]) != Ruling.IGNORED],
            Ruling.ACCEPTED,
        )

    def ignore_all(self, finding: Finding, ignored: bool = True) -> None:
        _decide(
            self.review,
            "Ignore all" if ignored else "Reopen",
            self._for_whole(finding, "ignored", "yes" if ignored else None),
        )

    def _choosing(self, finding: Finding, way: str) -> dict[Slot, str | None]:
        return self._for_whole(finding, "way", f"{sorted(finding.ways).index(way)}/{len(finding.ways)}")

    @cached_property
    def _tags(self) -> dict[Finding, dict[int, str]]:
        """By paragraph. Where two findings with one tag meet in a paragraph, the second is told apart."""
        tags: dict[Finding, dict[int, str]] = {}
        met: Counter[Slot] = Counter()
        for finding in sorted(self.findings, key=lambda each: each.key):
            tag, tags[finding] = _tag(finding), {}
            for paragraph in dict.fromkeys(use.span.paragraph for use in finding.uses):
                tags[finding][paragraph] = tag + "+" * met[paragraph, tag]
                met[paragraph, tag] += 1
        return tags

    def _slots_of(self, finding: Finding) -> dict[object, Slot]:
        """A place is the nth use of its way in its paragraph."""
        if finding not in self._slots:
            seen: Counter[Slot] = Counter()
            self._slots[finding] = {}
            for use in finding.uses:
                paragraph = use.span.paragraph
                slot = (paragraph, f"{self._tags[finding][paragraph]} {crc32(use.way.encode(errors='replace')) % 4}")
                self._slots[finding][use.span] = (paragraph, f"{slot[1]} {seen[slot]}")
                seen[slot] += 1
        return self._slots[finding]

    def _whole(self, finding: Finding, what: str) -> str | None:
        checks = self.review.decisions.checks
        slots = ((paragraph, f"{tag} {what}") for paragraph, tag in self._tags[finding].items()) if checks else ()
        return next((checks[slot] for slot in slots if slot in checks), None)

    def _for_whole(self, finding: Finding, what: str, value: str | None) -> dict[Slot, str | None]:
        slots = [(paragraph, f"{tag} {what}") for paragraph, tag in self._tags[finding].items()]
        return dict.fromkeys(slots) | dict.fromkeys(slots[:: len(slots) // _ANCHORS + 1], value)
