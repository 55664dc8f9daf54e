"""Count a corpus to make its encoder, and encode it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stylo_desktop.core.analysis import GENRE_DIMENSIONS
from stylo_desktop.core.arrays import Floats
from stylo_desktop.core.task import SILENT, Task
from stylo_desktop.core.tokens import Tokens
from stylo_desktop.corpus.corpus import Corpus
from stylo_desktop.features.registry import FAMILIES
from stylo_desktop.network.encoder import CHOICE_CHANNELS, Encoded, Encoder, Vocabulary, damped
from stylo_desktop.network.folder import encoder_parts
from stylo_desktop.network.word_choice import CHOICE_DIMENSIONS, load_table
from stylo_desktop.text.parse import parse
from stylo_desktop.training import cache
from stylo_desktop.training.examples import paragraphs_of

_MOST_FEATURES = 6000  # a family
_FEWEST_PARAGRAPHS = 5  # that use a feature; with names of three tokens at most, no passage can be rebuilt


def fit_vocabularies(
    tokens: Tokens, weights: Floats, families: Sequence[str], task: Task = SILENT
) -> dict[str, Vocabulary]:
    """Count each family's common features. Paragraphs count by their weights, held-out ones not at all."""
    vocabularies, words = {}, weights @ tokens.words
    for done, family in enumerate(families):
        task.report("Counting the corpus", done / len(families))
        table = FAMILIES[family].measure(tokens)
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
    energies: Floats = np.maximum(lengths / sample.words.sum(), 1e-3).astype(np.float32)
    return energies


def encode_corpus(
    training: Corpus, validation: Corpus, families: Sequence[str], encoder: Encoder | None, task: Task
) -> tuple[Encoder, Encoded]:
    """Encode the training part and then the validation part.

    The first is counted to make the encoder. A given one keeps its vocabularies, and is only centred anew.
    """
    texts = paragraphs_of(training) + paragraphs_of(validation)
    weights = _source_weights(training, len(texts))
    settings = [tensor.numpy().tobytes() for tensor in encoder_parts(encoder)[1].values()] if encoder else families
    entry = cache.entry_for([*settings, load_table()[2].tobytes(), weights.tobytes(), *texts])
    if found := cache.fetch(entry):
        return found
    tokens = parse(texts, task.part(0, 0.4))
    vocabularies = encoder.vocabularies if encoder else fit_vocabularies(tokens, weights, families, task.part(0.4, 0.7))
    blank = Encoder(vocabularies, np.ones(CHOICE_CHANNELS + len(vocabularies)), np.zeros(CHOICE_DIMENSIONS, np.float32))
    encoded = blank.encode(tokens, task.part(0.7, 1))
    mean = weights @ encoded.choice / (weights @ encoded.words)
    mean[:GENRE_DIMENSIONS] = 0  # the network reads these against the word table's own corpus
    encoded = replace(encoded, choice_mean=mean)
    encoder = Encoder(vocabularies, encoder.energies if encoder else usual_energies(encoded), mean)
    cache.store(entry, encoder, encoded)
    return encoder, encoded


def _source_weights(training: Corpus, count: int) -> Floats:
    """[count] A large source weighs more than a small one, but not in proportion. Rows past the corpus weigh 0."""
    sources = [each.source for each in training.items for _ in each.paragraphs]
    sizes, weights = Counter(sources), np.zeros(count, np.float32)
    weights[: len(sources)] = [sizes[source] ** -0.6 for source in sources]
    return weights
