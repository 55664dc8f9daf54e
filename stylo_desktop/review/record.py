"""A history as it is stored: versioned JSON that holds marks of the text, never the text."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from stylo_desktop.analysis.target import Profile
from stylo_desktop.analysis.triage import Unit
from stylo_desktop.review.decisions import WHOLE_DOCUMENT, Key, Verdict
from stylo_desktop.review.drafts import Counts, Draft, Scores
from stylo_desktop.review.history import History, Judged, UsedModel
from stylo_desktop.review.old_reviews import OldReview, old_review_of
from stylo_desktop.review.profiles import profile_fields, profile_of_fields
from stylo_desktop.review.sealing import seal, unseal
from stylo_desktop.review.versioned import by_paragraph, expect, versioned

FORMAT = "stylo-review"
VERSION = 3
OPENING = f'{{"format": "{FORMAT}"'.encode()  # of every version

_READERS: dict[str, Callable[[Any], Any]] = {
    "verdicts": lambda value: Judged(Verdict(value[0]), expect(int, value[1]), expect(float, value[2])),
    "scoring": lambda value: expect(bool, value),
    "merges": bool,
    "voice_count": lambda value: max(1, expect(int, value)),
    "target": profile_of_fields,
    **dict.fromkeys(("notes", "names", "writers", "checks"), lambda value: expect(str, value)),
}


class Lock(NamedTuple):
    salt: bytes
    key: bytes


class Sealed(NamedTuple):
    """The review of a protected document."""

    salt: bytes
    token: str

    def opened(self, key: bytes) -> History | None:
        content = unseal(self.token, key)
        return history if content and isinstance(history := decode(content), History) else None


def encode(history: History, lock: Lock | None = None, *, locked: bool = False) -> bytes:
    """A target taken from a protected file is stored only in a review that is `locked` itself."""
    stored: dict[str, Any]
    if lock:
        stored = {"salt": lock.salt.hex(), "sealed": seal(encode(history, locked=True), lock.key)}
    else:
        fields = ("name", "paths", "ids", "number", "scores", "letters", "counts", "old_identity")
        stored = vars(history) | {
            "drafts": [
                {name: getattr(draft, name) for name in fields} | {"marks": " ".join(draft.marks)}
                for draft in history.drafts
            ],
            "entries": [
                [*key, profile_fields(value) if isinstance(value, Profile) else value]
                for key, value in history.entries.items()
                if locked or not (isinstance(value, Profile) and value.protected)
            ],
        }
    return json.dumps({"format": FORMAT, "version": VERSION, **stored}).encode()


def decode(content: bytes) -> History | Sealed | OldReview:
    """Raise `DamagedError` or `NewerError` unless the content is a whole review."""
    with versioned(content, FORMAT, VERSION) as stored:
        if stored["version"] < VERSION:
            return old_review_of(stored)
        if "sealed" in stored:
            return Sealed(bytes.fromhex(stored["salt"]), expect(str, stored["sealed"]).encode("ascii").decode())
        drafts = tuple(map(_draft, stored["drafts"]))
        entries = {Key(table, *key): _READERS[table](value) for table, *key, value in stored["entries"]}
        ids = {WHOLE_DOCUMENT}.union(*(draft.ids for draft in drafts))
        for table, paragraph, detail in entries:
            fits = detail in ids if table == "merges" else isinstance(detail, str)
            if not (
                fits
                and paragraph in ids
                and (table == "checks" or (paragraph == WHOLE_DOCUMENT) == (table in ("voice_count", "target")))
            ):
                raise ValueError(paragraph)
        if not drafts:
            raise ValueError(drafts)
        thresholds = {name: expect(float, value) for name, value in stored["thresholds"].items()}
        model = stored["model"] and UsedModel(*(expect(str, each) for each in stored["model"]))
        return History(drafts, entries, thresholds, Unit(stored["unit"]), model or None)


def _draft(stored: dict[str, Any]) -> Draft:
    marks, ids = tuple(stored["marks"].split(" ")), tuple(map(int, stored["ids"]))
    if not len(marks) == len(ids) == len(set(ids)):
        raise ValueError(ids)
    return Draft(
        name=expect(str, stored["name"]),
        paths=tuple(expect(str, path) for path in stored["paths"]),
        marks=marks,
        ids=ids,
        number=expect(int, stored["number"]),
        scores=tuple(
            Scores(expect(str, model), expect(float, threshold), by_paragraph(probabilities, float, len(ids)))
            for model, threshold, probabilities in stored["scores"]
        ),
        letters=by_paragraph(stored["letters"], int, len(ids)),
        counts={
            paragraph: Counts(expect(int, depth), {name: expect(int, count) for name, count in habits.items()})
            for paragraph, (depth, habits) in by_paragraph(stored["counts"], list, len(ids)).items()
        },
        old_identity=expect(str, stored["old_identity"]),
    )
