"""From fitted networks to a model: calibrated probabilities, a threshold, and the rule for voices."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from stylo_desktop.core.analysis import ModelInfo
from stylo_desktop.core.arrays import Bools, Floats
from stylo_desktop.corpus.corpus import LabelledDocument
from stylo_desktop.network.model import Model, with_quiet_changes
from stylo_desktop.training import metrics
from stylo_desktop.training.evaluation import by_origin
from stylo_desktop.training.logistic import logistic_regression
from stylo_desktop.training.metrics import Outcome
from stylo_desktop.voices.grouping import MOST_GROUPED, pair_terms, passages_of

_AMPLE_PARAGRAPHS = 5000


class Trial(NamedTuple):
    """A model's reading of one validation document, before calibration."""

    document: LabelledDocument
    logits: Floats
    quiet: Floats | float = 0  # chances that are added afterwards
    several: float = 0  # logit
    style: Callable[[], tuple[Floats, Floats]] | None = None  # with the rows' words; too large to keep


def calibrated(model: Model, guides: Sequence[Trial], measured: Sequence[Trial], threshold: float | None) -> Model:
    """The guides set the probabilities, the threshold and the rule for voices, starting from the model's own rule."""
    truth, logits = metrics.pooled([Outcome(trial.document, trial.logits) for trial in guides])
    # Joined documents reuse paragraphs, so a small corpus gives many boundaries and little evidence.
    paragraphs = len({text for trial in guides for text in trial.document.paragraphs})
    firmness = 10 * max(1, len(truth) / paragraphs)
    slope, offset = _rescaling(logits, truth, firmness)

    def outcomes(trials: Sequence[Trial]) -> list[Outcome]:
        return [Outcome(t.document, expit(with_quiet_changes(slope * t.logits + offset, t.quiet))) for t in trials]

    if threshold is None:
        threshold = best_threshold(*metrics.pooled(outcomes(guides)))
    tables = {
        kind: metrics.threshold_table(*metrics.pooled(own)) for kind, own in by_origin(outcomes(measured)).items()
    }
    rule = _same_voice_rule(
        guides, outcomes(guides), threshold, model.info.same_voice, 0.1 if paragraphs >= _AMPLE_PARAGRAPHS else 1000
    )
    info = ModelInfo("Untitled", threshold, model.detector.families, tables, rule, model.space.identity)
    whole = model.whole and replace(model.whole, several_calibration=_several_calibration(guides, firmness))
    return replace(model, info=info, whole=whole, calibration=(slope, offset))


def _rescaling(logits: Floats, truth: Bools, firmness: float) -> tuple[float, float]:
    inputs = np.stack([logits, np.ones_like(logits)], 1)
    slope, offset = logistic_regression(inputs, truth, np.array([1.0, 0]), firmness).tolist()
    return max(slope, 0.1), offset  # a few unlucky documents must not turn the ranking over


def _several_calibration(trials: Sequence[Trial], firmness: float) -> tuple[float, float]:
    known = [trial for trial in trials if any(trial.document.changes) or None not in trial.document.changes]
    truth = np.array([any(trial.document.changes) for trial in known], np.bool_)
    return _rescaling(np.array([trial.several for trial in known]), truth, firmness)


def best_threshold(truth: Bools, probabilities: Floats) -> float:
    """Where the F1 of both classes is best, smoothed over neighbouring thresholds against chance peaks."""
    scores = [metrics.macro_f1(truth, probabilities >= threshold) for threshold in metrics.THRESHOLDS]
    return metrics.THRESHOLDS[int(np.argmax(np.convolve(scores, np.hanning(15), "same")))]


def _same_voice_rule(
    trials: Sequence[Trial], outcomes: Sequence[Outcome], threshold: float, prior: Sequence[float], firmness: float
) -> tuple[float, ...]:
    """Learn from the passages that the model itself finds whether two of them have one main writer."""
    inputs: list[Floats] = [np.zeros((0, len(prior)))]
    same, cases = [np.zeros(0, np.bool_)], [np.zeros(0)]
    for trial, outcome in zip(trials, outcomes, strict=True):
        flagged = outcome.probabilities >= threshold
        if trial.style and trial.document.voices is not None and flagged.any():
            passages = np.split(np.array(trial.document.voices), np.flatnonzero(flagged) + 1)[:MOST_GROUPED]
            writers = np.array([np.bincount(passage + 1).argmax() - 1 for passage in passages])
            terms = pair_terms(passages_of(*trial.style(), outcome.probabilities, flagged, np.arange(len(passages))))
            one, other = np.nonzero(np.triu(np.outer(writers >= 0, writers >= 0), 1))
            inputs.append(terms[one, other])
            same.append(writers[one] == writers[other])
            cases.append(np.full(len(one), 2 / len(passages)))  # or the documents of many passages would decide alone
    design, truth, weights = np.concatenate(inputs), np.concatenate(same), np.concatenate(cases)
    return tuple(logistic_regression(design, truth, np.array(prior), firmness, weights).tolist())
