"""What the worker process does for the comparison. No Qt here."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from stylo_desktop.core.atomic import PRIVATE_FILE, write_atomically
from stylo_desktop.core.document import Document
from stylo_desktop.core.errors import PasswordError
from stylo_desktop.core.paths import real_path
from stylo_desktop.core.task import Task
from stylo_desktop.formats.own_output import check_output
from stylo_desktop.formats.reading import read
from stylo_desktop.studies.clustering import comparison
from stylo_desktop.studies.clustering.comparison import Comparison, Measured
from stylo_desktop.studies.clustering.page import comparison_page


def find_documents(paths: Sequence[Path], *, task: Task) -> list[Path]:
    return [real_path(Path(file)) for file in comparison.documents_in(map(str, paths))]


def measure_files(paths: Sequence[Path], passwords: Sequence[str], *, task: Task) -> Measured:
    comparison.check_counts(len(paths), None)
    return comparison.measure((_read(path, passwords) for path in paths), len(paths), task)


def group_texts(texts: Measured, count: int | None, writers: Sequence[str] | None, *, task: Task) -> Comparison:
    return comparison.compare(texts, count, writers)


def write_comparison(result: Comparison, path: Path, sources: Sequence[Path], *, task: Task) -> None:
    check_output(path, sources, force=True)  # the dialog has asked
    write_atomically(path, comparison_page(result), PRIVATE_FILE)


def _read(path: Path, passwords: Sequence[str]) -> Document:
    for password in passwords:
        with suppress(PasswordError):
            return read(path, password=password)
    return read(path)
