"""Set up Stylo Desktop in .venv, then run it.

python run.py              open the window on the sample
python run.py test [ARGS]  run ruff, mypy, import-linter and pytest; ARGS go to pytest
python run.py ARGS         run `stylo ARGS`, for instance `python run.py analyse report.docx`
"""

from __future__ import annotations  # so that an old Python gets as far as saying that it is too old

import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
CONSTRAINTS = ROOT / "constraints.txt"
OLDEST_PYTHON = (3, 15)
TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"
QT_CHECK = """
import os, sys
from stylo_desktop.core.errors import StyloError
from stylo_desktop.ui.system import check_system
os.environ["QT_QPA_PLATFORM"] = "offscreen"
try:
    check_system()
except StyloError as error:
    sys.exit(str(error))
"""


def check_python() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Stylo Desktop needs Python {}.{} or later.".format(*OLDEST_PYTHON))


def set_up(folder: Path, extra: str = "") -> Path:
    """Make or update a virtual environment with the project and one group of extras; return its Python."""
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = folder / f"installed-{extra or 'base'}.txt"
    wanted = hashlib.sha256(CONSTRAINTS.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if python.exists() and stamp.exists() and stamp.read_text() == wanted:
        return python

    print(f"Setting up {folder}. The first time, this takes a few minutes.", file=sys.stderr, flush=True)
    is_fit = f"import pip, sys; sys.exit(sys.version_info[:2] != {sys.version_info[:2]})"
    if not (python.exists() and _succeeds(python, "-c", is_fit, quietly=True)):  # noqa: SIM102
        if not _succeeds(sys.executable, "-m", "venv", "--clear", folder):
            sys.exit("No virtual environment could be made. On Debian or Ubuntu, run: sudo apt install python3-venv")
    install = (python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if sys.platform == "linux":
        # PyPI's torch for Linux brings gigabytes of CUDA, so it is the last resort.
        torch = re.findall(r"torch==\S+", CONSTRAINTS.read_text())[0] + "+cpu"
        indexes = ((), ("--retries=1", "--index-url", TORCH_CPU_INDEX))
        if not any(_succeeds(*install, "--no-deps", *index, torch, quietly=True) for index in indexes):
            print("torch's CPU build cannot be had, so PyPI's larger one is taken.", file=sys.stderr, flush=True)
    if not _succeeds(*install, "--constraint", CONSTRAINTS.name, "--editable", f".[{extra}]" if extra else "."):
        sys.exit("The libraries could not be installed. Check the network connection, then run this again.")
    stamp.write_text(wanted)
    return python


def _succeeds(*command: str | Path, quietly: bool = False) -> bool:
    output = subprocess.DEVNULL if quietly else sys.stderr  # standard output is kept for results
    return subprocess.call(command, cwd=ROOT, stdout=output, stderr=output) == 0


def test(python: Path, arguments: list[str]) -> int:
    if not _succeeds(python, "-c", QT_CHECK):
        return 1
    checks = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"], ["pytest", *arguments]]
    failed = []
    for program, *options in checks:
        print(f"== {program}", *options, flush=True)
        if subprocess.call([python.with_name(program + python.suffix), *options], cwd=ROOT):
            failed.append(" ".join([program, *options]))
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return int(bool(failed))


def main(arguments: list[str]) -> int:
    if arguments in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    check_python()
    if arguments[:1] == ["test"]:
        return test(set_up(ROOT / ".venv", "dev"), arguments[1:])
    return subprocess.call([set_up(ROOT / ".venv"), "-m", "stylo_desktop", *(arguments or ["gui", "--sample"])])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
