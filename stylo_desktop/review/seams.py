"""Seams as the editor meets them, and how they compare with the previous draft's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from stylo_desktop.analysis.triage import Place
from stylo_desktop.review.decisions import Verdict
from stylo_desktop.review.record import EarlierSeam


class Seam(NamedTuple):
    boundary: int
    before: int  # paragraph
    after: int  # paragraph
    probability: float
    flagged: bool
    stands: bool  # flagged and not dismissed, or else confirmed or added; known writers overrule both
    verdict: Verdict | None
    note: str
    place: Place  # of the paragraph after it
    history: str  # "new" or "remaining" where it stands and there is an earlier draft
    overruled: bool  # by the sections' known writers

    @property
    def status(self) -> str:
        if self.overruled:
            return "between known writers" if self.stands else "within one known writer"
        if self.verdict is None:
            return "flagged" if self.flagged else "below the threshold"
        return self.verdict.value if self.stands or self.verdict is Verdict.DISMISSED else "fixed"


@dataclass(frozen=True, slots=True)
class FixedSeam:
    place: Place  # if its paragraph was deleted, of the nearest one
    probability: float  # in the earlier draft
    paragraph: int | None  # None if deleted


@dataclass(frozen=True)
class Progress:
    """This draft against the previous one, both at the present threshold."""

    draft: str
    fixed: list[FixedSeam]
    remaining: int
    new: int

    @property
    def summary(self) -> str:
        return f"Since {self.draft}: {len(self.fixed)} fixed, {self.remaining} remaining, {self.new} new"


def stands(probability: float, threshold: float, verdict: Verdict | None, judged_at: float | None) -> bool:
    """Whether a boundary counts as a seam. `judged_at` is its probability when judged, if it has been edited since."""
    if verdict is None:
        return probability >= threshold
    if verdict is Verdict.DISMISSED:
        return False
    mended = (
        judged_at is not None and probability < threshold and (judged_at >= threshold or probability < judged_at / 2)
    )
    return not mended


def follow(
    earlier: Sequence[tuple[int, EarlierSeam]], standing: set[int]
) -> tuple[set[int], list[tuple[int, EarlierSeam]]]:
    """Split the earlier seams, each given with its boundary now, into the boundaries that remain and the rest.

    An edit often shifts a seam by one paragraph, which does not mend it.
    """
    remaining: set[int] = set()
    unmatched = list(earlier)
    for shift in (0, 1, -1):
        pending, unmatched = unmatched, []
        for boundary, seam in pending:
            if boundary + shift in standing and boundary + shift not in remaining:
                remaining.add(boundary + shift)
            else:
                unmatched.append((boundary, seam))
    return remaining, unmatched
