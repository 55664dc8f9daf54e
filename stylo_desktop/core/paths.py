"""Where bundled files and the user's own files live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(*parts: str) -> Path:
    """Return a path under `resources/`, `models/` or `training/`, in an install or a checkout."""
    installed = _PACKAGE / "_bundled"
    return (installed if installed.is_dir() else _PACKAGE.parent).joinpath(*parts)


def user_data(*parts: str) -> Path:
    """Return a path in the folder of reviews, profiles and models; `STYLO_HOME` moves that folder."""
    home = os.environ.get("STYLO_HOME") or platformdirs.user_data_dir("stylo-desktop", appauthor=False)
    return Path(home).joinpath(*parts)


def real_path(path: Path) -> Path:
    """With its links followed, where the system can say; some Windows drives cannot, of a long path above all."""
    try:
        return Path(os.path.realpath(path))
    except OSError:
        return path.absolute()
