import math

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from stylo_desktop.features.thesis import FAMILIES, SIZES, records
from stylo_desktop.features.thesis.lengths import syllables
from stylo_desktop.features.thesis.vocabulary import juola
from stylo_desktop.features.thesis.words import words_of
from stylo_desktop.text.parse import parse

BY_NAME = {family.name: family for family in FAMILIES}
# N = 10 and V = 6: "the" four times, "cat" twice, and four words once.
CATS = "The cat saw the dog and the cat the bird"


def values(name, *texts):
    table = BY_NAME[name].measure(parse(texts))
    return {feature: value for feature, value in zip(table.names, table.values(0, 1), strict=True) if value}


def test_a_record_has_the_133_statistics_of_ten_families():
    tokens = parse([CATS])
    assert records(tokens).shape == (1, 133)
    for family, size in zip(FAMILIES, SIZES, strict=True):
        assert len(family.measure(tokens).names) == size or family.name == "tags"


def test_the_word_classes():
    words = words_of(parse(["John's 3-D run-of-the-mill PC isn't--at 12:45 a.m. on 11/06/99—his/her B- 3.14."]))
    assert [words.types[word] for word in words.ids] == [
        *("John's", "3-D", "run-of-the-mill", "PC", "isn't", "at", "12:45", "a.m.", "on", "11/06/99"),
        *("his", "her", "B", "3.14"),
    ]


def test_word_lengths():
    assert values("thesis_word_lengths", "A big red internationalisation") == pytest.approx(
        {"mean letters a word": 27 / 4, "1 letter": 25, "3 letters": 50, "15 letters or more": 25}
    )


def test_syllables():
    assert values("syllables", "Through every area") == pytest.approx(
        {"mean syllables a word": 7 / 3, "1 syllable": 100 / 3, "3 syllables": 200 / 3}
    )
    assert syllables("zxqvbnmlk") == round(9 / 3.051)
    assert syllables("table-zxqvbnmlk") == 5


def test_sentence_length():
    assert values("mean_sentence_length", "It isn't here. We looked for it twice.") == {"mean words a sentence": 4}


def test_tags():
    assert values("tags", "The dog barked") == pytest.approx(dict.fromkeys(("DT", "NN", "VBD"), 100 / 3))


def test_function_words_ignore_case_and_keep_clitics():
    assert values("thesis_function_words", "The cat isn't the one he's not for") == pytest.approx(
        {"the": 25, "one": 12.5, "not": 12.5, "for": 12.5}
    )


def test_punctuation():
    text = "Well -- ``a well-known one'' (at 12:45, 1/2/99) - and/or 3.5 U.S. miles... `x'!"
    counts = {mark: round(rate * 13 / 100, 6) for mark, rate in values("thesis_punctuation", text).items()}
    assert counts == {"dash": 2, "``": 1, "''": 1, "(": 1, ")": 1, ",": 1, "/": 1, ".": 3, "`": 1, "!": 1}


def test_lexical_entropy_heeds_case():
    expected = -(0.3 * math.log2(0.3) + 0.2 * math.log2(0.2) + 5 * 0.1 * math.log2(0.1))
    assert values("entropy", CATS) == pytest.approx({"lexical entropy": expected, "Juola's measure": 1.75})


def test_juola_on_a_worked_text():
    # The window is 50. A match is 50 long at the first 101 places, and then the text runs out: 49, 48, ... 1.
    assert juola("a" * 200) == pytest.approx((101 * 50 + 49 * 50 / 2) / 150)


@given(st.text("ab c", min_size=200, max_size=320))
def test_juola_matches_its_definition(text):
    window = len(text) // 4
    lengths = [
        max(n for n in range(min(window, len(text) - at) + 1) if text[at : at + n] in text[at - window : at])
        for at in range(window, len(text))
    ]
    assert juola(text) == pytest.approx(np.mean(lengths))


def test_richness():
    assert values("richness", CATS) == pytest.approx(
        {
            "type/token ratio": 0.6,
            "Simpson's index": 14 / 90,
            "Yule's characteristic / 10,000": (16 + 4 + 4 - 10) / 100,
            "Honoré's measure / 100": math.log(10) / (1 - 4 / 6),
        }
    )


def test_the_type_token_ratio_is_reduced_to_25_words_and_lent_to_short_paragraphs():
    long = " ".join(f"w{n}" for n in [*range(10), *range(10, 30), *range(10, 30)])  # N = 50, so U = 1/2
    expected = (10 * (1 - 0.5) + 20 * (1 - 0.25)) / 25
    assert values("richness", long)["type/token ratio"] == pytest.approx(expected)
    assert values("richness", CATS, long)["type/token ratio"] == pytest.approx(expected)


def test_hapax():
    assert values("hapax", CATS) == pytest.approx({"hapax legomena": 4 / 6, "hapax dislegomena": 1 / 6})


def test_waring_herdan():
    a, x = 2, 6  # (1/3)(2/3) / (40/36 - 1), and a V / (V - V1)
    expected = [(x - a) * math.prod(range(a, a + i - 1)) / math.prod(range(x, x + i)) for i in range(1, 6)]
    assert list(values("waring_herdan", CATS).values()) == pytest.approx(expected)
    assert values("waring_herdan", "every word is new") == {"term 1": 1}


@given(
    st.lists(st.text("ab A.-'`/1—é😀", max_size=40).map(lambda text: " ".join(text.split())), min_size=1, max_size=4)
)
@example([""])
@example(["a", "...", "a a", "-"])
def test_every_statistic_is_finite_and_not_negative(texts):
    table = records(parse(texts))
    assert len(table) == len(texts)
    assert np.isfinite(table).all()
    assert (table >= 0).all()
