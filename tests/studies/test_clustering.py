import itertools
import json
import random
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylo_desktop.cli.main import main
from stylo_desktop.corpus.corpus import Text
from stylo_desktop.features.registry import FAMILIES
from stylo_desktop.studies.clustering.accuracy import accuracy_of, assess, chance_bound, misplaced, random_accuracy
from stylo_desktop.studies.clustering.grouping import group, resemblance
from stylo_desktop.studies.clustering.trials import cut_to_size, draw_sets
from stylo_desktop.text.parse import parse
from stylo_desktop.voices.stored import bundled_space
from stylo_desktop.voices.texts import text_vector
from tests.studies.writers import write_like


def test_the_posters_example_has_an_accuracy_of_one_half():
    result = assess([0, 0, 1, 1, 1, 2, 2, 2, 0], "aaabbbccc")
    assert (result.misplaced, result.accuracy) == (3, 0.5)


@pytest.mark.parametrize(
    ("errors", "texts", "groups", "bound"),
    [
        (1, 18, 3, 5.73e-7),
        (2, 18, 3, 1.01e-5),
        (4, 18, 3, 8.69e-4),
        (7, 31, 2, 3.33e-3),
        (8, 31, 2, 1.07e-2),
        (9, 31, 2, 2.94e-2),
    ],
)
def test_the_chance_bounds_of_the_posters_table(errors, texts, groups, bound):
    assert chance_bound(errors, texts, groups) == pytest.approx(bound, rel=5e-3)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=12))
def test_the_matching_is_optimal_and_accuracy_lies_between_0_and_1(pairs):
    fewest = min(sum(names[one] != other for one, other in pairs) for names in itertools.permutations(range(4)))
    assert len(misplaced(*zip(*pairs, strict=True))) == fewest
    assert 0 <= accuracy_of(fewest, len(pairs), 4) <= 1


def test_the_simulated_accuracy_of_a_random_grouping_is_near_the_exact_one():
    exact = np.mean([accuracy_of(len(misplaced(draw, "aaabbb")), 6, 2) for draw in itertools.product((0, 1), repeat=6)])
    assert random_accuracy("aaabbb", 2) == pytest.approx(exact, abs=0.02)


@pytest.mark.parametrize("sizes", [(6,), (3, 3), (2, 7, 4), (10, 10, 10, 10, 10, 10)])
def test_the_number_of_groups_is_found(sizes):
    chance, truth = np.random.default_rng(0), np.repeat(np.arange(len(sizes)), sizes)
    vectors = 0.6 * chance.normal(size=(len(sizes), 3000))[truth] + chance.normal(size=(len(truth), 3000))
    assert group(resemblance(vectors)).tolist() == truth.tolist()


@pytest.mark.parametrize("count", [1, 2, 4])
def test_identical_texts_still_give_the_groups_asked_for(count):
    assert len(set(group(resemblance(np.ones((4, 5))), count))) == count


def test_length_does_not_decide_the_group():
    texts = [write_like(writer, size, random.Random(size)) for writer in ("plain", "formal") for size in (6, 8, 150)]
    vectors = np.stack([text_vector(parse(text), bundled_space()) for text in texts])
    assert group(resemblance(vectors), 2).tolist() == [0, 0, 0, 1, 1, 1]


def test_the_bundled_space_names_features_that_the_families_still_find():
    tokens = parse(write_like("formal", 10, random.Random(0)) + write_like("plain", 10, random.Random(0)))
    for family, names in bundled_space().names.items():
        assert set(names) & set(FAMILIES[family].measure(tokens).names), family


def test_trial_sets_keep_to_one_source_and_never_share_a_text():
    texts = [Text(source, writer, (f"{n} b c", "d e f", "g")) for source in "xy" for writer in "abc" for n in range(3)]
    pieces = cut_to_size(texts, 5)
    assert [piece.paragraphs for piece in pieces] == [text.paragraphs[:2] for text in texts]
    for chosen in draw_sets(pieces, 20):
        assert len({pieces[index].source for index in chosen}) == 1 < len({pieces[index].writer for index in chosen})


def test_the_command_lists_the_paths_as_given(six_texts, capsys, monkeypatch):
    monkeypatch.chdir(six_texts[0].parents[1])
    given = [f"./{path.parent.name}/{path.name}" for path in six_texts]
    assert main(["cluster", *given, "-k", "2", "--json", "--writers", "A, b,a,b,a,a"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["clusters"] == [given[::2], given[1::2]]
    assert result["misplaced"] == [given[5]]
    assert "contractions" in " ".join(result["traits"][0])


def test_the_command_reads_a_folder_finds_k_and_draws(six_texts, capsys, tmp_path):
    picture = tmp_path / "groups.svg"
    assert main(["cluster", str(tmp_path / "texts"), "--writers-from-folders", "--picture", str(picture)]) == 0
    output = capsys.readouterr()
    assert "6 texts in 2 groups" in output.out and "0 of 6 texts misplaced" in output.out
    assert "placed less surely" in output.err
    assert len(ElementTree.parse(picture).findall(".//{*}circle")) == 6


@pytest.mark.parametrize(
    ("count", "options", "cause"),
    [
        (2, [], "at least three"),
        (3, ["-k", "4"], "cannot form 4"),
        (3, ["--writers", "a,b"], "2 names for 3"),
        (6, [], "5.txt"),
    ],
)
def test_bad_requests_name_their_cause(six_texts, capsys, count, options, cause):
    six_texts[5].write_text("12 34 56")
    assert main(["cluster", *map(str, six_texts[:count]), *options]) == 1
    assert cause in capsys.readouterr().err.splitlines()[-1]
