import os

import pytest

from stylo_desktop.core.atomic import write_atomically
from stylo_desktop.core.document import EXCLUDED_BY_EDITOR, Document, Kind, Paragraph
from stylo_desktop.core.errors import CancelledError
from stylo_desktop.core.task import Task


def test_a_failed_write_keeps_the_old_file_and_leaves_nothing_behind(tmp_path, monkeypatch):
    path = tmp_path / "review.json"
    write_atomically(path, "old")

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"review\.json"):
        write_atomically(path, "new")
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_part_of_a_task_reports_within_its_range_and_stops_with_it():
    seen = []
    part = Task(lambda _, fraction: seen.append(fraction), lambda: len(seen) == 1).part(0.5, 1).part(0, 0.5)
    part.report("Working", 0.5)
    assert seen == [0.625]
    with pytest.raises(CancelledError):
        part.report("Working", 1)


def test_the_editor_can_include_and_exclude_paragraphs():
    document = Document("d", (Paragraph("A title", Kind.HEADING, "heading"), Paragraph("One two three")))
    assert (document.scored, document.words_scored, document.words_set_aside) == ((1,), 3, {"heading": 2})
    swapped = document.with_scoring({0: True, 1: False})
    assert (swapped.scored, swapped.words_set_aside) == ((0,), {EXCLUDED_BY_EDITOR: 3})
