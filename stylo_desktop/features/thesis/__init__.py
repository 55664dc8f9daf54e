"""The 133 statistics of table 3.5 of Graham's thesis, in its ten families and its order."""

from collections.abc import Collection

import numpy as np

from stylo_desktop.core.arrays import Floats
from stylo_desktop.core.tokens import Tokens
from stylo_desktop.features.family import Family, Table
from stylo_desktop.features.grammar import TAG_COUNTS
from stylo_desktop.features.thesis import lengths, marks, vocabulary

_RATE, _MEAN_AND_RATE = "per 100 words", "per 100 words, but for the mean"

FUNCTION_WORDS = Family("thesis_function_words", "The 40 commonest function words", _RATE, marks.function_words)
PUNCTUATION = Family("thesis_punctuation", "The 20 basic punctuation marks", _RATE, marks.punctuation)
FAMILIES: tuple[Family, ...] = (
    Family("thesis_word_lengths", "Letters a word", _MEAN_AND_RATE, lengths.word_lengths),
    Family("syllables", "Syllables a word", _MEAN_AND_RATE, lengths.syllable_counts),
    Family("mean_sentence_length", "Mean sentence length", "words", lengths.sentence_length),
    TAG_COUNTS,
    FUNCTION_WORDS,
    PUNCTUATION,
    Family("entropy", "Entropy", "in a paragraph", vocabulary.entropy),
    Family("richness", "Vocabulary richness", "in a paragraph", vocabulary.richness),
    Family("hapax", "Words used once or twice", "share of a paragraph's word types", vocabulary.hapax),
    Family(
        "waring_herdan", "Waring-Herdan distribution", "share of a paragraph's word types", vocabulary.waring_herdan
    ),
)
SIZES = (16, 7, 1, 36, 40, 20, 2, 4, 2, 5)  # the 36 Penn tags for words come first among the tags
BEST_FAMILIES = (TAG_COUNTS, FUNCTION_WORDS, PUNCTUATION)


def by_paragraph(table: Table, rows: slice = slice(None)) -> Floats:
    """[paragraphs, features] Each paragraph's own values."""
    values: Floats = table.totals[rows].toarray() / np.where(table.bases > 0, table.bases, 1)[rows, None]
    return values


def records(tokens: Tokens) -> Floats:
    """[paragraphs, 133] Each paragraph's record, as the thesis's networks take it."""
    parts = [by_paragraph(family.measure(tokens))[:, :size] for family, size in zip(FAMILIES, SIZES, strict=True)]
    return np.hstack(parts, dtype=np.float32)


def columns_of(families: Collection[Family]) -> list[int]:
    """Where these families' statistics lie in a record."""
    return np.flatnonzero(np.repeat([family in families for family in FAMILIES], SIZES)).tolist()
