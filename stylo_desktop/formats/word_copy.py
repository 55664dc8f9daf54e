"""Write a copy of a Word file with comments and tracked changes. Its own revisions and comments stay as they are."""

import copy as copying
import io
import re
import zipfile
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from stylo_desktop.core.document import Document, Paragraph
from stylo_desktop.core.errors import StyloError
from stylo_desktop.formats.archive import Element
from stylo_desktop.formats.own_output import MAKER, check_output, seal_of, write_output
from stylo_desktop.formats.reading import load, paragraphs_in
from stylo_desktop.formats.source import MAX_FILE_BYTES
from stylo_desktop.formats.word_comments import CONTENT_TYPES, Comments, printable
from stylo_desktop.formats.word_package import WordPackage, encrypt
from stylo_desktop.formats.word_text import XML_SPACE, WordText

_TOKEN = re.compile(r"\w+|.")


class Markup(NamedTuple):
    """A comment on some characters of a paragraph, or what replaces them."""

    paragraph: int  # in the document
    start: int
    end: int
    text: str


def word_parts(document: Document) -> list[int]:
    """The places of its Word files among the document's parts."""
    return [place for place, part in enumerate(document.parts) if part.reader == "docx"]


def write_word_copy(
    document: Document,
    part: int,
    copy: Path,
    comments: Sequence[Markup] = (),
    changes: Sequence[Markup] = (),
    *,
    author: str = MAKER,
    force: bool = False,
) -> tuple[int, int]:
    """Copy one of a document's files with those of the marks that lie in it; return how many of each were written.

    Changes must not overlap. The copy of an encrypted file is encrypted with the same password.
    """
    path, span = document.parts[part].path, document.paragraphs_of(part)
    check_output(copy, (each.path for each in document.parts), force=force, password=document.password)
    if part not in word_parts(document):
        raise StyloError(f"{path.name} is not a Word document, so it cannot hold comments. Save it as .docx.")
    source, own = load(path, document.password), document.paragraphs[span.start : span.stop]
    if _layout(paragraphs_in(source)) != _layout(own):
        raise StyloError(f"{path}: the file has changed since it was read; reload it first")
    text = WordText(source, own)
    suffix = ".docm" if b"macroEnabled.main" in text.package.archive.read(CONTENT_TYPES) else ".docx"
    if copy.suffix.lower() != suffix:
        raise StyloError(f"{copy.name} would not open in Word under that name. Use a name that ends in {suffix}.")

    signature = {text.w + "author": printable(author), text.w + "date": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"}
    comments, changes = (
        sorted(each._replace(paragraph=each.paragraph - span.start) for each in marks if each.paragraph in span)
        for marks in (comments, changes)
    )
    remarks, commented = Comments(text, signature), 0
    for paragraph, start, end, words in comments:
        found = text.stretches(paragraph, start, end)
        if (anchor := text.in_body(found)) is not found:
            words = f"In this note, at “{own[paragraph].text[start:end][:80]}”: {words}"
        commented += remarks.add(text.runs(anchor), words)
    changed = sum(_track(text, change, own[change.paragraph].text, signature) for change in changes)
    data = _repack(text.package, text.roots | remarks.parts)
    write_output(copy, encrypt(data, document.password or "") if text.package.encrypted else data, document)
    return commented, changed


def _layout(paragraphs: Sequence[Paragraph]) -> list[tuple[int, str]]:
    return [(paragraph.origin, paragraph.text) for paragraph in paragraphs]


def _track(text: WordText, change: Markup, typed: str, signature: dict[str, str]) -> bool:
    w, (paragraph, start, end, new) = text.w, _narrowed(change, typed)
    follows = end > 0  # an insertion goes after its neighbour, but at the very start before it
    runs = text.runs(
        text.stretches(paragraph, *((start, end) if start < end else (end - 1, end) if follows else (0, 1)))
    )
    if not runs or any(run.tag != w + "r" for run in runs):
        return False
    font, last = runs[0].find(w + "rPr"), runs[-1]
    for run in runs if start < end else ():
        if last.tag != w + "del" or last.getnext() is not run:
            run.addprevious(last := run.makeelement(w + "del", signature | {w + "id": next(text.ids)}))
        last.append(run)
        for node in run.iter(w + "t"):
            node.tag = w + "delText"
    if new:
        inserted = last.makeelement(w + "ins", signature | {w + "id": next(text.ids)})
        run = etree.SubElement(inserted, w + "r")
        if font is not None:
            run.append(copying.deepcopy(font))
            etree.strip_elements(run, w + "rPrChange", w + "ins", w + "del")
        etree.SubElement(run, w + "t", {XML_SPACE: "preserve"}).text = printable(new)
        # Inside someone else's insertion, ours would go when theirs is rejected.
        while (holder := last.getparent()) is not None and holder.tag in (w + "ins", w + "moveTo"):
            if follows and last.getnext() is not None:
                text.split_after(holder, last)
            last = holder
        (last.addnext if follows else last.addprevious)(inserted)
    return True


def _narrowed(change: Markup, typed: str) -> Markup:
    """Leave alone the words and marks at either end that stay, and so their formatting."""
    paragraph, start, end, text = change
    old, new = _TOKEN.findall(typed[start:end]), _TOKEN.findall(text)
    while old != new and old and new and old[0] == new[0]:
        start += len(old.pop(0))
        del new[0]
    while old != new and old and new and old[-1] == new[-1]:
        end -= len(old.pop())
        del new[-1]
    return Markup(paragraph, start, end, "".join(new))


def _repack(package: WordPackage, changed: dict[str, Element]) -> bytes:
    archive = package.archive
    if sum(member.file_size for member in archive.zip.infolist()) > 2 * MAX_FILE_BYTES:
        raise archive.source.too_large(f"{2 * MAX_FILE_BYTES // 10**6:,} MB unpacked")
    fresh = {
        archive.member(name).filename if name in archive else name: etree.tostring(
            root.getroottree(), xml_declaration=True, encoding="UTF-8", standalone=True
        )
        for name, root in changed.items()
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as output:
        for name, member in {member.filename: member for member in archive.zip.infolist()}.items():
            output.writestr(name, fresh.pop(name) if name in fresh else archive.unpack(member))
        for name, data in fresh.items():
            output.writestr(name, data)
        output.comment = seal_of(output)
    return packed.getvalue()
