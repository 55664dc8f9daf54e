"""Logistic regression with few weights."""

import numpy as np
from scipy.special import expit

from stylo_desktop.core.arrays import Bools, Floats


def logistic_regression(
    inputs: Floats, truth: Bools, prior: Floats, penalty: Floats | float, cases: Floats | float = 1.0
) -> Floats:
    """The coefficients by Newton's method, drawn towards `prior` so that little data moves them little.

    `cases` says how much each row counts.
    """
    inputs, weights = inputs.astype(np.float64), np.zeros(len(prior))
    for _ in range(20):
        predicted = expit(inputs @ weights)
        curvature = (inputs.T * (cases * predicted * (1 - predicted))) @ inputs + penalty * np.eye(len(prior))
        slope = inputs.T @ (cases * (predicted - truth)) + penalty * (weights - prior)
        weights = weights - np.linalg.solve(curvature, slope)
    return weights
