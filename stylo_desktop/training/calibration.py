"""From a fitted detector to a model: calibrated probabilities, a threshold, and the rule for voices."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from stylo_desktop.analysis.voices import pair_terms, passages_of
from stylo_desktop.core.analysis import ModelInfo
from stylo_desktop.core.arrays import Bools, Floats
from stylo_desktop.corpus.corpus import LabelledDocument
from stylo_desktop.network.meta import read_info
from stylo_desktop.network.model import Detector, Model
from stylo_desktop.training import metrics
from stylo_desktop.training.evaluation import by_origin
from stylo_desktop.training.metrics import Outcome

_AMPLE_PARAGRAPHS = 5000


class Trial(NamedTuple):
    """A detector's reading of one validation document."""

    document: LabelledDocument
    logits: Floats
    style: Floats
    words: Floats


def logistic_regression(inputs: Floats, truth: Bools, prior: Floats, firmness: float) -> Floats:
    """The coefficients by Newton's method, drawn towards `prior` so that little data moves them little."""
    inputs, weights = inputs.astype(np.float64), np.zeros(len(prior))
    for _ in range(20):
        predicted = expit(inputs @ weights)
        curvature = (inputs.T * (predicted * (1 - predicted))) @ inputs + firmness * np.eye(len(prior))
        weights = weights - np.linalg.solve(curvature, inputs.T @ (predicted - truth) + firmness * (weights - prior))
    return weights


def calibrated(
    detector: Detector, guides: Sequence[Trial], held_out: Sequence[Trial], threshold: float | None
) -> Model:
    """The guides set the probabilities, the threshold and the rule for voices; the held-out trials are measured."""
    truth, logits = metrics.pooled([Outcome(trial.document, trial.logits) for trial in guides])
    # Joined documents reuse paragraphs, so a small corpus gives many boundaries and little evidence.
    paragraphs = len({text for trial in guides for text in trial.document.paragraphs})
    inputs, firmness = np.stack([logits, np.ones_like(logits)], 1), 10 * max(1, len(truth) / paragraphs)
    slope, offset = logistic_regression(inputs, truth, np.array([1.0, 0]), firmness).tolist()
    slope = max(slope, 0.1)  # a few unlucky documents must not turn the ranking over

    def outcomes(trials: Sequence[Trial]) -> list[Outcome]:
        return [Outcome(trial.document, expit(slope * trial.logits + offset)) for trial in trials]

    if threshold is None:
        threshold = best_threshold(*metrics.pooled(outcomes(guides)))
    tables = {
        kind: metrics.threshold_table(*metrics.pooled(own)) for kind, own in by_origin(outcomes(held_out)).items()
    }
    rule = _same_voice_rule(guides, outcomes(guides), threshold, 0.1 if paragraphs >= _AMPLE_PARAGRAPHS else 1000)
    return Model(ModelInfo("Untitled", threshold, detector.families, tables, rule), detector, (slope, offset))


def best_threshold(truth: Bools, probabilities: Floats) -> float:
    """Where the F1 of both classes is best, smoothed over neighbouring thresholds against chance peaks."""
    scores = [metrics.macro_f1(truth, probabilities >= threshold) for threshold in metrics.THRESHOLDS]
    return metrics.THRESHOLDS[int(np.argmax(np.convolve(scores, np.hanning(15), "same")))]


def _same_voice_rule(
    trials: Sequence[Trial], outcomes: Sequence[Outcome], threshold: float, firmness: float
) -> tuple[float, ...]:
    """Learn from the passages that the model itself finds whether two of them have one main writer."""
    prior = read_info().same_voice  # every model has the same style vectors, so the bundled rule suits them all
    inputs: list[Floats] = [np.zeros((0, len(prior)))]
    same = [np.zeros(0, np.bool_)]
    for trial, outcome in zip(trials, outcomes, strict=True):
        if trial.document.voices is not None:
            flagged = outcome.probabilities >= threshold
            passages = np.split(np.array(trial.document.voices), np.flatnonzero(flagged) + 1)
            writers = np.array([np.bincount(passage).argmax() for passage in passages])
            terms = pair_terms(passages_of(trial.style, trial.words, outcome.probabilities, flagged))
            one, other = np.triu_indices(len(passages), 1)
            inputs.append(terms[one, other])
            same.append(writers[one] == writers[other])
    return tuple(logistic_regression(np.concatenate(inputs), np.concatenate(same), np.array(prior), firmness).tolist())
