"""The poster's clustering: families of equal weight, L1 distance, and K-means with random restarts."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import cdist, pdist

from stylo_desktop.core.arrays import Floats, Ints

RESTARTS = 100
_MOST_STEPS = 100


def equal_weights(families: Sequence[Floats]) -> Floats:
    """Join [texts, features] tables, each scaled so that its mean distance between two texts is 1."""
    return np.hstack([family / (pdist(family, "cityblock").mean() or 1) for family in families])


def l1_kmeans(points: Floats, count: int, seed: int = 0) -> Ints:
    """Return each point's cluster in the tightest run. A cluster's centre under L1 is its median."""
    random = np.random.default_rng(seed)
    runs = (_settle(points, points[random.choice(len(points), count, replace=False)]) for _ in range(RESTARTS))
    return min(runs, key=lambda run: run[0])[1]


def _settle(points: Floats, centres: Floats) -> tuple[float, Ints]:
    clusters = np.full(len(points), -1)
    for _ in range(_MOST_STEPS):
        distances = cdist(points, centres, "cityblock")
        previous, clusters = clusters, distances.argmin(axis=1)
        if np.array_equal(previous, clusters):
            break
        for cluster in np.unique(clusters):
            centres[cluster] = np.median(points[clusters == cluster], axis=0)
    return float(distances.min(axis=1).sum()), clusters
