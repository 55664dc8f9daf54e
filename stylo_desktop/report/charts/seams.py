"""Charts of the probabilities."""

import math

import numpy as np

from stylo_desktop.analysis.wording import counted
from stylo_desktop.core.arrays import offsets_of
from stylo_desktop.report.charts.canvas import WIDTH, Chart
from stylo_desktop.report.charts.palette import INK, POWER, QUIET, SEAM, voice_colour
from stylo_desktop.review.desk_view import DeskView

_LEFT, _RIGHT = 36, WIDTH - 4


def strip_chart(desk: DeskView) -> Chart:
    top, bottom = 22, 132
    description = "Each bar is a boundary between paragraphs; the bands beneath are the voices."
    chart = Chart("Probability of a style shift, from start to end", description, 182)
    for level in (0, 0.1, 0.5, 1):
        y = bottom - level**POWER * (bottom - top)
        chart.line(_LEFT, y, _RIGHT, y)
        chart.text(_LEFT - 6, y, f"{level:g}", "end")
    words = offsets_of(desk.row_words)
    edges = np.linspace(_LEFT, _RIGHT, len(words))
    # One bar for each column of pixels, the tallest, so that a lone spike stays visible.
    probabilities = desk.analysis.probabilities
    tallest = {int(edges[b + 1]): int(b) for b in np.lexsort((probabilities, desk.breaks))}
    width = 3 if len(probabilities) < 150 else 1.5
    for x, boundary in tallest.items():
        height = max(1, float(probabilities[boundary]) ** POWER * (bottom - top))
        chart.box(x - width / 2, bottom - height, width, height, SEAM if desk.breaks[boundary] else QUIET)
        if desk.breaks[boundary]:
            chart.disc(x, bottom - height, 4, SEAM)
    y = bottom - desk.threshold**POWER * (bottom - top)
    chart.line(_LEFT, y, _RIGHT, y, INK, "4 3")
    chart.text(_RIGHT, 8, f"Dots mark seams. The dashed line is the threshold, {desk.threshold:.2f}.", "end")
    for passage in desk.passages:
        start, stop = edges[passage.rows.start], edges[passage.rows.stop]
        chart.box(start, bottom + 8, max(0.5, stop - start - 1), 20, voice_colour(passage.mark))
        if stop - start > 16:
            chart.text((start + stop) / 2, bottom + 18, desk.voice_map.voices[passage.voice].letter, "middle", "#fff")
    chart.text(_LEFT, bottom + 40, "Start")
    chart.text(_RIGHT, bottom + 40, counted(words[-1], "word"), "end")
    return chart


def histogram_chart(desk: DeskView) -> Chart:
    top, bottom = 22, 112
    counts, edges = desk.histogram()
    description = f"{desk.flags.sum():,} of {counts.sum():,} boundaries reach the threshold of {desk.threshold:.2f}."
    chart = Chart("Boundaries by probability", description, 150)
    span = _RIGHT - _LEFT - 8
    x = _LEFT + desk.threshold * span
    for count, start, stop in zip(counts.tolist(), edges.tolist(), edges[1:].tolist(), strict=False):
        if count:
            height = math.log1p(count) / math.log1p(counts.max()) * (bottom - top)
            left, right = _LEFT + start * span + 1, _LEFT + stop * span - 1
            cut = min(max(x, left), right)
            chart.box(left, bottom - height, cut - left, height, QUIET)
            chart.box(cut, bottom - height, right - cut, height, SEAM)
            chart.text(_LEFT + (start + stop) / 2 * span, bottom - height - 9, f"{count:,}", "middle", size=11)
    chart.line(_LEFT, bottom, _LEFT + span, bottom, QUIET)
    for level in (0, 0.25, 0.5, 0.75, 1):
        chart.text(_LEFT + level * span, bottom + 12, f"{level:g}", "middle")
    chart.line(x, top - 10, x, bottom, INK, "4 3")
    chart.text(
        WIDTH / 2, bottom + 30, "Probability. Heights are logarithmic; the dashed line is the threshold.", "middle"
    )
    return chart
