"""Write Word comments into a copy of a .docx, leaving its text, revisions and other comments as they are."""

import io
import posixpath
import re
import zipfile
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

from lxml import etree

from stylo_desktop.core.document import Document, Part
from stylo_desktop.core.errors import StyloError
from stylo_desktop.formats.archive import Element
from stylo_desktop.formats.own_output import seal_of, write_output
from stylo_desktop.formats.reading import load
from stylo_desktop.formats.signatures import reader_for
from stylo_desktop.formats.source import MAX_FILE_BYTES
from stylo_desktop.formats.word_package import WordPackage, encrypt, relationships_name

AUTHOR = "Stylo Desktop"

_CONTENT_TYPES = "[Content_Types].xml"
_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_TRANSITIONAL_ROLE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/comments"
_STRICT_ROLE = "http://purl.oclc.org/ooxml/officeDocument/relationships/comments"
_THREAD_ROLES = ("commentsExtended", "commentsIds", "commentsExtensible")  # each refers to the one before
_MARKS = ("commentRangeStart", "commentRangeEnd", "commentReference")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_comments(source: Path, copy: Path, comments: Mapping[int, str], *, password: str | None = None) -> None:
    """Write `copy` with each comment on the paragraph that has that `Paragraph.anchor`.

    Comments from an earlier run are replaced, but for those that someone has answered. The copy of an encrypted
    file is encrypted with the same password.
    """
    file = load(source, password)
    if copy.exists() and copy.samefile(source):
        raise StyloError(f"{copy.name} is the document itself, which is never changed. Choose another name.")
    if reader_for(file) != "docx":
        raise StyloError(f"{source.name} is not a Word document, so it cannot hold comments. Save it as .docx.")
    package = WordPackage(file)
    suffix = ".docm" if b"macroEnabled.main" in package.archive.read(_CONTENT_TYPES) else ".docx"
    if copy.suffix.lower() != suffix:
        raise StyloError(f"{copy.name} would not open in Word under that name. Use a name that ends in {suffix}.")

    changed = {package.main: package.document}
    part = _comments_part(package, changed)
    answered = _remove_earlier(package, part, changed)
    paragraphs = package.paragraphs()
    w = package.w
    numbers = [
        element.get(w + "id") or "" for root in (package.document, part) for element in root.iterfind(f".//*[@{w}id]")
    ]
    number = max((int(text) for text in numbers if text.isdecimal() and len(text) < 10), default=0)
    for anchor, text in sorted(comments.items()):
        if not 0 <= anchor < len(paragraphs):
            raise StyloError(f"{source.name} has changed since it was read. Open it again, then write the comments.")
        lines = _NOT_XML.sub(" ", text).splitlines() or [""]
        marks = paragraphs[anchor].iter(w + "commentReference")
        if not any(answered.get(mark.get(w + "id")) == "".join(lines) for mark in marks):
            number += 1
            _add(part, paragraphs[anchor], w, str(number), lines)
    data = _repack(package, changed)
    written = Document(source.name, (), (Part(source, 0),))
    write_output(copy, encrypt(data, password or "") if package.encrypted else data, written)


def _comments_part(package: WordPackage, changed: dict[str, Element]) -> Element:
    archive = package.archive
    if names := package.related.get("comments"):
        changed[names[0]] = archive.xml(names[0])
        return changed[names[0]]
    name = posixpath.join(posixpath.dirname(package.main), "comments.xml")
    while name in archive:
        name = name.replace(".xml", "1.xml")
    types = changed[_CONTENT_TYPES] = archive.xml(_CONTENT_TYPES)
    _remove([entry for entry in types if entry.get("PartName") == "/" + name])
    etree.SubElement(types, types.tag.replace("}Types", "}Override"), PartName="/" + name, ContentType=_COMMENTS_TYPE)

    links_name = relationships_name(package.main)
    links = (
        archive.xml(links_name) if links_name in archive else etree.XML(f'<Relationships xmlns="{_RELATIONSHIPS}"/>')
    )
    changed[links_name] = links
    _remove([link for link in links if link.get("Type") in (_STRICT_ROLE, _TRANSITIONAL_ROLE)])  # to a lost part
    role = _STRICT_ROLE if "purl.oclc.org" in package.w else _TRANSITIONAL_ROLE
    target = posixpath.basename(name)
    etree.SubElement(links, f"{{{_RELATIONSHIPS}}}Relationship", Id="rIdStyloComments", Type=role, Target=target)
    changed[name] = etree.Element(package.w + "comments", nsmap={"w": package.w.strip("{}")})
    return changed[name]


def _remove_earlier(package: WordPackage, part: Element, changed: dict[str, Element]) -> dict[str | None, str]:
    """Remove our earlier comments; return, by number, the text of those that stay because they have replies."""
    w = package.w
    threads = {name: package.archive.xml(name) for role in _THREAD_ROLES for name in package.related.get(role, ())}
    parents = {_attribute(entry, "paraIdParent") for root in threads.values() for entry in root} - {None}
    answered: dict[str | None, str] = {}
    numbers = set()
    keys: set[str | None] = set()
    for comment in part.findall(f"{w}comment[@{w}author='{AUTHOR}']"):
        own_keys = {_attribute(paragraph, "paraId") for paragraph in comment.iter(w + "p")} - {None}
        if own_keys & parents:
            answered[comment.get(w + "id")] = "".join(text.text or "" for text in comment.iter(w + "t"))
        else:
            numbers.add(comment.get(w + "id"))
            keys |= own_keys
            part.remove(comment)
    marks = [mark for mark in package.document.iter(*(w + tag for tag in _MARKS)) if mark.get(w + "id") in numbers]
    runs = [run for mark in marks if (run := mark.getparent()) is not None and run.tag == w + "r"]
    _remove(marks)
    _remove([run for run in runs if all(child.tag == w + "rPr" for child in run)])
    for name, root in threads.items():
        if stale := [entry for entry in root if {_attribute(entry, "paraId"), _attribute(entry, "durableId")} & keys]:
            keys |= {_attribute(entry, "durableId") for entry in stale} - {None}
            _remove(stale)
            changed[name] = root
    return answered


def _attribute(element: Element, name: str) -> str | None:
    """Return an attribute by its local name; each release of Word has brought a namespace of its own."""
    return next((str(value) for key, value in element.items() if str(key).endswith("}" + name)), None)


def _remove(elements: list[Element]) -> None:
    for element in elements:
        if (parent := element.getparent()) is not None:
            parent.remove(element)


def _add(part: Element, paragraph: Element, w: str, number: str, lines: list[str]) -> None:
    key = {w + "id": number}
    date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    comment = etree.SubElement(
        part, w + "comment", key | {w + "author": AUTHOR, w + "date": date, w + "initials": "SD"}
    )
    for line in lines:
        holder = etree.SubElement(comment, w + "p")
        if len(comment) == 1:
            etree.SubElement(etree.SubElement(holder, w + "r"), w + "annotationRef")
        text = etree.SubElement(etree.SubElement(holder, w + "r"), w + "t")
        text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
        text.text = line
    start = etree.SubElement(paragraph, w + "commentRangeStart", key)
    paragraph.insert(int(paragraph[0].tag == w + "pPr"), start)
    etree.SubElement(paragraph, w + "commentRangeEnd", key)
    etree.SubElement(etree.SubElement(paragraph, w + "r"), w + "commentReference", key)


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
