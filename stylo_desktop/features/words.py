"""Families that count the words themselves."""

from functools import cache

from stylo_desktop.core.paths import bundled
from stylo_desktop.core.tokens import Tokens
from stylo_desktop.features.family import Hits, counted
from stylo_desktop.features.sequences import places_in, runs, singles

_NAMING_TAGS = ("NN", "NNS", "NNP", "NNPS", "CD", "ADD", "FW")


@cache
def function_word_list() -> tuple[str, ...]:
    return tuple(bundled("resources", "function_words.txt").read_text(encoding="utf-8").split())


def _function_words(tokens: Tokens) -> Hits:
    return singles(function_word_list(), places_in(tokens, function_word_list()))


def _all_words(tokens: Tokens) -> Hits:
    return runs(tokens, tokens.lower_types, tokens.lower_ids, 1, tokens.is_word)


def _general_words(tokens: Tokens) -> Hits:
    """Verbs, adjectives and adverbs: they say less of the subject than nouns do."""
    wanted = tokens.is_word & ~tokens.has_tag(*_NAMING_TAGS) & ~tokens.is_one_of(function_word_list())
    return runs(tokens, tokens.lower_types, tokens.lower_ids, 1, wanted)


def _nouns(tokens: Tokens) -> Hits:
    return runs(tokens, tokens.lower_types, tokens.lower_ids, 1, tokens.is_word & tokens.has_tag(*_NAMING_TAGS))


def _phrases(tokens: Tokens) -> Hits:
    return runs(tokens, tokens.lower_types, tokens.lower_ids, 2)


# A model reads this family through pretrained embeddings; the counts are what the editor is shown.
WORD_CHOICE = counted("word_choice", "Word choice", _all_words)
FUNCTION_WORDS = counted("function_words", "Function words", _function_words)
GENERAL_WORDS = counted("general_words", "Verbs, adjectives and adverbs", _general_words)
NOUNS = counted("nouns", "Nouns and names", _nouns)
PHRASES = counted("phrases", "Word pairs", _phrases)
