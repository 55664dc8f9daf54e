import csv
import json

import docx
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFileDialog

from stylo_desktop.review import review
from stylo_desktop.review.decisions import Verdict
from stylo_desktop.ui.hand_over import HandOver
from stylo_desktop.ui.text.marginalia import seam_label
from tests.ui.acting import CONTROL, LEFT, answer, card_texts, choose, click_card, dialog_of, read_message
from tests.ui.driving import SAMPLE, finish, open_paths, sample_prose, write_prose


def save_as(monkeypatch, path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *arguments: (str(path), ""))
    return path


def select_paragraphs(window, first, last):
    text = window.workspace.text
    cursor = text.textCursor()
    cursor.setPosition(text.flow.position(first, 3))
    cursor.setPosition(text.flow.position(last, 3), QTextCursor.MoveMode.KeepAnchor)
    text.setTextCursor(cursor)


def test_an_editors_week(qtbot, window, new_window, shared, tmp_path, monkeypatch):
    first = tmp_path / "report.docx"
    first.write_bytes(original := (shared / "data/documents/docx/wgig_background_report.docx").read_bytes())
    desk, space = open_paths(qtbot, window, first), window.workspace

    space.show_panel(space.tuning)
    space.tuning.top.setValue(12)
    finish(qtbot, window)
    assert window.toolbar.count.text() == "12 seams"

    space.show_panel(space.why)
    kept, dismissed, rewritten = desk.seams[:3]
    for position, verdict in enumerate((space.why.agree, space.why.dismiss, space.why.agree)):
        click_card(qtbot, space.seams.list, position)
        qtbot.mouseClick(verdict, LEFT)
        finish(qtbot, window)
    click_card(qtbot, space.seams.list, 0)
    qtbot.keyClicks(space.why.note, "Ask <legal> to check")
    assert window.toolbar.count.text() == "11 seams"

    copy = save_as(monkeypatch, tmp_path / "commented.docx")
    choose(window.menus.export, "Word Copy")
    dialog_of(qtbot, window, HandOver).save.click()
    finish(qtbot, window)
    comments = [comment.text for comment in docx.Document(copy).comments]
    assert len(comments) == 11 + sum(len(job.advice) for job in desk.plan().jobs)
    assert sum("Ask <legal> to check" in comment for comment in comments) == 1
    report = save_as(monkeypatch, tmp_path / "report.html")
    choose(window.menus.export, "Report for the Client")
    finish(qtbot, window)
    assert "Ask &lt;legal&gt; to check" in report.read_text(encoding="utf-8")
    figures = save_as(monkeypatch, tmp_path / "figures.json")
    choose(window.menus.export, "Everything as JSON")
    finish(qtbot, window)
    assert any(json.loads(figures.read_bytes())["boundaries"][kept.boundary]["evidence"].values())
    assert first.read_bytes() == original
    window.close()

    texts, word = [paragraph.text for paragraph in desk.document.paragraphs], docx.Document(first)
    by_ending = {" ".join(paragraph.text.split())[-50:]: paragraph for paragraph in word.paragraphs}
    by_ending[texts[kept.after][-50:]].add_run(" This was agreed.")
    word.paragraphs[0].insert_paragraph_before(sample_prose()[0])
    word.save(second := tmp_path / "report final.docx")

    window = new_window()
    again = open_paths(qtbot, window, second)
    judged = {
        again.document.paragraphs[seam.after].text: (seam.verdict, seam.note) for seam in again.seams if seam.verdict
    }
    assert judged == {
        texts[kept.after] + " This was agreed.": (Verdict.CONFIRMED, "Ask <legal> to check"),
        texts[dismissed.after]: (Verdict.DISMISSED, ""),
        texts[rewritten.after]: (Verdict.CONFIRMED, ""),
    }
    assert again.threshold == desk.threshold
    assert again.progress.remaining >= 9
    assert again.progress.summary in window.workspace.plan.summary.text()
    assert "carried over" in window.workspace.banners.notices.text.text()


