import json
import subprocess
import sys

import numpy as np
import pytest

from stylo_desktop.cli.main import main
from stylo_desktop.corpus.corpus import LabelledDocument
from stylo_desktop.training import metrics
from stylo_desktop.training.calibration import logistic_regression
from stylo_desktop.training.evaluation import recall_by_passage_length


def test_the_thesis_threshold_row():
    counts = [220, 194, 188, 1127]
    point = metrics.operating_point(
        np.repeat([True, False, True, False], counts), np.repeat([1, 1, 0, 0], counts), 0.32
    )
    assert (point.precision, point.recall, point.specificity, point.accuracy) == (0.5314, 0.5392, 0.8531, 0.7791)


def test_ties_count_half_and_labels_do_not_matter():
    assert metrics.auc(np.array([True, False, False]), np.array([0.5, 0.5, 0.1])) == 0.75
    assert metrics.adjusted_rand(np.array([0, 0, 1, 1]), np.array([5, 5, 2, 2])) == 1
    assert metrics.adjusted_rand(np.array([0, 0, 1, 2]), np.array([0, 0, 1, 1])) == pytest.approx(4 / 7)


def test_recall_goes_by_the_shorter_passage():
    changes = (False, False, True, True, False, True, False, False)  # passages of 3, 1, 2 and 3 paragraphs
    outcome = metrics.Outcome(LabelledDocument("", ("",) * 9, changes), np.array([0, 0, 1, 0, 0, 1, 0, 0]))
    expected = {"1": {"changes": 2, "recall": 0.5}, "2-3": {"changes": 1, "recall": 1}}
    assert recall_by_passage_length([outcome], 0.5) == expected


def test_logistic_regression_finds_known_coefficients():
    rng = np.random.default_rng(0)
    inputs = np.stack([rng.normal(size=20000), np.ones(20000)], axis=1)
    truth = rng.logistic(size=20000) < inputs @ [2, -1]
    assert logistic_regression(inputs, truth, np.zeros(2), 1) == pytest.approx([2, -1], abs=0.1)


def test_evaluate_agrees_with_the_benchmarks_scorer_and_the_model_holds_its_floor(shared, tmp_path, capsys):
    def bench(script, *arguments):
        return subprocess.run([sys.executable, shared / "bench" / script, *arguments], check=True, stdout=-1).stdout

    problems, solutions = str(tmp_path / "problems"), str(tmp_path / "solutions")
    bench("stitch.py", *(shared / "data/prose/dev").iterdir(), "--documents", "150", "-o", problems)
    assert main(["pan", "-i", problems, "-o", solutions]) == 0
    assert main(["evaluate", problems, "--json"]) == 0
    ours = json.loads(capsys.readouterr().out)["joined"]["figures"]
    assert ours == pytest.approx(json.loads(bench("score.py", problems, solutions)), abs=0.0011)
    assert ours["seam_f1"] >= 0.64
