"""A review as it is stored: versioned JSON that holds hashes of the text, never the text."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from stylo_desktop.analysis.triage import Unit
from stylo_desktop.review.decisions import Decisions, Verdict
from stylo_desktop.review.fingerprints import Fingerprint
from stylo_desktop.review.versioned import expect, versioned

FORMAT = "stylo-review"
VERSION = 2


class EarlierSeam(NamedTuple):
    """A boundary of the previous draft."""

    paragraph: int  # in this draft; if `deleted`, the one that now stands nearest
    probability: float
    verdict: Verdict | None
    judged_at: float | None  # its probability then, if the verdict was already outdated
    deleted: bool


@dataclass(frozen=True)
class Record:
    name: str
    paths: tuple[str, ...]
    fingerprint: Fingerprint
    created: float  # seconds since the epoch
    decided: float = 0  # when the latest decision was made, on this draft or an earlier one
    decisions: Decisions = field(default_factory=Decisions)
    thresholds: Mapping[str, float] = field(default_factory=dict)  # by the model's name
    unit: Unit = Unit.PARAGRAPHS
    probabilities: Mapping[int, float] = field(default_factory=dict)  # by paragraph, for the next draft to compare
    earlier_name: str | None = None
    earlier_seams: tuple[EarlierSeam, ...] = ()
    letters: Mapping[int, int] = field(default_factory=dict)  # of the voices, by paragraph, for the next draft to keep
    earlier_letters: Mapping[int, int] = field(default_factory=dict)  # the previous draft's, on this one's paragraphs

    @property
    def has_own_decisions(self) -> bool:
        return self.decided >= self.created


def encode(record: Record) -> str:
    stored = vars(record) | {
        "fingerprint": vars(record.fingerprint),
        "decisions": vars(record.decisions),
    }
    return json.dumps({"format": FORMAT, "version": VERSION, **stored})


def decode(content: bytes) -> Record:
    """Raise `DamagedError` or `NewerError` unless the content is a whole review."""
    with versioned(content, FORMAT, VERSION) as stored:
        if stored["version"] == 1:
            stored |= {"letters": {}, "earlier_letters": {}, "decisions": stored["decisions"] | {"writers": {}}}
        marks, decided = stored["fingerprint"], stored["decisions"]
        fingerprint = Fingerprint(
            expect(str, marks["identity"]),
            tuple(map(int, marks["sketch"])),
            tuple(expect(str, mark) for mark in marks["paragraphs"]),
        )

        def paragraph(index: str | int) -> int:
            if not 0 <= int(index) < len(fingerprint.paragraphs):
                raise ValueError(index)
            return int(index)

        def by_paragraph(values: dict[str, Any], kind: type[Any]) -> dict[int, Any]:
            return {paragraph(index): expect(kind, value) for index, value in values.items()}

        def letters(values: dict[str, Any]) -> dict[int, int]:
            return {index: int(letter) for index, letter in by_paragraph(values, float).items()}

        return Record(
            name=expect(str, stored["name"]),
            paths=tuple(expect(str, path) for path in stored["paths"]),
            fingerprint=fingerprint,
            created=expect(float, stored["created"]),
            decided=expect(float, stored["decided"]),
            decisions=Decisions(
                verdicts={p: Verdict(verdict) for p, verdict in by_paragraph(decided["verdicts"], str).items()},
                notes=by_paragraph(decided["notes"], str),
                scoring=by_paragraph(decided["scoring"], bool),
                names=by_paragraph(decided["names"], str),
                merges=tuple((paragraph(kept), paragraph(other)) for kept, other in decided["merges"]),
                voice_count=None if decided["voice_count"] is None else max(1, int(decided["voice_count"])),
                writers=by_paragraph(decided["writers"], str),
                outdated=by_paragraph(decided["outdated"], float),
            ),
            thresholds={model: expect(float, value) for model, value in stored["thresholds"].items()},
            unit=Unit(stored["unit"]),
            probabilities=by_paragraph(stored["probabilities"], float),
            earlier_name=None if stored["earlier_name"] is None else expect(str, stored["earlier_name"]),
            earlier_seams=tuple(
                EarlierSeam(
                    paragraph(index),
                    expect(float, p),
                    Verdict(verdict) if verdict else None,
                    None if then is None else expect(float, then),
                    bool(deleted),
                )
                for index, p, verdict, then, deleted in stored["earlier_seams"]
            ),
            letters=letters(stored["letters"]),
            earlier_letters=letters(stored["earlier_letters"]),
        )
