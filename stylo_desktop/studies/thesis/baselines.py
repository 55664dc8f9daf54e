"""What the thesis's networks are measured against. Each gives a probability of a change at every test boundary."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from stylo_desktop.core.arrays import Floats
from stylo_desktop.corpus.corpus import LabelledDocument

_BINS = 20


def guesses(training_rate: float, test_rate: float, count: int, seed: int) -> dict[str, Floats]:
    """The three baselines of section 5.5. As there, the best constant is told the test set's own rate."""
    return {
        "never": np.zeros(count),
        "constant": np.full(count, test_rate),
        "random": (np.random.default_rng(seed).random(count) < training_rate).astype(float),
    }


def bigram_cosines(paragraphs: Sequence[str]) -> Floats:
    """[boundaries] The cosine of the letter-bigram counts of neighbouring paragraphs."""
    texts = [f"{text.lower()} ".encode("ascii", "replace") for text in paragraphs]
    letters = np.frombuffer(b"".join(texts), np.uint8).astype(np.int32) - ord("a")
    rows = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    is_letter = (letters >= 0) & (letters < 26)
    at = np.flatnonzero(is_letter[:-1] & is_letter[1:])
    pairs = (rows[at], 26 * letters[at] + letters[at + 1])
    counts = sparse.csr_array((np.ones(len(at)), pairs), shape=(len(texts), 26 * 26))
    norms = np.sqrt((counts * counts).sum(axis=1))
    cosines: Floats = (counts[:-1] * counts[1:]).sum(axis=1) / np.maximum(norms[:-1] * norms[1:], 1)
    return cosines


def by_letter_bigrams(training: Sequence[LabelledDocument], test: Sequence[LabelledDocument]) -> Floats:
    """Turn each test cosine into the rate of changes that training boundaries with such a cosine have."""
    known, asked = (np.concatenate([bigram_cosines(each.paragraphs) for each in part]) for part in (training, test))
    changes = np.array([change for document in training for change in document.changes], float)
    bins = np.array_split(np.argsort(known, kind="stable"), max(1, min(_BINS, len(known) // 50)))
    rates: Floats = np.interp(asked, [known[each].mean() for each in bins], [changes[each].mean() for each in bins])
    return rates
