"""Every family of statistics, by name."""

from collections.abc import Iterable
from dataclasses import replace

from stylo_desktop.core.task import SILENT, Task
from stylo_desktop.core.tokens import Tokens
from stylo_desktop.features import grammar, surface, thesis, typing_habits, words
from stylo_desktop.features.family import Family, Table
from stylo_desktop.features.habits.families import CONVENTIONS, HABIT_COUNTS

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
    HABIT_COUNTS,
    CONVENTIONS,
)
FAMILIES: dict[str, Family] = {family.name: family for family in (words.WORD_CHOICE, *COUNTED, *thesis.FAMILIES)}


def measure_families(names: Iterable[str], tokens: Tokens, task: Task = SILENT) -> dict[str, Table]:
    """Each family once, however often it is named, and without the places of its features."""
    wanted, tables = dict.fromkeys(names), {}
    for done, name in enumerate(wanted):
        task.report("Counting habits", done / len(wanted))
        tables[name] = replace(FAMILIES[name].measure(tokens), hits=None)
    return tables
