"""Carrying a review from one draft to the next."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import replace

from stylo_desktop.core.document import Document
from stylo_desktop.review.decisions import Decisions, Value
from stylo_desktop.review.fingerprints import match_paragraphs
from stylo_desktop.review.record import EarlierSeam, Record

_NEARBY = 3  # paragraphs on each side of a seam whose editing may have mended it


def is_draft_of(one: Record, other: Record) -> bool:
    """Whether two reviews are of one document. A file saved over its earlier self needs less in common."""
    of_longer, of_shorter = one.fingerprint.overlap(other.fingerprint)
    if one.paths and one.paths == other.paths:
        return of_shorter >= 0.1
    return of_shorter >= 0.4 and of_longer >= 0.15


def carried_over(earlier: Record, fresh: Record, document: Document) -> Record:
    """Return the fresh record, which is of `document`, with the earlier one's decisions on their paragraphs."""
    old, new = earlier.fingerprint.paragraphs, fresh.fingerprint.paragraphs
    moved = match_paragraphs(old, new)
    survivors, decided = sorted(moved), earlier.decisions
    if not survivors:
        return fresh
    scoring = _following(decided.scoring, moved)
    scored = document.with_scoring(scoring).scored

    def nearest(paragraph: int) -> int:
        return moved[survivors[min(bisect_left(survivors, paragraph), len(survivors) - 1)]]

    def in_its_voice(paragraph: int) -> int | None:
        """Where a paragraph that stood for its voice has gone: if it was deleted, to the nearest of that voice."""
        if paragraph in moved or paragraph not in earlier.letters:
            return nearest(paragraph)
        own = [p for p, letter in earlier.letters.items() if letter == earlier.letters[paragraph] and p in moved]
        return moved[min(own, key=lambda p: abs(p - paragraph))] if own else None

    def untouched(paragraph: int) -> bool:
        around = range(max(0, paragraph - _NEARBY), min(paragraph + _NEARBY, len(old)))
        shift = moved.get(paragraph, 0) - paragraph
        return all(moved.get(place) == place + shift and old[place] == new[place + shift] for place in around)

    # A decision outlives the paragraph after its seam: it passes to whatever prose now follows the text before.
    seams = dict(moved)
    taken = {moved[p] for p in (*decided.verdicts, *decided.notes) if p in moved}
    for paragraph in sorted({*decided.verdicts, *decided.notes} - moved.keys()):
        if before := bisect_left(survivors, paragraph):
            row = bisect_left(scored, moved[survivors[before - 1]] + 1)
            if paragraph - survivors[before - 1] <= _NEARBY and row < len(scored) and scored[row] not in taken:
                seams[paragraph] = scored[row]
                taken.add(scored[row])

    edited = {p: earlier.probabilities.get(p, 0.0) for p in decided.verdicts if not untouched(p)}
    merges = [(in_its_voice(kept), in_its_voice(other)) for kept, other in decided.merges]
    decisions = Decisions(
        verdicts=_following(decided.verdicts, seams),
        notes=_following(decided.notes, seams),
        scoring=scoring,
        names={now: name for paragraph, name in decided.names.items() if (now := in_its_voice(paragraph)) is not None},
        merges=tuple((kept, other) for kept, other in merges if kept is not None and other is not None),
        writers=_following(decided.writers, moved),
        voice_count=decided.voice_count,
        outdated=_following(edited | dict(decided.outdated), seams),
    )
    earlier_seams = tuple(
        EarlierSeam(
            seams[p] if p in seams else nearest(p),
            probability,
            decided.verdicts.get(p),
            decided.outdated.get(p),
            deleted=p not in seams,
        )
        for p, probability in (dict.fromkeys(decided.verdicts, 0.0) | dict(earlier.probabilities)).items()
    )
    return replace(
        fresh,
        decided=earlier.decided,
        decisions=decisions,
        thresholds=earlier.thresholds,
        unit=earlier.unit,
        earlier_name=earlier.name,
        earlier_seams=earlier_seams,
        earlier_letters=_following(earlier.letters, moved),
    )


def _following(values: Mapping[int, Value], moved: Mapping[int, int]) -> dict[int, Value]:
    return {moved[paragraph]: value for paragraph, value in values.items() if paragraph in moved}
