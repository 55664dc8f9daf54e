"""Run the whole-document stage on a document of any length."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from scipy import sparse
from scipy.special import expit

from stylo_desktop.core.arrays import Bools, Floats, Ints, offsets_of, summing
from stylo_desktop.core.task import SILENT, Task
from stylo_desktop.features.habits.families import HABIT_COUNTS, plurality_of
from stylo_desktop.network.tdnn import CHANGE, JOINT, SAME_TOPIC
from stylo_desktop.network.whole import LOCAL_LOGITS, Blocks, WholeNetwork, WholeShape
from stylo_desktop.voices.blocks import cuts_between, depths_of
from stylo_desktop.voices.constancy import constancy_of
from stylo_desktop.voices.space import VoiceSpace

MOST_BLOCKS = 160  # read at once: about 35,000 words. The cost of more would grow as their cube
_MARGIN = 20  # blocks at each inner end of such a stretch, which are only its context
_NEAR_SHARE = 0.3  # of the logit, left to the paragraph network where there is no heading
_DOUBTFUL = -4.6  # logit, of the stronger boundaries between blocks
HEADING_TERMS = 6
_FAINT = -3  # logit, below which the networks are surer than real documents bear out
_UNHEARD = -5  # logit, below which the other headings cannot make a change of this one
_USUAL_CHANCE = 0.1  # of a change at a heading, where it has no peers
_HALF_MISSED = 1000  # words a section


class Cut(NamedTuple):
    """A document as blocks."""

    block: Ints  # [paragraphs]
    places: Ints  # [blocks - 1] among the boundaries between paragraphs
    counts: sparse.csr_array  # [blocks, features]
    words: Floats  # [blocks]
    depths: Ints  # [blocks] of the heading after each

    def stretch(self, space: VoiceSpace, local: Floats, start: int, stop: int) -> Blocks:
        """Some blocks as the network reads them. `local` is [variants, boundaries, logits], between paragraphs."""
        logits = np.zeros((len(local), stop - start, LOCAL_LOGITS), np.float32)
        logits[:, :-1] = local[:, self.places[start : stop - 1], :LOCAL_LOGITS]
        words = self.words[start:stop]
        own = (space.cosines(self.counts[start:stop], words), words, self.depths[start:stop])
        return Blocks._make([*(torch.from_numpy(each)[None] for each in own), torch.from_numpy(logits)])


def cut_into_blocks(counts: sparse.csr_array, words: Floats, levels: Ints, local: Floats) -> Cut:
    """`local`, [boundaries, outputs], is the paragraph network's reading."""
    cuts = cuts_between(words, np.maximum(local[:, JOINT], local[:, CHANGE]), levels)
    members, places = summing(block := offsets_of(cuts)), np.flatnonzero(cuts)
    return Cut(block, places, members @ counts, members @ words, np.append(depths_of(levels)[places], 0))


def untrained(space: VoiceSpace, shape: WholeShape | None = None) -> WholeNetwork:
    return WholeNetwork(shape or WholeShape(len(space.names)), torch.from_numpy(space.shares))


def family_masks(space: VoiceSpace, families: Sequence[str]) -> torch.Tensor:
    """[1 + families, the space's families] 1 where one is used: all of the model's, then all but each in turn."""
    variants = [set(families) - {muted} for muted in ("", *families)]
    return torch.tensor([[float(name in unmuted) for name in space.names] for unmuted in variants])


class Reread(NamedTuple):
    changes: Floats  # [variants, boundaries] logits
    same_topic: Floats  # [variants, boundaries] the chance of a change on one topic, which the networks miss
    several: float  # the logit that there are several writers
    depths: Ints  # [boundaries] of the heading at each, or 0
    constancy: float = 0  # of the document's choices, which several writers seldom keep alike
    plurality: float = 0  # of its first person: an even voice that says "we" may be a team's

    @property
    def headed(self) -> Bools:
        return self.depths > 0

    def heading_terms(self) -> Floats:
        """[variants, headed boundaries, HEADING_TERMS] What the rule for headings weighs."""
        logits, depths = self.changes[:, self.headed], self.depths[self.headed]
        ones, chances = np.ones_like(logits), expit(logits)
        # Writers tend to change at all the headings of one depth or at none.
        others = (summing(depths) @ chances.T).T[:, depths] - chances
        peers = (others + _USUAL_CHANCE) / np.bincount(depths)[depths] * expit(logits - _UNHEARD)
        of_document = (ones * self.constancy, ones * self.plurality)
        return np.stack([logits, ones, np.maximum(logits - _FAINT, 0), *of_document, peers], -1)


