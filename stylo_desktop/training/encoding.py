"""Count a corpus to make its encoder and its voice space, and encode it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from stylo_desktop.core.arrays import Floats
from stylo_desktop.core.task import Task
from stylo_desktop.corpus.corpus import Corpus, shelf_of
from stylo_desktop.features.family import Table
from stylo_desktop.features.registry import measure_families
from stylo_desktop.network.encoder import CHOICE_CHANNELS, Encoded, Encoder, Vocabulary, damped
from stylo_desktop.network.word_choice import CHOICE_DIMENSIONS, GENRE_DIMENSIONS
from stylo_desktop.text.own_words import own_words
from stylo_desktop.text.parse import parse
from stylo_desktop.training.examples import paragraphs_of
from stylo_desktop.training.space import SHARES, fit_space
from stylo_desktop.voices.space import VoiceSpace

_MOST_FEATURES = 6000  # a family
_FEWEST_PARAGRAPHS = 5  # that use a feature; with names of three tokens at most, no passage can be rebuilt


class Counted(NamedTuple):
    """A corpus's paragraphs as both stages read them."""

    encoder: Encoder
    encoded: Encoded
    space: VoiceSpace
    counts: sparse.csr_array  # [paragraphs, the space's features]


def fit_vocabularies(tables: Mapping[str, Table], words: float, weights: Floats) -> dict[str, Vocabulary]:
    """Keep each family's common features. Paragraphs count by their weights, held-out ones not at all."""
    vocabularies = {}
    for family, table in tables.items():
        rates = (weights @ table.totals / words).astype(np.float32)
        centres = (weights @ damped(table.totals, rates) / words).astype(np.float32)
        users = (weights > 0).astype(np.float32) @ table.totals.sign()
        common = np.argsort(-rates, kind="stable")
        common = common[users[common] >= _FEWEST_PARAGRAPHS][:_MOST_FEATURES]
        vocabularies[family] = Vocabulary([table.names[place] for place in common], rates[common], centres[common])
    return vocabularies


def usual_energies(encoded: Encoded) -> Floats:
    """[channels] A paragraph's squared length per word, averaged over a sample."""
    sample = encoded.take(np.random.default_rng(0).permutation(len(encoded.words))[:1024])
    count = len(sample.words)
    lengths = sum(np.einsum("fii->f", sample.products(at, min(count, at + 128))) for at in range(0, count, 128))
    energies: Floats = np.asarray(np.maximum(lengths / sample.words.sum(), 1e-3), np.float32)
    return energies


def encode_corpus(
    training: Corpus,
    validation: Corpus,
    families: Sequence[str],
    encoder: Encoder | None,
    space: VoiceSpace | None,
    *,
    only_own_words: bool,
    trust: float = 1,
    task: Task,
) -> Counted:
    """Encode the training part and then the validation part.

    The first makes the encoder and the space, where none is given. A given encoder is only centred anew,
    by this share of the way.
    """
    tokens = parse(paragraphs_of(training) + paragraphs_of(validation), task.part(0, 0.4))
    if only_own_words:
        lengths = [len(each.paragraphs) for each in (*training.items, *validation.items)]
        tokens = own_words(tokens, np.repeat(np.arange(len(lengths)), lengths))
    families = tuple(encoder.vocabularies if encoder else families)
    tables = measure_families((*families, *(space.names if space else SHARES)), tokens, task.part(0.4, 0.8))
    task.report("Counting the corpus", 0.8)
    weights, own = _source_weights(training, len(tokens.texts)), {family: tables[family] for family in families}
    vocabularies = encoder.vocabularies if encoder else fit_vocabularies(own, float(weights @ tokens.lengths), weights)
    blank = Encoder(vocabularies, np.ones(CHOICE_CHANNELS + len(vocabularies)), np.zeros(CHOICE_DIMENSIONS, np.float32))
    encoded = blank.encode(tokens, tables)
    mean = weights @ encoded.choice / (weights @ encoded.words)
    mean[:GENRE_DIMENSIONS] = 0  # the network reads these against the word table's own corpus
    if encoder:
        mean = encoder.choice_mean + np.float32(trust) * (mean - encoder.choice_mean)
    encoded = replace(encoded, choice_mean=mean)
    encoder = Encoder(vocabularies, encoder.energies if encoder else usual_energies(encoded), mean)
    space = space or fit_space(training.texts, tables, encoded.words)
    return Counted(encoder, encoded, space, space.counts(tables))


def _source_weights(training: Corpus, count: int) -> Floats:
    """[count] A large source weighs more than a small one, but not in proportion. Rows past the corpus weigh 0."""
    sources = [shelf_of(each.source) for each in training.items for _ in each.paragraphs]
    sizes, weights = Counter(sources), np.zeros(count, np.float32)
    weights[: len(sources)] = [sizes[source] ** -0.6 for source in sources]
    return weights
