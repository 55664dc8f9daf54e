import json
import random

import numpy as np
import pytest
import torch

from stylo_desktop.cli.main import main
from stylo_desktop.corpus.corpus import LabelledDocument, changes_between
from stylo_desktop.corpus.mail import Contribution, Digest
from stylo_desktop.features.thesis import FAMILIES
from stylo_desktop.network.thesis import Committee, Perceptron, TimeDelay
from stylo_desktop.studies.thesis.baselines import bigram_cosines
from stylo_desktop.studies.thesis.experiment import DigestSplit, Result, split_digests
from stylo_desktop.studies.thesis.scores import Scores, thesis_skill
from stylo_desktop.studies.thesis.taggers import compare_taggers, vote
from stylo_desktop.training import thesis
from stylo_desktop.training.metrics import operating_point
from tests.studies.writers import write_like


def alternating(count, seed):
    chance = random.Random(seed)
    writers = [chance.choice(["plain", "formal"]) for _ in range(count)]
    return LabelledDocument("", tuple(write_like(w, 1, chance)[0] for w in writers), changes_between(writers))


def test_the_time_delay_network_is_a_convolution_two_paragraphs_wide():
    network, records = TimeDelay([0, 2, 3], 4), torch.randn(2, 6, 5)
    slid = network.filter(network.inputs(records).transpose(1, 2)).transpose(1, 2)
    assert torch.allclose(network(records), network.output(slid)[..., 0], atol=1e-6)


def test_the_time_delay_network_learns_a_change_in_either_direction():
    network = thesis.fit_time_delay([alternating(400, 0)], [alternating(60, 1)])
    test = thesis.patterns_of([alternating(60, 2)])
    assert np.mean((thesis.predict(network, test) > 0.5) == test.changes.numpy()) > 0.9


def test_unknown_boundaries_and_the_gaps_between_documents_give_no_pattern():
    document = LabelledDocument("", ("One.", "Two.", "Three."), (None, True))
    assert thesis.patterns_of([document, document]).before.tolist() == [1, 4]


@pytest.mark.parametrize("frozen", [True, False])
def test_only_an_unfrozen_committee_changes_its_experts(frozen, monkeypatch):
    monkeypatch.setattr(thesis, "_MOST_ROUNDS", 1)
    expert, patterns = Perceptron([0, 1], 3), thesis.patterns_of([alternating(10, 0)])
    before = expert.layers[0].weight.clone()
    thesis.fit(Committee([expert], 4, frozen=frozen), patterns, patterns)
    assert torch.equal(before, expert.layers[0].weight) == frozen


def test_the_figures_of_the_thesis_follow_from_its_counts():
    truth, flags = np.repeat([True, False, True, False], [220, 194, 188, 1127]), np.arange(1729) < 414
    point = operating_point(truth, flags.astype(float), 0.32)
    assert (point.precision, point.recall, point.specificity, point.accuracy) == (0.5314, 0.5392, 0.8531, 0.7791)
    split = DigestSplit((), (), (LabelledDocument("", (), tuple(truth.tolist())),))
    guesses = {"never": np.zeros(1729), "constant": np.full(1729, truth.mean()), "perfect": truth.astype(float)}
    scores = Scores(split, {name: Result(name, name, guess) for name, guess in guesses.items()})
    assert (scores.mse("never"), scores.mse("constant")) == pytest.approx((0.2359, 0.1801), abs=3e-4)
    assert scores.skill("perfect") == 1 and scores.beats("constant", "never") and not scores.beats("never", "never")
    assert thesis_skill("tdnn") == pytest.approx(0.17, abs=0.001)


def test_letter_bigram_cosines():
    assert bigram_cosines(["Abab", "ab, é cd", "1"]) == pytest.approx([2 / (5 * 2) ** 0.5, 0])


def test_whole_digests_are_held_out_and_a_new_message_by_one_sender_is_a_boundary():
    digests = [Digest(str(n), "", (Contribution("a", (str(n), "b")), Contribution("a", ("c",)))) for n in range(20)]
    split = split_digests(digests)
    parts = [{document.paragraphs for document in part} for part in (split.training, split.validation, split.test)]
    assert list(map(len, parts)) == [16, 2, 2] and len(set.union(*parts)) == 20
    assert split.truth.tolist() == [False, True] * 2


def test_the_vote():
    chance = random.Random(0)
    assert vote(["NN", "VB", "VB"], chance) == "VB"
    assert {vote(["NN", "VB", "JJ"], chance) for _ in range(30)} == {"NN", "VB", "JJ"}


def test_the_taggers_are_compared_on_the_test_sentences():
    dog = [("The", "DT"), ("dog", "NN"), ("barked", "VBD"), (".", ".")]
    scores = compare_taggers([dog] * 10, [[*dog[:3], (".", "XX")]])
    assert scores == dict.fromkeys(("Brill", "TnT", "Averaged perceptron", "Majority vote", "Stylo's tagger"), 0.75)


def test_the_whole_study_on_a_small_mailbox(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(thesis, "_MOST_ROUNDS", 3)
    chance, writers = random.Random(0), ["plain", "formal"] * 38
    bodies = ("\n\n".join(write_like(writer, chance.randint(1, 4), chance)) for writer in writers)
    (tmp_path / "box").write_text("".join(f"From -\nFrom: a@example.org\nSubject: x\n\n{body}\n\n" for body in bodies))
    (recipe := tmp_path / "short.toml").write_text("steps = 30\nwindow = 2\nparagraphs_a_step = 32")
    command = ["replicate", "thesis", str(tmp_path / "box"), "-o", str(tmp_path / "out"), "--recipe", str(recipe)]
    assert main(command) == 0
    models = {row["name"]: row for row in json.loads((tmp_path / "out/results.json").read_text())["models"]}
    assert {"never", "random", "letter_bigrams", "perceptron", "tdnn", *(f"expert_{f.name}" for f in FAMILIES)} <= set(
        models
    )
    assert models["constant"]["brier_skill"] == 0 < models["stylo"]["brier_skill"]
    assert (tmp_path / "out/report.html").read_text(encoding="utf-8").count("<svg") == 4

    assert main([*command, "--messages", "20"]) == 1
    assert "too small" in capsys.readouterr().err
