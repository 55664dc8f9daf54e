"""Entropy, vocabulary richness, hapax ratios and the Waring-Herdan terms.

N is a paragraph's number of words, V its number of word types, and V1 the number of types that occur once.
"""

import numpy as np

from stylo_desktop.core.arrays import Floats
from stylo_desktop.core.tokens import Tokens
from stylo_desktop.features.family import Table
from stylo_desktop.features.thesis.words import Words, statistics, words_of

REDUCED_LENGTH = 25  # words; the thesis names no figure, and this is near the median paragraph of mail
JUOLA_WINDOWS = (50, 250)  # characters: a quarter of the paragraph, within these limits
JUOLA_OF_SHORT_TEXT = 1.75  # the thesis's stand-in, an estimate of the entropy of English


def juola(text: str) -> float:
    """The mean length of the longest string, starting just after a sliding window, that the window holds too."""
    window = min(len(text) // 4, JUOLA_WINDOWS[1])
    if window < JUOLA_WINDOWS[0]:
        return JUOLA_OF_SHORT_TEXT
    total, end, size, find = 0, 0, len(text), text.find
    for start in range(window, size):
        # All but the first letter of the last match is still in the window, so the match's end never moves back.
        if end < start:
            end = start
        while end < size and find(text[start : end + 1], start - window, start) >= 0:
            end += 1
        total += end - start
    return total / (size - window)


def entropy(tokens: Tokens) -> Table:
    """Both measures heed letter case, unlike the rest."""
    words = words_of(tokens)
    paragraph, frequency = words.frequencies(words.ids)
    share = frequency / words.counts[paragraph]
    return statistics(
        {
            "lexical entropy": words.sum(paragraph, share * np.log2(1 / share)),
            "Juola's measure": np.fromiter(map(juola, tokens.texts), np.float64, len(tokens.texts)),
        }
    )


def _types(words: Words, frequency: int | None = None) -> Floats:
    """[paragraphs] The number of word types, or of those that occur this often."""
    paragraph, frequencies = words.spectrum
    return words.sum(paragraph, (frequencies > 0 if frequency is None else frequencies == frequency).astype(float))


def _type_token_ratio(words: Words) -> Floats:
    """The ratio expected if the paragraph were cut at random to `REDUCED_LENGTH` words (Muller's reduction).

    A shorter paragraph takes the mean of the long ones, as in the thesis, or its plain ratio if none is long.
    """
    paragraph, frequency = words.spectrum
    length = np.maximum(words.counts, 1)
    lost = np.maximum(1 - REDUCED_LENGTH / length, 0)
    ratio = words.sum(paragraph, 1 - lost[paragraph] ** frequency) / np.minimum(length, REDUCED_LENGTH)
    long = words.counts >= REDUCED_LENGTH
    return np.where(long, ratio, ratio[long].mean()) if long.any() else ratio


def richness(tokens: Tokens) -> Table:
    words = words_of(tokens)
    paragraph, frequency = words.spectrum
    length, types = np.maximum(words.counts, 1).astype(np.float64), _types(words)
    pairs = words.sum(paragraph, frequency * (frequency - 1))
    repeated = np.maximum(types - _types(words, 1), 0.5)  # half a type, where every word is new
    return statistics(
        {
            "type/token ratio": _type_token_ratio(words),
            "Simpson's index": pairs / np.maximum(length * (length - 1), 1),
            "Yule's characteristic / 10,000": pairs / length**2,
            "Honoré's measure / 100": np.log(length) * types / repeated,
        }
    )


def hapax(tokens: Tokens) -> Table:
    words = words_of(tokens)
    types = np.maximum(_types(words), 1)
    return statistics({"hapax legomena": _types(words, 1) / types, "hapax dislegomena": _types(words, 2) / types})


def waring_herdan(tokens: Tokens) -> Table:
    """The first five terms, with Dolphin and Muller's correction.

    Written in 1/a, which stays finite. Where the formula would make `a` negative or undefined, as it does for
    most short paragraphs, 1/a is 0: the limit in which the terms fall geometrically.
    """
    words = words_of(tokens)
    types = np.maximum(_types(words), 1)
    term, mean_frequency = _types(words, 1) / types, words.counts / types
    repeated = 1 - term
    spread = repeated * (mean_frequency - 1)
    inverse_a = np.maximum(mean_frequency * term - 1, 0) / np.where(spread > 0, spread, 1)
    terms = {}
    for index in range(1, 6):
        terms[f"term {index}"] = term
        term = term * repeated * (1 + (index - 1) * inverse_a) / (1 + index * inverse_a * repeated)
    return statistics(terms)
