"""Questions to the editor: which files, where to save, what password."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QLabel, QLineEdit, QMessageBox, QWidget

from stylo_desktop.ui.widgets import literal


def ask_documents(parent: QWidget, title: str, folder: str) -> list[Path]:
    from stylo_desktop.formats.reading import EXTENSIONS  # the readers are not needed to put the window up

    patterns = " ".join(f"*{extension}" for extension in EXTENSIONS)
    names, _ = QFileDialog.getOpenFileNames(parent, title, folder, f"Documents ({patterns});;All files (*)")
    return list(map(Path, names))


def ask_where_to_save(parent: QWidget, title: str, suggestion: Path, kinds: dict[str, str]) -> Path | None:
    """Return a path that ends in one of `kinds`, which maps extensions to their names."""
    filters = {f"{name} (*{extension})": extension for extension, name in kinds.items()}
    name, chosen = QFileDialog.getSaveFileName(parent, title, str(suggestion), ";;".join(filters))
    if not name or name.lower().endswith(tuple(kinds)):
        return Path(name) if name else None
    path = Path(name + filters.get(chosen, next(iter(kinds))))
    if path.exists():  # the dialog asked about another name
        box = QMessageBox(
            QMessageBox.Icon.Question, title, "", QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.No, parent
        )
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"{path.name} already exists. Replace it?")
        return path if box.exec() == QMessageBox.StandardButton.Yes else None
    return path


def confirm(parent: QWidget, question: str, action: str, then: Callable[[], object]) -> None:
    """Ask before something that cannot be undone. Cancel is the default."""
    box = QMessageBox(QMessageBox.Icon.Warning, "Stylo Desktop", "", QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    box.addButton(action, QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: then())
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def ask_text(
    parent: QWidget, title: str, question: str, then: Callable[[str], object], *, text: str = "", secret: bool = False
) -> None:
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText(question)
    dialog.setTextValue(text)
    dialog.setTextEchoMode(QLineEdit.EchoMode.Password if secret else QLineEdit.EchoMode.Normal)
    for prompt in dialog.findChildren(QLabel):
        prompt.setTextFormat(Qt.TextFormat.PlainText)
        prompt.setText(literal(question))
        prompt.setWordWrap(True)
        prompt.setMinimumWidth(360)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.textValueSelected.connect(then)
    dialog.open()
