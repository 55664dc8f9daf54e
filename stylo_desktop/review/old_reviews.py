"""Reviews of versions 1 and 2: one file a draft, with hashes of single words. They become part of a history."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

from stylo_desktop.analysis.triage import Unit
from stylo_desktop.core.document import Document
from stylo_desktop.review.decisions import WHOLE_DOCUMENT, Decisions, Verdict
from stylo_desktop.review.drafts import Draft, Scores
from stylo_desktop.review.fingerprints import UNKNOWN_MARK, is_long
from stylo_desktop.review.history import History
from stylo_desktop.review.versioned import by_paragraph, expect

_WORD = re.compile(r"\w{4,}")
_SAMPLES = 16
_THRESHOLD = 0.4  # the bundled model's; these reviews do not say which model read them


@dataclass(frozen=True)
class OldReview:
    history: History  # of its own draft, last, in the old marks
    created: float
    decided: float  # when the latest decision was made, on this draft or an earlier one


def old_text(document: Document, text: Draft) -> Draft:
    """The text as the old reviews knew it."""
    texts = [paragraph.prose for paragraph in document.paragraphs]
    words = [sorted({crc32(word.encode(errors="replace")) for word in _WORD.findall(each.lower())}) for each in texts]
    encoded = [each.encode(errors="replace") for each in texts]
    marks = tuple(_mark(crc32(each), own[:_SAMPLES]) for each, own in zip(encoded, words, strict=True))
    return replace(text, marks=marks, old_identity=hashlib.sha256(b"\n".join(encoded)).hexdigest()[:32])


def _mark(checksum: int, words: Sequence[int]) -> str:
    return f"{checksum:x}" + (":" + "".join(f"{word % 4096:03x}" for word in words) if len(words) > 3 else "")


def old_review_of(stored: dict[str, Any]) -> OldReview:
    numbers = [
        [int(mark[at : at + 8], 16) for at in range(0, len(mark), 8)] for mark in stored["fingerprint"]["paragraphs"]
    ]
    count, decided = len(numbers), stored["decisions"]

    def table(name: str, kind: type[Any]) -> dict[int, Any]:
        return by_paragraph(decided.get(name, {}) if name == "writers" else decided[name], kind, count)

    decisions = Decisions(
        verdicts={p: Verdict(verdict) for p, verdict in table("verdicts", str).items()},
        notes=table("notes", str),
        scoring=table("scoring", bool),
        names=table("names", str),
        merges=tuple((range(count)[kept], range(count)[other]) for kept, other in decided["merges"]),
        voice_count=None if decided["voice_count"] is None else max(1, int(decided["voice_count"])),
        writers=table("writers", str),
        outdated=table("outdated", float),
    )
    thresholds = {model: expect(float, value) for model, value in stored["thresholds"].items()}
    threshold = next(iter(thresholds.values()), _THRESHOLD)
    draft = Draft(
        name=expect(str, stored["name"]),
        paths=tuple(expect(str, path) for path in stored["paths"]),
        marks=tuple(_mark(checksum, words) for checksum, _, *words in numbers),
        ids=tuple(range(count)),
        number=1,
        scores=(Scores("", threshold, by_paragraph(stored["probabilities"], float, count)),),
        letters=by_paragraph(stored.get("letters", {}), int, count),
        old_identity=expect(str, stored["fingerprint"]["identity"]),
    )
    drafts: tuple[Draft, ...] = (draft,)
    if stored["earlier_name"] is not None:  # of which only the seams are known
        seams = Scores(
            "", threshold, by_paragraph({str(p): value for p, value, *_ in stored["earlier_seams"]}, float, count)
        )
        drafts = (
            Draft(expect(str, stored["earlier_name"]), (), (UNKNOWN_MARK,) * count, draft.ids, 0, (seams,)),
            draft,
        )
    history = History(drafts, {}, thresholds, Unit(stored["unit"])).with_changes(draft, decisions.entries())
    return OldReview(history, expect(float, stored["created"]), expect(float, stored["decided"]))


def history_from(reviews: Sequence[OldReview], old: Draft, text: Draft) -> tuple[History, Draft]:
    """Join the old reviews of one document, with none of their marks. `old` is the text as they would know it."""
    history, draft = History().with_text(text)
    for done, review in enumerate(sorted(reviews, key=lambda review: (review.decided, review.created))):
        other, theirs = review.history.with_text(old)
        *earlier, own = other.drafts[: len(review.history.drafts)]
        known = dict(zip(zip(theirs.ids, old.marks, strict=True), text.marks, strict=True))
        marks = tuple(
            known.get(pair, UNKNOWN_MARK if is_long(pair[1]) else "?") for pair in zip(own.ids, own.marks, strict=True)
        )
        other = other.with_draft(replace(own, marks=marks))
        if earlier and done:  # it was carried over from one of those before, so what it lacks was taken back
            held = {mine for mine, each in zip(draft.ids, theirs.ids, strict=True) if each in own.places} | {
                WHOLE_DOCUMENT
            }
            kept = {key: value for key, value in history.entries.items() if key.paragraph not in held}
            history, other = replace(history, entries=kept), replace(other, drafts=other.drafts[1:])
        history, draft = history.joined(draft, other, theirs)
    return history, draft
