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
