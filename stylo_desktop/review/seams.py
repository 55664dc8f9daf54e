"""Seams as the editor meets them."""

from typing import NamedTuple

from stylo_desktop.analysis.triage import Place
from stylo_desktop.review.decisions import Verdict

_STRENGTHS = ((0.9, "Very likely"), (0.7, "Likely"), (0.35, "Possible"), (0.1, "Faint"), (0, "Unlikely"))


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
    history: str  # where there is an earlier draft: "new" or "remaining" if it stands, "moved" if a neighbour now does
    overruled: bool  # by the sections' known writers

    @property
    def strength(self) -> str:
        """The probability, in words."""
        return next(words for least, words in _STRENGTHS if self.probability >= least)

    @property
    def status(self) -> str:
        if self.overruled:
            return "between known writers" if self.stands else "within one known writer"
        if self.verdict is None:
            return "flagged" if self.flagged else "below the threshold"
        return self.verdict.value if self.stands or self.verdict is Verdict.DISMISSED else self.history or "fixed"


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
