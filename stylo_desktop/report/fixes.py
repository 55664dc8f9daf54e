"""Tracked changes and comments in a copy of each Word file."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from stylo_desktop.consistency.findings import Finding, Use
from stylo_desktop.core.document import Document
from stylo_desktop.core.editor import editor_name
from stylo_desktop.core.errors import StyloError
from stylo_desktop.formats.own_output import check_output
from stylo_desktop.formats.word_copy import Markup, word_parts, write_word_copy
from stylo_desktop.review.rulings import Checklist, Ruling

_MOST_QUERIES = 3  # for one finding that nobody has read


class Marks(NamedTuple):
    changes: list[Markup]
    comments: list[Markup]


class Written(NamedTuple):
    copies: list[Path]
    changes: int
    comments: int


def marks_of(checklist: Checklist, *, only_accepted: bool | None = None) -> Marks:
    """What the editor accepted. If they have ruled on nothing: what is safe and clear, and queries on the rest."""
    only_accepted = checklist.has_rulings if only_accepted is None else only_accepted
    marks, taken = Marks([], []), set[tuple[int, int]]()
    for finding in checklist.findings:
        way, queries = checklist.preferred(finding), []
        for use, ruling in checklist.rulings(finding):
            if ruling is Ruling.IGNORED or (only_accepted and ruling is None):
                continue
            paragraph, start, end = use.span.paragraph, use.span.start, use.span.end
            fix = use.rewritten.get(way or "") if ruling or (finding.safe and finding.is_clear) else None
            if fix is None:
                queries.append(use)
                continue
            changes = _in_pieces(Markup(paragraph, start, end, fix), use.typed)
            characters = {(paragraph, at) for change in changes for at in range(change.start, change.end)}
            if taken.isdisjoint(characters):
                taken |= characters
                marks.changes.extend(changes)
            else:  # another change is already being made to these words
                queries.append(use)
        shown = queries if only_accepted else queries[:_MOST_QUERIES]
        for use in shown:
            more = len(queries) - len(shown) if use is shown[-1] else 0
            marks.comments.append(
                Markup(use.span.paragraph, use.span.start, use.span.end, query(finding, use, way, more))
            )
    return marks


def _in_pieces(change: Markup, typed: str) -> list[Markup]:
    """A heading's capitals or a quotation's marks change letter by letter, and what lies between stays untouched."""
    if len(typed) != len(change.text) or typed.count(" ") < 2 or typed.lower()[1:-1] != change.text.lower()[1:-1]:
        return [change]
    pairs = enumerate(zip(typed, change.text, strict=True), change.start)
    return [Markup(change.paragraph, at, at + 1, new) for at, (old, new) in pairs if old != new]


def query(finding: Finding, use: Use, way: str | None, more: int = 0) -> str:
    """A courteous comment on one place."""
    fix = use.rewritten.get(way or "")
    if fix is not None and fix.strip():
        request = f"Could this be “{fix}”?"
    elif way and len(finding.ways) > 1:
        request = f"Could this follow “{way}”?"
    else:
        request = "Could you check this?"
    return f"{finding.message} {request}" + f" The same goes for {more:,} more further on." * bool(more)


def copies_for(document: Document, output: Path, *, force: bool = False) -> dict[int, Path]:
    """Where each Word file's copy goes: to `output` or, for several files, into that folder. All may be written."""
    copies = _named_copies(document, output)
    for copy in copies.values():
        check_output(copy, (part.path for part in document.parts), force=force, password=document.password)
    return copies


def _named_copies(document: Document, output: Path) -> dict[int, Path]:
    parts = word_parts(document)
    if not parts:
        raise StyloError(f"{document.name}: changes and comments can be put only into Word files (.docx)")
    if len(document.parts) == 1 and not output.is_dir():
        return {0: output}
    if output.suffix.lower() in (".docx", ".docm") or output.is_file():
        raise StyloError(f"{output}: each chapter gets a copy of its own, so name a folder for them")
    names = [document.parts[part].path.name for part in parts]
    return {
        part: output / (name if names.count(name) == 1 else f"{part + 1} {name}")
        for part, name in zip(parts, names, strict=True)
    }


def write_copies(
    document: Document,
    output: Path,
    changes: Sequence[Markup] = (),
    comments: Sequence[Markup] = (),
    *,
    author: str | None = None,
    force: bool = False,
) -> Written:
    copies = copies_for(document, output, force=force)
    counts = [
        write_word_copy(document, part, copy, comments, changes, author=author or editor_name(), force=force)
        for part, copy in copies.items()
    ]
    return Written(list(copies.values()), sum(changed for _, changed in counts), sum(added for added, _ in counts))


def fix(checklist: Checklist, output: Path, *, author: str | None = None, force: bool = False) -> Written:
    """Copy a Word file, or each into a folder, with the fixes as tracked changes."""
    return write_copies(checklist.review.original, Path(output), *marks_of(checklist), author=author, force=force)
