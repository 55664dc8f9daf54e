import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from stylo_desktop import analyse, find_voices, load_model, read
from stylo_desktop.core.errors import ModelError
from stylo_desktop.core.paths import bundled
from stylo_desktop.network import folder as folder_module
from stylo_desktop.network.folder import save_model
from stylo_desktop.network.meta import FEATURES, META, WEIGHTS, read_info, update_meta
from stylo_desktop.voices.stored import SPACE
from tests.samples import SAMPLE_PATH


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(bundled("models", "bundled"), tmp_path / "model")


def test_a_saved_model_gives_the_same_analysis(tmp_path):
    save_model(load_model(), tmp_path / "copy")
    sample, copy = read(SAMPLE_PATH), load_model(tmp_path / "copy")
    assert copy.info == load_model().info
    assert np.array_equal(analyse(sample, copy).probabilities, analyse(sample).probabilities)


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_model_still_gives_its_results(version):
    """It fails if the format, a feature, the tagger or the word table changes under a stored model."""
    stored = Path(__file__).parent / f"version-{version}"
    expected = json.loads((stored / "expected.json").read_text(encoding="utf-8"))
    document = read(next(stored.glob("document.*")))
    analysis = analyse(document, load_model(stored))
    assert analysis.probabilities == pytest.approx(expected, abs=1e-3)
    assert find_voices(analysis, analysis.flags(0), 2).max() == 1


def test_a_failed_save_leaves_nothing(tmp_path, monkeypatch):
    def write(path, content):
        if path.name == META:
            raise OSError(28, "No space left on device")
        original(path, content)

    original = folder_module.write_atomically
    monkeypatch.setattr(folder_module, "write_atomically", write)
    with pytest.raises(OSError, match="No space"):
        save_model(load_model(), tmp_path / "new")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", [META, WEIGHTS, FEATURES, SPACE])
def test_a_truncated_file_is_refused(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:200])
    with pytest.raises(ModelError, match="damaged"):
        load_model(folder)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "newer release"),
        ({"rests_on": {"tagger.safetensors": "0"}}, "another tagger"),
        ({"families": ["word_choice", "rhythm"]}, "rhythm"),
        ({"threshold": 7}, "out of range"),
        ({"shape": {"families": 2}}, "do not fit"),
        ({"format": "other"}, "not a Stylo model"),
    ],
)
def test_a_foreign_description_is_refused(folder, change, message):
    (folder / META).write_text(json.dumps(json.loads((folder / META).read_text()) | change))
    with pytest.raises(ModelError, match=message):
        load_model(folder)


def test_a_model_can_be_renamed_and_retuned(folder):
    update_meta(folder, name="House", threshold=0.25)
    assert (read_info(folder).name, load_model(folder).info.threshold) == ("House", 0.25)


def test_the_bundled_files_stay_under_30_megabytes():
    assert sum(path.stat().st_size for path in bundled("models").rglob("*")) < 30e6
