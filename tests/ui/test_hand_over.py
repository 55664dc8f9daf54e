"""A real many-handed book, from opening to hand-over."""

import zipfile

import docx
from PySide6.QtCore import Qt

from stylo_desktop import read
from stylo_desktop.ui.hand_over import HandOver
from tests.ui.acting import CONTROL, LEFT, answer, card_texts, choose, click_card, dialog_of
from tests.ui.driving import finish, open_paths
from tests.ui.test_exploring import highlighted
from tests.ui.test_reviewing import choose_section, save_as

GUEST = [
    "I came to this late, and I don't claim that my view is the only one. I've read what the others wrote, and I think "
    f"they're mostly right, but my own {topic} taught me something else, and I can't leave it out of my account."
    for topic in ("travels", "students", "mistakes", "meetings", "letters", "doubts", "hopes", "years")
]
MENDED = [
    "The view given here is not the only one. The other chapters are mostly right, but the evidence of recent "
    f"{topic} points to something else, which cannot be left out of a full account of the work of the group."
    for topic in ("travels", "studies", "mistakes", "meetings", "letters", "doubts", "plans", "years")
]


def write_book(path, source, guest):
    """The report's own paragraphs in five chapters, and a guest's chapter."""
    prose, book = [source.paragraphs[index].text for index in source.scored], docx.Document()
    for number, texts in enumerate([*(prose[at : at + 40] for at in range(0, 200, 40)), guest]):
        book.add_heading("A personal view" if texts is guest else f"Chapter {number + 1}", 1)
        for text in texts:
            book.add_paragraph(text)
    book.save(path)
    return path


def test_from_opening_to_hand_over(qtbot, window, shared, tmp_path, monkeypatch):
    source, space = read(shared / "data/documents/docx/wgig_background_report.docx"), window.workspace
    open_paths(qtbot, window, book := write_book(tmp_path / "book.docx", source, GUEST))
    plan, sheet = space.plan, space.consistency
    assert plan.isVisible() and plan.job.part.title == "A personal view"
    assert card_texts(plan.advice)[0].startswith("72, Take out the first person")
    qtbot.keyClick(window, Qt.Key.Key_J, CONTROL)
    assert plan.stepper.count.text() == "2 of 72" and set(highlighted(window)) <= {"I", "my", "me"}
    qtbot.mouseClick(plan.writer, LEFT)
    answer(qtbot, window, "Guest")

    space.show_panel(sheet)
    click_card(qtbot, sheet.list, next(at for at, text in enumerate(card_texts(sheet.list)) if "fora" in text))
    strays = len(sheet.stepper.places)
    qtbot.mouseClick(sheet.ignore, LEFT)
    qtbot.mouseClick(sheet.accept_all, LEFT)

    copy = save_as(monkeypatch, tmp_path / "edited.docx")
    choose(window.menus.export, "Word Copy")
    dialog = dialog_of(qtbot, window, HandOver)
    dialog.list.item(0).setCheckState(Qt.CheckState.Unchecked)
    dialog.list.setCurrentRow((offered := dialog.list.count()) - 1)
    dialog.text.setPlainText("In my own words")
    dialog.name.setText("The editor")
    dialog.save.click()
    finish(qtbot, window)
    comments = list(docx.Document(copy).comments)
    assert len(comments) == offered - 1 and {each.author for each in comments} == {"The editor"}
    assert "In my own words" in [each.text for each in comments]
    assert zipfile.ZipFile(copy).read("word/document.xml").count(b"<w:ins ") == strays - 1 > 0

    save_as(monkeypatch, tmp_path / "brief.docx")
    choose(window.menus.export, "Briefs")
    finish(qtbot, window)
    assert any("first person" in each.text for each in read(tmp_path / "brief - Guest.docx").paragraphs)
    report = save_as(monkeypatch, tmp_path / "report.pdf")
    choose(window.menus.export, "Report for the Client")
    finish(qtbot, window)
    assert any("A personal view" in each.text for each in read(report).paragraphs if each.page == 1)

    open_paths(qtbot, window, write_book(book, source, MENDED))
    space.show_panel(plan)
    choose_section(qtbot, plan, "A personal view")
    assert "I, me, my: 72 to 0" in plan.facts.text()
