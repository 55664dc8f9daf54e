import numpy as np
import pytest

from stylo_desktop import read
from stylo_desktop.analysis import plan as planning
from stylo_desktop.review.desk import Desk
from tests.review.desks import analysis_of

PLAIN = "The harbour board met in the spring and agreed the dredging of berth {n}. Work began a month later. "
PLURAL = "We met in the spring and we agreed our plan for berth {n}. "
QUOTED = "The pilot of berth {n} said, “We met, and we agreed that our plan suits us all very well.” "


def plan_of(tmp_path, usual, guest):
    """Four chapters, of which the third is the guest's."""
    chapters = [
        f"# Chapter {number}\n\n" + "\n\n".join(text.format(n=f"{number}{n}") for n in range(8))
        for number, text in enumerate((usual, usual, guest, usual), 1)
    ]
    (path := tmp_path / "report.md").write_text("\n\n".join(chapters), encoding="utf-8")
    desk = Desk(analysis_of(read(path), seams={}))
    return desk.document, desk.plan()


@pytest.mark.parametrize(
    ("usual", "request_"), [(PLAIN * 4, "recast without “we”"), (PLAIN * 10 + PLURAL, "use “we” less often")]
)
def test_a_habit_is_removed_only_if_the_target_lacks_it(tmp_path, usual, request_):
    document, plan = plan_of(tmp_path, usual, PLAIN * 2 + PLURAL * 2)
    guest, *others = plan.jobs
    (advice,) = guest.advice
    assert (guest.part.title, advice.request) == ("Chapter 3", request_) and request_ in advice.comment
    marked = [document.paragraphs[span.paragraph].text[span.start : span.end] for span in advice.places]
    assert marked == ["We", "we", "our"] * 16
    assert {job.verdict for job in others} == {"Fits"}


def test_quoted_words_get_no_advice(tmp_path):
    assert not any(job.advice for job in plan_of(tmp_path, PLAIN * 4, PLAIN * 4 + QUOTED)[1].jobs)


def test_a_section_is_never_asked_for_more_of_a_habit(tmp_path):
    assert not any(job.advice for job in plan_of(tmp_path, PLAIN * 2 + PLURAL * 2, PLAIN * 4)[1].jobs)


def test_sections_stand_in_the_order_of_their_verdicts(tmp_path, monkeypatch):
    """The heavy one is the nearest to the target of the three, and has few places for its length."""
    monkeypatch.setattr(planning, "_distances_from_the_rest", lambda *_: np.array([0, 1, 0.5, 0.99]))
    jobs = plan_of(tmp_path, PLAIN * 16, PLAIN * 16 + PLURAL * 2)[1].jobs
    assert [(job.part.title[-1], job.verdict) for job in jobs] == [
        ("3", "Heavy"),
        ("2", "Read"),
        ("4", "Read"),
        ("1", "Fits"),
    ]
