"""Habits as the writer's own sentences show them: not in quotations, lists, sign-offs or names."""

from dataclasses import replace

import numpy as np

from stylo_desktop.core.analysis import Analysis
from stylo_desktop.core.arrays import Bools
from stylo_desktop.core.document import Kind
from stylo_desktop.core.tokens import Tokens
from stylo_desktop.features.habits.counts import IS_CHOICE, HabitCounts, Places, Tally, count_habits
from stylo_desktop.text.own_words import tokens_within
from stylo_desktop.text.quotations import quoted_spans


def own_rows(analysis: Analysis) -> Bools:
    """[rows] Running prose, less its list items where enough is left without them."""
    document, words = analysis.document, analysis.tokens.words
    plain = analysis.prose & np.array(
        [document.paragraphs[index].kind is not Kind.LIST_ITEM for index in document.scored]
    )
    return plain if words[plain].sum() >= words.sum() / 2 else analysis.prose


def quoted_tokens(tokens: Tokens) -> Bools:
    spans = [(row, start + 1, end - 1) for row, text in enumerate(tokens.texts) for start, end in quoted_spans(text)]
    return tokens_within(tokens, spans)


def own_habits(tokens: Tokens, quoted: Bools, rows: Bools) -> HabitCounts:
    """What starts inside a quotation, or lies in another row, is not counted."""
    counts, kept = count_habits(tokens), rows[tokens.paragraph] & ~quoted

    def own(places: Places) -> Places:
        return Places(places.first[kept[places.first]], places.last[kept[places.first]])

    def by_row(places: Places) -> np.ndarray:
        return np.bincount(tokens.paragraph[places.first], minlength=len(rows))

    places, rivals = tuple(map(own, counts.places)), tuple(each and own(each) for each in counts.rivals)
    in_quotes = np.bincount(tokens.paragraph[quoted & tokens.is_word & tokens.spaced], minlength=len(rows))
    words = np.maximum(counts.words - in_quotes, 0) * rows
    hits = np.ascontiguousarray(np.array(list(map(by_row, places)), np.float64).T)
    bases = np.repeat(words[:, None].astype(np.float64), hits.shape[1], axis=1)
    for column, rival in enumerate(rivals):
        if rival is not None and IS_CHOICE[column]:
            bases[:, column] = hits[:, column] + by_row(rival)
    return replace(counts, words=words, tally=Tally(hits, bases), places=places, rivals=rivals)
