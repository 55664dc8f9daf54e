"""Run a model over labelled documents as a user would, and sum up how it did."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import groupby
from typing import Any

import numpy as np

from stylo_desktop.analysis.pipeline import analyse
from stylo_desktop.core.analysis import BOOKS, CO_WRITTEN, JOINED
from stylo_desktop.core.task import SILENT, Task
from stylo_desktop.corpus.corpus import MIXED, PATCHED, WHOLE, Corpus, LabelledDocument
from stylo_desktop.corpus.synthetic import Joiner
from stylo_desktop.network.model import Model
from stylo_desktop.training import metrics
from stylo_desktop.training.book_figures import book_figures
from stylo_desktop.training.metrics import Outcome
from stylo_desktop.voices.grouping import find_voices

_PASSAGE_LENGTHS = {"1": 1, "2-3": 3, "4-7": 7, "8-15": 15, "16 or more": np.inf}  # paragraphs, up to


def documents_of(corpus: Corpus, joined: int, seed: int = 0) -> list[LabelledDocument]:
    """Documents joined from the corpus's texts, then those of its own that have a label."""
    labelled = [each for each in corpus.documents if any(change is not None for change in each.changes)]
    return Joiner(corpus.texts).documents(joined, seed) + labelled


def outcomes_of(model: Model, documents: Sequence[LabelledDocument], task: Task = SILENT) -> list[Outcome]:
    outcomes = []
    for done, document in enumerate(documents):
        task.report("Testing", done / len(documents))
        analysis = analyse(document.as_document(), model)
        outcomes.append(Outcome(document, analysis.probabilities, find_voices(analysis, analysis.flags())))
    return outcomes


def by_origin(outcomes: Sequence[Outcome]) -> dict[str, list[Outcome]]:
    """These kinds differ too much to be pooled. Composed documents serve only for training."""
    groups = {
        BOOKS: [each for each in outcomes if each.document.is_book],
        JOINED: [each for each in outcomes if each.document.kind in (MIXED, PATCHED, WHOLE)],
        CO_WRITTEN: [each for each in outcomes if each.document.kind == CO_WRITTEN],
    }
    return {name: group for name, group in groups.items() if group}


def figures(outcomes: Sequence[Outcome], threshold: float) -> dict[str, float]:
    """Every figure that these documents allow."""
    truth, scores = metrics.pooled(outcomes)
    flags, point = scores >= threshold, metrics.operating_point(truth, scores, threshold)
    found = {"seam_f1": metrics.f1(truth, flags), "precision": point.precision, "recall": point.recall}
    found |= {"pan_macro_f1": metrics.macro_f1(truth, flags), **metrics.within_documents(outcomes)}
    found["calibration_error"] = metrics.calibration_error(truth, scores)
    if truth.any() and not truth.all():
        found["auc"] = metrics.auc(truth, scores)
        found["brier_skill"] = float(1 - np.mean((scores - truth) ** 2) / truth.var())
    joints = np.concatenate(
        [np.array(each.document.joints or np.zeros_like(each.known))[each.known] for each in outcomes]
    )
    if truth[joints].any() and not truth[joints].all():
        found["voice_over_topic_auc"] = metrics.auc(truth[joints], scores[joints])
    for kind in (WHOLE, PATCHED):
        if own := [each for each in outcomes if each.document.kind == kind]:
            found[f"false_flags_per_100_{kind}"] = 100 * float(np.mean(metrics.pooled(own)[1] >= threshold))
    voiced = [(each.document, each.voices) for each in outcomes if each.voices is not None]
    if mixed := [(true, voices) for true, voices in voiced if true.kind == MIXED and len(set(true.voices or ())) > 1]:
        found["voices_ari"] = float(np.mean([metrics.adjusted_rand(np.array(true.voices), v) for true, v in mixed]))
    if whole := [voices.max() == 0 for true, voices in voiced if true.kind == WHOLE]:
        found["whole_read_as_one_voice"] = float(np.mean(whole))
    if all(each.document.is_book for each in outcomes):
        found = (by_work := book_figures(outcomes, threshold)) | found | by_work  # they lead, and replace pooled ones
    return {name: round(value, 3) for name, value in found.items()}


def recall_by_passage_length(outcomes: Sequence[Outcome], threshold: float) -> dict[str, dict[str, float]]:
    """The share of changes found, by the length in paragraphs of the shorter passage beside them."""
    flagged: dict[str, list[bool]] = {name: [] for name in _PASSAGE_LENGTHS}
    for outcome in outcomes:
        places = np.flatnonzero([bool(change) for change in outcome.document.changes])
        lengths = np.diff([-1, *places, len(outcome.probabilities)])
        for place, shorter in zip(places, np.minimum(lengths[:-1], lengths[1:]), strict=True):
            name = next(name for name, most in _PASSAGE_LENGTHS.items() if shorter <= most)
            flagged[name].append(outcome.probabilities[place] >= threshold)
    return {name: {"changes": len(f), "recall": round(float(np.mean(f)), 3)} for name, f in flagged.items() if f}


def evaluate(
    model: Model, documents: Sequence[LabelledDocument], threshold: float | None = None, task: Task = SILENT
) -> dict[str, Any]:
    """The figures, their breakdowns and the threshold table, for each kind of document."""
    threshold = model.info.threshold if threshold is None else threshold
    outcomes = outcomes_of(replace(model, info=replace(model.info, threshold=threshold)), documents, task)
    report: dict[str, Any] = {"model": model.info.name, "threshold": threshold}
    for origin, group in by_origin(outcomes).items():
        sources = groupby(sorted(group, key=lambda each: each.document.source), lambda each: each.document.source)
        report[origin] = {
            "documents": len(group),
            "figures": figures(group, threshold),
            "by_source": {
                source: {"documents": len(own := list(members)), **figures(own, threshold)}
                for source, members in sources
            },
            "by_passage_length": recall_by_passage_length(group, threshold),
            "thresholds": [asdict(point) for point in metrics.threshold_table(*metrics.pooled(group))],
        }
    return report