def choose_section(qtbot, plan, title):
    rows = plan.table.rows
    index = rows.index(1 + [job.part.title for job in rows.plan.jobs].index(title), 1)
    qtbot.mouseClick(plan.table.viewport(), LEFT, pos=plan.table.visualRect(index).center())


def test_a_sections_writer_is_given_in_the_plan(qtbot, window, desk):
    plan = window.workspace.plan
    window.workspace.show_panel(plan)
    choose_section(qtbot, plan, "3 Costs")
    qtbot.mouseClick(plan.writer, LEFT)
    answer(qtbot, window, "<b>Finance</b>")
    qtbot.waitUntil(lambda: "by <b>Finance</b>" in plan.facts.text())
    assert desk.voice_map.voices[1].label == "<b>Finance</b> (B)"
    choose(window.menuBar().actions()[1].menu(), "Undo Set writer")
    assert not desk.review.decisions.writers


def test_a_mended_seam_is_listed_as_fixed(qtbot, window, tmp_path):
    prose = sample_prose()
    desk = open_paths(qtbot, window, write_prose(tmp_path / "one.txt", prose))
    window.workspace.show_seams()
    window.session.select(len(prose) - 2)
    qtbot.mouseClick(window.workspace.why.agree, LEFT)
    assert desk.breaks[-1]
    window.session.set_threshold(1)
    open_paths(qtbot, window, write_prose(tmp_path / "two.txt", prose[:-1]))
    seams = window.workspace.seams
    qtbot.mouseClick(next(chip for chip in seams.kinds.buttons() if chip.text() == "Fixed 1"), LEFT)
    assert len(card_texts(seams.list)) == 1


def test_reviewing_from_the_keyboard_with_undo(qtbot, window, desk):
    session, weakest = window.session, int(desk.analysis.probabilities.argmin())
    listed = sorted(seam.boundary for seam in desk.seams)
    session.select(listed[-1])
    qtbot.keyClick(window, Qt.Key.Key_J, CONTROL)
    assert session.boundary == listed[0]
    qtbot.keyClick(window, Qt.Key.Key_D, CONTROL)
    assert desk.seam_list.at(listed[0]).verdict is Verdict.DISMISSED
    assert any("✕ dismissed" in card for card in card_texts(window.workspace.seams.list))
    qtbot.keyClick(window, Qt.Key.Key_D, CONTROL)
    assert desk.seam_list.at(listed[0]).verdict is None
    session.select(weakest)
    qtbot.keyClick(window, Qt.Key.Key_Return, CONTROL)
    assert desk.seam_list.at(weakest).verdict is Verdict.ADDED
    assert window.menus.undo.text() == "&Undo Add seam"
    qtbot.keyClick(window, Qt.Key.Key_Z, CONTROL)
    assert not desk.breaks[weakest]
    window.menus.redo.trigger()
    assert desk.breaks[weakest]


def test_a_half_typed_note_stays_with_its_seam(qtbot, window, desk):
    note, noted = window.workspace.why.note, window.session.boundary
    qtbot.keyClicks(note, "First")
    window.session.step(1)
    assert (desk.seam_list.at(noted).note, note.text()) == ("First", "")
    other = window.session.boundary
    qtbot.keyClicks(note, "Second")
    window.session.close()
    assert open_paths(qtbot, window, SAMPLE).seam_list.at(other).note == "Second"


def test_excluding_analyses_again_and_loses_no_decision(qtbot, window, desk):
    scored = desk.document.scored
    select_paragraphs(window, scored[2], scored[3])
    qtbot.keyClick(window, Qt.Key.Key_I, CONTROL)
    assert window.session.loading.busy
    window.session.select(len(desk.breaks) - 1)
    window.menus.dismiss.trigger()
    fewer = finish(qtbot, window)
    assert fewer.document.scored == scored[:2] + scored[4:]
    assert fewer.seam_list.at(window.session.boundary).verdict is Verdict.DISMISSED
    assert "excluded by the editor" in window.status.words.text()
    window.menus.undo.trigger()
    window.menus.undo.trigger()
    assert finish(qtbot, window).document.scored == scored
    select_paragraphs(window, 0, scored[-1])
    window.menus.scoring.trigger()
    assert "At least two paragraphs" in read_message(qtbot, window)


