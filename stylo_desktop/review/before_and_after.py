"""How each section's habits have changed since the previous draft."""

from stylo_desktop.analysis.advice import EXCESSES
from stylo_desktop.analysis.parts import Part, section_depths
from stylo_desktop.core.document import Document
from stylo_desktop.features.habits.counts import COLUMN, Tally
from stylo_desktop.review.drafts import Counts, Draft

_LEAST_CHANGE = 3


def section_counts(document: Document, running: Tally) -> dict[int, Counts]:
    """What a draft keeps for the next: by each section's first paragraph, its depth and the habits that draw advice."""
    sections = zip(document.outline, section_depths(document), strict=True)
    return {
        each.paragraph: Counts(depth, _counted(running[each.rows.stop] - running[each.rows.start]))
        for each, depth in sections
    }


def _counted(tally: Tally) -> dict[str, int]:
    return {name: count for name in EXCESSES if (count := int(tally.hits[COLUMN[name]]))}


def changes_in(part: Part, level: int, now: Tally, draft: Draft, previous: Draft) -> list[str]:
    """As "I, me, my: 14 to 0"."""
    start = previous.places.get(draft.ids[part.paragraphs.start]) if part.paragraphs.start else 0
    if (
        (part.section is None and part.paragraphs != range(len(draft.ids)))
        or start not in previous.counts
        or not part.rows
    ):
        return []
    before = dict.fromkeys(EXCESSES, 0)
    for paragraph, (depth, counts) in previous.counts.items():
        if start is not None and paragraph >= start:
            if paragraph > start and depth <= level:
                break
            before = {name: count + counts.get(name, 0) for name, count in before.items()}
    pairs = ((EXCESSES[name].label, old, _counted(now).get(name, 0)) for name, old in before.items())
    return [
        f"{label}: {old} to {new}"
        for label, old, new in pairs
        if abs(new - old) >= max(_LEAST_CHANGE, max(old, new) / 4)
    ]
