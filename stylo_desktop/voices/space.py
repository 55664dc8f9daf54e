"""The voice space: passages as vectors that lie close for one writer, whatever the subject and the genre."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from zlib import crc32

import numpy as np
from scipy import sparse

from stylo_desktop.core.arrays import Floats, Ints, distinct, offsets_of, summing
from stylo_desktop.features.family import Table
from stylo_desktop.features.names import NameIndex

STYLE_DIMENSIONS = 1536
KNOTS = np.log([12, 50, 150, 400, 1200])  # lengths in words at which the corpus's mean vector is known
OWN_DIMENSIONS = 384  # the weightiest features have a dimension each, and the others share the rest
_SLACK_WORDS = 15  # of usual text, added to a vector's squared length: a passage may show nothing of a family


def length_terms(words: Floats) -> Floats:
    """[passages, KNOTS] Roots of counts do not grow in proportion to length, so their mean is interpolated."""
    hats = np.stack([np.interp(np.log(np.maximum(words, 1)), KNOTS, knot) for knot in np.eye(len(KNOTS))], axis=1)
    return np.asarray(hats * np.sqrt(words)[:, None], np.float32)


def _added(few: sparse.csr_array, dense: Floats) -> Floats:
    """In place. An entry may occur twice."""
    starts = np.repeat(np.arange(len(dense)) * dense.shape[1], np.diff(few.indptr))
    np.add.at(dense.ravel(), starts + few.indices, few.data)
    return dense


@dataclass(frozen=True, eq=False)
class VoiceSpace:
    """A block's vector is the root of its counts, weighted, less the corpus's mean and less most of its genre."""

    names: Mapping[str, Sequence[str]]  # features by family, laid end to end in all that follows
    weights: Floats  # [features]
    means: Floats  # [KNOTS, features] of the weighted roots
    genres: Floats  # [directions, features] within each family, as long as the root of the share to take off
    energies: Floats  # [families] a vector's usual squared length per word
    shares: Floats  # [families] in `style`; 0 for those that only the network hears

    @cached_property
    def identity(self) -> str:
        """Style vectors can be compared only if their spaces have the same."""
        parts = (self.weights, self.means, self.genres, self.energies, self.shares)
        return f"{crc32(b''.join([json.dumps(self.names).encode(), *(part.tobytes() for part in parts)])):08x}"

    @cached_property
    def spans(self) -> list[slice]:
        """Each family's columns."""
        edges = offsets_of(np.array([len(names) for names in self.names.values()])).tolist()
        return [slice(start, stop) for start, stop in pairwise(edges)]

    def counts(self, tables: Mapping[str, Table]) -> sparse.csr_array:
        """[paragraphs, features]"""
        parts = []
        for family, index in self._indexes.items():
            totals = tables[family].totals
            columns = index.places_of(tables[family].names)[totals.indices]
            known = columns >= 0
            own = (totals.data[known], columns[known], offsets_of(known)[totals.indptr].astype(np.int32))
            parts.append(sparse.csr_array(own, shape=(totals.shape[0], len(index.known))))
        return sparse.hstack(parts, format="csr")

    @property
    def commonness(self) -> Floats:
        """[features] In proportion to the rate in the corpus, for features that a block seldom has twice."""
        commonness: Floats = np.maximum(self.means[len(KNOTS) // 2] / self.weights, 1e-9)
        return commonness

    def columns_of(self, families: Collection[str], names: Sequence[str]) -> list[int]:
        """Those of the named features that the space has in these families."""
        return [
            span.start + place
            for (family, index), span in zip(self._indexes.items(), self.spans, strict=True)
            if family in families
            for place in index.places_of(names).tolist()
            if place >= 0
        ]

    def totals_of(self, family: str, counts: sparse.csr_array) -> dict[str, float]:
        """Each of a family's features, summed over these rows."""
        span = dict(zip(self.names, self.spans, strict=True)).get(family, slice(0))
        totals = np.bincount(counts.indices, counts.data, counts.shape[1])[span]
        return dict(zip(self.names.get(family, ()), totals.tolist(), strict=True))

    def cosines(self, counts: sparse.csr_array, words: Floats) -> Floats:
        """[families, blocks, blocks] From the counts and lengths of blocks."""
        roots = (np.sqrt(counts.data) * self.weights[counts.indices], counts.indices, counts.indptr)
        vectors = _added(sparse.csr_array(roots, counts.shape), -length_terms(words) @ self.means)
        cosines = np.empty((len(self.spans), len(words), len(words)), np.float32)
        for products, span, energy in zip(cosines, self.spans, self.energies, strict=True):
            own, genres = vectors[:, span], self.genres[:, span]
            along = own @ genres.T
            # The products of the vectors with their genre taken off, without making those vectors.
            products[:] = own @ own.T - along @ (2 * np.eye(len(genres)) - genres @ genres.T) @ along.T
            scale = (products.diagonal() + _SLACK_WORDS * energy) ** -0.5
            products *= scale[:, None] * scale
        return cosines

    def style(self, counts: sparse.csr_array, words: Ints | Floats, block: Ints) -> Floats:
        """[paragraphs, STYLE_DIMENSIONS] Each paragraph's share of its block's vector, folded into fewer dimensions."""
        members, words = summing(block), np.maximum(words, 1).astype(np.float32)
        keys = np.repeat(block.astype(np.int64), np.diff(counts.indptr)) * counts.shape[1] + counts.indices
        same = distinct(keys)[1]
        values = (counts.data / np.sqrt(np.bincount(same, counts.data))[same]).astype(np.float32)
        roots = sparse.csr_array((values * self.weights[counts.indices], counts.indices, counts.indptr), counts.shape)
        totals = members @ words
        terms = length_terms(totals)[block] * (words / totals[block])[:, None].astype(np.float32)
        fold, genres, offsets = self._folding
        folded = (roots.data * fold.data[counts.indices], fold.indices[counts.indices], counts.indptr)
        style = np.hstack([terms, roots @ genres]) @ offsets
        return _added(sparse.csr_array(folded, style.shape), style)

    @cached_property
    def _indexes(self) -> dict[str, NameIndex]:
        return {family: NameIndex(names) for family, names in self.names.items()}

    @cached_property
    def _folding(self) -> tuple[sparse.csr_array, Floats, Floats]:
        """The fold, [features, dimensions], one entry a row; all the genres, [features, all]; and what those add."""
        scale = np.repeat(np.sqrt(self.shares / self.energies), [span.stop - span.start for span in self.spans])
        rank = np.argsort(np.argsort(-scale * self.means[-1], kind="stable"), kind="stable")
        shared = OWN_DIMENSIONS + rank % (STYLE_DIMENSIONS - OWN_DIMENSIONS)
        signs = np.array([crc32(name.encode()) & 2 for names in self.names.values() for name in names]) - 1
        fold = summing(np.where(rank < OWN_DIMENSIONS, rank, shared), STYLE_DIMENSIONS, scale * signs).T.tocsr()
        genres = sparse.block_diag([sparse.coo_array(self.genres[:, span]) for span in self.spans]).toarray()
        genres = genres[(genres @ fold).any(axis=1)]
        offsets = np.vstack([self.means @ genres.T @ (genres @ fold) - self.means @ fold, -genres @ fold])
        return fold, np.ascontiguousarray(genres.T), offsets
