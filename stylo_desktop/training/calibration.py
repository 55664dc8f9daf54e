"""From fitted networks to a model: calibrated probabilities, a threshold, and the rule for voices."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from stylo_desktop.core.analysis import ModelInfo
from stylo_desktop.core.arrays import Bools, Floats
from stylo_desktop.corpus.corpus import LabelledDocument
from stylo_desktop.network.model import Model
from stylo_desktop.network.whole_reading import HEADING_TERMS, Reread
from stylo_desktop.training import metrics
from stylo_desktop.training.evaluation import by_origin
from stylo_desktop.training.examples import UNKNOWN, labels
from stylo_desktop.training.logistic import logistic_regression
from stylo_desktop.training.metrics import Outcome
from stylo_desktop.voices.grouping import MOST_GROUPED, pair_terms, passages_of

_AMPLE_PARAGRAPHS = 5000
_FEWEST_WORKS = 20
_LEAST_SLOPE = 0.1  # a few unlucky documents must not turn the ranking over
_HEADING_PENALTY = 0.2  # by cross-validation over the sources of the training books


class Trial(NamedTuple):
    """A model's reading of one document that it was not trained on, before calibration."""

    document: LabelledDocument
    reread: Reread  # of one variant
    style: Callable[[], tuple[Floats, Floats]] | None = None  # with the rows' words; too large to keep


def plain_reading(logits: Floats) -> Reread:
    """[boundaries] logits, from a model with no whole-document stage."""
    return Reread(logits[None], np.zeros_like(logits)[None], 0, np.zeros(len(logits), np.int64))


def with_calibration(model: Model, guides: Sequence[Trial], books: Sequence[tuple[Trial, float]] = ()) -> Model:
    """Fit the probabilities to the guides and, at headings, to real books with their weights."""
    truth, logits = metrics.pooled([Outcome(trial.document, trial.reread.changes[0]) for trial in guides])
    # Joined documents reuse paragraphs, so a small corpus gives many boundaries and little evidence.
    penalty = 10 * max(1, len(truth) / _paragraphs(guides))
    calibration = _rescaling(logits, truth, penalty)
    whole = model.whole and replace(
        model.whole,
        several_calibration=_several_calibration(guides, penalty),
        heading_rule=_heading_rule(books, calibration),
    )
    return replace(model, whole=whole, calibration=calibration)


def with_info(
    model: Model, guides: Sequence[Trial], measured: Sequence[Trial], threshold: float | None, *, regroup: bool = True
) -> Model:
    """The guides set the threshold and, with `regroup`, the rule for voices, starting from the model's own rule."""

    def outcomes(trials: Sequence[Trial]) -> list[Outcome]:
        return [Outcome(trial.document, expit(model.calibrated(trial.reread)[0])) for trial in trials]

    if threshold is None:
        threshold = best_threshold(*metrics.pooled(outcomes(guides)))
    tables = {
        kind: metrics.threshold_table(*metrics.pooled(own)) for kind, own in by_origin(outcomes(measured)).items()
    }
    rule, penalty = model.info.same_voice, 0.1 if _paragraphs(guides) >= _AMPLE_PARAGRAPHS else 1000
    if regroup:
        rule = _same_voice_rule(guides, outcomes(guides), threshold, rule, penalty)
    info = ModelInfo("Untitled", threshold, model.detector.families, tables, rule, model.space.identity)
    return replace(model, info=info)


def _paragraphs(trials: Sequence[Trial]) -> int:
    return len({text for trial in trials for text in trial.document.paragraphs})


def _heading_rule(books: Sequence[tuple[Trial, float]], calibration: tuple[float, float]) -> tuple[float, ...]:
    """Composed documents teach the networks, but change writers at their headings at rates of our own choosing."""
    if len({trial.document.source for trial, _ in books}) < _FEWEST_WORKS:
        return ()
    inputs, truth, cases, total = [], [], [], sum(weight for _, weight in books)
    for trial, weight in books:
        changes = labels(trial.document.changes, len(trial.reread.headed))[trial.reread.headed]
        inputs.append(trial.reread.heading_terms()[0][changes != UNKNOWN])
        truth.append(changes[changes != UNKNOWN] == 1)
        cases.append(np.full(len(truth[-1]), weight / total * len(books) / 4))  # a book's headings err together
    prior = np.pad(calibration, (0, HEADING_TERMS - len(calibration)))
    slope, *others = logistic_regression(
        np.concatenate(inputs), np.concatenate(truth), prior, _HEADING_PENALTY, np.concatenate(cases)
    ).tolist()
    return (max(slope, _LEAST_SLOPE), *others)


def _rescaling(logits: Floats, truth: Bools, penalty: float) -> tuple[float, float]:
    inputs = np.stack([logits, np.ones_like(logits)], 1)
    slope, offset = logistic_regression(inputs, truth, np.array([1.0, 0]), penalty).tolist()
    return max(slope, _LEAST_SLOPE), offset


def _several_calibration(trials: Sequence[Trial], penalty: float) -> tuple[float, float]:
    known = [trial for trial in trials if any(trial.document.changes) or None not in trial.document.changes]
    truth = np.array([any(trial.document.changes) for trial in known], np.bool_)
    return _rescaling(np.array([trial.reread.several for trial in known]), truth, penalty)


def best_threshold(truth: Bools, probabilities: Floats) -> float:
    """Where the F1 of both classes is best, smoothed over neighbouring thresholds against chance peaks."""
    scores = [metrics.macro_f1(truth, probabilities >= threshold) for threshold in metrics.THRESHOLDS]
    return metrics.THRESHOLDS[int(np.argmax(np.convolve(scores, np.hanning(15), "same")))]


def _same_voice_rule(
    trials: Sequence[Trial], outcomes: Sequence[Outcome], threshold: float, prior: Sequence[float], penalty: float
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
    return tuple(logistic_regression(design, truth, np.array(prior), penalty, weights).tolist())
