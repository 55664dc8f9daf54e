"""Fit the cues of `network.cues` on labelled documents."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from stylo_desktop.core.arrays import Bools, Floats
from stylo_desktop.core.task import Task
from stylo_desktop.network.cues import cue_inputs, cue_scores
from stylo_desktop.training.examples import UNKNOWN, Batcher, Example, labels

FEWEST_BOUNDARIES = 1000  # with fewer, thousands of weights learn only noise
_FOLDS = 4
_PENALTY = 150


def fit_cues(batcher: Batcher, training: Sequence[Example], validation: Sequence[Example], task: Task) -> Floats | None:
    """Return the weights, and give the batcher each example's scores.

    A training example is scored by weights fitted without it, or the network would learn to trust cues too much.
    """
    changes = np.concatenate([np.zeros(0), *(labels(each.document.changes, len(each.rows) - 1) for each in training)])
    known, encoder = changes != UNKNOWN, batcher.encoder
    if known.sum() < FEWEST_BOUNDARIES:
        return None
    examples = [*training, *validation]
    lengths = [len(example.rows) - 1 for example in examples]
    inputs = cue_inputs(encoder, batcher.encoded, np.concatenate([example.rows[:-1] for example in examples]))
    # The cosines stand beside the cues while they are fitted, so that the cues learn only what those miss.
    cosines = np.concatenate([batcher.band(example)[:-1, 1].float().numpy() for example in training])
    beside = np.column_stack([2 * (cosines - cosines.mean(0)) / (cosines.std(0) + 1e-3), np.full(len(cosines), 20)])
    design = sparse.hstack([inputs[: len(changes)], beside], format="csr", dtype=np.float32)
    fold = np.repeat(
        np.where(np.arange(len(examples)) < len(training), np.arange(len(examples)) % _FOLDS, _FOLDS), lengths
    )
    scores = np.zeros((len(fold), len(encoder.families)), np.float32)
    for held_out in range(_FOLDS + 1):  # the last holds out the validation examples alone
        task.report("Learning cues", held_out / (_FOLDS + 1))
        used = known & (fold[: len(changes)] != held_out)
        weights = _sparse_logistic_regression(design[used], changes[used] == 1)[: inputs.shape[1]]
        scores[fold == held_out] = cue_scores(encoder, inputs[fold == held_out], weights)
    batcher.cues = dict(zip(examples, np.split(scores, np.cumsum(lengths)[:-1]), strict=True))
    return weights


def _sparse_logistic_regression(inputs: sparse.csr_array, truth: Bools) -> Floats:
    def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
        logits = (inputs @ weights.astype(np.float32)).astype(np.float64)
        loss = np.logaddexp(0, logits).sum() - logits[truth].sum() + _PENALTY * np.square(weights).sum() / 2
        return loss, inputs.T @ (expit(logits) - truth).astype(np.float32) + _PENALTY * weights

    found = minimize(loss_and_gradient, np.zeros(inputs.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 50})
    return np.asarray(found.x, np.float32)
