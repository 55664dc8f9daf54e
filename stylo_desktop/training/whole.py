"""Fit the whole-document stage on what the paragraph network makes of real and composed documents."""

import copy
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, pad

from stylo_desktop.core.arrays import Floats, Ints
from stylo_desktop.core.task import Task
from stylo_desktop.network.whole import Blocks, WholeNetwork
from stylo_desktop.network.whole_reading import Cut, WholeStage, cut_into_blocks, family_masks, untrained
from stylo_desktop.training.encoding import Counted
from stylo_desktop.training.examples import UNKNOWN, Example, labels
from stylo_desktop.training.fitting import LOOKS, MUTED, OnLoss, cross_entropy
from stylo_desktop.training.recipe import Recipe
from stylo_desktop.training.whole_examples import folds_of, work_of

_BLOCKS_A_STEP = 500
_CROPS = (60, 90, 128)  # blocks; the cost of a document grows as their cube
_SORTED_TOGETHER = 160  # documents, so that those in a batch need little padding
_EARLY_ROUND_WEIGHT = 0.3
_SEVERAL_WEIGHT = 0.5


@dataclass(frozen=True, eq=False)
class Case:
    """An example cut into blocks."""

    example: Example
    local: Floats  # [boundaries, outputs] of the paragraph network
    places: Ints  # [blocks - 1] among the boundaries
    stretches: list[tuple[int, Blocks]]  # each with its first block; the cosines are in half precision


class _Piece(NamedTuple):
    blocks: Blocks
    changes: Tensor  # [1, n]
    several: float  # 1, 0 or UNKNOWN


def cut_of(example: Example, local: Floats, counted: Counted) -> Cut:
    levels = np.array(example.document.levels or [0] * len(local))
    return cut_into_blocks(counted.counts[example.rows], counted.encoded.words[example.rows], levels, local)


def case_of(example: Example, local: Floats, counted: Counted) -> Case:
    cut, stretches = cut_of(example, local, counted), []
    for start in range(0, len(cut.places), 2 * _CROPS[-1]):
        blocks = cut.stretch(counted.space, local[None], start, min(start + 2 * _CROPS[-1], len(cut.words)))
        stretches.append((start, blocks._replace(cosines=blocks.cosines.half())))
    return Case(example, local, cut.places, stretches)


def _piece(case: Case, rng: random.Random) -> _Piece:
    first, blocks = rng.choices(case.stretches, [blocks.words.shape[1] for _, blocks in case.stretches])[0]
    size = min(rng.choice(_CROPS), blocks.words.shape[1])
    start = rng.randint(0, blocks.words.shape[1] - size)
    span, known = slice(start, start + size), labels(case.example.document.changes, len(case.local))
    changes = np.append(known[case.places[first + start : first + start + size - 1]], np.float32(UNKNOWN))
    several = 1 if (changes == 1).any() else UNKNOWN if known.any() else 0
    cropped = Blocks(blocks.cosines[..., span, span], *(part[:, span] for part in blocks[1:]))
    return _Piece(cropped, torch.from_numpy(changes)[None], several)


