"""Find the files of a mail corpus, in folders and tar archives, in the order of their numbers."""

import lzma
import tarfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from stylo_desktop.core.errors import CorpusError
from stylo_desktop.core.paths import real_path
from stylo_desktop.formats.reading import natural_key

ARCHIVES = (".tar", ".tar.xz", ".tar.gz", ".tgz", ".tar.bz2")
MOST_BYTES = 2**30  # of one file, or of one archive unpacked


@dataclass(frozen=True)
class MailFile:
    """A file that may hold mail."""

    name: str  # from the corpus's root, with forward slashes
    read: Callable[[], bytes]

    @property
    def folder(self) -> str:
        return str(PurePosixPath(self.name).parent)


def sources(path: Path) -> list[MailFile]:
    """Return the files in or under `path`, but for hidden ones."""
    if not path.exists():
        raise CorpusError(f"{path}: there is no such file or folder")
    root = real_path(path)
    files = [file for file in root.rglob("*") if file.is_file()] if root.is_dir() else [root]
    found: list[MailFile] = []
    for file in files:
        if file != root and _is_hidden(file.relative_to(root).parts):
            continue
        if file.name.lower().endswith(ARCHIVES):
            found.extend(MailFile(name, partial(bytes, content)) for name, content in members(file))
        else:
            found.append(MailFile(file.relative_to(root.parent).as_posix(), partial(_read, file)))
    return sorted(found, key=lambda source: (source.folder, natural_key(Path(source.name))))


def members(archive: Path) -> Iterator[tuple[str, bytes]]:
    """Yield the name and content of each visible file in a tar archive. Nothing is unpacked to disk."""
    size = 0
    try:
        with tarfile.open(archive, "r|*") as stream:
            for member in stream:
                size += member.size
                if size > MOST_BYTES:
                    raise CorpusError(f"{archive}: unpacks to more than 1 GiB; give a part of it")
                name = PurePosixPath(member.name)
                if member.isfile() and not _is_hidden(name.parts) and (file := stream.extractfile(member)):
                    yield str(name), file.read()
    except (tarfile.TarError, lzma.LZMAError, zlib.error, EOFError) as error:
        raise CorpusError(f"{archive}: the archive is damaged") from error


def _read(file: Path) -> bytes:
    if file.stat().st_size > MOST_BYTES:
        raise CorpusError(f"{file}: larger than 1 GiB; split the mailbox")
    return file.read_bytes()


def _is_hidden(parts: tuple[str, ...]) -> bool:
    return any(part.startswith(".") for part in parts)
