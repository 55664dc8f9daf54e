"""What the editor has decided. A seam is named by the paragraph that follows it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, TypeVar

Value = TypeVar("Value")


class Verdict(StrEnum):
    CONFIRMED = "confirmed"
    DISMISSED = "dismissed"
    ADDED = "added"


@dataclass(frozen=True)
class Decisions:
    """Every integer but `voice_count` is an index into the document's paragraphs.

    Voices are numbered afresh whenever the threshold moves, so a name or a merge is pinned to a paragraph of the voice.
    """

    verdicts: Mapping[int, Verdict] = field(default_factory=dict)
    notes: Mapping[int, str] = field(default_factory=dict)
    scoring: Mapping[int, bool] = field(default_factory=dict)  # included or excluded, against the reader's choice
    names: Mapping[int, str] = field(default_factory=dict)
    merges: tuple[tuple[int, int], ...] = ()
    voice_count: int | None = None
    writers: Mapping[int, str] = field(default_factory=dict)  # of sections, by the paragraph that opens each
    # Verdicts given before the text around the seam was edited, each with the probability that it had then.
    outdated: Mapping[int, float] = field(default_factory=dict)

    def __len__(self) -> int:
        parts = (self.verdicts, self.notes, self.scoring, self.names, self.merges, self.writers)
        return sum(map(len, parts)) + (self.voice_count is not None)

    @property
    def judged(self) -> dict[int, bool]:
        """Whether each seam is real, where the verdict was given on the text as it now stands."""
        return {p: verdict is not Verdict.DISMISSED for p, verdict in self.verdicts.items() if p not in self.outdated}


def assigned(mapping: Mapping[int, Value], key: int, value: Value | None) -> dict[int, Value]:
    """Return a copy with the key set, or removed if the value is None."""
    others = {k: v for k, v in mapping.items() if k != key}
    return others if value is None else others | {key: value}


def rebased(mine: Decisions, base: Decisions, theirs: Decisions) -> Decisions:
    """Return `theirs` with every change that led from `base` to `mine`."""
    merged: dict[str, Any] = {}
    for name in (each.name for each in fields(Decisions)):
        new, old, other = (getattr(decisions, name) for decisions in (mine, base, theirs))
        if isinstance(new, Mapping):
            kept = {key: value for key, value in other.items() if key in new or key not in old}
            merged[name] = kept | {key: value for key, value in new.items() if old.get(key) != value}
        else:
            merged[name] = other if new == old else new
    return Decisions(**merged)
