"""A tab that is brought up to date only while it can be seen."""

from PySide6.QtCore import Qt, SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QWidget

from stylo_desktop.review.desk import Desk
from stylo_desktop.ui.session import Session
from stylo_desktop.ui.widgets import column, having, label

MARGINS = (12, 12, 12, 10)


class Panel(QFrame):
    """Subclasses lay themselves out with `set_body`, and fill themselves in `refresh`."""

    def __init__(self, session: Session, *signals: SignalInstance) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.session = session
        self.body = having(QFrame(), objectName="panel")
        self.hint = label(role="muted")
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hint.setMargin(24)
        self.first_control: QWidget | None = None  # where the panel's shortcut puts the keyboard
        self._outdated = True
        self._scroller = having(QScrollArea(), widgetResizable=True, frameShape=QFrame.Shape.NoFrame)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self._scroller, self.hint))
        session.desk_changed.connect(self.forget)
        for signal in (session.review_changed, *signals):
            signal.connect(self.outdate)

    def set_body(self, layout: QLayout) -> None:
        self.body.setLayout(layout)
        self._scroller.setWidget(self.body)

    def refresh(self, desk: Desk) -> None:
        raise NotImplementedError

    def forget(self) -> None:
        """Let go of everything that belongs to the last analysis, seen or not."""

    def show_hint(self, text: str) -> None:
        """Show a line of text in place of the body, or the body again if there is none."""
        self.hint.setText(text)
        self.hint.setVisible(bool(text))
        self._scroller.setVisible(not text)

    def outdate(self) -> None:
        self._outdated = not self.isVisible()
        if self._outdated:
            return
        if self.session.desk:
            self.show_hint(self.why_empty())
            if not self.hint.text():
                self.refresh(self.session.desk)
        else:
            self.show_hint("This fills in once the text has been analysed.")

    def why_empty(self) -> str:
        return ""

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._outdated:
            self.outdate()


def show_text(widget: QWidget, text: str) -> None:
    """Give a label its text, and hide it while it has none."""
    widget.setProperty("text", text)
    widget.setVisible(bool(text))
