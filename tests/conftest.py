import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OMP_NUM_THREADS", "1")  # on a busy machine, a second thread makes torch many times slower
if sys.platform == "win32":  # offscreen Qt finds no fonts there
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%SystemRoot%\Fonts"))
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of corpora and real documents beside the checkout."""
    if not SHARED.is_dir():
        (pytest.fail if os.environ.get("STYLO_ALL_TESTS") else pytest.skip)(
            "needs the corpora and documents in ../shared"
        )
    return SHARED


@pytest.fixture(autouse=True)
def stylo_home(tmp_path_factory, monkeypatch):
    """Keep every test away from the user's own reviews, profiles and models."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("STYLO_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def convert(tmp_path_factory):
    """Convert a file with LibreOffice, and return the new file's path."""
    program = shutil.which("soffice")
    if not program:
        (pytest.fail if os.environ.get("STYLO_ALL_TESTS") else pytest.skip)("needs LibreOffice")
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('office').as_uri()}"

    def convert(path, extension):
        folder = tmp_path_factory.mktemp("converted")
        command = [program, profile, "--headless", "--convert-to", extension, "--outdir", folder, path]
        subprocess.run(command, check=True, capture_output=True, timeout=300)
        return next(folder.glob(f"{path.stem}.*"))

    return convert
