"""The sections, each with the words that every voice has in it."""

import numpy as np

from stylo_desktop.analysis.voices import voice_letter
from stylo_desktop.analysis.wording import counted
from stylo_desktop.review.desk import Desk
from stylo_desktop.ui.panels.cards import Card, CardList
from stylo_desktop.ui.panels.panel import Panel
from stylo_desktop.ui.session import Session
from stylo_desktop.ui.theme import colours
from stylo_desktop.ui.widgets import column


class OutlinePanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.list = CardList("Outline, with words by voice")
        self.list.chosen.connect(self._go_to)
        self.first_control = self.list
        self.set_body(column(self.list, margins=(6, 8, 6, 4)))

    def forget(self) -> None:
        self.list.empty()

    def refresh(self, desk: Desk) -> None:
        sections, section_words, breaks = desk.outline, desk.voice_map.section_words, desk.breaks
        top = min((section.level for section in sections if section.level), default=0)

        def card(index: int) -> Card:
            section, stop = sections[index], index + 1
            while not section.rows and stop < len(sections) and sections[stop].level > section.level:
                stop += 1  # a heading with no prose of its own speaks for its subsections
            words, rows = section_words[index:stop].sum(axis=0), range(section.rows.start, sections[stop - 1].rows.stop)
            voices = [int(voice) for voice in np.argsort(-words, kind="stable") if words[voice]]
            seams = int(breaks[max(rows.start - 1, 0) : max(rows.stop - 1, 0)].sum())
            counts = " · ".join(f"{voice_letter(voice)}: {words[voice]:,}" for voice in voices)
            return Card(
                title=section.title,
                detail=f"{counts} words" if voices else "No scored prose",
                tag=counted(seams, "seam") if seams else "",
                shares=[(words[voice] / words.sum(), colours().voice(voice)) for voice in voices]
                or [(1, colours().border)],
                indent=min(max(section.level - top, 0), 3),
                dimmed=not voices,
            )

        self.list.fill(range(len(sections)), card)

    def _go_to(self, position: int) -> None:
        if self.session.desk:
            self.session.reveal(self.session.desk.outline[position].paragraph)
