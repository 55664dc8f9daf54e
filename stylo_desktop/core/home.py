"""Keeping the data folder private. It may hold other people's files too, which are never touched."""

import re
from contextlib import suppress
from pathlib import Path

from stylo_desktop.core.atomic import PRIVATE_FILE, PRIVATE_FOLDER, clear_partials
from stylo_desktop.core.paths import user_data

_FOLDERS = re.compile(r"reviews|profiles|models|models/[0-9a-f]{12}")
_FILES = re.compile(
    r"window\.ini|errors\.log|editor-name\.txt|reviews/[0-9a-f]{32}\.(?:json|damaged-\d+)|profiles/[^/]+\.stylo-voice"
    r"|models/current\.txt|models/[0-9a-f]{12}/(?:(?:meta|features|judgement)\.json|(?:weights|space)\.safetensors)"
)
_CACHED_CORPUS = re.compile(r"[0-9a-f]{32}\.safetensors")


def secure_home() -> None:
    """Make private what an earlier release left open, and remove its training cache and any half-written file."""
    with suppress(OSError):
        _clear_cache(user_data("cache"))
    with suppress(OSError):
        _secure(user_data(), "")


def _secure(folder: Path, prefix: str) -> None:
    clear_partials(folder)
    shared = False
    for path in folder.iterdir():
        if path.is_symlink():
            shared = True
        elif path.is_dir() and _FOLDERS.fullmatch(prefix + path.name):
            _secure(path, f"{prefix}{path.name}/")
        elif path.is_file() and _FILES.fullmatch(prefix + path.name):
            path.chmod(path.stat().st_mode & PRIVATE_FILE)
        else:
            shared = shared or not path.name.startswith(".")
    if not shared:
        folder.chmod(folder.stat().st_mode & PRIVATE_FOLDER)


def _clear_cache(folder: Path) -> None:
    clear_partials(folder)
    for path in folder.glob("*.safetensors"):
        with path.open("rb") as file:
            header = file.read(min(int.from_bytes(file.read(8), "little"), 2**24))
        if _CACHED_CORPUS.fullmatch(path.name) and b'"encoder/choice_mean"' in header:
            path.unlink()
            with suppress(OSError):
                folder.rmdir()  # only if nothing else is in it
