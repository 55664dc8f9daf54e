"""A draft's seams against the previous draft's. Only an edit fixes a seam: not a move, nor another model."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from stylo_desktop.analysis.triage import Place
from stylo_desktop.review.drafts import NEARBY, Draft
from stylo_desktop.review.review import Review
from stylo_desktop.review.seams import stands

_EXCERPT = 0.6  # of the previous draft's size; what a shorter text lacks was left out, not deleted


class EarlierSeam(NamedTuple):
    paragraph: int  # in this draft; if `deleted`, the one that now stands nearest
    probability: float
    judged: bool
    edited: bool
    deleted: bool


@dataclass(frozen=True, slots=True)
class FixedSeam:
    place: Place  # if its paragraph was deleted, of the nearest one
    probability: float  # in the earlier draft
    paragraph: int | None  # None if deleted


@dataclass(frozen=True)
class Progress:
    """This draft against the previous one: both at the present threshold, if one model read them."""

    draft: str
    fixed: list[FixedSeam]
    remaining: int
    new: int

    @property
    def summary(self) -> str:
        return f"Since {self.draft}: {len(self.fixed)} fixed, {self.remaining} remaining, {self.new} new"


def earlier_seams(review: Review, previous: Draft, model: str, threshold: float) -> list[EarlierSeam]:
    """The seams that stood in the previous draft, and are not in a part that this one leaves out."""
    scores = next((each for each in previous.scores if each.model == model), previous.scores[-1])
    threshold, draft = threshold if scores.model == model else scores.threshold, review.draft
    decided = review.history.decisions_on(previous)
    survivors = [place for place, own in enumerate(previous.ids) if own in draft.places]
    found = []
    for p in sorted({*scores.probabilities, *decided.verdicts}):
        probability, verdict = scores.probabilities.get(p, 0.0), decided.verdicts.get(p)
        if not stands(probability, threshold, verdict, decided.outdated.get(p)):
            continue
        after = bisect_left(survivors, p)
        near = [
            each
            for each in (*survivors[after : after + 1], *survivors[max(0, after - 1) : after])
            if abs(each - p) <= NEARBY
        ]
        if len(near) == 2 or (survivors and draft.size >= _EXCERPT * previous.size):
            now = draft.places[previous.ids[survivors[min(after, len(survivors) - 1)]]]
            deleted = previous.ids[p] not in draft.places
            if deleted and after and near:  # whatever replaced it follows the text before
                now = min(draft.places[previous.ids[survivors[after - 1]]] + 1, len(draft.ids) - 1)
            found.append(EarlierSeam(now, probability, verdict is not None, previous.edited_in(draft, p), deleted))
    return found


def follow(
    earlier: Sequence[tuple[int, EarlierSeam]], standing: set[int]
) -> tuple[dict[int, str], list[tuple[int, EarlierSeam]]]:
    """From the earlier seams, each with its boundary now: what became of each boundary, and the seams that are fixed.

    An edit often shifts a seam by one paragraph, which does not mend it.
    """
    history, unmatched = dict.fromkeys(standing, "new"), list(earlier)
    for shift in (0, 1, -1):
        pending, unmatched = unmatched, []
        for boundary, seam in pending:
            if history.get(boundary + shift) == "new":
                history = {boundary: "moved"} | history | {boundary + shift: "remaining"}
            else:
                unmatched.append((boundary, seam))
    return history, [(boundary, seam) for boundary, seam in unmatched if seam.edited and boundary not in history]
