import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylo_desktop import read
from stylo_desktop.core.arrays import summing, unit_rows
from stylo_desktop.features.registry import measure_families
from stylo_desktop.text.parse import parse
from stylo_desktop.voices.blocks import cuts_between, depths_of
from stylo_desktop.voices.stored import bundled_space, read_space, space_bytes
from tests.samples import SAMPLE_PATH


@pytest.fixture(scope="module")
def counted():
    document, space = read(SAMPLE_PATH), bundled_space()
    tokens = parse([document.paragraphs[index].text for index in document.scored])
    return space.counts(measure_families(space.names, tokens)), tokens.lengths.astype(np.float32)


def test_rows_sum_to_their_blocks_style(counted):
    counts, words = counted
    members = summing(block := np.arange(len(words)) // 5)
    whole = bundled_space().style(members @ counts, members @ words, np.arange(block[-1] + 1))
    assert members @ bundled_space().style(counts, words, block) == pytest.approx(whole, abs=1e-3)


def test_style_and_the_networks_cosines_are_one_space(counted):
    counts, words = counted
    space, members = bundled_space(), summing(block := np.arange(len(words)) // 4)
    unit, apart = unit_rows(members @ space.style(counts, words, block)), ~np.eye(block[-1] + 1, dtype=bool)
    mixed = np.tensordot(space.shares, space.cosines(members @ counts, members @ words), 1)
    assert np.corrcoef((unit @ unit.T)[apart], mixed[apart])[0, 1] > 0.9


def test_a_space_keeps_its_identity_through_a_file(tmp_path):
    (tmp_path / "space").write_bytes(space_bytes(bundled_space()))
    assert read_space(tmp_path / "space").identity == bundled_space().identity


def test_depths_ignore_skipped_levels_and_a_lone_title():
    assert depths_of(np.array([1, 0, 3, 6, 3, 6, 0])).tolist() == [1, 0, 1, 2, 1, 2, 0]


@given(st.integers(0, 1000), st.integers(0, 59))
def test_an_edit_moves_only_the_cuts_near_it(seed, edited):
    rng = np.random.default_rng(seed)
    words, strengths, levels = rng.integers(40, 150, 61), rng.normal(-5, 2, 60), rng.choice([0, 0, 0, 0, 2], 60)
    before = cuts_between(words, strengths, levels)
    words[edited], strengths[edited] = 41, 0
    assert before[levels > 0].all()
    assert (abs(np.flatnonzero(cuts_between(words, strengths, levels) != before) - edited) <= 3).all()
