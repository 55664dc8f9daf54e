"""Saying what to install where Qt cannot start on Linux. Left to itself, it would abort."""

import ctypes
import importlib.util
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from stylo_desktop.core.errors import StyloError

IRREGULAR_PACKAGES = {"libglib-2.0.so.0": "libglib2.0-0", "libgthread-2.0.so.0": "libglib2.0-0", "libz.so.1": "zlib1g"}


def check_system() -> None:
    """Raise `StyloError` if there is no display, or if Qt lacks a system library for it."""
    if sys.platform != "linux":
        return
    chosen = os.environ.get("QT_QPA_PLATFORM", "").partition(":")[0]
    if not (chosen or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise StyloError("There is no display to open a window on. `stylo analyse` works without one.")
    platform = chosen or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    package = importlib.util.find_spec("PySide6")
    for folder in (package.submodule_search_locations or []) if package else []:
        plugin = Path(folder, "Qt", "plugins", "platforms", f"libq{platform}.so")
        if plugin.exists():
            check_library(plugin)


def check_library(library: Path) -> None:
    try:
        ctypes.CDLL(str(library))
    except OSError as error:
        missing = re.findall(r"(\S+): cannot open shared object", str(error))
        if shutil.which("ldd"):  # the loader names only the first
            listing = subprocess.run(["ldd", str(library)], capture_output=True, text=True, check=False).stdout
            missing += re.findall(r"(\S+) => not found", listing)
        if missing:
            raise StyloError(advice_on(dict.fromkeys(missing))) from error


def advice_on(libraries: Iterable[str]) -> str:
    packages = dict.fromkeys(map(debian_package, libraries))
    return (
        f"The window needs system libraries that are missing: {', '.join(libraries)}. On Debian or Ubuntu, run: "
        f"sudo apt install {' '.join(packages)}"
    )


def debian_package(library: str) -> str:
    """Debian names a library's package after the library and its version."""
    name, _, version = library.lower().partition(".so.")
    return IRREGULAR_PACKAGES.get(library, f"{name}{'-' * name[-1].isdigit()}{version}")
