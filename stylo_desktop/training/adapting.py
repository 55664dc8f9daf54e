"""Adapting without forgetting: a model moves only as far as its corpus warrants, and only for prose like it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch

from stylo_desktop.corpus.corpus import Corpus
from stylo_desktop.network.encoder import Encoded
from stylo_desktop.network.model import Model, Origin

_HALF_TRUSTED = 20  # writers, or labelled documents
_BORDER = 0.6  # of the way from the word table's own corpus to the new one


def trust_in(corpus: Corpus) -> float:
    """From 0 to 1. However much a few writers wrote, it says little about anyone else."""
    witnesses = len({text.writer for text in corpus.texts}) + len(corpus.documents)
    return witnesses / (witnesses + _HALF_TRUSTED)


def draw_back(networks: Sequence[torch.nn.Module], bases: Sequence[torch.nn.Module], trust: float) -> None:
    """Keep only this share of each weight's way from its base."""
    for network, base in zip(networks, bases, strict=True):
        for new, old in zip(network.state_dict().values(), base.state_dict().values(), strict=True):
            if new.is_floating_point():
                new.lerp_(old, 1 - trust)


def tied_to(base: Model, model: Model, encoded: Encoded, trust: float) -> Model:
    """Draw the calibration back as well, and leave prose of other kinds to the base."""
    slope, offset = (old + trust * (new - old) for old, new in zip(base.calibration, model.calibration, strict=True))
    whole = model.whole and base.whole and replace(base.whole, networks=model.whole.networks)
    centre = (encoded.choice.sum(axis=0) / encoded.words.sum()).astype(np.float32)
    origin = Origin(base, centre, _BORDER * float(centre @ centre))
    return replace(model, whole=whole, calibration=(slope, offset), origin=origin)
