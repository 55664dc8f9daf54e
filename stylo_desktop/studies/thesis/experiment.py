"""Rerun chapter 5 of the thesis on a corpus of digests."""

import copy
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import torch
from torch import nn

from stylo_desktop.analysis.pipeline import analyse
from stylo_desktop.core.arrays import Bools, Floats, Ints
from stylo_desktop.core.document import Document
from stylo_desktop.core.errors import CorpusError
from stylo_desktop.core.task import SILENT, Task
from stylo_desktop.corpus.corpus import Corpus, LabelledDocument, changes_between
from stylo_desktop.corpus.mail import Digest
from stylo_desktop.features.thesis import BEST_FAMILIES, FAMILIES, columns_of
from stylo_desktop.network.thesis import Committee, Perceptron, TimeDelay
from stylo_desktop.studies.thesis import baselines
from stylo_desktop.training.pipeline import fit_model
from stylo_desktop.training.recipe import Recipe
from stylo_desktop.training.thesis import Fit, Patterns, adapted, fit, patterns_of, predict

HELD_OUT = 0.1  # of the digests, for testing, and as many again for validation
EXPERT_SIZES = (12, 8, 4, 30, 25, 16, 8, 20, 7, 16)  # hidden units, as in the thesis
TDNN_SIZES = (96, 72, 48, 32, 24, 20, 16, 12, 8, 6, 4, 2, 0)
BEST_SIZE = 20
_NETWORKS = 2 * len(FAMILIES) + len(TDNN_SIZES) + 6


@dataclass(frozen=True)
class DigestSplit:
    training: tuple[LabelledDocument, ...]
    validation: tuple[LabelledDocument, ...]
    test: tuple[LabelledDocument, ...]

    @cached_property
    def truth(self) -> Bools:
        """[test boundaries]"""
        return np.array([change for document in self.test for change in document.changes], np.bool_)

    @cached_property
    def block(self) -> Ints:
        """[test boundaries] The unit that is resampled: the digest or, where they are too few, five boundaries."""
        if len(self.test) < 10:
            return np.arange(len(self.truth)) // 5
        return np.repeat(np.arange(len(self.test)), [len(document.changes) for document in self.test])


@dataclass(frozen=True, eq=False)
class Result:
    name: str
    label: str
    probabilities: Floats  # [test boundaries]
    training_mse: float | None = None
    fit: Fit | None = None


def split_digests(digests: Sequence[Digest], seed: int = 0) -> DigestSplit:
    """Hold out whole digests. A boundary is the start of a new contribution, even by the same sender."""
    documents = [
        LabelledDocument(digest.group, digest.paragraphs, changes_between(digest.owners))
        for digest in digests
        if len(digest.paragraphs) > 1
    ]
    if len(documents) < 3:
        raise CorpusError("the corpus is too small: training, validation and test need a digest each, or 45 messages")
    random.Random(seed).shuffle(documents)
    held = max(round(HELD_OUT * len(documents)), 1)
    split = DigestSplit(tuple(documents[2 * held :]), tuple(documents[held : 2 * held]), tuple(documents[:held]))
    if split.truth.all() or not split.truth.any():
        raise CorpusError("the held-out digests need boundaries both within and between contributions; add more mail")
    return split


def run_thesis(
    split: DigestSplit, recipe: Recipe | None = None, seed: int = 0, task: Task = SILENT
) -> dict[str, Result]:
    parts = (split.training, split.validation, split.test)
    training, validation, test = (
        patterns_of(part, task.part(start, stop))
        for part, start, stop in zip(parts, (0, 0.08, 0.09), (0.08, 0.09, 0.1), strict=True)
    )
    labels = {"never": "Never a boundary", "constant": "Best constant", "random": "Random guesses"}
    guesses = baselines.guesses(float(training.changes.mean()), float(split.truth.mean()), len(split.truth), seed)
    results = [Result(name, labels[name], guess) for name, guess in guesses.items()]
    bigrams = baselines.by_letter_bigrams(split.training, split.test)
    results.append(Result("letter_bigrams", "Letter-bigram cosine", bigrams))

    torch.manual_seed(seed)
    for done, (name, label, network) in enumerate(_networks()):
        start, stop = (0.1 + 0.5 * step / _NETWORKS for step in (done, done + 1))
        course = fit(adapted(network, training), training, validation, task.part(start, stop))
        results.append(Result(name, label, predict(network, test), _error(network, training), course))
    results.append(
        Result(
            "stylo",
            "Stylo's network",
            our_network(split, replace(recipe or recipe_for(split), seed=seed), task.part(0.6, 1)),
        )
    )
    return {result.name: result for result in results}


def recipe_for(split: DigestSplit) -> Recipe:
    """A small paragraph network alone, for about four passes: trained for longer, it learns the digests by heart."""
    passes = 4 * sum(len(document.paragraphs) for document in split.training)
    steps = max(passes // Recipe.paragraphs_a_step, 400)
    families = tuple(name for name in Recipe.families if name not in ("endings", "habits", "conventions"))
    return Recipe(families=families, window=8, width=32, steps=steps, whole_steps=0)


def our_network(split: DigestSplit, recipe: Recipe, task: Task = SILENT) -> Floats:
    """[test boundaries] The product's own network, trained afresh on the same digests."""
    model = fit_model(Corpus(documents=split.training), Corpus(documents=split.validation), recipe, task=task)
    return np.concatenate([analyse(Document.of_prose(each.paragraphs), model).probabilities for each in split.test])


def _networks() -> Iterator[tuple[str, str, nn.Module]]:
    """Each must be trained before the next is drawn, since the committees are made of trained experts."""
    everything, best = columns_of(FAMILIES), columns_of(BEST_FAMILIES)
    yield "perceptron", "Perceptron on all statistics", Perceptron(everything, 100)
    experts = {}
    for family, size in zip(FAMILIES, EXPERT_SIZES, strict=True):
        experts[family] = Perceptron(columns_of([family]), size)
        yield f"expert_{family.name}", f"Expert: {family.label}", experts[family]
    for name, families, size in (("full", FAMILIES, 40), ("best", BEST_FAMILIES, 50)):
        for state, frozen in (("frozen", True), ("unfrozen", False)):
            committee = Committee([copy.deepcopy(experts[family]) for family in families], size, frozen=frozen)
            yield f"committee_{name}_{state}", f"{name.title()} committee, {state}", committee
    for size in TDNN_SIZES:
        yield tdnn_name(size), f"Time-delay network, {size} hidden units", TimeDelay(best, size)
    yield "tdnn_all", "Time-delay network on all statistics", TimeDelay(everything, 30)
    for family in FAMILIES:
        yield f"tdnn_{family.name}", f"Time-delay network: {family.label}", TimeDelay(columns_of([family]), 8)


def tdnn_name(size: int) -> str:
    return "tdnn" if size == BEST_SIZE else f"tdnn_{size}"


def _error(network: nn.Module, patterns: Patterns) -> float:
    return float(np.mean((predict(network, patterns) - patterns.changes.numpy()) ** 2))
