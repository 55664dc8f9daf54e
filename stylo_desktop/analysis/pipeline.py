"""A `Document` goes in and an `Analysis` comes out."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from stylo_desktop.analysis.stretches import stretches, unchanged_rows
from stylo_desktop.core.analysis import Analysis
from stylo_desktop.core.arrays import Floats
from stylo_desktop.core.document import Document
from stylo_desktop.core.errors import TooLittleProseError
from stylo_desktop.core.task import SILENT, Task
from stylo_desktop.network.folder import load_model
from stylo_desktop.network.model import Model
from stylo_desktop.network.word_choice import CHOICE_DIMENSIONS, choice_vectors
from stylo_desktop.text.parse import parse

_STRETCH = 1024  # paragraphs read at a time, which bounds the memory


def analyse(
    document: Document, model: Model | None = None, task: Task = SILENT, *, earlier: Analysis | None = None
) -> Analysis:
    """Give every boundary between scored paragraphs its probability of a change of voice, and the evidence.

    `earlier`, an analysis of another draft by the same loaded model, saves time and changes no result.
    """
    if len(document.scored) < 2:
        found = "only one paragraph of English prose" if document.scored else "no English prose"
        aside = ", ".join(f"{words:,} words as {why}" for why, words in list(document.words_set_aside.items())[:3])
        raise TooLittleProseError(
            f"{document.name}: found {found}, and comparing voices takes at least two paragraphs of ten words"
            + (f" (set aside: {aside})" if aside else "")
        )
    model = model or load_model()
    tokens = parse([document.paragraphs[index].text for index in document.scored], task.part(0, 0.3))
    count, horizon, (slope, offset) = len(tokens.texts), model.detector.horizon, model.calibration
    probabilities, evidence = np.zeros(count - 1), np.zeros((count - 1, len(model.info.families)), np.float32)
    style = np.zeros((count, CHOICE_DIMENSIONS), np.float32)
    headed, missing = np.array(document.before_heading), np.ones(count, np.bool_)
    if earlier is not None and earlier.model is model.info:
        rows, twins = unchanged_rows(document, earlier.document, horizon)
        style[rows], missing[rows] = earlier.style[twins], False
        rows, twins = rows[rows < count - 1], twins[rows < count - 1]
        probabilities[rows], evidence[rows] = earlier.probabilities[twins], earlier.evidence[twins]

    for start, stop in stretches(missing, _STRETCH, 2 * horizon):
        first, last = max(0, start - horizon), min(count, stop + horizon)
        step = task.part(0.3 + 0.7 * start / count, 0.3 + 0.7 * stop / count)
        reading = model.detector.read(tokens.between(first, last), headed[first:last], step)
        logits = reading.logits[start - first : stop - first]
        probabilities[start:stop] = expit(slope * logits[:, 0].astype(np.float64) + offset)
        evidence[start:stop] = slope * (logits[:, :1] - logits[:, 1:])
        style[start:stop] = reading.style[start - first : stop - first]
    return Analysis(document, model.info, tokens, probabilities, evidence, style)


def style_vectors(texts: Sequence[Sequence[str]], task: Task = SILENT) -> Floats:
    """[texts, dimensions] The summed `Analysis.style` of each text's paragraphs, without running the network."""
    vectors = []
    for done, paragraphs in enumerate(texts):
        task.report("Measuring style", done / len(texts))
        vectors.append(choice_vectors(parse(paragraphs)).sum(axis=0))
    return np.stack(vectors)
