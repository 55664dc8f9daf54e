import numpy as np
import pytest
import torch
from scipy.special import expit
from torch.nn.functional import pad

from stylo_desktop import load_model
from stylo_desktop.features.habits.families import plurality_of
from stylo_desktop.network.spans import Spans
from stylo_desktop.network.whole import Blocks, WholeNetwork, WholeShape
from stylo_desktop.network.whole_reading import Reread


def blocks_of(count):
    vectors = torch.nn.functional.normalize(torch.randn(1, 3, count, 20), dim=-1)
    words, depths = 50 + 300 * torch.rand(1, count), torch.randint(3, (1, count))
    return Blocks(vectors @ vectors.transpose(2, 3), words, depths, torch.randn(1, count, 2))


@pytest.fixture
def network():
    torch.manual_seed(0)
    network = WholeNetwork(WholeShape(3), torch.tensor([0, 0.5, 0.5])).eval()
    for round_ in network.rounds:
        torch.nn.init.normal_(round_.output.weight, std=0.2)
    return network.requires_grad_(False)


def test_padding_changes_nothing(network):
    plain = blocks_of(9)
    padded = Blocks(
        pad(plain.cosines, (0, 4, 0, 4)),
        pad(plain.words, (0, 4)),
        pad(plain.depths, (0, 4)),
        pad(plain.local, (0, 0, 0, 4)),
    )
    one, other = network(plain, torch.ones(1, 3)), network(padded, torch.ones(1, 3))
    assert torch.allclose(one.changes[..., :8], other.changes[..., :8], atol=1e-3)
    assert torch.allclose(one.several, other.several, atol=1e-3)


def test_a_muted_family_is_not_heard_and_variants_can_share_comparisons(network):
    blocks, unmuted = blocks_of(9), torch.tensor([[0.0, 1, 1]])
    other = blocks._replace(cosines=torch.cat([blocks_of(9).cosines[:, :1], blocks.cosines[:, 1:]], dim=1))
    found = network(blocks, unmuted)
    assert torch.allclose(found.changes, network(other, unmuted).changes, atol=1e-5)
    variants = blocks._replace(local=blocks.local.expand(2, -1, -1))
    both = network(variants, torch.cat([unmuted, torch.ones(1, 3)]), found.comparisons).changes
    assert torch.allclose(both[:, :1], found.changes, atol=1e-4)
    assert not torch.allclose(both[:, 1:], found.changes, atol=1e-2)


def test_a_headings_sides_end_at_the_next_heading_as_high():
    blocks = blocks_of(7)
    sides = Spans(blocks.cosines, torch.ones(3), blocks.words).sections(torch.tensor([[1, 2, 1, 0, 2, 1, 0]]))
    assert (sides[0, 0, 2] > 0.01).tolist() == [False, True, True, True, True, True, False]
    assert (sides[0, 0, 4] > 0.01).tolist() == [False, False, False, True, True, True, False]


def test_a_heading_is_read_beside_the_others_of_its_depth():
    logits, depths = np.array([[9.0, 9, 0, -9, -9, 0]]), np.array([1, 0, 1, 2, 2, 2])
    peers = Reread(logits, logits * 0, 0, depths).heading_terms()[0, :, -1]
    assert peers[[0, 1, 4]] == pytest.approx([0.6 / 2, 1.1 / 2, 0.1 / 3], abs=5e-3)


def test_changes_at_all_the_other_headings_do_not_flag_one_where_nothing_is_heard():
    logits = np.array([[9.0, 9, 9, -1, 9, 9, -8, 9]])
    team = Reread(logits, logits * 0, 0, np.ones(8, np.int64), constancy=-0.5, plurality=1)
    model = load_model()
    assert np.flatnonzero(expit(model.calibrated(team)[0]) < model.info.threshold).tolist() == [6]


def test_one_stray_pronoun_hardly_moves_the_first_person_of_a_long_text():
    assert plurality_of({"i": 400}, 20_000) < -0.9 < 0.9 < plurality_of({"we": 400}, 20_000)
    assert plurality_of({}, 20_000) == 0 and plurality_of({"i": 1}, 20_000) > -0.05