def _batched(pieces: Sequence[_Piece]) -> list[list[_Piece]]:
    batches: list[list[_Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.changes.numel()):
        if not batches or (len(batches[-1]) + 1) * piece.changes.numel() > _BLOCKS_A_STEP:
            batches.append([])
        batches[-1].append(piece)
    return batches


def _losses(network: WholeNetwork, batch: Sequence[_Piece], unmuted: Tensor) -> tuple[Tensor, Tensor, int]:
    """[rounds] The summed loss at the boundaries; that on the documents; and the number of labelled boundaries."""
    size = max(piece.changes.numel() for piece in batch)
    padded = []
    for (cosines, words, depths, local), changes, _ in batch:
        gap = size - changes.numel()
        parts = (pad(cosines, (0, gap, 0, gap)).float(), pad(words, (0, gap)), pad(depths, (0, gap)))
        padded.append((*parts, pad(local, (0, 0, 0, gap)), pad(changes, (0, gap), value=UNKNOWN)))
    *inputs, changes = map(torch.cat, zip(*padded, strict=True))
    muted = torch.rand(len(batch), len(unmuted)) < MUTED * network.training
    verdicts = network.forward(Blocks(*inputs), unmuted * ~muted)
    several = torch.tensor([float(piece.several) for piece in batch])
    on_documents = binary_cross_entropy_with_logits(
        verdicts.several, several.clamp(min=0), several != UNKNOWN, reduction="sum"
    )
    return cross_entropy(verdicts.changes.flatten(1), changes.flatten()), on_documents, int((changes != UNKNOWN).sum())


def fit_stage(
    base: WholeStage | None,
    counted: Counted,
    cases: Sequence[tuple[Case, float]],
    validation: Sequence[Case],
    recipe: Recipe,
    steps: int,
    *,
    task: Task,
    on_loss: OnLoss,
) -> WholeStage:
    """Train each network in turn, afresh or from `base`, on cases drawn by their weights, less its own fold."""
    networks = (
        copy.deepcopy(base.networks) if base else tuple(untrained(counted.space) for _ in range(recipe.committee))
    )
    unmuted = family_masks(counted.space, counted.encoder.families)[0]
    folds = {} if base else folds_of([case.example for case, _ in cases], len(networks))
    for done, network in enumerate(networks):
        rng, step = random.Random(f"{recipe.seed} {done}"), task.part(done / len(networks), (done + 1) / len(networks))
        own = [(case, weight) for case, weight in cases if folds.get(work_of(case.example)) != done]
        for at, *losses in _fit(network, unmuted, own, validation, steps, recipe.rate_for(bool(base)), rng, step):
            on_loss(done * steps + at, *losses)
    return replace(base, networks=networks) if base else WholeStage(networks)


def _fit(
    network: WholeNetwork,
    unmuted: Tensor,
    cases: Sequence[tuple[Case, float]],
    validation: Sequence[Case],
    steps: int,
    rate: float,
    rng: random.Random,
    task: Task,
) -> Iterator[tuple[int, float, float]]:
    """Train in place, yielding the step and both losses now and then. The weights that validate best are kept."""
    usable = [(case, weight) for case, weight in cases if case.stretches]
    watched = _batched([_piece(case, random.Random(0)) for case in validation if case.stretches])
    network.eval()
    if not (usable and watched):
        return

    def batches() -> Iterator[list[_Piece]]:
        while True:
            drawn = rng.choices(usable, [weight for _, weight in usable], k=_SORTED_TOGETHER)
            ready = _batched([_piece(case, rng) for case, _ in drawn])
            yield from rng.sample(ready, len(ready))

    @torch.no_grad()
    def validation_loss() -> float:
        losses = [_losses(network.eval(), batch, unmuted) for batch in watched]
        return sum(float(loss[-1]) for loss, _, _ in losses) / max(1, sum(count for _, _, count in losses))

    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.05, fused=True)
    least, best, total, count = validation_loss(), copy.deepcopy(network.state_dict()), 0.0, 0
    for step, batch in zip(range(1, steps + 1), batches(), strict=False):
        task.report("Training on whole documents", step / steps)
        optimiser.param_groups[0]["lr"] = rate * min(20 * step / steps, 1 - step / (steps + 1))
        changes, several, known = _losses(network.train(), batch, unmuted)
        loss = _EARLY_ROUND_WEIGHT * changes[:-1].sum() + changes[-1] + _SEVERAL_WEIGHT * several
        optimiser.zero_grad()
        torch.autograd.backward(loss / _BLOCKS_A_STEP)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        total, count = total + changes[-1].item(), count + known
        if step * LOOKS // steps > (step - 1) * LOOKS // steps:
            held_out = validation_loss()
            yield step, total / max(1, count), held_out
            total, count = 0, 0
            if held_out < least:
                least, best = held_out, copy.deepcopy(network.state_dict())
    network.load_state_dict(best)
    network.eval()
