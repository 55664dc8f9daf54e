"""How this document's probabilities are spread."""

import numpy as np
import pyqtgraph as pg

from stylo_desktop.ui.charts.base import Chart
from stylo_desktop.ui.charts.threshold_line import ThresholdLine
from stylo_desktop.ui.session import Session
from stylo_desktop.ui.theme import colours


class Histogram(Chart):
    """Heights are logarithmic, as nearly every boundary lies in the first bar."""

    def __init__(self, session: Session) -> None:
        super().__init__("Histogram of probabilities")
        self.session = session
        self.setMinimumHeight(110)
        self.bars = pg.BarGraphItem(x=[], height=[], width=1, pen=pg.mkPen(None))
        self.line = ThresholdLine(session, angle=90)
        self.plotItem.addItem(self.bars)
        self.plotItem.addItem(self.line)
        self.plotItem.getAxis("bottom").setTicks([[(tick, f"{tick:g}") for tick in (0, 0.25, 0.5, 0.75, 1)]])

    def redraw(self) -> None:
        desk, look = self.session.desk, colours()
        self.line.follow()
        self.bars.setVisible(desk is not None)
        if desk is None:
            return
        counts, edges = desk.histogram()
        middles = (edges[:-1] + edges[1:]) / 2
        brushes = [look.seam if middle >= desk.threshold else look.quiet for middle in middles]
        self.bars.setOpts(x=middles, height=np.log1p(counts), width=0.86 * (edges[1] - edges[0]), brushes=brushes)
        most = max(int(counts.max()), 10)
        ticks = [0, *(10**power for power in range(len(str(most))))]
        self.plotItem.getAxis("left").setTicks([[(np.log1p(tick), f"{tick:,}") for tick in ticks]])
        self.plotItem.setRange(xRange=(-0.02, 1.02), yRange=(0, np.log1p(most) * 1.1), padding=0)
        filled = np.flatnonzero(counts)
        self.describe("; ".join(f"{counts[bar]} from {edges[bar]:.2f} to {edges[bar + 1]:.2f}" for bar in filled))
