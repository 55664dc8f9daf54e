"""Finding words in the text."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QTextDocument
from PySide6.QtWidgets import QFrame, QLineEdit

from stylo_desktop.ui.text.view import TextView
from stylo_desktop.ui.widgets import icon_button, label, named, row


class FindBar(QFrame):
    def __init__(self, view: TextView) -> None:
        super().__init__()
        self.setObjectName("bar")
        self.view = view
        self._searched: tuple[object, str] = (None, "")  # the text in lower case, kept between keys
        self.field = named(QLineEdit(placeholderText="Find in the text"), "Find in the text")
        self.outcome = label(role="muted", wrap=False)
        self.field.textEdited.connect(lambda: self.search(0))
        self.setLayout(
            row(
                self.field,
                self.outcome,
                icon_button("up", "Find previous", lambda: self.search(-1)),
                icon_button("down", "Find next", lambda: self.search(1)),
                icon_button("close", "Close find", self.dismiss),
                spacing=4,
                margins=(10, 6, 6, 6),
            )
        )
        self.hide()

    def begin(self) -> None:
        if 0 < len(selected := self.view.textCursor().selectedText()) < 80:
            self.field.setText(selected)
        self.show()
        self.field.selectAll()
        self.field.setFocus()

    def dismiss(self) -> None:
        self.hide()
        self.view.setFocus()

    def search(self, direction: int) -> None:
        """Go to the next match (1) or the previous (-1), round the ends; 0 stays on this match if it still is one."""
        words, text, cursor = self.field.text(), self.view.document(), self.view.textCursor()
        if not words:
            self.outcome.clear()
            self.begin()
            return
        flags = QTextDocument.FindFlag.FindBackward if direction < 0 else QTextDocument.FindFlag(0)
        found = text.find(words, cursor if direction else cursor.selectionStart(), flags)
        if found.isNull():
            found = text.find(words, text.characterCount() - 1 if direction < 0 else 0, flags)
        self.outcome.setText("Not found" if found.isNull() else self._count(words, found.selectionStart()))
        if not found.isNull():
            self.view.setTextCursor(found)
            self.view.centerCursor()

    def _count(self, words: str, position: int) -> str:
        if self._searched[0] is not self.view.flow or not (self.view.flow and self.view.flow.complete):
            self._searched = (self.view.flow, self.view.toPlainText().lower())
        whole, words = self._searched[1], words.lower()
        before = whole[:position].encode("utf-16-le", "surrogatepass")[: 2 * position].decode("utf-16-le", "ignore")
        return f"{before.count(words) + 1:,} of {whole.count(words):,}"

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.search(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        else:
            super().keyPressEvent(event)
