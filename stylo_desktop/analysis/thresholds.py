"""Help in choosing a threshold: presets, what the model showed in validation, and what the editor has judged."""

from dataclasses import dataclass

import numpy as np

from stylo_desktop.core.analysis import ModelInfo
from stylo_desktop.core.arrays import Bools, Floats

LEAST_JUDGED = 8
LEAST_OF_EACH = 2
_PRESET_ODDS = 4


@dataclass(frozen=True, slots=True)
class Preset:
    name: str
    threshold: float
    description: str


@dataclass(frozen=True, slots=True)
class Validation:
    """How the model did at some threshold on one kind of validation document."""

    kind: str
    precision: float
    recall: float

    @property
    def label(self) -> str:
        return f"{self.kind.capitalize()} documents"

    @property
    def sentence(self) -> str:
        if not self.recall:
            return f"In {self.kind} documents, no change of writer was found at this threshold."
        return (
            f"In {self.kind} documents, {self.precision:.0%} of flags were right"
            f" and {self.recall:.0%} of the changes were found."
        )


@dataclass(frozen=True, slots=True)
class Fitted:
    """The threshold that agrees best with the editor."""

    threshold: float
    judged: int
    agreed: int

    @property
    def sentence(self) -> str:
        return f"A threshold of {self.threshold:.2f} agrees with {self.agreed} of your {self.judged} judgements."


def presets_of(model: ModelInfo) -> list[Preset]:
    def shifted(factor: float) -> float:
        odds = model.threshold * factor
        return min(max(round(odds / (odds + 1 - model.threshold), 2), 0.01), 0.99)

    return [
        Preset("Cautious", shifted(_PRESET_ODDS), "Only the clearest seams"),
        Preset("Balanced", model.threshold, "The model's own threshold"),
        Preset("Thorough", shifted(1 / _PRESET_ODDS), "Faint seams too, with more false flags"),
    ]


def threshold_for_top(probabilities: Floats, count: int) -> float:
    """Return the threshold that flags this many boundaries, or more where probabilities tie."""
    if count < 1 or not len(probabilities):
        return 1.0
    return float(np.sort(probabilities)[-min(count, len(probabilities))])


def validation_at(model: ModelInfo, threshold: float) -> list[Validation]:
    """Interpolate between the thresholds that were measured."""
    found = []
    for kind, points in model.validation.items():
        if points:
            thresholds, precisions, recalls = np.array(sorted((p.threshold, p.precision, p.recall) for p in points)).T
            flagging = recalls > 0  # with nothing found, precision says nothing
            precision = np.interp(threshold, thresholds[flagging], precisions[flagging]) if flagging.any() else 0
            found.append(Validation(kind, float(precision), float(np.interp(threshold, thresholds, recalls))))
    return found


def fit_hint(real: Bools) -> str:
    """Say what must still be judged before a threshold can be fitted; empty when nothing must."""
    if len(real) < LEAST_JUDGED:
        missing = LEAST_JUDGED - len(real)
        return (
            f"Confirm or dismiss {missing} more seam{'s' if missing > 1 else ''} to fit a threshold to your judgement."
        )
    if min(real.sum(), (~real).sum()) < LEAST_OF_EACH:
        return f"To fit a threshold, confirm at least {LEAST_OF_EACH} seams and dismiss at least {LEAST_OF_EACH}."
    return ""


def fit_threshold(probabilities: Floats, real: Bools, default: float) -> Fitted | None:
    """Return the cut with the fewest disagreements; of equals, the nearest to the default."""
    if fit_hint(real):
        return None
    levels = np.unique(np.concatenate([[0], probabilities, [1]]))
    middles = (levels[:-1] + levels[1:]) / 2
    rounded = middles.round(2)
    cuts = np.where((levels[:-1] < rounded) & (rounded < levels[1:]), rounded, middles)
    agreed = (
        np.searchsorted(np.sort(probabilities[~real]), cuts)
        + real.sum()
        - np.searchsorted(np.sort(probabilities[real]), cuts)
    )
    best = np.lexsort((np.abs(cuts - default), -agreed))[0]
    return Fitted(float(cuts[best]), len(real), int(agreed[best]))
