import pytest

from tests.review.desks import open_desk


@pytest.fixture
def desk(tmp_path):
    return open_desk(tmp_path / "draft 1.md")
