"""The name under which comments and tracked changes are written."""

import getpass
from contextlib import suppress

from stylo_desktop.core.atomic import write_atomically
from stylo_desktop.core.paths import user_data

_FILE = "editor-name.txt"


def editor_name() -> str:
    """The one last given in the window, or else the user's login."""
    with suppress(OSError, ValueError):
        return user_data(_FILE).read_text(encoding="utf-8").strip() or "Editor"
    with suppress(OSError, KeyError):
        return getpass.getuser()
    return "Editor"


def set_editor_name(name: str) -> None:
    write_atomically(user_data(_FILE), " ".join(name.split()))
