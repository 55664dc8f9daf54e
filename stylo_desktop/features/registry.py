"""Every family of statistics, by name."""

from stylo_desktop.features import grammar, surface, thesis, typing_habits, words
from stylo_desktop.features.family import Family

COUNTED = (  # the families that the wide network can be trained on, beside word choice
    words.FUNCTION_WORDS,
    words.GENERAL_WORDS,
    words.NOUNS,
    words.PHRASES,
    grammar.TAG_COUNTS,
    grammar.TAG_PAIRS,
    grammar.FRAMES,
    grammar.LONG_FRAMES,
    grammar.OPENERS,
    surface.PUNCTUATION,
    surface.WORD_LENGTHS,
    surface.SENTENCE_LENGTHS,
    typing_habits.TYPOGRAPHY,
    typing_habits.SHAPES,
    typing_habits.ENDINGS,
)
FAMILIES: dict[str, Family] = {family.name: family for family in (words.WORD_CHOICE, *COUNTED, *thesis.FAMILIES)}
