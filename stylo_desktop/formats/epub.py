"""EPUB books: their pages in the order of the spine."""

import posixpath
from urllib.parse import unquote

from stylo_desktop.core.document import Kind
from stylo_desktop.formats import html
from stylo_desktop.formats.archive import Archive
from stylo_desktop.formats.source import Block, Source

_ENCRYPTION = "META-INF/encryption.xml"


def read(source: Source) -> list[Block]:
    archive = Archive(source)
    root_file = archive.xml("META-INF/container.xml").find(".//{*}rootfile")
    package_name = "" if root_file is None else root_file.get("full-path") or ""
    package = archive.xml(package_name)
    items = {item.get("id"): item for item in package.iter("{*}item")}
    spine = dict.fromkeys(reference.get("idref") for reference in package.iter("{*}itemref"))
    locked = set()
    if _ENCRYPTION in archive:  # books without DRM list their obfuscated fonts here too
        locked = {unquote(entry.get("URI") or "") for entry in archive.xml(_ENCRYPTION).iter("{*}CipherReference")}
    blocks: list[Block] = []
    for index, key in enumerate(spine):
        source.progress(index / len(spine))
        if key not in items:
            raise source.damaged()
        name = posixpath.join(posixpath.dirname(package_name), unquote(items[key].get("href") or "").partition("#")[0])
        name = posixpath.normpath(name)
        if name in locked:
            raise source.error("is locked with DRM. Ask for a copy without it.")
        if "html" in (items[key].get("media-type") or "html"):
            page = html.read(Source(source.name, archive.read(name)))
            is_contents = "nav" in (items[key].get("properties") or "").split()
            blocks += [Block(block.text, Kind.CONTENTS) for block in page] if is_contents else page
    return blocks
