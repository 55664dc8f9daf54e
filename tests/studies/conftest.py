import random

import pytest

from tests.studies.writers import write_like


@pytest.fixture
def six_texts(tmp_path):
    """Three texts each by a plain and a formal writer, in a folder a writer."""
    paths = []
    for number in range(6):
        writer = ("plain", "formal")[number % 2]
        paths.append(path := tmp_path / "texts" / writer / f"{number}.txt")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n\n".join(write_like(writer, 12, random.Random(number))), encoding="utf-8")
    return paths
