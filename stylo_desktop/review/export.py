"""Writing a reading to a file. PDF and PNG take a printer, which `ui.printing` supplies."""

import json
from functools import partial
from pathlib import Path

from stylo_desktop.analysis.target import Profile
from stylo_desktop.core.document import Document
from stylo_desktop.core.errors import StyloError
from stylo_desktop.formats.own_output import check_exposure, check_output, write_output
from stylo_desktop.report.charts.canvas import Chart, sheet
from stylo_desktop.report.client import charts_of, report_body
from stylo_desktop.report.markup import printable
from stylo_desktop.report.pages import PAGE_FORMATS, Printer, write_page
from stylo_desktop.report.tables import as_csv, as_json
from stylo_desktop.review.desk import Desk

FORMATS = {
    ".html": "Report as a web page",
    ".pdf": "Report as PDF",
    ".docx": "Report as a Word document",
    ".csv": "Seams as a spreadsheet",
    ".json": "Everything as JSON",
    ".png": "Charts as PNG",
    ".svg": "Charts as SVG",
}


def format_of(path: Path, document: Document, *, force: bool = False, unprotected: bool = False) -> str:
    """Return the extension that decides what is written, having made sure that it is safe to write there."""
    extension = ".html" if path.suffix.lower() == ".htm" else path.suffix.lower()
    if extension not in FORMATS:
        raise StyloError(f"{path}: the name must end in one of {', '.join(FORMATS)}")
    check_output(path, (part.path for part in document.parts), force=force, password=document.password)
    check_exposure(path, document, unprotected=unprotected)
    return extension


def needs_evidence(path: Path) -> bool:
    """Whether what is written there holds the model's evidence by family."""
    return path.suffix.lower() == ".json"


def chart_sheet(desk: Desk) -> Chart:
    return sheet(desk.document.name, charts_of(desk))


def export(
    desk: Desk,
    path: Path,
    target: Profile | None = None,
    *,
    force: bool = False,
    unprotected: bool = False,
    printer: Printer | None = None,
) -> None:
    """Write the format that the path's extension names."""
    content: str | bytes
    match extension := format_of(path, desk.document, force=force, unprotected=unprotected):
        case ".pdf" | ".png" if printer is None:
            raise ValueError("PDF and PNG are written by stylo_desktop.ui.printing.export")
        case _ if extension in PAGE_FORMATS:
            body, title = partial(report_body, desk, target), f"Style report: {desk.document.name}"
            write_page(path, title, body, desk.document, printer, force=force, unprotected=unprotected)
            return
        case ".png" if printer:
            content = printer.chart_png(chart_sheet(desk))
        case ".csv":
            content = printable(as_csv(desk))
        case ".json":
            content = json.dumps(as_json(desk, target), indent=1) + "\n"
        case _:
            content = chart_sheet(desk).svg()
    write_output(path, content, desk.document)
