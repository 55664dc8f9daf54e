"""Habits of sentence building."""

import numpy as np

from stylo_desktop.core.arrays import Bools
from stylo_desktop.features.habits.habit import Found, Habit, Measure, Scan, either, following, preceding

_BE = "am is are was were be been being 're 'm"
_ABSTRACT = ("tion", "tions", "sion", "sions", "ment", "ments", "ity", "ities", "ness", "ance", "ence")


def _verb_after(helpers: str, tag: str, scan: Scan) -> Found:
    return either(scan.run(helpers, scan.tag(tag)), scan.run(helpers, scan.tag("RB"), scan.tag(tag)))


def _noun_stacks(scan: Scan) -> Found:
    noun = scan.tag("NN NNS") & (scan.letters > 0)
    return scan.run(noun & ~preceding(noun), noun)


def _opening_phrases(scan: Scan) -> Bools:
    return scan.opens & scan.tag("IN") & scan.word("in on at by for with from of through under during within")


def _paragraph_ends(scan: Scan) -> Bools:
    ends = np.zeros(len(scan.opens), np.bool_)
    ends[scan.tokens.offsets[scan.tokens.offsets > 0] - 1] = True
    return ends


def _opening(name: str, subject: str, words: str) -> Habit:
    return Habit(name, name, f"sentences that open with {subject}", lambda scan: scan.opens & scan.word(words))


HABITS = (
    Habit("sentence_length", "length", "sentences", lambda scan: scan.sentences, Measure.SIZE),
    Habit("paragraph_length", "paragraphs", "paragraphs", lambda scan: scan.spans(scan.tokens.offsets), Measure.SIZE),
    Habit("long_sentences", "length", "long sentences (40+ words)", lambda s: s.sentences * (s.sentence_words >= 40)),
    Habit(
        "short_sentences", "length", "short sentences (under 10 words)", lambda s: s.sentences * (s.sentence_words < 10)
    ),
    Habit("passives", "passives", "passive verbs", lambda scan: _verb_after(_BE, "VBN", scan)),
    Habit("perfects", "perfects", "verbs like “has done”", lambda scan: _verb_after("has have 've", "VBN", scan)),
    Habit("progressives", "progressives", "verbs like “is doing”", lambda scan: _verb_after(_BE, "VBG", scan)),
    Habit("past", "tense", "verbs in the past tense", lambda scan: scan.tag("VBD")),
    Habit("present", "tense", "verbs in the present tense", lambda scan: scan.tag("VBZ VBP")),
    Habit("infinitives", "infinitives", "verbs like “to do”", lambda scan: scan.run("to", scan.tag("VB"))),
    Habit("commands", "commands", "sentences that open with a command", lambda scan: scan.opens & scan.tag("VB")),
    Habit(
        "phrasal",
        "phrasal",
        "verbs like “set up”",
        lambda scan: scan.run(scan.tag("VB VBD VBG VBN VBP VBZ"), scan.tag("RP")),
    ),
    Habit(
        "nominalisations",
        "vocabulary",
        "nouns in -tion, -ment, -ity and the like",
        lambda scan: scan.ending(*_ABSTRACT) & (scan.letters >= 8) & scan.tag("NN NNS"),
    ),
    Habit("adverbs", "adverbs", "adverbs in -ly", lambda scan: scan.ending("ly") & scan.tag("RB")),
    Habit("adjectives", "adjectives", "adjectives", lambda scan: scan.tag("JJ JJR JJS")),
    Habit("noun_stacks", "noun_stacks", "strings of nouns", _noun_stacks),
    Habit("names", "names", "capitalised names and terms", lambda s: s.tag("NNP NNPS") & ~s.lower_case & ~s.opens),
    Habit(
        "possessives", "possessives", "possessives with an apostrophe", lambda s: s.run(s.tokens.is_word, s.tag("POS"))
    ),
    _opening("opens_and", "“And”, “But” or “So”", "and but so"),
    _opening("opens_the", "“The”", "the"),
    _opening("opens_this", "“This” or “These”", "this these"),
    Habit("opens_phrase", "opens_phrase", "sentences that open with a word like “In” or “For”", _opening_phrases),
    Habit(
        "opens_adverb",
        "connectives",
        "sentences that open with a word like “Finally,”",
        lambda scan: scan.opens & scan.tag("RB") & following(scan.word(",")),
    ),
    Habit(
        "lead_ins", "colons", "paragraphs that end with a colon", lambda scan: _paragraph_ends(scan) & scan.word(":")
    ),
)
