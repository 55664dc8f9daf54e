import os
import subprocess
import sys

import pytest

from stylo_desktop.core.errors import StyloError
from stylo_desktop.ui import jobs
from stylo_desktop.ui.jobs import Worker
from tests.ui import driving


@pytest.fixture
def spare(qapp):
    worker = Worker()
    yield worker
    worker.close()


def outcome(qtbot, worker, function, *arguments):
    answers = []
    worker.submit(function, *arguments, on_result=answers.append, on_error=answers.append)
    qtbot.waitUntil(lambda: bool(answers), timeout=driving.PATIENCE)
    return answers[0]


def test_jobs_run_in_order_in_another_process(qtbot, spare):
    answers = []
    for value in range(3):
        spare.submit(driving.echo, value, on_result=answers.append, on_error=answers.append)
    assert outcome(qtbot, spare, driving.echo, "last") == "last"
    assert answers == [0, 1, 2]
    assert spare.pid not in (None, os.getpid())
    assert str(outcome(qtbot, spare, driving.refuse)) == "report.docx: no"


@pytest.mark.parametrize(("function", "same_process"), [(driving.work_until_stopped, True), (driving.hang, False)])
def test_a_cancelled_job_is_silent_and_makes_way(qtbot, monkeypatch, function, same_process):
    monkeypatch.setattr(jobs, "PATIENCE_MS", 60_000 if same_process else 50)
    worker, heard, stages = Worker(), [], []
    job = worker.submit(
        function, on_result=heard.append, on_error=heard.append, on_progress=lambda *p: stages.append(p)
    )
    worker.submit(driving.echo, "queued", on_result=heard.append, on_error=heard.append).cancel()
    qtbot.waitUntil(lambda: bool(stages), timeout=driving.PATIENCE)
    pid = worker.pid
    job.cancel()
    assert outcome(qtbot, worker, driving.echo, "next") == "next"
    assert (worker.pid == pid) == same_process
    assert heard == []
    worker.close()


def test_a_worker_that_dies_is_reported_and_replaced(qtbot, spare):
    assert isinstance(outcome(qtbot, spare, driving.die), StyloError)
    assert outcome(qtbot, spare, driving.echo, 1) == 1


def test_a_busy_worker_ends_when_the_window_is_killed():
    program = (
        "import time; from stylo_desktop.ui.child import Child; from tests.ui import driving\n"
        "child = Child(); child.on_reply = lambda reply: print('busy', flush=True)\n"
        "child.call(driving.hang, ()); time.sleep(600)"
    )
    root = driving.__file__.rsplit("tests", 1)[0]
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, cwd=root) as window:
        assert window.stdout.readline().strip() == b"busy"
        window.kill()
        window.communicate(timeout=60)  # the worker shares this output, so it stays open while the worker lives
