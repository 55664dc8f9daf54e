"""Whole texts as style vectors, in a space where one writer's texts lie close whatever their subject."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import repeat

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save
from scipy import sparse

from stylo_desktop.core.arrays import Floats, Ints
from stylo_desktop.core.paths import bundled
from stylo_desktop.core.tokens import Tokens
from stylo_desktop.features.registry import FAMILIES

SPACE_FILE = bundled("resources", "style-space.safetensors")
WEIGHTS = {  # of the families, chosen on sets of training texts
    "function_words": 2.0,
    "general_words": 0.7,
    "nouns": 0.3,
    "phrases": 1.0,
    "tag_pairs": 0.5,
    "frames": 1.0,
    "long_frames": 1.0,
    "openers": 0.7,
    "punctuation": 0.7,
    "sentence_lengths": 0.3,
    "typography": 0.4,
    "shapes": 0.5,
    "endings": 0.5,
}
_FEATURES = 600  # the most widespread of each family
_FEWEST_TEXTS = 10  # that must use a feature
_DIRECTIONS = 24  # along which one writer varies most
_STRETCH = 500  # tokens


@dataclass(frozen=True, eq=False)
class StyleSpace:
    names: Mapping[str, Sequence[str]]  # features by family
    scale: Floats  # [features]
    directions: Floats  # [directions, features] each as long as the root of the share to take off along it

    def vector(self, tokens: Tokens) -> Floats:
        scaled = rates(tokens, self.names) * self.scale
        vector: Floats = scaled - (self.directions @ scaled) @ self.directions
        return vector

    def to_bytes(self) -> bytes:
        arrays: dict[str, Floats] = {
            "scale": self.scale.astype(np.float32),
            "directions": self.directions.astype(np.float16, order="C"),
        }
        return save(arrays, metadata={"names": json.dumps(self.names)})


@cache
def load_space() -> StyleSpace:
    with safe_open(SPACE_FILE, "np") as stored:
        scale, directions = (stored.get_tensor(name).astype(np.float32) for name in ("scale", "directions"))
        return StyleSpace(json.loads(stored.metadata()["names"]), scale, directions)


def rates(tokens: Tokens, names: Mapping[str, Sequence[str]]) -> Floats:
    """[features] Counts, damped within each stretch of the text and then averaged.

    Damping the counts of whole texts would make short texts resemble each other, and long ones too.
    """
    stretches = max(round(len(tokens) / _STRETCH), 1)
    parts = []
    for family, wanted in names.items():
        hits = FAMILIES[family].measure(tokens).hits
        assert hits is not None
        places = dict(zip(wanted, range(len(wanted)), strict=True))
        column = np.fromiter(map(places.get, hits.names, repeat(-1)), np.int64, len(hits.names))[hits.feature]
        stretch = hits.first[column >= 0].astype(np.int64) * stretches // max(len(tokens), 1)
        counts = sparse.csr_array((np.ones(len(stretch)), (stretch, column[column >= 0])), (stretches, len(wanted)))
        counts.data = np.sqrt(counts.data * _STRETCH * stretches / max(len(tokens), 1) + 0.25) - 0.5
        parts.append(counts.sum(axis=0) / stretches)
    return np.concatenate(parts, dtype=np.float32)


def fit_space(texts: Sequence[Tokens], sources: Ints, writers: Ints) -> StyleSpace:
    """Weigh each feature by how well it parts the writers of one source, and damp what varies within a writer.

    `sources` and `writers` number the texts' from 0. Every writer needs two texts or more.
    """
    names = {family: _widespread(family, texts) for family in WEIGHTS}
    table = np.stack([rates(tokens, names) for tokens in texts])
    weight = np.bincount(sources)[sources] ** -0.5  # so that the large sources do not decide alone
    own = _residuals(table, writers)
    within, overall = (np.average(part**2, axis=0, weights=weight) for part in (own, _residuals(table, sources)))
    scale, start = np.zeros(table.shape[1]), 0
    for family, features in names.items():
        part = slice(start, start := start + len(features))
        floor = 0.2 * within[part].mean()
        telling = np.maximum(overall[part] - within[part], 0) / (overall[part] + floor) + 0.1
        squares = telling / (within[part] + floor)
        scale[part] = np.sqrt(WEIGHTS[family] * squares / (squares @ table[:, part].var(axis=0)))

    varying = own * scale * np.sqrt(weight)[:, None]
    variances, vectors = (part[..., -_DIRECTIONS:] for part in np.linalg.eigh(varying @ varying.T))
    taken = 1 - (1 + variances / np.mean(np.sum(varying**2, axis=1))) ** -0.5
    return StyleSpace(names, scale, (varying.T @ vectors * np.sqrt(taken / variances)).T)


def _widespread(family: str, texts: Sequence[Tokens]) -> list[str]:
    users: Counter[str] = Counter()
    for tokens in texts:
        table = FAMILIES[family].measure(tokens)
        users.update(table.names[column] for column in np.unique(table.totals.indices))
    return [name for name, count in users.most_common(_FEATURES) if count >= _FEWEST_TEXTS]


def _residuals(table: Floats, groups: Ints) -> Floats:
    """Each row less the mean of its group, enlarged so that small groups show their true variance."""
    sizes = np.bincount(groups)[:, None]
    sums = np.zeros((len(sizes), table.shape[1]))
    np.add.at(sums, groups, table)
    residuals: Floats = (table - (sums / sizes)[groups]) * np.sqrt(sizes / np.maximum(sizes - 1, 1))[groups]
    return residuals
