"""Writing a reading to a file. PDF and PNG are painted by `ui.printing`, which passes the other formats on to here."""

import json
from pathlib import Path

from stylo_desktop.analysis.target import Profile
from stylo_desktop.core.atomic import write_atomically
from stylo_desktop.core.document import Document
from stylo_desktop.core.errors import StyloError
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


def format_of(path: Path, document: Document) -> str:
    """Return the extension that decides what is written, having made sure that it is safe to write there."""
    extension = ".html" if path.suffix.lower() == ".htm" else path.suffix.lower()
    if extension not in FORMATS:
        raise StyloError(f"{path}: the name must end in one of {', '.join(FORMATS)}")
    if path.exists() and any(part.path.exists() and path.samefile(part.path) for part in document.parts):
        raise StyloError(f"{path}: this is the document itself; choose another name")
    return extension


def chart_sheet(desk: Reading) -> Chart:
    return sheet(desk.document.name, charts_of(desk))


def export(desk: Reading, path: Path, target: Profile | None = None) -> None:
    """Write HTML, CSV, JSON or SVG."""
    match format_of(path, desk.document):
        case ".html":
            write_atomically(path, report_html(desk, target))
        case ".csv":
            write_atomically(path, printable(as_csv(desk)))
        case ".json":
            write_atomically(path, json.dumps(as_json(desk, target), indent=1) + "\n")
        case ".svg":
            write_atomically(path, chart_sheet(desk).svg())
        case _:
            raise ValueError("PDF and PNG are written by stylo_desktop.ui.printing.export")
