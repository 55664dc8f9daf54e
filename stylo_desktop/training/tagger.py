"""Train and score the part-of-speech tagger."""

from collections.abc import Sequence

import numpy as np
import torch

from stylo_desktop.core.arrays import Bools, Ints
from stylo_desktop.core.tokens import TAGS
from stylo_desktop.corpus.treebank import TaggedSentence
from stylo_desktop.text.tagger import Tagger, clues
from stylo_desktop.text.tokenise import number

_RUN = 128  # tokens in a row
_RUNS = 16  # a step


def _flatten(sentences: Sequence[TaggedSentence]) -> tuple[tuple[str, ...], Ints, Bools, Ints]:
    types, ids = number([word for sentence in sentences for word, _ in sentence])
    opens = np.array([place == 0 for sentence in sentences for place in range(len(sentence))])
    return types, ids, opens, np.array([TAGS.index(tag) for sentence in sentences for _, tag in sentence])


def train_tagger(sentences: Sequence[TaggedSentence], steps: int = 2500, seed: int = 0) -> Tagger:
    torch.manual_seed(seed)
    types, ids, opens, tags = _flatten(sentences)
    buckets, opening, gold = clues(types)[ids], torch.from_numpy(opens), torch.from_numpy(tags)
    forgetting = torch.from_numpy(0.05 + 0.6 / np.bincount(ids)[ids])  # rare words stand in for unknown ones
    tagger = Tagger()
    optimiser = torch.optim.AdamW(tagger.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps, pct_start=0.1)
    for _ in range(steps):
        batch = (torch.randint(len(ids) - _RUN, (_RUNS, 1)) + torch.arange(_RUN)).flatten()
        kept = (torch.rand(len(batch), buckets.shape[1]) > 0.1).float()
        kept[:, :2] = torch.rand(len(batch), 1) > forgetting[batch, None]
        # A sentence may open a paragraph or follow another.
        logits = tagger(tagger.embed(buckets[batch], kept), opening[batch] & (torch.rand(len(batch)) < 0.5))
        optimiser.zero_grad()
        torch.autograd.backward(torch.nn.functional.cross_entropy(logits, gold[batch]))
        optimiser.step()
        schedule.step()
    return tagger.eval()


def tagger_accuracy(tagger: Tagger, sentences: Sequence[TaggedSentence]) -> float:
    """The share of words given their treebank tag."""
    types, ids, opens, tags = _flatten(sentences)
    return float(np.mean(tagger.tag(types, ids, opens) == tags))
