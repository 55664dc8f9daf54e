"""What the worker processes do for the window. Imports are inside, so that each process loads only what it uses."""

import importlib
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from stylo_desktop.core.errors import StyloError
from stylo_desktop.core.task import Task

if TYPE_CHECKING:
    from stylo_desktop.analysis.target import Profile
    from stylo_desktop.core.analysis import Analysis
    from stylo_desktop.core.document import Document
    from stylo_desktop.core.tokens import Tokens
    from stylo_desktop.features.family import Table
    from stylo_desktop.network.folder import Model
    from stylo_desktop.review.desk import Desk
    from stylo_desktop.review.history import History
    from stylo_desktop.review.review import Offer, Review

_last_analysis: list["Analysis"] = []  # of this process, so that the next draft is read only around its edits


def warm_up_reader() -> None:
    for module in ("formats.reading", "review.store"):
        importlib.import_module(f"stylo_desktop.{module}")


def warm_up_analyser() -> None:
    """Load torch and the current model while the editor is choosing a file."""
    from stylo_desktop.training.library import current_folder

    for module in ("analysis.pipeline", "review.desk"):
        importlib.import_module(f"stylo_desktop.{module}")
    with suppress(StyloError, OSError):  # the first analysis reports it
        model_at(current_folder())


def model_at(folder: Path | None) -> "Model":
    """Return the model in a folder (None: the bundled one), loaded again only if its files have changed."""
    files = sorted(folder.iterdir()) if folder and folder.is_dir() else []
    return _load_model(folder, tuple(file.stat().st_mtime_ns for file in files))


@lru_cache(maxsize=1)
def _load_model(folder: Path | None, changed: tuple[int, ...]) -> "Model":
    from stylo_desktop.network.folder import load_model

    return load_model(folder)


def open_files(paths: Sequence[Path], password: str | None, unsaved: "History | None", *, task: Task) -> "Review":
    from stylo_desktop.formats.reading import read
    from stylo_desktop.review.store import open_review

    return open_review(read(paths, password=password, task=task), unsaved=unsaved)


def open_text(text: str, unsaved: "History | None", *, task: Task) -> "Review":
    from stylo_desktop.formats.reading import read_text
    from stylo_desktop.review.store import open_review

    return open_review(read_text(text), unsaved=unsaved)


def take_offer(document: "Document", offer: "Offer", *, task: Task) -> "Review":
    from stylo_desktop.review.store import open_review

    return open_review(document, accept=offer)


def set_desk(review: "Review", model_folder: Path | None, *, task: Task) -> "Desk":
    """Analyse the reviewed document, and work out all that the window will ask of it."""
    from stylo_desktop.analysis.pipeline import analyse
    from stylo_desktop.review.desk import Desk

    earlier = _last_analysis[0] if _last_analysis else None
    _last_analysis[:] = [analyse(review.document, model_at(model_folder), task.part(0, 0.9), earlier=earlier)]
    desk = Desk(_last_analysis[0], review)
    task.report("Finding reasons", 0.9)
    desk.prepare()
    return desk


def measure_family(name: str, tokens: "Tokens", *, task: Task) -> "Table":
    from stylo_desktop.features.registry import FAMILIES

    return FAMILIES[name].measure(tokens)


def profile_files(paths: Sequence[Path], model_folder: Path | None, password: str | None, *, task: Task) -> "Profile":
    from stylo_desktop.analysis.pipeline import analyse
    from stylo_desktop.analysis.target import profile_of
    from stylo_desktop.formats.reading import read

    document = read(paths, password=password, task=task.part(0, 0.3))
    return profile_of(analyse(document, model_at(model_folder), task.part(0.3, 1)))


def write_export(desk: "Desk", path: Path, target: "Profile | None", *, task: Task) -> None:
    from stylo_desktop.ui.printing import export

    export(desk, path, target, force=True, unprotected=True)  # the window has asked about both


def write_comments(desk: "Desk", copy: Path, *, task: Task) -> int:
    from stylo_desktop.review.annotate import annotate

    return annotate(desk, copy, force=True)