@dataclass(frozen=True, eq=False)
class WholeStage:
    """Networks trained alike from different seeds. One alone can tip a whole document either way on little."""

    networks: tuple[WholeNetwork, ...]
    several_calibration: tuple[float, float] = (1.0, 0.0)  # slope and offset
    heading_rule: tuple[float, ...] = ()  # calibrates the boundaries at headings; fitted on real books alone

    @torch.inference_mode()
    def read(self, space: VoiceSpace, cut: Cut, local: Floats, families: Sequence[str], task: Task = SILENT) -> Reread:
        """Judge the boundaries between blocks again. `local` is [variants, boundaries, outputs]."""
        judged, several, count = np.zeros((len(local), len(cut.places)), np.float32), [], len(cut.words)
        unmuted, done = family_masks(space, families)[: len(local)], 0
        while done < count - 1:
            task.report("Comparing sections", done / count)
            start = max(0, min(done - _MARGIN, count - MOST_BLOCKS))
            stop = min(count, start + MOST_BLOCKS)
            blocks = cut.stretch(space, local, start, stop)
            # For speed, the first network's passages serve them all, and it alone gives the evidence.
            first, plain = self.networks[0], blocks._replace(local=blocks.local[:1])
            verdicts = [first.forward(plain, unmuted[:1])]
            verdicts += [network.forward(plain, unmuted[:1], verdicts[0].comparisons) for network in self.networks[1:]]
            logits = torch.stack([each.changes[-1] for each in verdicts]).mean(0)
            if len(unmuted) > 1:
                muted = first.forward(blocks._replace(local=blocks.local[1:]), unmuted[1:], verdicts[0].comparisons)
                logits = torch.cat([logits, logits + muted.changes[-1] - verdicts[0].changes[-1]])
            reached = count - 1 if stop == count else stop - _MARGIN
            judged[:, done:reached] = logits[:, done - start : reached - start].numpy()
            several.append(float(np.mean([float(each.several[0]) for each in verdicts])))
            done = reached
        # What was found only nearby counts for less in a document that seems to have one writer. That is judged by a
        # quantile, which one edit cannot move as it can the strongest boundary.
        unevenness = float(np.quantile(judged[0], 0.9)) if judged.size else 0
        doubt = 0.5 * min(0, unevenness - _DOUBTFUL)
        changes = local[..., CHANGE] + doubt
        near = _NEAR_SHARE * (cut.depths[:-1] == 0)
        changes[:, cut.places] = (1 - near) * judged + near * local[:, cut.places, CHANGE]
        same_topic = local[..., SAME_TOPIC] * np.exp(doubt)
        same_topic[:, cut.places] *= _missed_shares(cut)
        slope, offset = self.several_calibration
        depths = np.zeros(changes.shape[1], np.int64)
        depths[cut.places] = cut.depths[:-1]
        plurality = plurality_of(space.totals_of(HABIT_COUNTS.name, cut.counts), float(cut.words.sum()))
        several_logit = slope * max(several, default=0) + offset
        return Reread(changes, same_topic, several_logit, depths, constancy_of(space, cut.counts, cut.words), plurality)


def _missed_shares(cut: Cut) -> Floats:
    """[blocks - 1] The longer the sections at a heading's depth, the less likely is a change there to be missed."""
    depths = cut.depths[:-1]
    sections = 1 + np.cumsum(np.bincount(depths, depths > 0))[depths]
    return np.where(depths > 0, 1 / (1 + cut.words.sum() / sections / _HALF_MISSED), 1).astype(np.float32)