def test_voices_are_counted_renamed_and_merged(qtbot, window, desk):
    window.session.set_threshold(desk.threshold_for_top(4))
    window.session.settle()
    panel = window.workspace.voices
    window.workspace.show_panel(panel)
    panel.count.setValue(3)
    assert len(card_texts(panel.list)) == 3
    click_card(qtbot, panel.list, 1)
    panel.ask_name()
    answer(qtbot, window, "<i>Finance</i>")
    assert "<i>Finance</i>" in card_texts(panel.list)[1]
    assert "&lt;i&gt;Finance" in panel.list.model().index(1).data(Qt.ItemDataRole.ToolTipRole)
    choose(panel.others, "With Voice C")
    assert [voice.name for voice in desk.voice_map.voices] == ["", "<i>Finance</i>"]


def test_a_target_from_a_voice_a_passage_a_file_and_a_profile(qtbot, window, desk, tmp_path, stylo_home, monkeypatch):
    window.session.set_threshold(desk.threshold_for_top(3))
    window.session.settle()
    panel, menu = window.workspace.plan, window.targets
    choose(menu, "Voice A")
    assert panel.isVisible()
    assert card_texts(panel.advice)[0].startswith(f"{len(panel.job.advice[0].places)}, ")
    assert "in the target" in panel.job.advice[0].text
    select_paragraphs(window, *desk.document.scored[:2])
    choose(menu, "The Selected Passage")
    assert window.session.target.words == desk.target_from_rows([0, 1], "").words
    menu.use_files([write_prose(tmp_path / "house.txt", sample_prose()[:4])])
    finish(qtbot, window)
    assert panel.target.text() == "Target: house.txt"
    save_as(monkeypatch, stylo_home / "profiles" / "Ours")
    choose(menu, "Save as a Profile")
    choose(menu, "The Prevailing Voice")
    assert panel.target.text() == "Target: prevailing"
    choose(menu, "Profile: Ours")
    assert panel.target.text() == "Target: Ours"
    menu.use_profile(tmp_path / "house.txt")
    assert "not a voice profile" in read_message(qtbot, window)


def test_exports_and_their_failures(qtbot, window, desk, tmp_path, monkeypatch):
    table = save_as(monkeypatch, tmp_path / "seams").with_suffix(".csv")
    choose(window.menus.export, "Seams as CSV")
    finish(qtbot, window)
    assert len(list(csv.reader(table.read_text(encoding="utf-8-sig").splitlines()))) > desk.breaks.sum()
    assert "seams.csv" in window.status.currentMessage()
    window.exporting.export(tmp_path / "report.pdf")
    finish(qtbot, window)
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
    window.exporting.export(table / "report.html")
    assert "seams.csv" in read_message(qtbot, window)


def test_closing_waits_for_an_export(qtbot, window, desk, tmp_path):
    window.exporting.export(tmp_path / "report.html")
    assert not window.close()
    finish(qtbot, window)
    assert (tmp_path / "report.html").exists()
    assert not window.isVisible()


def test_a_full_disk_is_reported_and_the_decision_holds(qtbot, window, desk, monkeypatch):
    def refuse(path, content):
        raise OSError(28, "No space left on device", str(path))

    monkeypatch.setattr(review, "write_atomically", refuse)
    window.menus.dismiss.trigger()
    assert "No space left" in window.workspace.banners.warning.text.text()
    assert window.workspace.why.dismiss.isChecked()


def test_a_seam_within_one_voice_is_not_called_a_shift(window, desk):
    session, boundary = window.session, desk.seams[0].boundary
    assert "Style shift" in seam_label(session, desk, boundary)
    session.decide(lambda desk: desk.set_voice_count(1))
    assert seam_label(session, desk, boundary).split("  ·  ")[1:] == ["Seam", "both sides like A"]
