"""Load and save a model folder: JSON and safetensors, nothing that can run."""

import json
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load, save

from stylo_desktop.core.atomic import write_atomically
from stylo_desktop.core.errors import ModelError
from stylo_desktop.features import thesis
from stylo_desktop.features.registry import FAMILIES
from stylo_desktop.network.cues import KINDS
from stylo_desktop.network.encoder import CHOICE_CHANNELS, Encoder, Vocabulary
from stylo_desktop.network.meta import FEATURES, META, WEIGHTS, damaged, info_of, meta_text, model_folder, read_meta
from stylo_desktop.network.model import Detector, Model, ThesisDetector, WideDetector
from stylo_desktop.network.tdnn import Shape, WideNetwork
from stylo_desktop.network.thesis import TimeDelay
from stylo_desktop.network.whole import WholeShape
from stylo_desktop.network.whole_reading import WholeStage, untrained
from stylo_desktop.network.word_choice import CHOICE_DIMENSIONS
from stylo_desktop.voices.space import VoiceSpace
from stylo_desktop.voices.stored import SPACE, bundled_space, read_space, space_bytes

__all__ = ["Model", "load_model", "save_model"]

_CUES = "cues/weights"
_WHOLE = "whole/"


def load_model(folder: Path | str | None = None) -> Model:
    """Load the model in a folder, by default the bundled one."""
    return _bundled_model() if folder is None else _load(model_folder(folder))


@cache
def _bundled_model() -> Model:
    return _load(model_folder(None))


def _load(folder: Path) -> Model:
    meta = read_meta(folder)
    info = info_of(meta)
    try:
        space = bundled_space() if meta["version"] == 1 else read_space(folder / SPACE)
        if unknown := [name for name in (*info.families, *space.names) if name not in FAMILIES]:
            raise ModelError(f"{folder}: the model needs the features {unknown[0]!r}; update Stylo Desktop to use it")
        tensors = load((folder / WEIGHTS).read_bytes())
        if not all(tensor.isfinite().all() for tensor in tensors.values()):
            raise damaged(folder, "a weight is not a number")
        detector = _detector(meta, json.loads((folder / FEATURES).read_bytes()), tensors)
        whole = _whole(meta["whole"], space, tensors) if meta.get("whole") else None
        slope, offset = meta["calibration"]
    except (ValueError, LookupError, TypeError, AttributeError, RuntimeError, SafetensorError) as error:
        raise damaged(folder, "its weights do not fit its description") from error
    if detector.families != info.families:
        raise damaged(folder, "its features do not fit its description")
    return Model(info, detector, space, whole, (slope, offset))


def _whole(described: dict[str, Any], space: VoiceSpace, tensors: dict[str, torch.Tensor]) -> WholeStage:
    first, *others = (untrained(space, WholeShape(**shape)).eval() for shape in described["shapes"])
    own = {key.removeprefix(_WHOLE): value for key, value in tensors.items() if _WHOLE in key}
    torch.nn.ModuleList([first, *others]).load_state_dict(own)
    slope, offset = map(float, described["several_calibration"])
    return WholeStage((first, *others), (slope, offset))


def _detector(meta: dict[str, Any], names: dict[str, list[str]], tensors: dict[str, torch.Tensor]) -> Detector:
    detector: Detector
    if meta["architecture"] == "thesis":
        detector = ThesisDetector(TimeDelay(thesis.columns_of(thesis.BEST_FAMILIES)))
    else:
        encoder = encoder_from(names, tensors)
        cues = tensors[_CUES].view(KINDS * sum(encoder.sizes)).numpy() if _CUES in tensors else None
        detector = WideDetector(encoder, WideNetwork(Shape(**meta["shape"])), cues)
    detector.network.load_state_dict({key: value for key, value in tensors.items() if "/" not in key})
    detector.network.eval()
    return detector


def encoder_from(names: Mapping[str, list[str]], tensors: Mapping[str, torch.Tensor]) -> Encoder:
    vocabularies = {
        family: Vocabulary(features, *tensors[f"encoder/{family}"].view(2, len(features)).numpy())
        for family, features in names.items()
    }
    energies = tensors["encoder/energies"].view(len(names) + CHOICE_CHANNELS)
    return Encoder(vocabularies, energies.numpy(), tensors["encoder/choice_mean"].view(CHOICE_DIMENSIONS).numpy())


def encoder_parts(encoder: Encoder) -> tuple[dict[str, list[str]], dict[str, torch.Tensor]]:
    tensors = {
        f"encoder/{family}": torch.stack([torch.tensor(vocabulary.rates), torch.tensor(vocabulary.centres)])
        for family, vocabulary in encoder.vocabularies.items()
    }
    names = {family: list(vocabulary.names) for family, vocabulary in encoder.vocabularies.items()}
    return names, tensors | {
        f"encoder/{name}": torch.tensor(getattr(encoder, name)) for name in ("energies", "choice_mean")
    }


def save_model(model: Model, folder: Path, extras: Mapping[str, str] | None = None) -> None:
    """Write a new model folder, which appears whole or not at all. `extras` are further files, by name."""
    detector = model.detector
    names, tensors = encoder_parts(detector.encoder) if isinstance(detector, WideDetector) else ({}, {})
    details: dict[str, object] = {"architecture": "thesis", "calibration": model.calibration}
    if isinstance(detector, WideDetector):
        details |= {"architecture": "wide", "shape": asdict(detector.network.shape)}
        if detector.cues is not None:
            tensors[_CUES] = torch.tensor(detector.cues)
    if whole := model.whole:
        shapes = [asdict(network.shape) for network in whole.networks]
        details["whole"] = {"shapes": shapes, "several_calibration": whole.several_calibration}
        tensors |= {_WHOLE + key: value for key, value in torch.nn.ModuleList(whole.networks).state_dict().items()}
    files = {
        SPACE: space_bytes(model.space),
        WEIGHTS: save(tensors | dict(detector.network.state_dict())),
        FEATURES: json.dumps(names, separators=(",", ":")).encode(),
    }
    contents: dict[str, str | bytes] = {**files, META: meta_text(model.info, files, **details), **(extras or {})}
    folder.parent.mkdir(parents=True, exist_ok=True)
    staging = Path(tempfile.mkdtemp(".partial", ".", folder.parent))
    try:
        for name, content in contents.items():
            write_atomically(staging / "model" / name, content)
        if folder.is_dir():
            folder.rmdir()  # fails unless it is empty
        (staging / "model").rename(folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
