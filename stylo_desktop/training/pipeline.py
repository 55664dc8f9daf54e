"""From a corpus to a judged model. The command line and the wizard both run this."""

import copy
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from stylo_desktop.core.analysis import SAME_VOICE_TERMS, ModelInfo
from stylo_desktop.core.arrays import Floats
from stylo_desktop.core.errors import CorpusError, ModelError
from stylo_desktop.core.task import SILENT, Task
from stylo_desktop.core.threads import one_thread
from stylo_desktop.corpus.check import check
from stylo_desktop.corpus.corpus import Corpus
from stylo_desktop.corpus.split import split
from stylo_desktop.network.folder import load_model
from stylo_desktop.network.model import Model, ThesisDetector, WideDetector, with_same_topic_changes
from stylo_desktop.network.tdnn import CHANGE, SAME_TOPIC, Shape, WideNetwork
from stylo_desktop.network.whole_reading import WholeStage
from stylo_desktop.text.parse import parse
from stylo_desktop.training.adapting import draw_back, tied_to, trust_in
from stylo_desktop.training.calibration import Trial, plain_reading, with_calibration, with_info
from stylo_desktop.training.encoding import Counted, encode_corpus
from stylo_desktop.training.evaluation import documents_of
from stylo_desktop.training.examples import Batcher, Example, Material, paragraphs_of
from stylo_desktop.training.fitting import OnLoss, fit_network, fit_same_topic_rule, predict
from stylo_desktop.training.linear_model import fit_linear_model
from stylo_desktop.training.model_comparison import compare_models
from stylo_desktop.training.recipe import Recipe
from stylo_desktop.training.space import is_ample
from stylo_desktop.training.thesis import fit_time_delay
from stylo_desktop.training.whole import Case, case_of, cut_of, fit_stage
from stylo_desktop.training.whole_examples import folds_of, headed_books, whole_examples, work_of

_TEST_DOCUMENTS = 150  # joined from the held-out texts, at most
_READ_TOGETHER = 64  # examples, whose comparisons are then forgotten
_TOO_FEW = "too few writers or labelled documents are left once some are held out; add more"


@one_thread()
def train(
    corpus: Corpus, recipe: Recipe, current: Model, *, name: str, base: Model | None, task: Task, on_loss: OnLoss
) -> tuple[Model, dict[str, Any] | None]:
    """Return the new model and, if the recipe holds out a test part, its comparison with the current one."""
    checked = check(corpus)
    if checked.shortage:
        raise CorpusError(checked.shortage)
    parts = split(checked.corpus, recipe.validation_share, recipe.test_share)
    test = documents_of(parts.test, min(_TEST_DOCUMENTS, len(paragraphs_of(parts.test))))
    if recipe.test_share and not test:
        raise CorpusError(_TOO_FEW)
    model = fit_model(parts.training, parts.validation, recipe, base, task.part(0, 0.85), on_loss)
    model = replace(model, info=replace(model.info, name=name))
    return model, compare_models(model, current, test, task.part(0.85, 1)) if test else None


