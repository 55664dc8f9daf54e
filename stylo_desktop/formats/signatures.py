"""Choose a file's reader by its content where that is certain, and otherwise by its extension."""

import importlib
from pathlib import PurePath

from stylo_desktop.formats.source import Block, Source

READERS = {
    ".docx": "docx",
    ".docm": "docx",
    ".odt": "odt",
    ".rtf": "rtf",
    ".pdf": "pdf",
    ".txt": "txt",
    ".text": "txt",
    ".md": "markdown",
    ".markdown": "markdown",
    ".qmd": "markdown",
    ".rmd": "markdown",
    ".rst": "rst",
    ".tex": "tex",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".epub": "epub",
}
_TEXT_READERS = ("txt", "markdown", "rst", "tex", "html")
_ZIP_MEMBERS = {"_rels/.rels": "docx", "content.xml": "odt", "META-INF/container.xml": "epub"}
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*")
_NAMES = {"docx": "a Word document", "odt": "an OpenDocument file", "epub": "an EPUB book", "pdf": "a PDF"}
_NAMES |= {"rtf": "an RTF file", "html": "a web page"}


def blocks_in(source: Source) -> list[Block]:
    if not source.data:
        return []
    source.reader = reader_for(source)
    blocks: list[Block] = importlib.import_module(f"{__package__}.{source.reader}").read(source)
    return blocks


def reader_for(source: Source) -> str:
    """Return the name of the module that reads this file."""
    extension = PurePath(source.name).suffix.lower()
    named, found = READERS.get(extension), _by_content(source)
    if found == "html" and named in _TEXT_READERS and named != "txt":
        return named
    if found:
        if found != named:
            source.notices.append(f"{source.name} is really {_NAMES[found]}, and was read as one.")
        return found
    if named in _TEXT_READERS or not extension:
        return named or "txt"
    if named:
        raise source.error(
            f"is not {_NAMES[named]}, despite its name. Give it its true extension (.txt for plain text), "
            "or get a fresh copy."
        )
    raise source.error(f"is in a format that cannot be read ({extension}). Save it as .docx, .odt, .pdf or .txt.")


def _by_content(source: Source) -> str | None:
    data = source.data
    start = data[:1024].removeprefix(b"\xef\xbb\xbf").lstrip()
    if data.startswith(b"PK\x03\x04"):
        from stylo_desktop.formats.archive import Archive

        archive = Archive(source)
        for member, reader in _ZIP_MEMBERS.items():
            if member in archive:
                return reader
        raise source.error("is a zip archive, not a document. Unpack it, or export the document as .docx.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if "encryptioninfo".encode("utf-16-le") in data.lower():
            return "docx"
        if "WordDocument".encode("utf-16-le") in data or source.name.lower().endswith(".doc"):
            raise source.error("is in the old Word format (.doc). Open it in Word or LibreOffice and save it as .docx.")
        raise source.damaged()
    if data.startswith(_PICTURES):
        raise source.error("is a picture, not text. Run text recognition (OCR) on it and open the result.")
    if start.startswith(b"%PDF-") or (b"%PDF-" in start and source.name.lower().endswith(".pdf")):
        return "pdf"
    if start.startswith(b"{\\rtf"):
        return "rtf"
    return "html" if start.lower().startswith((b"<!doctype html", b"<html")) else None
