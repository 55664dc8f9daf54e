"""Notices above the text: what reading did, a changed file, an unfinished analysis, a review that cannot be saved."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QWidget

from stylo_desktop.ui.session import Session
from stylo_desktop.ui.watcher import Watcher
from stylo_desktop.ui.widgets import button, column, having, icon_button, label, row

MOST_CHARACTERS = 260


class Banner(QFrame):
    def __init__(self, action: str = "", act: Callable[[], object] | None = None) -> None:
        super().__init__()
        having(self, objectName="banner")
        self.text = label()
        self.action = button(action, act or self.hide)
        layout = row(
            self.text, self.action, icon_button("close", "Close this notice", self.hide), margins=(14, 4, 6, 4)
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.action.setVisible(bool(action))
        self.hide()

    def say(self, text: str) -> None:
        """Show the banner with this text, or hide it if there is none."""
        self.text.setText(text if len(text) <= MOST_CHARACTERS else text[:MOST_CHARACTERS].rsplit(" ", 1)[0] + "…")
        self.setVisible(bool(text))


class Banners(QWidget):
    def __init__(self, session: Session, show_details: Callable[[], object]) -> None:
        super().__init__()
        self.session = session
        self.notices = Banner("Details", show_details)
        self.changed = Banner("Reload", session.reload)
        self.unanalysed = Banner("Analyse", session.analyse)
        self.offer = Banner("Carry Over Its Decisions", session.take_offer)
        self.warning = Banner()
        self.watcher = Watcher(session)
        self.setLayout(column(self.warning, self.changed, self.unanalysed, self.offer, self.notices, spacing=0))
        self.watcher.changed.connect(lambda: self.changed.say("The document has changed on disk."))
        session.warned.connect(self.warning.say)
        session.document_changed.connect(self._start_afresh)
        session.loading.changed.connect(self._offer_analysis)

    def _start_afresh(self) -> None:
        self.changed.hide()
        self.warning.hide()
        self.unanalysed.hide()
        offer = self.session.review.offer if self.session.review else None
        self.offer.say(offer.doubt if offer else "")
        self.notices.say(" ".join(self.session.notices))

    def _offer_analysis(self) -> None:
        session = self.session
        if session.loading.busy or session.review is None:
            self.unanalysed.hide()
        elif session.desk is None:
            self.unanalysed.say("This text has not been analysed.")
        else:
            self.unanalysed.say("The analysis does not yet follow your choice of paragraphs." * session.desk.stale)
