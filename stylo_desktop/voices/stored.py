"""A voice space as a file: safetensors, with the features' names in its header."""

import json
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save

from stylo_desktop.core.paths import bundled
from stylo_desktop.voices.space import KNOTS, VoiceSpace

SPACE = "space.safetensors"
_TYPES = dict.fromkeys(("weights", "means", "genres"), "float16") | dict.fromkeys(("energies", "shares"), "float32")


def space_bytes(space: VoiceSpace) -> bytes:
    arrays = {name: getattr(space, name).astype(kind, order="C") for name, kind in _TYPES.items()}
    return save(arrays, metadata={"names": json.dumps(space.names, separators=(",", ":"))})


def read_space(path: Path) -> VoiceSpace:
    """Raise `ValueError` if the parts do not fit each other."""
    with safe_open(path, "np") as file:
        arrays = {name: file.get_tensor(name).astype(np.float32) for name in _TYPES}
        space = VoiceSpace(json.loads(file.metadata()["names"]), **arrays)
    features, families = space.spans[-1].stop, len(space.names)
    shapes = ((features,), (len(KNOTS), features), (len(space.genres), features), (families,), (families,))
    if any(
        part.shape != shape or not np.isfinite(part).all() for part, shape in zip(arrays.values(), shapes, strict=True)
    ):
        raise ValueError(path)
    return space


@cache
def bundled_space() -> VoiceSpace:
    return read_space(bundled("models", "bundled", SPACE))
