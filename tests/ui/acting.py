"""Clicks, keys and dialogs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QMessageBox

LEFT = Qt.MouseButton.LeftButton
CONTROL = Qt.KeyboardModifier.ControlModifier


def click_card(qtbot, cards, position):
    index = cards.model().index(position)
    cards.scrollTo(index)
    qtbot.mouseClick(cards.viewport(), LEFT, pos=cards.visualRect(index).center())


def card_texts(cards):
    return [cards.model().index(row).data() for row in range(cards.model().rowCount())]


def choose(menu, text):
    """Open a menu and choose the entry that starts with this text."""
    menu.aboutToShow.emit()
    entry = next(action for action in menu.actions() if action.text().replace("&", "").startswith(text))
    assert entry.isEnabled()
    entry.trigger()


def dialog_of(qtbot, window, kind):
    def shown():
        return [dialog for dialog in window.findChildren(kind) if dialog.isVisible()]

    qtbot.waitUntil(lambda: bool(shown()), timeout=60_000)
    return shown()[0]


def read_message(qtbot, window):
    box = dialog_of(qtbot, window, QMessageBox)
    assert box.textFormat() == Qt.TextFormat.PlainText
    text = box.text()
    box.accept()
    return text


def answer(qtbot, window, text):
    dialog = dialog_of(qtbot, window, QInputDialog)
    dialog.setTextValue(text)
    dialog.accept()
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)


def pixels_of(widget, colour):
    """Count a widget's pixels of exactly this colour."""
    image = widget.grab().toImage()
    return memoryview(image.constBits()).cast("I").tolist().count(0xFF000000 | int(colour[1:], 16))
