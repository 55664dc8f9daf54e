"""What is painted beside and between the paragraphs: voices, probabilities, seams and reasons for setting aside."""

from dataclasses import dataclass

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from stylo_desktop.core.document import Kind
from stylo_desktop.review.desk import Desk
from stylo_desktop.ui.session import Session
from stylo_desktop.ui.theme import colours, faded, ink_on, scaled
from stylo_desktop.ui.verdicts import SIGNS
from stylo_desktop.voices.grouping import voice_letter

CENTRE = Qt.AlignmentFlag.AlignCenter


@dataclass(frozen=True)
class Placed:
    """A paragraph on screen."""

    index: int
    top: float
    bottom: float
    gap: float  # height of the blank line above it, or 0
    file: str | None  # the file that starts here

    @property
    def joint(self) -> float:
        """The height at which the boundary before it is drawn."""
        return round(self.top - self.gap / 2) + 0.5


def paint_gutter(painter: QPainter, session: Session, shown: list[Placed], right: float, font: QFont) -> None:
    """Paint each paragraph's voice and each boundary's probability, up against `right`."""
    desk, look = session.desk, colours()
    if desk is None:
        return
    size = QFontMetricsF(font).height()
    last_voice = None
    for placed in shown:
        row = desk.rows.row_of(placed.index)
        if row is None:
            continue
        voice = int(session.marks[row])
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(look.voice(voice)))
        painter.drawRoundedRect(QRectF(right - 7, placed.top + 2, 4, placed.bottom - placed.top - 4), 2, 2)
        if placed.bottom > size * 1.5:
            badge = QRectF(right - 14 - size * 1.15, max(placed.top, 0) + 3, size * 1.15, size * 1.15)
            if voice != last_voice:
                painter.drawRoundedRect(badge, 5, 5)
            painter.setPen(ink_on(look.voice(voice)) if voice != last_voice else look.muted)
            painter.setFont(scaled(font, 0.9, bold=True))
            painter.drawText(badge.adjusted(-6, 0, 6, 0), CENTRE, voice_letter(voice))
            last_voice = voice
        if row > 0 and not _has_label(session, desk, row - 1):
            painter.setFont(scaled(font, 0.85))
            painter.setPen(look.muted)
            box = QRectF(0, placed.joint - size / 2, right - 3, size)
            painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, _figure(desk, row - 1))


def paint_over_text(painter: QPainter, session: Session, shown: list[Placed], width: float, font: QFont) -> None:
    """Grey what is set aside, and draw the seams and the starts of files."""
    document, desk, look = session.document, session.desk, colours()
    if document is None:
        return
    painter.setFont(scaled(font, 0.88, bold=True))
    for placed in shown:
        paragraph = document.paragraphs[placed.index]
        if placed.file:
            _rule(painter, placed.joint - placed.gap, width, f"File: {placed.file}", look.muted, filled=False)
        if paragraph.set_aside:
            veil = faded(look.paper, 0.25 if paragraph.kind == Kind.HEADING else 0.37)
            painter.fillRect(QRectF(0, placed.top, width, placed.bottom - placed.top), veil)
            repeated = placed.index > 0 and document.paragraphs[placed.index - 1].set_aside == paragraph.set_aside
            if placed.gap and not repeated and paragraph.kind != Kind.HEADING:
                _caption(painter, placed, width, f"Set aside: {paragraph.set_aside}", font)
        boundary = desk.rows.boundary_before(placed.index) if desk and paragraph.scored else None
        if desk and boundary is not None and _has_label(session, desk, boundary):
            _seam(painter, session, desk, boundary, placed.joint, width)


def _has_label(session: Session, desk: Desk, boundary: int) -> bool:
    if boundary == session.boundary or desk.breaks[boundary] or desk.flags[boundary]:
        return True
    seam = desk.seam_list.at(boundary)
    return bool(seam.verdict or seam.note)


def _figure(desk: Desk, boundary: int) -> str:
    return f"{desk.analysis.probabilities[boundary]:.2f}"


def seam_label(session: Session, desk: Desk, boundary: int) -> str:
    seam = desk.seam_list.at(boundary)
    before, after = (voice_letter(int(voice)) for voice in session.marks[boundary : boundary + 2])
    words = [_figure(desk, boundary)]
    if seam.stands:
        words += ["Style shift", f"{before} to {after}"] if before != after else ["Seam", f"both sides like {before}"]
    if seam.verdict:
        words.append(f"{SIGNS[seam.verdict]} {seam.status}")
    elif seam.overruled or not seam.stands:
        words.append(seam.status)
    if seam.note:
        words.append("note")
    return "  ·  ".join(words)


def _seam(painter: QPainter, session: Session, desk: Desk, boundary: int, y: float, width: float) -> None:
    look, seam, chosen = colours(), desk.seam_list.at(boundary), boundary == session.boundary
    colour = look.seam if seam.stands else look.accent if chosen else look.muted
    _rule(painter, y, width, seam_label(session, desk, boundary), colour, filled=chosen, dashed=not seam.stands)


def _rule(
    painter: QPainter, y: float, width: float, text: str, colour: str, *, filled: bool, dashed: bool = False
) -> None:
    look, metrics = colours(), QFontMetricsF(painter.font())
    text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, width - 40)
    height = round(metrics.height()) + 1
    pill = QRectF(4.5, y - height // 2, round(metrics.horizontalAdvance(text)) + 20, height)
    pen = QPen(QColor(colour), 2 if filled and not dashed else 1)
    pen.setStyle(Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
    painter.setPen(pen)
    painter.drawLine(QLineF(pill.right(), y, width - 6, y))
    painter.setPen(colour)
    painter.setBrush(QColor(colour if filled else look.paper))
    painter.drawRoundedRect(pill, height / 2, height / 2)
    painter.setPen(look.on_accent if filled else colour)
    painter.drawText(pill, CENTRE, text)


def _caption(painter: QPainter, placed: Placed, width: float, text: str, font: QFont) -> None:
    painter.save()
    painter.setFont(scaled(font, 0.85))
    painter.setPen(colours().muted)
    box = QRectF(4, placed.top - placed.gap, width - 10, placed.gap)
    painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom, text)
    painter.restore()
