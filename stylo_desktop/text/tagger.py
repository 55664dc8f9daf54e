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
        joined = (~opens_paragraph[1:, None]).float()
        for layer in self.layers:
            states = nn.functional.dropout(states, 0.15, self.training)
            window = states.new_zeros(len(states), 3, WIDTH)
            window[1:, 0], window[:, 1], window[:-1, 2] = states[:-1] * joined, states, states[1:] * joined
            states = states + layer(window.flatten(1)).relu()
        logits: Tensor = self.output(states)
        return logits

    @torch.inference_mode()
    def tag(self, types: Sequence[str], ids: Ints, opens_paragraph: Bools, task: Task = SILENT) -> Ints:
        """[tokens] Indices into TAGS."""
        tags = np.empty(len(ids), np.int8)
        by_type, reach = self.embed(clues(types)), len(self.layers)
        for start in range(0, len(ids), _STEP):
            task.report("Reading the sentences", start / len(ids))
            seen = slice(max(0, start - reach), start + _STEP + reach)
            logits = self(by_type.index_select(0, torch.from_numpy(ids[seen])), torch.from_numpy(opens_paragraph[seen]))
            tags[start : start + _STEP] = logits.numpy().argmax(1)[start - seen.start :][:_STEP]
        return tags


@cache
def load_tagger() -> Tagger:
    tagger = Tagger()
    tagger.load_state_dict(load_file(bundled("models", "tagger.safetensors")))
    return tagger.eval()
