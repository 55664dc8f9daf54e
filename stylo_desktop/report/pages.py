"""Write one body of simple HTML as a web page, a PDF or a Word file."""

import io
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Protocol
from xml.etree.ElementTree import Element

from stylo_desktop.core.document import Document
from stylo_desktop.core.errors import StyloError
from stylo_desktop.formats.own_output import MAKER, check_exposure, check_output, seal_of, write_output
from stylo_desktop.formats.word_package import encrypt
from stylo_desktop.report.charts.canvas import Chart
from stylo_desktop.report.markup import page

PAGE_FORMATS = {".pdf": "PDF", ".docx": "Word document", ".html": "Web page"}
Draw = Callable[[Chart], Element]  # how a chart is embedded
Body = Callable[[Draw], Iterable[Element]]


class Printer(Protocol):
    """What takes Qt; `ui.printing` is one."""

    def pdf_of(self, title: str, body: Body) -> bytes: ...

    def chart_png(self, chart: Chart) -> bytes: ...


def write_page(
    path: Path,
    title: str,
    body: Body,
    document: Document,
    printer: Printer | None = None,
    *,
    force: bool = False,
    unprotected: bool = False,
) -> None:
    """A protected document's PDF or Word file keeps its password. Without a printer, a Word file has no charts."""
    suffix, password = path.suffix.lower(), document.password
    check_output(path, (part.path for part in document.parts), force=force, password=password)
    check_exposure(path, document, unprotected=unprotected)
    content: bytes | str
    if suffix in (".html", ".htm"):
        content = page(title, body(Chart.element))
    elif suffix == ".docx":
        from stylo_desktop.report.word_page import word_file

        packed = io.BytesIO(word_file(title, body, printer.chart_png if printer else None))
        with zipfile.ZipFile(packed, "a") as archive:
            archive.comment = seal_of(archive)
        content = encrypt(packed.getvalue(), password) if password else packed.getvalue()
    elif suffix == ".pdf" and printer:
        content = printer.pdf_of(title, body)
        content = _encrypted(content, password) if password else content
    else:
        raise StyloError(f"{path}: the name must end in one of {', '.join(PAGE_FORMATS)}")
    write_output(path, content, document)


def _encrypted(pdf: bytes, password: str) -> bytes:
    from pypdf import PdfWriter

    writer, output = PdfWriter(clone_from=io.BytesIO(pdf)), io.BytesIO()
    writer.pdf_header = f"%PDF-1.7\n%{MAKER}"  # a comment, as the creator's name is now encrypted too
    writer.encrypt(password, algorithm="AES-256")
    writer.write(output)
    return output.getvalue()
