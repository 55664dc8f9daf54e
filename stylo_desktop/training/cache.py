"""Keep the last encoded corpora, so that training again skips the counting. An entry holds counts, not text."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save
from scipy import sparse

from stylo_desktop import __version__
from stylo_desktop.core.atomic import write_atomically
from stylo_desktop.core.paths import user_data
from stylo_desktop.network.encoder import Encoded, Encoder
from stylo_desktop.network.folder import encoder_from, encoder_parts

_KEPT = 2
_DENSE = ("words", "choice", "choice_mean", "places", "edges", "along_mean", "mean_norms")
_SPARSE = ("data", "indices", "indptr")


def entry_for(parts: Iterable[str | bytes]) -> Path:
    """The file for a corpus; `parts` are all that its encoding depends on."""
    digest = hashlib.sha256(__version__.encode())
    for part in parts:
        digest.update((part.encode(errors="replace") if isinstance(part, str) else part) + b"\n")
    return user_data("cache", f"{digest.hexdigest()[:32]}.safetensors")


def fetch(entry: Path) -> tuple[Encoder, Encoded] | None:
    try:
        with safe_open(entry, "pt") as file:
            names = json.loads(file.metadata()["names"])
        tensors = load_file(entry)
        dense = {name: tensors[name].numpy().copy() for name in _DENSE}  # copies, so that the file can be replaced
    except (OSError, KeyError, SafetensorError):
        return None
    shape = (len(dense["words"]), int(dense["edges"][-1]))
    vectors = sparse.csr_array(tuple(tensors[name].numpy() for name in _SPARSE), shape=shape, copy=True)
    encoder = encoder_from(names, {key: value.clone() for key, value in tensors.items() if "/" in key})
    return encoder, Encoded(vectors=vectors, **dense)


def store(entry: Path, encoder: Encoder, encoded: Encoded) -> None:
    names, tensors = encoder_parts(encoder)
    tensors |= {name: torch.from_numpy(getattr(encoded, name)).contiguous() for name in _DENSE}
    tensors |= {name: torch.from_numpy(getattr(encoded.vectors, name)) for name in _SPARSE}
    with suppress(OSError):  # a full disk should cost only the next run's time
        write_atomically(entry, save(tensors, {"names": json.dumps(names)}))
        for old in sorted(entry.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-_KEPT]:
            old.unlink()
