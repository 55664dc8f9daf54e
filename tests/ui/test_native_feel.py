import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QLabel, QScrollArea, QTextBrowser, QWidget

from stylo_desktop import __version__
from stylo_desktop.core.document import Document
from stylo_desktop.ui.charts.base import Chart
from stylo_desktop.ui.text import flow
from stylo_desktop.ui.theme import DARK, LIGHT
from tests.ui.acting import CONTROL, dialog_of, pixels_of
from tests.ui.driving import open_paths, sample_prose, write_prose


def each_panel(qtbot, window):
    for panel in window.workspace.panels.values():
        window.workspace.show_panel(panel)
        qtbot.waitUntil(lambda: window.session.reader.idle, timeout=60_000)
        qtbot.wait(10)
        yield panel


def command(window, name):
    return next(action for action in window.menus.commands if action.data() == name)


@given(st.lists(st.text(st.characters(exclude_categories=["Cs"]), min_size=1).filter(str.strip), min_size=1), st.data())
def test_any_span_is_found_again_in_qts_text(qapp, texts, data):
    document, text = Document.of_prose(texts), QTextDocument()
    poured = flow.Flow(document, text)
    while not poured.complete:
        poured.pour()
    index = data.draw(st.integers(0, len(texts) - 1))
    words = document.paragraphs[index].text
    start = data.draw(st.integers(0, len(words)))
    assert poured.paragraph_at(poured.position(index, start)) == index
    assert (
        poured.position(index, len(words)) - poured.position(index, start)
        == len(words[start:].encode("utf-16-le")) // 2
    )
    assert poured.position(len(texts) - 1, 10**6) == text.characterCount() - 1


def test_a_huge_paragraph_is_shown_in_pieces_with_its_offsets_kept(qapp):
    words, text = "😀 word " * 5000 + "needle", QTextDocument()
    poured = flow.Flow(Document.of_prose([words]), text)
    poured.pour()
    cursor = QTextCursor(text)
    cursor.setPosition(poured.position(0, words.index("needle")))
    cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
    assert cursor.selectedText() == "needle"
    assert text.blockCount() > 5


def test_find_goes_round_and_says_when_there_is_nothing(qtbot, window, desk):
    bar, text = window.workspace.find_bar, window.workspace.text
    qtbot.keyClick(window, Qt.Key.Key_F, CONTROL)
    qtbot.keyClicks(bar.field, "EVENING")
    places = []
    for _ in range(matches := text.toPlainText().lower().count("evening")):
        qtbot.keyClick(bar.field, Qt.Key.Key_Return)
        assert text.textCursor().selectedText().lower() == "evening"
        places.append(text.textCursor().position())
    assert len(set(places)) == matches > 1
    qtbot.keyClicks(bar.field, "zzz")
    assert bar.outcome.text() == "Not found"
    qtbot.keyClick(bar.field, Qt.Key.Key_Escape)
    assert not bar.isVisible()


def test_theme_zoom_and_layout_are_remembered(qtbot, window, desk, new_window):
    text, splitter = window.workspace.text, window.workspace.splitter
    size = text.document().defaultFont().pointSizeF()
    qtbot.keyClick(window, Qt.Key.Key_Equal, CONTROL)
    command(window, "Dark").trigger()
    assert text.document().defaultFont().pointSizeF() > size
    assert pixels_of(window.workspace.strip, DARK.seam) > 50
    assert pixels_of(window.workspace.strip, LIGHT.paper) < pixels_of(window.workspace.strip, DARK.paper)
    splitter.moveSplitter(420, 1)
    sizes = splitter.sizes()
    window.close()
    later = new_window()
    later.resize(1280, 720)
    later.pages.setCurrentWidget(later.workspace)
    later.workspace.show_seams()
    qtbot.waitUntil(lambda: later.workspace.splitter.sizes() == sizes)
    assert (later.theme, later.workspace.text.zoom) == ("dark", 1)


