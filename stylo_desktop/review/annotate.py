"""A Word comment at each seam."""

from collections import defaultdict
from pathlib import Path

from stylo_desktop.analysis.reasons import NO_REASON
from stylo_desktop.core.document import Document
from stylo_desktop.core.errors import StyloError
from stylo_desktop.formats.comments import write_comments
from stylo_desktop.formats.own_output import check_output
from stylo_desktop.formats.reading import read
from stylo_desktop.review.markup import printable
from stylo_desktop.review.reading import Reading
from stylo_desktop.review.seams import Seam

_LONGEST_EXAMPLE = 140  # characters; a comment's balloon is narrow


def can_annotate(document: Document) -> bool:
    return len(document.parts) == 1 and any(paragraph.anchor is not None for paragraph in document.paragraphs)


def check_annotation(document: Document, copy: Path, *, force: bool = False) -> None:
    if not can_annotate(document):
        raise StyloError(f"{document.name}: comments can be added only to a single Word file (.docx)")
    if copy.suffix.lower() != document.parts[0].path.suffix.lower() and copy.suffix.lower() != ".docx":
        raise StyloError(f"{copy}: the copy's name must end in .docx")
    check_output(copy, [document.parts[0].path], force=force, password=document.password)


def annotate(desk: Reading, copy: Path, *, password: str | None = None, force: bool = False) -> int:
    """Write a copy of the Word file with a comment at each standing or noted seam, and return how many."""
    document = desk.document
    check_annotation(document, copy, force=force)
    password = password or document.password
    source = document.parts[0].path
    if _layout(read(source, password=password)) != _layout(document):
        raise StyloError(f"{source}: the file has changed since it was analysed; reload it first")
    comments = defaultdict(list)
    for seam in sorted(desk.seams):
        anchor = document.paragraphs[seam.after].anchor
        if anchor is not None and (seam.stands or (seam.note and seam.verdict is None)):
            comments[anchor].append(_comment(desk, seam))
    write_comments(source, copy, {anchor: "\n".join(texts) for anchor, texts in comments.items()}, password=password)
    return len(comments)


def _layout(document: Document) -> list[tuple[int | None, str]]:
    return [(paragraph.anchor, paragraph.text) for paragraph in document.paragraphs]


def _comment(desk: Reading, seam: Seam) -> str:
    status = "" if seam.status == "flagged" else f", {seam.status}"
    lines = [f"Style shift: {desk.change(seam.boundary)} (probability {seam.probability:.2f}{status})."]
    reasons = desk.reasons(seam.boundary)
    lines += [f"• {reason.text}" for reason in reasons] or [NO_REASON]
    if reasons:
        lines.append(f"Before: “{reasons[0].example_before.quote(desk.document, _LONGEST_EXAMPLE)}”")
        lines.append(f"After: “{reasons[0].example_after.quote(desk.document, _LONGEST_EXAMPLE)}”")
    if seam.note:
        lines.append(f"Note: {seam.note}")
    return printable("\n".join(lines))
