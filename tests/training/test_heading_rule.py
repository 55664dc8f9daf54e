from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit

from stylo_desktop import load_model
from stylo_desktop.corpus.corpus import MANY_HANDED, ONE_HANDED, LabelledDocument
from stylo_desktop.network.whole_reading import Reread
from stylo_desktop.training.calibration import Trial, with_calibration
from stylo_desktop.training.examples import Example
from stylo_desktop.training.whole_examples import headed_books

HEADINGS = 8


def book(number, is_team, logit, constancy=0.0):
    document = LabelledDocument(
        f"shelf/{number}",
        tuple(f"{number} {row}" for row in range(HEADINGS + 1)),
        (is_team,) * HEADINGS,
        (1,) * HEADINGS,
        MANY_HANDED if is_team else ONE_HANDED,
    )
    logits = np.full((1, HEADINGS), float(logit))
    return Trial(document, Reread(logits, logits * 0, 0, np.ones(HEADINGS, np.int64), constancy))


def fitted(books):
    return with_calibration(load_model(), books, [(each, 1.0) for each in books])


def chance(model, trial):
    return expit(model.calibrated(trial.reread))[0, 0]


def test_constancy_tells_books_apart_that_the_networks_hear_alike():
    team, alone = book(0, True, -2, -0.7), book(1, False, -2, 0.7)
    model = fitted([book(n, bool(n % 2), -2, -0.7 if n % 2 else 0.7) for n in range(30)])
    assert chance(model, alone) < 0.1 < 0.9 < chance(model, team)


def test_unlucky_books_do_not_turn_the_ranking_of_faint_headings_over():
    model = fitted([book(n, bool(n % 2), -12 if n % 2 else -9) for n in range(30)])
    assert chance(model, book(0, True, -12)) < chance(model, book(1, False, -9))


def test_a_few_books_teach_no_rule():
    assert fitted([book(n, bool(n % 2), -2) for n in range(10)]).whole.heading_rule == ()


def test_a_book_teaches_with_its_own_outline_and_with_a_flat_one():
    document = replace(book(0, False, 0).document, levels=(1, 2, 0, 3) * 2)
    (whole, most), (flat, less) = headed_books([Example(document, np.arange(HEADINGS + 1))])
    assert (whole.document.levels, flat.document.levels) == (document.levels, (1, 1, 0, 1) * 2)
    assert less / most == pytest.approx(0.2 / 0.55)
