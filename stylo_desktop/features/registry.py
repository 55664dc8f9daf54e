"""Every family of statistics, by name."""

from stylo_desktop.features import grammar, surface, typing_habits, words
from stylo_desktop.features.family import Family

FAMILIES: dict[str, Family] = {
    family.name: family
    for family in (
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
}
