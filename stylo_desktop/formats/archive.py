"""Zip files of XML, read within the limits and with entities off."""

import io
import zipfile
import zlib

from lxml import etree

from stylo_desktop.formats.source import MAX_ELEMENTS, MAX_MARKUP_BYTES, MAX_PARAGRAPHS, Source

Element = etree._Element


class Archive:
    """The members of a .docx, .odt or .epub. All that is read from it counts towards one limit."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._unpacked = self._elements = 0
        try:
            self.zip = zipfile.ZipFile(io.BytesIO(source.data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise source.damaged() from error
        self._members = {member.filename.replace("\\", "/").lower(): member for member in self.zip.infolist()}

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def member(self, name: str) -> zipfile.ZipInfo:
        if name not in self:
            raise self.source.damaged()
        return self._members[name.lower()]

    def unpack(self, member: zipfile.ZipInfo) -> bytes:
        try:
            with self.zip.open(member) as file:
                return file.read(member.file_size + 1)  # a bounded read stays small if the stated size is false
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
            raise self.source.damaged() from error

    def read(self, name: str) -> bytes:
        member = self.member(name)
        self._unpacked += member.file_size
        if self._unpacked > MAX_MARKUP_BYTES:
            raise self.source.too_large(f"{MAX_MARKUP_BYTES // 10**6} MB of unpacked text")
        data = self.unpack(member)
        self._elements += count_elements(data)
        check_paragraphs(data, self.source)
        if self._elements > MAX_ELEMENTS:
            raise self.source.too_large(f"{MAX_ELEMENTS:,} markup elements")
        return data

    def xml(self, name: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, collect_ids=False)
        try:
            root = etree.fromstring(self.read(name), parser)
        except etree.XMLSyntaxError as error:
            raise (self.source.too_deep() if "depth" in str(error) else self.source.damaged()) from error
        if getattr(root.getroottree().docinfo.internalDTD, "entities", list)():
            raise self.source.error("defines XML entities, which are never expanded. Save it again from its program.")
        return root


def check_paragraphs(markup: bytes, source: Source) -> None:
    """Refuse far too many before they are parsed."""
    if len(markup) > 4 * MAX_PARAGRAPHS and max(map(markup.count, (b"</w:p>", b"</text:p>", b"<p>"))) > MAX_PARAGRAPHS:
        raise source.too_large(f"{MAX_PARAGRAPHS:,} paragraphs in one document")


def count_elements(markup: bytes) -> int:
    return markup.count(b"<") - markup.count(b"</")
