"""A `Document` goes in and an `Analysis` comes out."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from stylo_desktop.core.analysis import Analysis
from stylo_desktop.core.arrays import Floats
from stylo_desktop.core.document import Document
from stylo_desktop.core.errors import TooLittleProseError
from stylo_desktop.core.task import SILENT, Task
from stylo_desktop.network.folder import load_model
from stylo_desktop.network.model import Model
from stylo_desktop.network.word_choice import choice_vectors
from stylo_desktop.text.parse import parse


def analyse(document: Document, model: Model | None = None, task: Task = SILENT) -> Analysis:
    """Give every boundary between scored paragraphs its probability of a change of voice, and the evidence."""
    if len(document.scored) < 2:
        found = "only one paragraph of English prose" if document.scored else "no English prose"
        aside = ", ".join(f"{words:,} words as {why}" for why, words in list(document.words_set_aside.items())[:3])
        raise TooLittleProseError(
            f"{document.name}: found {found}, and comparing voices takes at least two paragraphs of ten words"
            + (f" (set aside: {aside})" if aside else "")
        )
    model = model or load_model()
    tokens = parse([document.paragraphs[index].text for index in document.scored], task.part(0, 0.3))
    reading = model.detector.read(tokens, task.part(0.3, 1))
    slope, offset = model.calibration
    return Analysis(
        document=document,
        model=model.info,
        tokens=tokens,
        probabilities=expit(slope * reading.logits.astype(np.float64) + offset),
        evidence=slope * (reading.logits[:, None] - reading.muted),
        style=reading.style,
    )


def style_vectors(texts: Sequence[Sequence[str]], model: Model | None = None, task: Task = SILENT) -> Floats:
    """[texts, dimensions] The summed `Analysis.style` of each text's paragraphs, without running the network."""
    vectors = []
    for done, paragraphs in enumerate(texts):
        task.report("Measuring style", done / len(texts))
        vectors.append(choice_vectors(parse(paragraphs)).sum(axis=0))
    return np.stack(vectors)