def fit_model(
    training: Corpus,
    validation: Corpus,
    recipe: Recipe,
    base: Model | None = None,
    task: Task = SILENT,
    on_loss: OnLoss = lambda *_: None,
) -> Model:
    """Train and calibrate, afresh or starting from `base`, whose families and window then stay."""
    start = base.detector if base else None
    if isinstance(start, ThesisDetector) or (start and recipe.architecture == "thesis"):
        raise ModelError("the thesis's network can only be trained afresh")
    if recipe.architecture == "thesis":
        return _fit_thesis(training, validation, recipe, task, on_loss)

    if base and not base.whole:  # a small corpus cannot teach that stage from nothing
        recipe = replace(recipe, whole_steps=0)
    elif base:
        recipe = replace(recipe, whole_steps=max(1, recipe.whole_steps))
    trust = trust_in(training)
    lender = base or (None if is_ample(training.texts) else load_model())  # of the voice space and its rule
    counted = encode_corpus(
        *(training, validation, recipe.families, start.encoder if start else None, lender.space if lender else None),
        only_own_words=recipe.whole_steps > 0,
        trust=trust,
        task=task.part(0, 0.2),
    )
    taught, held = Material(training, 0), Material(validation, len(paragraphs_of(training)))
    shape = Shape(len(counted.encoder.families), recipe.window, recipe.rounds, recipe.width)
    torch.manual_seed(recipe.seed)  # only now, as loading a model draws random numbers too
    network = copy.deepcopy(start.network) if start else WideNetwork(shape)
    batcher = Batcher(counted.encoder, counted.encoded, network.shape.reach)
    steps = recipe.steps_for(len(counted.encoded.words), bool(base))
    linear_weights, same_topic = _fit_paragraph_network(
        network, batcher, taught, held, recipe, bool(base), task.part(0.2, 0.55), on_loss
    )
    if start:
        draw_back([network], [start.network], trust)
        linear_weights = start.linear_weights if linear_weights is None else trust * linear_weights

    rule = lender.info.same_voice if lender else (0.0,) * SAME_VOICE_TERMS
    model = Model(
        ModelInfo("", 0, (), same_voice=rule), WideDetector(counted.encoder, network, linear_weights), counted.space
    )
    guides = held.joined(recipe.joined_documents // 16, 1) + held.books + ([] if same_topic else held.short)
    if recipe.whole_steps:
        guides += held.composed(recipe.composed_documents // 8, 1)
    guides = guides or held.short
    measured = guides + [example for example in held.short if example not in guides]
    local = _read(network, batcher, measured, task.part(0.55, 0.6))
    books: list[tuple[Trial, float]] = []
    if recipe.whole_steps:
        cases = _cases(network, batcher, counted, whole_examples(taught, recipe, same_topic), task.part(0.6, 0.75))
        watched = [case_of(example, logits, counted) for example, logits in zip(guides, local, strict=False)]
        whole_steps = recipe.whole_steps_for(len(counted.encoded.words), bool(base))
        whole = fit_stage(
            *(base.whole if base else None, counted, cases, watched, recipe, whole_steps),
            task=task.part(0.75, 0.95),
            on_loss=lambda done, *losses: on_loss(steps + done, *losses),
        )
        model = replace(model, whole=whole)
        if base and base.whole:
            draw_back(whole.networks, base.whole.networks, trust)
        elif folds := folds_of(taught.books, len(whole.networks)):
            headed = headed_books(taught.books + held.books)
            readings = _read(network, batcher, [book for book, _ in headed], task.part(0.95, 0.95))
            books = [
                (_trial(_blind_to(book, model, whole, folds), book, logits, counted), weight)
                for (book, weight), logits in zip(headed, readings, strict=True)
            ]
    task.report("Calibrating", 0.95)
    trials = [_trial(model, example, logits, counted) for example, logits in zip(measured, local, strict=True)]
    model, threshold = with_calibration(model, trials[: len(guides)], books), recipe.threshold
    if base:  # the threshold and the rule for voices serve both the base and the adapted networks
        model = tied_to(base, model, counted.encoded, trust)
        threshold = base.info.threshold if threshold is None else threshold
    return with_info(model, trials[: len(guides)], trials, threshold, regroup=not base)


def _cases(
    network: WideNetwork, batcher: Batcher, counted: Counted, weighed: Sequence[tuple[Example, float]], task: Task
) -> list[tuple[Case, float]]:
    local, cases = _read(network, batcher, [example for example, _ in weighed], task.part(0, 0.5)), list[Any]()
    for (example, weight), logits in zip(weighed, local, strict=True):
        task.report("Comparing sections", 0.5 + 0.5 * len(cases) / len(weighed))
        cases.append((case_of(example, logits, counted), weight))
    return cases


def _blind_to(book: Example, model: Model, whole: WholeStage, folds: Mapping[str, int]) -> Model:
    """With only the networks of the committee that never saw this book: one, or all if it was held out."""
    fold = folds.get(work_of(book))
    return model if fold is None else replace(model, whole=WholeStage((whole.networks[fold],)))


def _fit_paragraph_network(
    network: WideNetwork,
    batcher: Batcher,
    taught: Material,
    held: Material,
    recipe: Recipe,
    adapting: bool,
    task: Task,
    on_loss: OnLoss,
) -> tuple[Floats | None, bool]:
    """Return its linear model, and whether the short labelled documents went to the same-topic rule alone."""
    joined, labelled = taught.joined(recipe.joined_documents, recipe.seed), taught.short
    held_joined = held.joined(recipe.joined_documents // 8, 0)
    if not (joined or labelled) or not (held_out := held_joined + held.short or held.books):
        raise CorpusError(_TOO_FEW)
    same_topic = recipe.same_topic_share > 0 and bool(joined and labelled)

    def draw(rng: random.Random) -> Example:
        wants_joined = same_topic or not labelled or (joined and rng.random() >= recipe.labelled_share)
        return rng.choice(joined if wants_joined else labelled)

    linear_weights = None if joined else fit_linear_model(batcher, labelled, held_out, task.part(0, 0.15))
    watched = held_joined if same_topic and held_joined else held_out
    fit_network(network, batcher, draw, watched, recipe, adapting=adapting, task=task.part(0.15, 1), on_loss=on_loss)
    if same_topic:
        fit_same_topic_rule(network, batcher, labelled, recipe.same_topic_share)
    return linear_weights, same_topic


def _read(network: WideNetwork, batcher: Batcher, examples: Sequence[Example], task: Task) -> list[Floats]:
    found = []
    for start in range(0, len(examples), _READ_TOGETHER):
        task.report("Reading whole documents", start / len(examples))
        batcher.forget()
        found += predict(network, batcher, examples[start : start + _READ_TOGETHER])
    return found


def _trial(model: Model, example: Example, local: Floats, counted: Counted) -> Trial:
    cut = cut_of(example, local, counted)
    block = cut.block

    def style() -> tuple[Floats, Floats]:
        words = counted.encoded.words[example.rows]
        return model.space.style(counted.counts[example.rows], words, block), words

    if model.whole is None:
        return Trial(
            example.document, plain_reading(with_same_topic_changes(local[:, CHANGE], local[:, SAME_TOPIC])), style
        )
    return Trial(example.document, model.whole.read(model.space, cut, local[None], model.detector.families), style)


def _fit_thesis(training: Corpus, validation: Corpus, recipe: Recipe, task: Task, on_loss: OnLoss) -> Model:
    taught = documents_of(training, min(recipe.joined_documents // 2, len(paragraphs_of(training))), recipe.seed)
    held_out = documents_of(validation, min(recipe.joined_documents // 8, len(paragraphs_of(validation))))
    if not (taught and held_out):
        raise CorpusError(_TOO_FEW)
    detector = ThesisDetector(fit_time_delay(taught, held_out, recipe.seed, task.part(0, 0.9), on_loss))
    trials = []
    for done, document in enumerate(held_out):
        task.report("Calibrating", 0.9 + 0.1 * done / len(held_out))
        rows = np.arange(len(document.paragraphs))
        logits = detector.read(detector.encode(parse(document.paragraphs), {}), rows, rows < 0)
        trials.append(Trial(document, plain_reading(logits[0, :, CHANGE])))
    model = with_calibration(replace(load_model(), detector=detector, whole=None), trials)
    return with_info(model, trials, trials, recipe.threshold)
