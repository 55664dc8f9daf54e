import json
import random

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from stylo_desktop.cli.main import main
from stylo_desktop.studies.poster import links, samples
from stylo_desktop.studies.poster.experiment import POSTER_ROWS, run_trial
from stylo_desktop.studies.poster.families import MARKS, families_of, sentences_of
from stylo_desktop.studies.poster.kmeans import equal_weights, l1_kmeans
from stylo_desktop.studies.poster.phrases import count_phrases
from stylo_desktop.text.parse import parse
from tests.studies.writers import write_like

needs_parser = pytest.mark.skipif(not links.is_installed(), reason="needs the Link Grammar parser")


def test_families_weigh_the_same_whatever_their_size_and_scale():
    chance = np.random.default_rng(0)
    joined = equal_weights([chance.random((5, 26)), 1000 * chance.random((5, 1))])
    assert [pdist(part, "cityblock").mean() for part in (joined[:, :26], joined[:, 26:])] == pytest.approx([1, 1])


def test_kmeans_lowers_l1_distance_where_squares_would_choose_otherwise():
    clusters = l1_kmeans(np.array([[0.0]] * 10 + [[3.0]] * 10 + [[15.0]]), 2)
    assert clusters[0] != clusters[10] == clusters[20]


def test_the_families_on_a_worked_text():
    tokens = parse(["“Bad cab,” he said. The end!"])
    families = families_of([tokens])
    assert sentences_of(tokens) == ["“Bad cab,” he said.", "The end!"]
    assert families["letters"][0, :2] * 18 == pytest.approx([3, 2])
    assert {mark: n for mark, n in zip(MARKS, families["punctuation"][0] * 6, strict=True) if n} == {
        "!": 1,
        '"': 2,
        ",": 1,
        ".": 1,
    }
    assert families["words"].shape == (1, 20) and families["words"].sum() == pytest.approx(2 / 6)
    assert (families["sentence_mean"].item(), families["sentence_deviation"].item()) == (3, 1)


def test_phrase_rules():
    rules = count_phrases(parse(["The old dog has slept in the garden."]))
    assert set(rules) == {"NP → DT JJ NN", "NP → DT NN", "VG → VBZ VBN", "PP → IN NP", "VP → VG PP", "CLAUSE → NP VP"}


@needs_parser
def test_links_are_counted_and_text_is_never_a_command():
    found = links.count_links(["!exit", "The dog chased the cat.", "The of and blue the.", "word " * 3000])
    assert found.sentences == 4 and found.parsed in (1, 2)  # "exit" alone may parse as an order
    assert (found.counts["D"], found.counts["S"], found.counts["O"]) == (2, 1, 1)


@needs_parser
def test_with_the_parser_every_row_of_the_poster_is_run():
    texts = [
        samples.Sample(str(n), w, tuple(write_like(w, 2, random.Random(n))))
        for n, w in enumerate(["plain", "formal"] * 2)
    ]
    trial = run_trial("novels", texts, use_links=True)
    assert {"+".join(row[0]) for row in POSTER_ROWS} <= set(trial.rows)
    assert trial.rows["links"].accuracy.misplaced == 0 and trial.parsed > trial.sentences / 2


def test_a_folder_without_the_corpora_is_refused(tmp_path, capsys):
    assert main(["replicate", "poster", str(tmp_path), "-o", str(tmp_path / "out")]) == 1
    assert "expected novels" in capsys.readouterr().err


def test_the_samples_are_those_fixed_for_the_study(shared):
    novels = samples.novels(shared / "data/classics/novels")
    assert [len(" ".join(sample.paragraphs).split()) for sample in novels] == [2500] * 18
    papers = samples.federalist(shared / "data/classics/federalist")
    assert [paper.name for paper in papers if paper.disputed] == [f"No. {n}" for n in (*range(49, 59), 62)]
    text = " ".join(paragraph for sample in novels + papers for paragraph in sample.paragraphs)
    assert not any(word in text for word in ("PUBLIUS", "MADISON", "HAMILTON", "FEDERALIST", "Gutenberg"))


def test_our_vectors_misplace_few_texts_and_give_madison_the_disputed_papers(shared, tmp_path):
    assert main(["replicate", "poster", str(shared / "data/classics"), "-o", str(tmp_path), "--no-links"]) == 0
    corpora = json.loads((tmp_path / "results.json").read_text())["corpora"]
    novels, papers = ({row["name"]: row for row in corpus["rows"]}["stylo"] for corpus in corpora.values())
    assert novels["misplaced"] <= 1 and papers["misplaced"] <= 3 and papers["disputed_with_madison"] == 11
    assert "parser was not run" in (tmp_path / "report.html").read_text(encoding="utf-8")
