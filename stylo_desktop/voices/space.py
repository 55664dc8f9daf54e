"""The voice space: passages as vectors that lie close for one writer, whatever the subject and the genre."""

import json
from collections.abc import Mapping, Sequence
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
LEADING_DIMENSIONS = 192  # the first say the most: the projection's, then the weightiest features'
KNOTS = np.log([12, 50, 150, 400, 1200])  # lengths in words at which the corpus's mean vector is known
_PROJECTED_SHARE = 0.3  # of a likeness of voice
_OWN_DIMENSIONS = 384  # the weightiest features have a dimension each, and the others share the rest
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
    projection: Floats  # [blends, features] learned, and heard like one more family; a small corpus teaches none

    @cached_property
    def identity(self) -> str:
        """Style vectors can be compared only if their spaces have the same."""
        parts = (self.weights, self.means, self.genres, self.energies, self.shares, self.projection)
        return f"{crc32(b''.join([json.dumps(self.names).encode(), *(part.tobytes() for part in parts)])):08x}"

    @cached_property
    def spans(self) -> list[slice]:
        """Each family's columns."""
        edges = offsets_of(np.array([len(names) for names in self.names.values()])).tolist()
        return [slice(start, stop) for start, stop in pairwise(edges)]

    @cached_property
    def scales(self) -> Floats:
        """[features] What gives each family its share of a vector."""
        return np.repeat(np.sqrt(self.shares / self.energies), [span.stop - span.start for span in self.spans])

    @property
    def channel_shares(self) -> Floats:
        """[channels] What mixes `cosines` into one likeness of voice: each family, then any projection."""
        if not len(self.projection):
            return self.shares
        return np.append((1 - _PROJECTED_SHARE) * self.shares, np.float32(_PROJECTED_SHARE))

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

    def totals_of(self, family: str, counts: sparse.csr_array) -> dict[str, float]:
        """Each of a family's features, summed over these rows."""
        span = dict(zip(self.names, self.spans, strict=True)).get(family, slice(0))
        totals = np.bincount(counts.indices, counts.data, counts.shape[1])[span]
        return dict(zip(self.names.get(family, ()), totals.tolist(), strict=True))

    def centred(self, counts: sparse.csr_array, words: Floats) -> Floats:
        """[blocks, features] The weighted roots of their counts, less the corpus's mean."""
        roots = (np.sqrt(counts.data) * self.weights[counts.indices], counts.indices, counts.indptr)
        return _added(sparse.csr_array(roots, counts.shape), -length_terms(words) @ self.means)

    def without_genre(self, vectors: Floats) -> Floats:
        """[any, features]"""
        parts = [(vectors[:, span], self.genres[:, span]) for span in self.spans]
        return np.hstack([own - own @ genres.T @ genres for own, genres in parts])

    def cosines(self, counts: sparse.csr_array, words: Floats) -> Floats:
        """[channels, blocks, blocks] From the counts and lengths of blocks."""
        vectors = self.centred(counts, words)
        cosines = np.empty((len(self.channel_shares), len(words), len(words)), np.float32)
        for products, span in zip(cosines, self.spans, strict=False):
            own, genres = vectors[:, span], self.genres[:, span]
            along = own @ genres.T
            # The products of the vectors with their genre taken off, without making those vectors.
            products[:] = own @ own.T - along @ (2 * np.eye(len(genres)) - genres @ genres.T) @ along.T
        projected = vectors @ self.projection.T
        cosines[len(self.spans) :] = projected @ projected.T
        for products, energy in zip(cosines, (*self.energies, 1), strict=False):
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
        fold, directions, offsets = self._folding
        folded = (roots.data * fold.data[counts.indices], fold.indices[counts.indices], counts.indptr)
        style = np.hstack([terms, roots @ directions]) @ offsets
        return _added(sparse.csr_array(folded, style.shape), style)

    @cached_property
    def _indexes(self) -> dict[str, NameIndex]:
        return {family: NameIndex(names) for family, names in self.names.items()}

    @cached_property
    def _folding(self) -> tuple[sparse.csr_array, Floats, Floats]:
        """The fold, [features, dimensions], with one entry a row; the genres and the projection, [features, all].

        And last, what the mean and those directions add to a vector.
        """
        rank = np.argsort(np.argsort(-self.scales * self.means[-1], kind="stable"), kind="stable")
        blends, share = len(self.projection), float(self.channel_shares[len(self.spans) :].sum())
        shared = _OWN_DIMENSIONS + rank % (STYLE_DIMENSIONS - _OWN_DIMENSIONS - blends)
        signs = np.array([crc32(name.encode()) & 2 for names in self.names.values() for name in names]) - 1
        dimensions = blends + np.where(rank < _OWN_DIMENSIONS, rank, shared)
        fold = summing(dimensions, STYLE_DIMENSIONS, self.scales * signs * (1 - share) ** 0.5).T.tocsr()
        genres = sparse.block_diag([sparse.coo_array(self.genres[:, span]) for span in self.spans]).toarray()
        genres = genres[(genres @ fold).any(axis=1)]
        directions = np.vstack([genres, self.projection])
        added = np.vstack([-genres @ fold, np.eye(blends, STYLE_DIMENSIONS, dtype=np.float32) * share**0.5])
        offsets = np.vstack([-self.means @ directions.T @ added - self.means @ fold, added])
        return fold, np.ascontiguousarray(directions.T), offsets
