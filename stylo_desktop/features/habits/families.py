"""The readable habits as two families of statistics, so that a model can weigh them."""

from collections.abc import Mapping

import numpy as np

from stylo_desktop.core.arrays import offsets_of
from stylo_desktop.core.tokens import Tokens
from stylo_desktop.features.family import Hits, counted
from stylo_desktop.features.habits.counts import COLUMN, HABITS, IS_CHOICE, count_habits

_RIVAL = "not "
_WORDS_A_DOUBT = 1000  # pronouns rarer than one in so many words say little
_RATES = [habit.name for habit, is_choice in zip(HABITS, IS_CHOICE, strict=True) if not is_choice]
CONVENTION_OPTIONS = [(habit.name, _RIVAL + habit.name) for habit in HABITS if habit.name not in _RATES]
_OPTIONS = [name for options in CONVENTION_OPTIONS for name in options]


def _hits(tokens: Tokens, names: list[str]) -> Hits:
    """Habits are found once, in the whole text, where the reasons need them too."""
    counts = count_habits(tokens.source.tokens if tokens.source else tokens)
    sides = ((counts.rivals if name.startswith(_RIVAL) else counts.places)[_column(name)] for name in names)
    found = [places for places in sides if places is not None]
    feature = np.repeat(np.arange(len(names)), [len(places.first) for places in found])
    first, last = np.concatenate([each.first for each in found]), np.concatenate([each.last for each in found])
    if tokens.source:
        before = offsets_of(tokens.source.kept)
        first, last = before[first], before[last + 1] - 1
    left = first <= last
    return Hits(first[left], last[left], names, feature[left])


def plurality_of(uses: Mapping[str, float], words: float) -> float:
    """From -1, where a text speaks as "I", to 1, where it speaks as "we"; near 0 if it seldom does either.

    `uses` are its counts of the features of `HABIT_COUNTS`.
    """
    plural, singular = uses.get("we", 0), uses.get("i", 0)
    return (plural - singular) / (plural + singular + words / _WORDS_A_DOUBT)


def _column(name: str) -> int:
    return COLUMN[name.removeprefix(_RIVAL)]


def _describe(name: str) -> str:
    habit = HABITS[_column(name)]
    return habit.rival_subject if name.startswith(_RIVAL) else habit.subject


HABIT_COUNTS = counted("habits", "Habits of style", lambda tokens: _hits(tokens, _RATES), _describe)
CONVENTIONS = counted("conventions", "Spelling and conventions", lambda tokens: _hits(tokens, _OPTIONS), _describe)
