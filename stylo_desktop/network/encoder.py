"""Turn paragraphs into weighted vectors, one for each family, and compare near neighbours."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from stylo_desktop.core.arrays import Floats, Ints, distinct, offsets_of
from stylo_desktop.core.tokens import Tokens
from stylo_desktop.features.family import Table
from stylo_desktop.features.names import NameIndex
from stylo_desktop.features.words import WORD_CHOICE
from stylo_desktop.network.word_choice import GENRE_DIMENSIONS, choice_vectors

# The network compares paragraphs in channels: word choice in two (genre, and the rest), then each counted family.
CHOICE_CHANNELS = 2
# Stored models were trained with the next four, so changing one changes what they give.
_RARITY_POWER = 0.35
_DAMPING_SLOPE = 25  # a count's power rises from a half, and reaches 1 for a feature that is one word in fifty
_COSINE_SLACK = 0.3  # of a vector's usual squared length, added to its own
_RARE = 2e-5  # per word; every rarer feature weighs about the same, so unseen ones need no entry
_BLOCK = 64  # paragraphs compared with their followers in one product


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """How often a corpus uses the common features of one family."""

    names: Sequence[str]
    rates: Floats  # [names] occurrences per word
    centres: Floats  # [names] damped counts per word

    @cached_property
    def index(self) -> NameIndex:
        return NameIndex(self.names)

    def weigh(self, table: Table, places: Ints) -> tuple[sparse.csr_array, Floats, float]:
        """Return the paragraphs' vectors, their products with the corpus's mean vector, and its squared length."""
        rates, centres = (np.append(known, np.float32(0))[places] for known in (self.rates, self.centres))
        vectors = damped(table.totals, rates)
        vectors.data *= _weights(rates)[vectors.indices]
        mean = self.centres * _weights(self.rates)
        return vectors, vectors @ (centres * _weights(rates)), float(mean @ mean)


def _weights(rates: Floats) -> Floats:
    weights: Floats = (rates + np.float32(_RARE)) ** np.float32(-_RARITY_POWER)
    return weights


def damped(counts: sparse.csr_array, rates: Floats) -> sparse.csr_array:
    """Rare features come in bursts, so their counts go in as square roots; common ones go in as they are."""
    powers = np.minimum(1, 0.5 + _DAMPING_SLOPE * rates)[counts.indices]
    return sparse.csr_array((counts.data**powers, counts.indices, counts.indptr), shape=counts.shape)


@dataclass(frozen=True, eq=False)
class Encoded:
    """Paragraph vectors. They stay sparse: the corpus's mean is taken off only in their products."""

    words: Floats  # [paragraphs]
    choice: Floats  # [paragraphs, dimensions] word choice
    choice_mean: Floats  # [dimensions] per word
    vectors: sparse.csr_array  # [paragraphs, features] the counted families side by side
    places: Ints  # [features] in the vocabularies laid end to end, or -1
    edges: Ints  # [counted families + 1] each one's first column
    along_mean: Floats  # [paragraphs, counted families]
    mean_norms: Floats  # [counted families]

    def take(self, rows: Ints) -> Encoded:
        by_row = {name: getattr(self, name)[rows] for name in ("words", "choice", "vectors", "along_mean")}
        return replace(self, **by_row)

    def products(self, start: int, stop: int) -> Floats:
        """[channels, n, n] The centred dot products of these paragraphs."""
        block, words, count = self.vectors[start:stop], self.words[start:stop], stop - start
        row = np.repeat(np.arange(count), np.diff(block.indptr))
        columns, column = distinct(block.indices)
        # Most features occur in one paragraph only, and so add to nothing but its own length.
        shared, families = np.bincount(column) > 1, len(self.mean_norms)
        last = int(shared.sum())
        dense = np.zeros((last + 1, count), np.float32)  # [shared features, n], and a row for the rest to fall in
        dense.ravel()[np.where(shared, np.cumsum(shared) - 1, last).take(column) * count + row] = block.data
        parts = np.split(self.choice[start:stop].T - np.outer(self.choice_mean, words), [GENRE_DIMENSIONS])
        parts += np.split(dense[:last], np.searchsorted(columns[shared], self.edges[1:-1]))
        products = np.stack([part.T @ part for part in parts])
        family = np.where(shared, families, np.searchsorted(self.edges, columns, side="right") - 1).take(column)
        alone = np.bincount(family * count + row, block.data**2, (families + 1) * count)[:-count]
        products[CHOICE_CHANNELS:, np.arange(count), np.arange(count)] += alone.reshape(families, count)
        along = self.along_mean[start:stop].T - 0.5 * self.mean_norms[:, None] * words  # [counted families, n]
        cross = along[:, :, None] * words
        products[CHOICE_CHANNELS:] -= cross + cross.transpose(0, 2, 1)
        return products


@dataclass(frozen=True, eq=False)
class Encoder:
    """The part of a model that is counted from its corpus rather than learned from labels."""

    vocabularies: Mapping[str, Vocabulary]  # by the name of a counted family
    energies: Floats  # [channels] a vector's usual squared length per word
    choice_mean: Floats  # [dimensions] what the corpus's genre adds to word choice, per word

    @property
    def families(self) -> tuple[str, ...]:
        return (WORD_CHOICE.name, *self.vocabularies)

    @property
    def sizes(self) -> list[int]:
        """How many features each counted family's vocabulary names."""
        return [len(vocabulary.names) for vocabulary in self.vocabularies.values()]

    def encode(self, tokens: Tokens, tables: Mapping[str, Table]) -> Encoded:
        weighed, places = [], []
        for done, (name, vocabulary) in enumerate(self.vocabularies.items()):
            table = tables[name]
            own = vocabulary.index.places_of(table.names)
            weighed.append(vocabulary.weigh(table, own))
            places.append(np.where(own >= 0, own + sum(self.sizes[:done]), -1))
        vectors, along_mean, mean_norms = zip(*weighed, strict=True)
        return Encoded(
            words=np.maximum(tokens.lengths, 1).astype(np.float32),
            choice=choice_vectors(tokens),
            choice_mean=self.choice_mean,
            vectors=sparse.hstack(vectors, format="csr"),
            places=np.concatenate(places),
            edges=offsets_of(np.array([each.shape[1] for each in vectors])),
            along_mean=np.stack(along_mean, axis=1),
            mean_norms=np.array(mean_norms, np.float32),
        )

    def band(self, encoded: Encoded, width: int) -> Floats:
        """[paragraphs, width, channels] Each paragraph's cosine with itself and with those that follow it.

        The cosines are shrunk where a paragraph shows little of a family, as with one that has no quotes.
        """
        count = len(encoded.words)
        band = np.zeros((count, width, len(self.energies)), np.float32)
        start = 0
        while start < count:
            stop = min(count, start + _BLOCK + width)
            products = encoded.products(start, stop)
            slack = _COSINE_SLACK * self.energies[:, None] * encoded.words[start:stop]
            scale = (np.maximum(np.diagonal(products, axis1=1, axis2=2), 0) + slack) ** -0.5
            products *= scale[:, :, None] * scale[:, None, :]
            done = stop - start if stop == count else _BLOCK
            row, gap = np.nonzero(np.arange(done)[:, None] + np.arange(width) < stop - start)
            band[start + row, gap] = products[:, row, row + gap].T
            start += done
        return band
