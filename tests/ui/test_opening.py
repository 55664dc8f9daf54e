import io

import docx
import pytest
from msoffcrypto.format.ooxml import OOXMLFile
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QLineEdit, QTextBrowser

from tests.ui.acting import CONTROL, LEFT, answer, choose, dialog_of, read_message
from tests.ui.driving import PATIENCE, SAMPLE, finish, open_paths, sample_prose, write_prose


@pytest.fixture
def long_text(tmp_path):
    paragraphs = [f"{text} This is copy {copy}." for copy in range(60) for text in sample_prose()]
    return write_prose(tmp_path / "long.txt", paragraphs)


def start_analysing(qtbot, window, path):
    """Return as soon as the text is shown, before its analysis can have arrived."""
    with qtbot.waitSignal(window.session.document_changed, timeout=PATIENCE):
        window.session.open([path])
    assert window.session.loading.busy
    assert window.session.desk is None


def test_the_empty_window_offers_the_sample(qtbot, window):
    assert not window.menus.export.menuAction().isEnabled()
    qtbot.mouseClick(window.welcome.sample, LEFT)
    desk = finish(qtbot, window)
    shown = [line for line in window.workspace.text.toPlainText().split("\n") if line]
    assert shown == [paragraph.text for paragraph in desk.document.paragraphs]
    assert window.workspace.plan.isVisible() and window.workspace.plan.stepper.places
    assert f"{desk.document.words_scored:,} words scored" in window.status.words.text()
    assert "sample.md" in window.windowTitle()


def test_open_by_dialog_and_again_from_the_recent_list(qtbot, window, tmp_path, monkeypatch):
    path = write_prose(tmp_path / "R&D.txt", sample_prose())
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *arguments: ([str(path)], ""))
    qtbot.keyClick(window, Qt.Key.Key_O, CONTROL)
    assert finish(qtbot, window).document.name == "R&D.txt"
    qtbot.keyClick(window, Qt.Key.Key_W, CONTROL)
    assert window.welcome.isVisible()
    assert window.welcome.recent[0].text() == "R&&D.txt"
    choose(window.opening.recent, "RD.txt")
    assert finish(qtbot, window).document.name == "R&D.txt"


def test_dropped_chapters_open_in_natural_order_with_their_starts_marked(qtbot, window, tmp_path):
    prose = sample_prose()
    paths = [write_prose(tmp_path / "10.txt", prose[4:8]), write_prose(tmp_path / "2.txt", prose[:4])]
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(path) for path in paths])
    how = (Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, content, LEFT, Qt.KeyboardModifier.ShiftModifier)
    QApplication.sendEvent(window, QDragEnterEvent(QPointF(window.rect().center()), *how))
    QApplication.sendEvent(window, drop := QDropEvent(QPointF(window.rect().center()), *how))
    assert drop.dropAction() == Qt.DropAction.CopyAction
    assert [part.path.name for part in finish(qtbot, window).document.parts] == ["2.txt", "10.txt"]
    window.session.reveal(4)
    assert [(placed.index, placed.file) for placed in window.workspace.text.shown() if placed.file] == [(4, "10.txt")]


def test_pasted_text(qtbot, window):
    QGuiApplication.clipboard().setText("\n\n".join(sample_prose()[:5]))
    qtbot.keyClick(window, Qt.Key.Key_V, CONTROL)
    assert len(finish(qtbot, window).document.scored) == 5
    QGuiApplication.clipboard().clear()
    window.opening.paste()
    assert "no text" in read_message(qtbot, window)


