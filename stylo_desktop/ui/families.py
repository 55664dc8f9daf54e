"""The families of features as the drill-down needs them."""

import numpy as np

from stylo_desktop.core.analysis import Analysis
from stylo_desktop.core.arrays import Floats, Ints
from stylo_desktop.core.document import Span
from stylo_desktop.features.family import Table
from stylo_desktop.features.registry import FAMILIES

MOST_FEATURES = 40


def family_label(name: str) -> str:
    return FAMILIES[name].label if name in FAMILIES else name.replace("_", " ").capitalize()


def most_different(table: Table, before: Floats, after: Floats) -> Ints:
    """Return the features that differ most between two sides, for their size; those absent from both are left out."""
    size = np.abs(before) + np.abs(after)
    present = np.flatnonzero(size > 0)
    scale = np.sqrt(size[present]) if table.hits else size[present]  # a count's noise grows as its root
    ranked: Ints = present[np.argsort(-np.abs(before - after)[present] / scale, kind="stable")]
    return ranked[:MOST_FEATURES]


def occurrences(analysis: Analysis, table: Table, feature: int, rows: range) -> list[Span]:
    """Return where a feature occurs in these rows."""
    hits, tokens = table.hits, analysis.tokens
    if hits is None:
        return []
    low, high = tokens.offsets[[rows.start, rows.stop]]
    found = np.flatnonzero((hits.feature == feature) & (hits.first >= low) & (hits.first < high))
    return [
        Span.of_prose(
            analysis.document,
            analysis.document.scored[tokens.paragraph[first]],
            int(tokens.starts[first]),
            int(tokens.ends[last]),
        )
        for first, last in zip(hits.first[found], hits.last[found], strict=True)
    ]
