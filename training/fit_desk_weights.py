"""Fit models/habit_weights.json and models/style_rules.json on documents joined from the training prose.

Run it again after changing a habit or the voice space:

    python training/fit_desk_weights.py DATA/prose/train
"""

import argparse
import json
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import logit

from stylo_desktop.analysis.differences import RULES_FILE, WEIGHTS_FILE
from stylo_desktop.analysis.outliers import outlier_terms
from stylo_desktop.analysis.pipeline import analyse
from stylo_desktop.analysis.reasons import across, evidence_terms, reasoner_of
from stylo_desktop.analysis.target import distance_terms, profile_of
from stylo_desktop.core.arrays import Bools, Floats
from stylo_desktop.core.atomic import write_atomically
from stylo_desktop.core.document import Document
from stylo_desktop.corpus.corpus import MIXED, WHOLE, LabelledDocument
from stylo_desktop.corpus.recognise import read_corpus
from stylo_desktop.corpus.synthetic import Joiner
from stylo_desktop.features.habits.counts import HABITS, IS_SIZE, count_habits
from stylo_desktop.network.folder import Model, load_model
from stylo_desktop.text.parse import parse
from stylo_desktop.training.logistic import logistic_regression

PASS_RATE = 0.15  # of the boundaries in untouched text; under the limit of 0.2, to leave room for other genres
LEAST_DISPERSION = 0.8  # or two cases against two would make a rare choice a reason
HABIT_PENALTY, RULE_PENALTY = 30, 0.02
DOCUMENTS, RULE_DOCUMENTS = 2000, 600


def logistic(design: Floats, truth: Bools, penalty: float) -> Floats:
    """The design's last column is the constant, which is not penalised."""
    penalties = np.append(np.full(design.shape[1] - 1, penalty), 0)

    return logistic_regression(design, truth, np.zeros(len(penalties)), penalties)


def joined(cases: Iterable[tuple[Any, ...]]) -> list[Any]:
    return [np.concatenate(column) for column in zip(*cases, strict=True)]


def boundary_cases(documents: list[LabelledDocument]) -> Iterator[tuple[Floats, Floats, Bools]]:
    """Changes of writer, and the boundaries of untouched texts."""
    for document in documents:
        changes = np.array(document.changes, np.bool_)
        kept = np.flatnonzero(changes | (document.kind == WHOLE))
        comparison = across(count_habits(parse(document.paragraphs)).tally.running(), kept)
        yield comparison.deviance, comparison.exposure, changes[kept]


def habit_weights(documents: list[LabelledDocument]) -> str:
    deviance, exposure, changes = joined(boundary_cases(documents))
    seen = exposure[~changes] > 0
    dispersion = (deviance[~changes] * seen).sum(axis=(0, 1)) / np.maximum(seen.sum(axis=(0, 1)), 1)
    dispersion = np.where(IS_SIZE, dispersion, np.maximum(dispersion, LEAST_DISPERSION))
    terms = evidence_terms(deviance / dispersion, exposure)
    design = np.column_stack([terms - terms.mean(axis=0), np.ones(len(terms))])
    weights = logistic(design, changes, HABIT_PENALTY)[:-1].round(4)
    bar = np.quantile(terms[~changes] @ weights, 1 - PASS_RATE)
    *by_habit, by_reach = np.split(weights, [len(HABITS), 2 * len(HABITS)])
    table = np.column_stack([dispersion.round(3), *by_habit]).tolist()
    rows = ",\n".join(f'  "{habit.name}": {row}' for habit, row in zip(HABITS, table, strict=True))
    head = f'"bar": {bar:.3f}, "reaches": {by_reach.tolist()},\n"columns": ["dispersion", "surprise", "exposure"]'
    return f'{{{head}, "habits": {{\n{rows}\n}}}}\n'


def passage_cases(documents: list[LabelledDocument], model: Model) -> Iterator[tuple[Floats, Bools]]:
    """Each document's longest passage as the target of its others."""
    for document in documents:
        if document.kind == MIXED:
            analysis = analyse(document.as_document(), model)
            cuts = np.flatnonzero([1, *document.joints, 1])
            target, writers = np.diff(cuts).argmax(), np.array(document.voices)[cuts[:-1]]
            profile = profile_of(analysis, range(cuts[target], cuts[target + 1]))
            terms = distance_terms(profile, analysis, reasoner_of(analysis), cuts)
            yield np.delete(terms, target, axis=0), np.delete(writers != writers[target], target)


def stray_cases(documents: list[LabelledDocument], model: Model) -> Iterator[tuple[Floats, Bools]]:
    """Each document with one paragraph put in from another of its source."""
    rng = random.Random(0)
    for document in documents:
        paragraphs = document.paragraphs
        others = [each.paragraphs for each in documents if each.source == document.source and each is not document]
        if others and len(paragraphs) > 8:
            at, writers = rng.randrange(2, len(paragraphs) - 2), document.voices
            mixed = [*paragraphs[:at], rng.choice(rng.choice(others)), *paragraphs[at:]]
            changes = np.diff([*writers[:at], -1, *writers[at:]]) != 0
            yield outlier_terms(analyse(Document.of_prose(mixed), model)), changes[:-1] & changes[1:]


def style_rules(documents: list[LabelledDocument]) -> str:
    model = load_model()
    strays, outlier = joined(stray_cases(documents, model))
    rules = {"outlier": logistic(strays, outlier, RULE_PENALTY)}
    terms, differs = joined(passage_cases(documents, model))
    for name, design in (("distance", terms), ("distance_by_habits", terms[:, 1:])):
        rules[name] = logistic(design, differs, RULE_PENALTY)
        rules[name][-1] -= logit(differs.mean())  # so that 0.5 means "as likely as not"
    return json.dumps({name: weights.round(2).tolist() for name, weights in rules.items()}) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    documents = Joiner(read_corpus([parser.parse_args().corpus]).texts).documents(DOCUMENTS)
    write_atomically(WEIGHTS_FILE, habit_weights(documents))
    write_atomically(RULES_FILE, style_rules(documents[:RULE_DOCUMENTS]))


if __name__ == "__main__":
    main()
