"""Find where the voice of a document changes. Each name is imported on first use, as torch is slow to load."""

import importlib
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

_HOMES = {
    "Analysis": "core.analysis",
    "Document": "core.document",
    "StyloError": "core.errors",
    "Task": "core.task",
    "analyse": "analysis.pipeline",
    "check": "consistency.registry",
    "find_voices": "voices.grouping",
    "load_model": "network.folder",
    "load_sheet": "consistency.sheet",
    "read": "formats.reading",
    "read_text": "formats.reading",
    "reasons_at": "analysis.reasons",
}

if TYPE_CHECKING:
    from stylo_desktop.analysis.pipeline import analyse as analyse
    from stylo_desktop.analysis.reasons import reasons_at as reasons_at
    from stylo_desktop.consistency.registry import check as check
    from stylo_desktop.consistency.sheet import load_sheet as load_sheet
    from stylo_desktop.core.analysis import Analysis as Analysis
    from stylo_desktop.core.document import Document as Document
    from stylo_desktop.core.errors import StyloError as StyloError
    from stylo_desktop.core.task import Task as Task
    from stylo_desktop.formats.reading import read as read
    from stylo_desktop.formats.reading import read_text as read_text
    from stylo_desktop.network.folder import load_model as load_model
    from stylo_desktop.voices.grouping import find_voices as find_voices

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
