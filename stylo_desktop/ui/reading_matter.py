"""Windows that are only read: the help, the About box, and the account of what was set aside."""

import html
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor, QTextFormat, QTextLength, QTextTable
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QPlainTextEdit, QTabWidget, QTextBrowser, QWidget

from stylo_desktop import __version__
from stylo_desktop.analysis.wording import counted
from stylo_desktop.core.document import Document
from stylo_desktop.core.paths import bundled
from stylo_desktop.ui.theme import colours
from stylo_desktop.ui.widgets import Item, column, having, icon, label, named, row


def show_help(parent: QWidget, shortcuts: list[tuple[str, str]]) -> QDialog:
    keys = _browser("Keyboard shortcuts")
    keys.setHtml(_table(("Command", "Keys"), shortcuts))
    tabs = named(QTabWidget(), "Help")
    tabs.addTab(_markdown("How to use Stylo Desktop", bundled("resources", "help.md")), "How to use it")
    tabs.addTab(keys, "Keyboard")
    return _dialog(parent, "Stylo Desktop Help", (680, 600), tabs)


def show_about(parent: QWidget) -> QDialog:
    emblem = QLabel()
    emblem.setPixmap(icon("stylo").pixmap(64, 64))
    words = column(
        label(f"Stylo Desktop {__version__}", "title"),
        label("Shows where the voice of a document changes. Free software under the MIT licence.", "muted"),
        spacing=0,
    )
    head = row(emblem, words, spacing=14)
    head.setStretch(1, 1)
    tabs = named(QTabWidget(), "Credits and licences")
    tabs.addTab(_markdown("Libraries and data", bundled("resources", "credits.md")), "Libraries and data")
    if (card := bundled("models", "MODEL_CARD.md")).exists():
        tabs.addTab(_markdown("Model card", card), "Model card")
    if (licences := bundled("resources", "third-party-licences.txt")).exists():  # only installers carry libraries
        texts = named(QPlainTextEdit(licences.read_text(encoding="utf-8"), readOnly=True), "Licence texts")
        tabs.addTab(texts, "Licence texts")
    return _dialog(parent, "About Stylo Desktop", (680, 560), head, tabs)


def show_details(parent: QWidget, document: Document, notices: tuple[str, ...]) -> QDialog:
    aside = document.words_set_aside
    lines = [
        ("Scored", f"{document.words_scored:,}"),
        *((f"Set aside: {why}", f"{words:,}") for why, words in aside.items()),
    ]
    sections = [_table(("Text", "Words"), lines)]
    if notices:
        sections.append(_table(("Notices",), [(notice,) for notice in notices]))
    if len(document.parts) > 1:
        sections.append(_table(("Files, in reading order",), [(part.path.name,) for part in document.parts]))
    account = _browser("Words scored and set aside")
    account.setHtml("<br>".join(sections))
    summary = (
        f"Only running English prose is scored: {counted(len(document.scored), 'paragraph')} of "
        f"{len(document.paragraphs):,}. To include or exclude one, right-click it in the text."
    )
    return _dialog(
        parent, "Document details", (520, 540), label(document.name, "title"), label(summary, "muted"), account
    )


def _browser(name: str) -> QTextBrowser:
    browser = having(QTextBrowser(), accessibleName=name, openExternalLinks=True)
    browser.document().setDocumentMargin(12)
    return browser


def _markdown(name: str, file: Path) -> QTextBrowser:
    """Qt sets Markdown headings large and tight; these are made modest and given air, and its tables quiet rules."""
    browser = _browser(name)
    browser.setMarkdown(file.read_text(encoding="utf-8"))
    block = browser.document().begin()
    while block.isValid():
        if block.blockFormat().headingLevel():
            cursor, layout, letters = QTextCursor(block), block.blockFormat(), QTextCharFormat()
            layout.setTopMargin(18)
            layout.setBottomMargin(8)
            letters.setProperty(QTextFormat.Property.FontSizeAdjustment, 1)
            cursor.setBlockFormat(layout)
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(letters)
        block = block.next()
    for table in browser.document().rootFrame().childFrames():
        if isinstance(table, QTextTable):
            rules = table.format()
            rules.setBorderBrush(QColor(colours().border))
            rules.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
            table.setFormat(rules)
    return browser


def _table(heads: tuple[str, ...], lines: Sequence[tuple[str, ...]]) -> str:
    def cells(texts: tuple[str, ...], tag: str) -> str:
        style = f"border-bottom: 1px solid {colours().border}; padding: 4px"
        sides = ("left", "right")
        return "".join(
            f'<{tag} align="{side}" style="{style}">{html.escape(text)}</{tag}>'
            for text, side in zip(texts, sides, strict=False)
        )

    body = "".join(f"<tr>{cells(line, 'td')}</tr>" for line in lines)
    return f'<table width="100%" style="border-collapse: collapse"><tr>{cells(heads, "th")}</tr>{body}</table>'


def _dialog(parent: QWidget, title: str, size: tuple[int, int], *items: Item) -> QDialog:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    dialog.setLayout(column(*items, buttons, spacing=10, margins=(16, 14, 16, 14)))
    dialog.resize(*size)
    dialog.show()
    return dialog
