import multiprocessing
import threading

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from stylo_desktop.review.decisions import Verdict
from stylo_desktop.review.store import open_review
from stylo_desktop.ui import pipe
from stylo_desktop.ui import session as sessions
from tests.ui import driving
from tests.ui.acting import card_texts


@given(st.integers(0, 200_000), st.sampled_from("CF"), st.text())
def test_an_object_of_any_size_passes_through_a_pipe(rows, order, text):
    array, (near, far) = np.arange(2 * rows).reshape(rows, 2).copy(order), multiprocessing.Pipe()
    with near, far:
        sender = threading.Thread(target=pipe.send, args=(near, pipe.packed([array, text * 500])))
        sender.start()
        same_array, same_text = pipe.unpacked(pipe.receive(far))
        sender.join()
    assert np.array_equal(same_array, array) and same_array.flags.writeable and same_text == text * 500


def test_the_lists_of_a_long_document_follow_in_steps_and_nothing_is_lost(qtbot, window, monkeypatch):
    monkeypatch.setattr(sessions, "LONG_ROWS", 0)
    session, space = window.session, window.workspace
    with qtbot.waitSignal(session.opened, timeout=driving.PATIENCE):
        session.open([driving.SAMPLE])
    desk = driving.finish(qtbot, window)
    assert desk.checklist
    space.show_panel(space.seams)
    before, strongest = card_texts(space.seams.list), desk.seams[0]

    with qtbot.waitSignal(session.review_changed):
        session.decide(lambda desk: desk.dismiss(strongest.boundary))
        assert open_review(desk.document).decisions.verdicts == {strongest.after: Verdict.DISMISSED}
        assert card_texts(space.seams.list) == before
    assert card_texts(space.seams.list) != before

    session.set_threshold(0.123)
    session.settle()
    session.close()
    assert list(open_review(desk.document).thresholds.values()) == [0.123]