def test_a_damaged_preferences_file_is_ignored(new_window, stylo_home):
    (stylo_home / "window.ini").write_text("[General]\nrecent=7\nzoom=big\ntheme=a,b\ngeometry=x\npanels=3\n")
    assert new_window().preferences.recent() == []


def test_every_control_has_a_name_and_every_chart_a_description(qtbot, window, desk):
    window.session.set_target(desk.target_from_voice(0))
    window.workspace.find_bar.begin()
    for _ in each_panel(qtbot, window):
        for widget in window.findChildren(QWidget):
            if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
                assert QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name), widget
    charts = window.findChildren(Chart)
    assert len(charts) == 5
    assert all(re.search(r"\d", chart.accessibleDescription()) for chart in charts)


def test_tab_reaches_every_part_and_no_keys_clash(qtbot, window, desk):
    space, reached = window.workspace, set()
    for _ in range(40):
        qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
        reached.add(window.focusWidget())
    assert {
        window.toolbar.slider,
        space.strip,
        space.seams.list,
        space.text,
        space.why.note,
    } <= reached
    keys = Counter(keys.toString() for action in window.menus.commands for keys in action.shortcuts())
    assert max(keys.values()) == 1


def test_nothing_is_wider_than_its_panel_in_a_small_window(qtbot, window, desk):
    window.resize(900, 600)
    window.session.set_target(desk.target_from_voice(0))
    for panel in each_panel(qtbot, window):
        assert panel.body.width() <= panel.findChild(QScrollArea).viewport().width(), panel
    assert (window.width(), window.height()) == (900, 600)


def test_the_text_wraps_within_the_view_at_any_size(qtbot, window, desk):
    text = window.workspace.text
    for width in (1920, 1280, 2400):
        window.resize(width, 900)
        qtbot.wait(20)
        assert text.horizontalScrollBar().maximum() == 0
        assert text.document().size().width() <= text.viewport().width()


def test_markup_in_a_document_stays_text(qtbot, window, tmp_path):
    paragraphs = [f"<img src=x> <h1>{text}" for text in sample_prose()]
    desk = open_paths(qtbot, window, write_prose(tmp_path / "plain.txt", paragraphs))
    window.session.set_target(desk.target_from_rows([0, 1], "<h1>Ours"))
    assert "<img src=x> <h1>" in window.workspace.text.toPlainText()
    window.workspace.show_seams()
    assert "&lt;img" in window.workspace.seams.list.model().index(0).data(Qt.ItemDataRole.ToolTipRole)
    for _ in each_panel(qtbot, window):
        assert not any("<h1>" in widget.toolTip() for widget in window.findChildren(QWidget))
        rich = [label for label in window.findChildren(QLabel) if label.textFormat() != Qt.TextFormat.PlainText]
        assert not any("<h1>" in label.text() for label in rich)


@pytest.mark.parametrize(
    ("name", "kind"), [("Compare Documents", "CompareDialog"), ("Teach the Model Your Writers", "TrainingWizard")]
)
def test_the_tools_menu_opens_the_other_windows(qtbot, window, name, kind):
    command(window, name).trigger()
    dialog = dialog_of(qtbot, window, QDialog)
    assert type(dialog).__name__ == kind
    dialog.reject()


@pytest.mark.parametrize(
    ("name", "expected"),
    [("Stylo Desktop Help", ["threshold", "Ctrl+D"]), ("About Stylo Desktop", [__version__, "LGPL", "RoBERTa"])],
)
def test_help_and_about(qtbot, window, name, expected):
    command(window, name).trigger()
    dialog = dialog_of(qtbot, window, QDialog)
    texts = [browser.toPlainText() for browser in dialog.findChildren(QTextBrowser)]
    texts += [label.text() for label in dialog.findChildren(QLabel)]
    assert all(words in "\n".join(texts) for words in expected)
