"""From a corpus to a judged model. The command line and the wizard both run this."""

import copy
import random
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from stylo_desktop.core.errors import CorpusError, ModelError
from stylo_desktop.core.task import SILENT, Task
from stylo_desktop.corpus.check import check
from stylo_desktop.corpus.corpus import Corpus
from stylo_desktop.corpus.split import split
from stylo_desktop.network.model import Model, ThesisDetector, WideDetector
from stylo_desktop.network.tdnn import Shape, WideNetwork
from stylo_desktop.text.parse import parse
from stylo_desktop.training.calibration import Trial, calibrated
from stylo_desktop.training.cues import fit_cues
from stylo_desktop.training.encoding import encode_corpus
from stylo_desktop.training.evaluation import documents_of
from stylo_desktop.training.examples import Batcher, Example, examples_of, paragraphs_of
from stylo_desktop.training.fitting import OnLoss, fit_network, fit_quiet_rule, predict
from stylo_desktop.training.judgement import judge
from stylo_desktop.training.recipe import Recipe
from stylo_desktop.training.thesis import fit_time_delay

_TEST_DOCUMENTS = 150  # joined from the held-out texts, at most
_TOO_FEW = "too few writers or labelled documents are left once some are held out; add more"


def train(
    corpus: Corpus, recipe: Recipe, current: Model, *, name: str, base: Model | None, task: Task, on_loss: OnLoss
) -> tuple[Model, dict[str, Any] | None]:
    """Return the new model and, if the recipe holds out a test part, its judgement against the current one."""
    checked = check(corpus)
    if checked.shortage:
        raise CorpusError(checked.shortage)
    parts = split(checked.corpus, recipe.validation_share, recipe.test_share)
    test = documents_of(parts.test, min(_TEST_DOCUMENTS, len(paragraphs_of(parts.test))))
    if recipe.test_share and not test:
        raise CorpusError(_TOO_FEW)
    model = fit_model(parts.training, parts.validation, recipe, base, task.part(0, 0.85), on_loss)
    model = replace(model, info=replace(model.info, name=name))
    return model, judge(model, current, test, task.part(0.85, 1)) if test else None


def fit_model(
    training: Corpus,
    validation: Corpus,
    recipe: Recipe,
    base: Model | None = None,
    task: Task = SILENT,
    on_loss: OnLoss = lambda *_: None,
) -> Model:
    """Train and calibrate, afresh or starting from `base`, whose families and window then stay."""
    torch.manual_seed(recipe.seed)
    start = base.detector if base else None
    if isinstance(start, ThesisDetector) or (start and recipe.architecture == "thesis"):
        raise ModelError("the thesis's network can only be trained afresh")
    if recipe.architecture == "thesis":
        return _fit_thesis(training, validation, recipe, task, on_loss)

    kept = start.encoder if start else None
    encoder, encoded = encode_corpus(training, validation, recipe.families, kept, task.part(0, 0.2))
    shape = Shape(len(encoder.families), recipe.window, recipe.rounds, recipe.width)
    network = copy.deepcopy(start.network) if start else WideNetwork(shape)
    joined, labelled = examples_of(training, 0, recipe.joined_documents, recipe.seed)
    held_joined, held_labelled = examples_of(validation, len(paragraphs_of(training)), recipe.joined_documents // 8, 0)
    if not (joined or labelled) or not (held_out := held_joined + held_labelled):
        raise CorpusError(_TOO_FEW)

    quiet = recipe.quiet_share > 0 and bool(joined and labelled)

    def draw(rng: random.Random) -> Example:
        wants_joined = quiet or not labelled or (joined and rng.random() >= recipe.labelled_share)
        return rng.choice(joined if wants_joined else labelled)

    watched = held_joined if quiet and held_joined else held_out
    batcher = Batcher(encoder, encoded, network.shape.reach)
    cues = None if joined else fit_cues(batcher, labelled, held_out, task.part(0.2, 0.3))
    fit_network(
        network, batcher, draw, watched, recipe, adapting=bool(start), task=task.part(0.3, 0.97), on_loss=on_loss
    )
    task.report("Calibrating", 0.97)
    if quiet:
        fit_quiet_rule(network, batcher, labelled, recipe.quiet_share)

    measured = [
        Trial(example.document, logits, encoded.choice[example.rows], encoded.words[example.rows])
        for example, logits in zip(held_out, predict(network, batcher, held_out), strict=True)
    ]
    guides = measured[: len(watched)]  # the joined documents come first
    return calibrated(WideDetector(encoder, network, cues), guides, measured, recipe.threshold)


def _fit_thesis(training: Corpus, validation: Corpus, recipe: Recipe, task: Task, on_loss: OnLoss) -> Model:
    taught = documents_of(training, min(recipe.joined_documents // 2, len(paragraphs_of(training))), recipe.seed)
    held_out = documents_of(validation, min(recipe.joined_documents // 8, len(paragraphs_of(validation))))
    if not (taught and held_out):
        raise CorpusError(_TOO_FEW)
    detector = ThesisDetector(fit_time_delay(taught, held_out, recipe.seed, task.part(0, 0.9), on_loss))
    trials = []
    for done, document in enumerate(held_out):
        task.report("Calibrating", 0.9 + 0.1 * done / len(held_out))
        tokens = parse(document.paragraphs)
        reading = detector.read(tokens, np.zeros(len(tokens.texts), np.bool_))
        trials.append(Trial(document, reading.logits[:, 0], reading.style, tokens.words.astype(float)))
    return calibrated(detector, trials, trials, recipe.threshold)
