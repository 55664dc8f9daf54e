"""The part-of-speech tagger: hashed word, affix and shape embeddings under two convolutions."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from stylo_desktop.core.arrays import Bools, Ints
from stylo_desktop.core.paths import bundled
from stylo_desktop.core.task import SILENT, Task
from stylo_desktop.core.tokens import TAGS

BUCKETS = 32749  # a prime
WIDTH = 64
_LETTERS = 16  # how much of a word is hashed
_STEP = 4096  # tokens a pass, so that the activations stay in the processor's cache


def clues(types: Sequence[str]) -> Tensor:
    """[types, clues] Hash buckets of each spelling's word, prefixes, suffixes and shape; the word comes first."""

    def codes(spellings: Sequence[str], length: int) -> Ints:
        return np.array(spellings, f"U{length}").view(np.uint32).reshape(-1, length).astype(np.int64)

    lower = [spelling.lower() for spelling in types]
    word, ending, cased = codes(lower, _LETTERS), codes([w[:-5:-1] for w in lower], 4), codes(types, 5)
    shape = np.select([cased != word[:, :5], (cased >= 48) & (cased < 58), cased >= 97], [65, 48, 97], cased)
    parts = [word, word, word[:, :1], word[:, :3], *(ending[:, :n] for n in (1, 2, 3, 4)), shape]
    hashes = [
        (part @ (np.int64(1_000_003 + 34 * salt) ** np.arange(1, part.shape[1] + 1)) + 7919 * salt) % BUCKETS
        for salt, part in enumerate(parts)
    ]
    return torch.from_numpy(np.stack(hashes, axis=1))


class Tagger(nn.Module):
    """Gives each token a Penn tag from its spelling and the two tokens on either side."""

    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Parameter(torch.zeros(BUCKETS, WIDTH))
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in range(2))
        self.output = nn.Linear(WIDTH, len(TAGS))

    def embed(self, buckets: Tensor, weights: Tensor | None = None) -> Tensor:
        return nn.functional.embedding_bag(buckets, self.embedding, mode="sum", per_sample_weights=weights)

    def forward(self, states: Tensor, opens_paragraph: Tensor) -> Tensor:
        """[tokens, WIDTH] and [tokens] to [tokens, tags]. No token sees past its paragraph."""
        states = self._dropped(states)
        return self._from_spellings(states, self._offers(states), torch.arange(len(states)), opens_paragraph)

    @torch.inference_mode()
    def tag(self, types: Sequence[str], ids: Ints, opens_paragraph: Bools, task: Task = SILENT) -> Ints:
        """[tokens] Indices into TAGS."""
        tags = np.empty(len(ids), np.int8)
        by_type, reach = self.embed(clues(types)), len(self.layers)
        offers = self._offers(by_type)  # the first layer's work depends on the spelling alone
        for start in range(0, len(ids), _STEP):
            task.report("Reading the sentences", start / len(ids))
            seen = slice(max(0, start - reach), start + _STEP + reach)
            logits = self._from_spellings(by_type, offers, *map(torch.from_numpy, (ids[seen], opens_paragraph[seen])))
            tags[start : start + _STEP] = logits.numpy().argmax(1)[start - seen.start :][:_STEP]
        return tags

    def _from_spellings(self, states: Tensor, offers: Tensor, ids: Tensor, opens_paragraph: Tensor) -> Tensor:
        """`states` and `offers` are by spelling, and `ids` gives each token's."""
        joined = (~opens_paragraph).float()
        present = torch.stack([joined, torch.ones_like(joined), joined.roll(-1)], dim=1)  # [tokens, 3]
        present[:1, 0] = present[-1:, 2] = 0
        rows = 3 * torch.stack([ids.roll(1), ids, ids.roll(-1)], dim=1) + torch.arange(3)
        gathered = nn.functional.embedding_bag(rows, offers, mode="sum", per_sample_weights=present)
        states = self._dropped(states.index_select(0, ids).add_(gathered.relu_()))

        weight, bias = self.layers[1].parameters()
        before, own, after = weight.T.chunk(3)
        sums = torch.addmm(bias, states, own)
        sums[1:].addmm_(states[:-1], before)
        sums[:-1].addmm_(states[1:], after)
        # Masking every token would cost more than taking back what crossed between paragraphs.
        firsts = opens_paragraph[1:].nonzero()[:, 0] + 1
        sums[firsts] -= states[firsts - 1] @ before
        sums[firsts - 1] -= states[firsts] @ after
        logits: Tensor = self.output(states + sums.relu_())
        return logits

    def _offers(self, states: Tensor) -> Tensor:
        """[3 * states, WIDTH] What each gives in the first layer: to the next token, to itself, and to the last."""
        weight, bias = self.layers[0].parameters()
        weights = weight.view(WIDTH, 3, WIDTH).transpose(0, 1).flatten(0, 1)
        return nn.functional.linear(states, weights, nn.functional.pad(bias, (WIDTH, WIDTH))).view(-1, WIDTH)

    def _dropped(self, states: Tensor) -> Tensor:
        return nn.functional.dropout(states, 0.15, self.training)


@cache
def load_tagger() -> Tagger:
    tagger = Tagger()
    tagger.load_state_dict(load_file(bundled("models", "tagger.safetensors")))
    return tagger.eval()
