"""Writing a reading to a file. PDF and PNG are painted by `ui.printing`, which passes the other formats on to here."""

import json
from pathlib import Path

from stylo_desktop.analysis.target import Profile
from stylo_desktop.core.document import Document
from stylo_desktop.core.errors import StyloError
from stylo_desktop.formats.own_output import check_output, write_output
from stylo_desktop.review.charts.canvas import Chart, sheet
from stylo_desktop.review.markup import printable
from stylo_desktop.review.reading import Reading
from stylo_desktop.review.report import charts_of, report_html
from stylo_desktop.review.tables import as_csv, as_json

FORMATS = {
    ".html": "Report as a web page",
    ".pdf": "Report as PDF",
    ".csv": "Seams as a spreadsheet",
    ".json": "Everything as JSON",
    ".png": "Charts as PNG",
    ".svg": "Charts as SVG",
}
PAINTED = (".pdf", ".png")


def format_of(path: Path, document: Document, *, force: bool = False, unprotected: bool = False) -> str:
    """Return the extension that decides what is written, having made sure that it is safe to write there."""
    extension = ".html" if path.suffix.lower() == ".htm" else path.suffix.lower()
    if extension not in FORMATS:
        raise StyloError(f"{path}: the name must end in one of {', '.join(FORMATS)}")
    check_output(path, (part.path for part in document.parts), force=force)
    if would_expose(document, path) and not unprotected:
        raise StyloError(
            f"{path}: {document.name} is protected, and this would hold its text as plain text, with no password;"
            " write a .pdf, which keeps the password, or give --unprotected"
        )
    return extension


def would_expose(document: Document, path: Path) -> bool:
    return bool(document.password) and path.suffix.lower() not in (".pdf", ".docx", ".docm")


def chart_sheet(desk: Reading) -> Chart:
    return sheet(desk.document.name, charts_of(desk))


def export(
    desk: Reading, path: Path, target: Profile | None = None, *, force: bool = False, unprotected: bool = False
) -> None:
    """Write HTML, CSV, JSON or SVG."""
    content: str | bytes
    match format_of(path, desk.document, force=force, unprotected=unprotected):
        case ".html":
            content = report_html(desk, target)
        case ".csv":
            content = printable(as_csv(desk))
        case ".json":
            content = json.dumps(as_json(desk, target), indent=1) + "\n"
        case ".svg":
            content = chart_sheet(desk).svg()
        case _:
            raise ValueError("PDF and PNG are written by stylo_desktop.ui.printing.export")
    write_output(path, content, desk.document)
