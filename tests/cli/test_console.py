"""What differs on Windows. Each of these runs everywhere."""

import json
import os
import subprocess
import sys
import threading

import pytest

from stylo_desktop import read
from stylo_desktop.cli.console import expanded
from stylo_desktop.core.atomic import write_atomically
from stylo_desktop.formats.word_package import encrypt
from tests.review.test_exports import write_word_file

STYLO = [sys.executable, "-m", "stylo_desktop"]
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows refuses to replace an open file")


def stylo(*arguments, **how):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    return subprocess.run([*STYLO, *map(str, arguments)], capture_output=True, env=environment, timeout=120, **how)


@pytest.fixture
def locked(tmp_path):
    path = write_word_file(tmp_path / "Łódź.docx")
    path.write_bytes(encrypt(path.read_bytes(), "clé"))
    return path


def test_errors_and_piped_passwords_are_utf8(locked):
    assert "Łódź" in stylo("check", locked, input=b"wrong\n").stderr.decode()
    assert "findings" in json.loads(stylo("check", locked, "--json", input="\ufeffclé\r\n".encode()).stdout)


def test_a_password_is_not_awaited_from_nowhere(locked):
    done = stylo("check", locked, stdin=subprocess.DEVNULL)
    assert done.returncode == 1 and b"password" in done.stderr


def test_wildcards_are_expanded_in_reading_order(tmp_path):
    (folder := tmp_path / "book [old]").mkdir()
    for name in ("10.md", "2.md", "~$2.md", "a.txt"):
        (folder / name).touch()
    assert [path.name for path in expanded([folder / "*.md", folder / "*.pdf"])] == ["2.md", "10.md", "*.pdf"]


def test_a_closed_pipe_ends_quietly(tmp_path):
    command = [*STYLO, "check", str(write_word_file(tmp_path / "a.docx"))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_long_path_is_written_and_read(tmp_path):
    path = tmp_path.joinpath(*["Łódź and a long name for a folder"] * 9, "a.txt")
    write_atomically(path, "One paragraph.\n\nAnother.")
    assert len(read(path).paragraphs) == 2


@on_windows
def test_a_save_waits_for_a_reader_and_names_a_file_that_stays_open(tmp_path):
    (path := tmp_path / "a.txt").write_text("old")
    with path.open() as held:
        with pytest.raises(PermissionError, match=r"close it there.*a\.txt"):
            write_atomically(path, "lost")
        threading.Timer(0.1, held.close).start()
        write_atomically(path, "new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["new"]