def test_a_password_is_asked_for_until_right_and_never_stored(qtbot, window, tmp_path, stylo_home):
    word, plain, path = docx.Document(), io.BytesIO(), tmp_path / "locked.docx"
    for text in sample_prose():
        word.add_paragraph(text)
    word.save(plain)
    with path.open("wb") as file:
        OOXMLFile(plain).encrypt("open sesame", file)
    window.session.open([path])
    assert dialog_of(qtbot, window, QInputDialog).textEchoMode() == QLineEdit.EchoMode.Password
    answer(qtbot, window, "wrong")
    answer(qtbot, window, "open sesame")
    assert finish(qtbot, window).document.name == "locked.docx"
    window.close()
    stored = [file.read_bytes() for file in stylo_home.rglob("*") if file.is_file()]
    assert stored
    assert not any(b"sesame" in content for content in stored)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("missing.txt", None),
        ("empty.txt", b""),
        ("damaged.docx", b"PK\x03\x04 cut"),
        ("one.txt", sample_prose()[0].encode()),
    ],
)
def test_a_bad_file_gets_a_message_and_the_open_document_stays(qtbot, window, desk, tmp_path, name, content):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    window.session.open([tmp_path / name])
    assert name in read_message(qtbot, window)
    assert window.session.desk is desk
    assert window.session.editable
    assert desk.document.paragraphs[0].text in window.workspace.text.toPlainText()


def test_a_missing_model_gets_a_message(qtbot, window, tmp_path):
    window.session.use_model(tmp_path / "gone")
    window.session.open([SAMPLE])
    assert "gone" in read_message(qtbot, window)
    choose(window.tools.models, "Bundled")
    assert finish(qtbot, window) is not None


def test_text_comes_first_and_cancel_keeps_it(qtbot, window, long_text):
    start_analysing(qtbot, window, long_text)
    assert sample_prose()[0][:40] in window.workspace.text.toPlainText()
    qtbot.mouseClick(window.status.cancel, LEFT)
    assert not window.status.progress.isVisible()
    qtbot.waitUntil(lambda: window.session.analyser.idle, timeout=PATIENCE)
    assert window.session.desk is None
    qtbot.mouseClick(window.workspace.banners.unanalysed.action, LEFT)
    assert finish(qtbot, window).document.name == "long.txt"
    assert not window.workspace.banners.unanalysed.isVisible()


def test_cancel_puts_the_last_document_back(qtbot, window, desk, long_text):
    start_analysing(qtbot, window, long_text)
    qtbot.keyClick(window, Qt.Key.Key_Escape)
    assert window.session.desk is desk
    assert "sample.md" in window.windowTitle()


def test_another_file_in_mid_analysis_wins(qtbot, window, long_text):
    names = []
    window.session.opened.connect(lambda: names.append(window.session.document.name))
    start_analysing(qtbot, window, long_text)
    open_paths(qtbot, window, SAMPLE)
    assert names == ["sample.md"]


@pytest.mark.parametrize("whole_window", [False, True])
def test_closing_in_mid_analysis_drops_the_result(qtbot, window, long_text, whole_window):
    start_analysing(qtbot, window, long_text)
    (window if whole_window else window.session).close()
    qtbot.waitUntil(lambda: window.session.analyser.idle, timeout=PATIENCE)
    assert window.session.document is None


def test_notices_and_words_set_aside_are_shown(qtbot, window, tmp_path):
    folder = tmp_path / "book"
    folder.mkdir()
    write_prose(folder / "1.md", ["# The <b>first</b> part", *sample_prose()[:3], "Too short to score."])
    (folder / "cover.png").write_bytes(b"\x89PNG")
    document = open_paths(qtbot, window, folder).document
    assert "cover.png" in window.workspace.banners.notices.text.text()
    assert window.workspace.banners.notices.isVisible()
    qtbot.mouseClick(window.status.words, LEFT)
    account = dialog_of(qtbot, window, QTextBrowser).toPlainText()
    assert len(document.words_set_aside) == 2
    assert all(f"Set aside: {why}\n{words}" in account for why, words in document.words_set_aside.items())


def test_a_changed_file_is_offered_for_reloading(qtbot, window, tmp_path):
    path = write_prose(tmp_path / "report.txt", sample_prose()[:6])
    open_paths(qtbot, window, path)
    banners = window.workspace.banners
    banners.watcher.check()
    assert not banners.changed.isVisible()
    write_prose(tmp_path / "saving.tmp", sample_prose()[:7]).replace(path)
    qtbot.waitUntil(banners.changed.isVisible)
    qtbot.mouseClick(banners.changed.action, LEFT)
    assert len(finish(qtbot, window).document.scored) == 7
    assert not banners.changed.isVisible()
