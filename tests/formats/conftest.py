import os
import shutil
import subprocess

import pytest

from stylo_desktop.formats.reading import read


@pytest.fixture
def save(tmp_path):
    """Write text or bytes to a file of this name, and return its path."""

    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def opened(save):
    return lambda name, content, **options: read(save(name, content), **options)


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
