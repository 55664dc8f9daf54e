"""Driving the window as an editor would, and jobs for its workers. Workers import this file, so it has no Qt."""

import os
import time

from stylo_desktop.core.errors import StyloError
from tests.samples import SAMPLE_PATH

SAMPLE = SAMPLE_PATH
PATIENCE = 120_000  # milliseconds; the first analysis waits for torch


def finish(qtbot, window):
    """Wait until nothing is running and all the text is shown."""
    session, text = window.session, window.workspace.text
    jobs = (session.loading, session.side_job, session.checking, session.weighing)

    def is_done():
        return session.settled and not any(job.busy for job in jobs) and (not text.flow or text.flow.complete)

    qtbot.waitUntil(is_done, timeout=PATIENCE)
    return session.desk


def open_paths(qtbot, window, *paths):
    window.session.open(paths)
    return finish(qtbot, window)


def sample_prose():
    return [
        line for block in SAMPLE.read_text(encoding="utf-8").split("\n\n") if len(line := " ".join(block.split())) > 250
    ]


def write_prose(path, paragraphs):
    path.write_text("\n\n".join(paragraphs), encoding="utf-8")
    return path


def move_home(home, *, task):
    os.environ["STYLO_HOME"] = home


def echo(value, *, task):
    return value


def work_until_stopped(*, task):
    while True:
        task.report("Working", 0.5)
        time.sleep(0.01)


def hang(*, task):
    task.report("Hanging", 0)
    time.sleep(600)


def refuse(*, task):
    raise StyloError("report.docx: no")


def fail(secret, *, task):
    raise KeyError(secret)


def die(*, task):
    os._exit(9)
