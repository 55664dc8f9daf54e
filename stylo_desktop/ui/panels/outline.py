"""The sections, each with the words that every voice has in it, and its writer if the editor knows."""

import numpy as np
from PySide6.QtWidgets import QWidget

from stylo_desktop.analysis.wording import counted
from stylo_desktop.review.desk import Desk
from stylo_desktop.review.writers import section_at
from stylo_desktop.ui.asking import ask_text
from stylo_desktop.ui.panels.cards import Card, CardList
from stylo_desktop.ui.panels.panel import Panel
from stylo_desktop.ui.session import Session
from stylo_desktop.ui.theme import colours
from stylo_desktop.ui.widgets import button, column, label, row
from stylo_desktop.voices.grouping import UNKNOWN_WRITER


class OutlinePanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.list = CardList("Outline, with words by voice")
        self.list.chosen.connect(self._go_to)
        self.list.doubleClicked.connect(self.ask_writer)
        self.writer = button("Set Writer…", self.ask_writer)
        self.writer.setToolTip("Known sections keep their writer, and the rest are grouped around them")
        hint = label("Know who wrote it?", "small")
        self.first_control = self.list
        foot = row(hint, self.writer, spacing=8, margins=(6, 0, 6, 0))
        foot.setStretch(0, 1)
        self.set_body(column(self.list, foot, spacing=6, margins=(6, 8, 6, 8)))

    def forget(self) -> None:
        self.list.empty()

    def refresh(self, desk: Desk) -> None:
        sections, section_words, breaks = desk.outline, desk.voice_map.section_words, desk.breaks
        (names, writers), known = desk.known_writers, desk.voice_map.voices
        top = min((section.level for section in sections if section.level), default=0)

        def card(index: int) -> Card:
            section, stop = sections[index], index + 1
            while not section.rows and stop < len(sections) and sections[stop].level > section.level:
                stop += 1  # a heading with no prose of its own speaks for its subsections
            words, rows = section_words[index:stop].sum(axis=0), range(section.rows.start, sections[stop - 1].rows.stop)
            voices = [int(voice) for voice in np.argsort(-words, kind="stable") if words[voice]]
            seams = int(breaks[max(rows.start - 1, 0) : max(rows.stop - 1, 0)].sum())
            counts = " · ".join(f"{known[voice].letter}: {words[voice]:,}" for voice in voices)
            writer = writers[rows.start] if rows else UNKNOWN_WRITER
            byline = "" if writer == UNKNOWN_WRITER or (writers[rows] != writer).any() else f"By {names[writer]} · "
            return Card(
                title=section.title,
                detail=f"{byline}{counts} words" if voices else "No scored prose",
                tag=counted(seams, "seam") if seams else "",
                shares=[(words[voice] / words.sum(), colours().voice(known[voice].mark)) for voice in voices]
                or [(1, colours().border)],
                indent=min(max(section.level - top, 0), 3),
                dimmed=not voices,
            )

        current = self.list.currentIndex().row()
        self.list.fill(range(len(sections)), card)
        self.list.mark_current(current if 0 <= current < len(sections) else None)
        self.writer.setEnabled(self.list.current is not None)

    def ask_writer(self) -> None:
        if (section := self.list.current) is not None:
            ask_writer(self, self.session, section)

    def _go_to(self, position: int) -> None:
        self.writer.setEnabled(True)
        if self.session.desk:
            self.session.reveal(self.session.desk.outline[position].paragraph)


def ask_writer(parent: QWidget, session: Session, section: int) -> None:
    if (asked := session.desk) is None:
        return

    def answer(name: str) -> None:
        if session.desk is asked:  # else the section is another draft's
            session.decide(lambda desk: desk.set_writer(section, name))

    given = (name for p, name in asked.review.decisions.writers.items() if section_at(asked.document, p) == section)
    question = f"Who wrote “{asked.outline[section].title}”, with its subsections? Leave it empty if you do not know."
    ask_text(parent, "Set writer", question, answer, text=next(given, ""))
