from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylo_desktop.features.registry import measure_families
from stylo_desktop.text.parse import parse
from stylo_desktop.voices.constancy import _MARKS, _WORDINGS, constancy_of
from stylo_desktop.voices.stored import bundled_space

SILENT = "The pumps ran through the night."
BRITISH, AMERICAN = "The colour of the harbour changed.", "The color of the harbor changed."
WORDINGS = ("The pumps ran towards dawn, for instance.", "The pumps ran toward dawn, for example.")
DASHES = ("The pumps — all of them — ran.", "The pumps -- all of them -- ran.")


def constancy(blocks, space=None, words=300):
    space = space or bundled_space()
    counts = space.counts(measure_families(space.names, parse(blocks)))
    return constancy_of(space, counts, np.full(len(blocks), words, np.float32))


@pytest.mark.parametrize("ways", [(BRITISH, AMERICAN), WORDINGS, DASHES])
def test_keeping_to_one_way_is_more_constant_than_taking_turns_or_never_choosing(ways):
    one, other = ways
    in_turns = constancy([one, other] * 12)
    assert max(in_turns, constancy([SILENT] * 24)) < max(constancy([one] * 24), constancy([other] * 24)) - 0.1


def test_the_two_ways_of_a_convention_count_alike():
    assert constancy([BRITISH] * 12) == pytest.approx(constancy([AMERICAN] * 12))
    assert constancy(["They called it “done”."] * 12) == pytest.approx(constancy(['They called it "done".'] * 12))


def test_keeping_to_a_rare_word_says_more_than_keeping_to_the_usual_one():
    assert constancy(["They waited till dawn."] * 12) > constancy(["They waited until dawn."] * 12) + 0.2


def test_a_block_has_one_vote():
    assert constancy([BRITISH, AMERICAN] * 6) == pytest.approx(constancy([" ".join([BRITISH] * 9), AMERICAN] * 6))


def test_a_short_text_is_hardly_judged():
    assert constancy([SILENT]) == 0
    assert constancy([SILENT] * 40) < -0.7 < -0.1 < constancy([SILENT] * 4, words=50)


def test_the_bundled_space_counts_both_ways_of_every_choice():
    space = bundled_space()
    ways = [way for choice in (*_WORDINGS, *_MARKS) for way in choice.split("|")]
    assert [way for way in ways if not space.columns_of(space.names, way.split("/"))] == []


def test_a_choice_is_passed_over_where_a_space_lacks_one_way():
    space = bundled_space()
    names = {family: [name.replace("until", "?") for name in own] for family, own in space.names.items()}
    without = replace(space, names=names)
    assert constancy(["They waited till dawn."] * 12, without) == pytest.approx(constancy([SILENT] * 12, without))


@given(st.lists(st.sampled_from([SILENT, BRITISH, AMERICAN, *WORDINGS, *DASHES]), min_size=2, max_size=20))
def test_the_direction_of_reading_does_not_matter(blocks):
    assert constancy(blocks) == pytest.approx(constancy(blocks[::-1]), abs=1e-5)
