import json
import shutil
import zipfile

import pytest

from stylo_desktop.core.errors import ModelError
from stylo_desktop.network import library
from stylo_desktop.network.folder import load_model
from stylo_desktop.network.meta import META, WEIGHTS, model_folder


@pytest.fixture
def stored():
    folder = library.import_model(model_folder(None))
    library.rename_model(folder, "House: <style>/2")
    return folder


def listed():
    return [(model.name, model.current) for model in library.list_models()]


def test_switching_and_deleting(stored):
    assert listed() == [("Bundled model", True), ("House: <style>/2", False)]
    library.set_current(stored)
    assert library.current_folder() == stored
    library.delete_model(stored)
    assert listed() == [("Bundled model", True)]


def test_an_exported_model_is_imported_under_a_free_name(stored, tmp_path):
    library.export_model(stored, tmp_path / "a.stylo-model")
    assert load_model(library.import_model(tmp_path / "a.stylo-model")).info.name == "House: <style>/2 2"


def test_only_a_models_own_files_are_taken_from_an_archive(stored, tmp_path):
    library.export_model(stored, tmp_path / "a.zip")
    with zipfile.ZipFile(tmp_path / "a.zip", "a") as archive:
        archive.writestr("../stray.txt", "stray")
    folder = library.import_model(tmp_path / "a.zip")
    assert not list(folder.parent.rglob("stray.txt"))


def test_damaged_and_newer_models_are_refused_and_leave_nothing(stored, tmp_path):
    newer, changed = (shutil.copytree(stored, tmp_path / name) for name in ("one", "two"))
    (newer / META).write_text(json.dumps(json.loads((newer / META).read_bytes()) | {"version": 99}))
    (changed / WEIGHTS).write_bytes(b"x")
    (tmp_path / "cut.zip").write_bytes(b"PK\x03\x04")
    for source, cause in ((newer, "newer release"), (changed, "damaged"), (tmp_path / "cut.zip", "not an exported")):
        with pytest.raises(ModelError, match=cause) as refusal:
            library.import_model(source)
        assert str(source) in str(refusal.value)
    assert list(stored.parent.iterdir()) == [stored]


def test_a_stored_model_that_was_damaged_is_listed_but_cannot_be_used(stored):
    (stored / WEIGHTS).unlink()
    assert "damaged" in library.list_models()[1].problem
    with pytest.raises(ModelError):
        library.set_current(stored)


def test_nothing_outside_the_library_is_deleted(tmp_path):
    with pytest.raises(ModelError):
        library.delete_model(tmp_path)
    assert tmp_path.is_dir()
