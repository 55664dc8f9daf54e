"""Word files: the body, then the notes, headers and footers."""

import email
import email.policy
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from stylo_desktop.core.document import Kind
from stylo_desktop.formats.archive import Element
from stylo_desktop.formats.docx_numbering import Numbering
from stylo_desktop.formats.docx_story import Setting, Story
from stylo_desktop.formats.docx_styles import read_styles
from stylo_desktop.formats.signatures import blocks_in
from stylo_desktop.formats.source import Block, Source
from stylo_desktop.formats.word_package import WordPackage

_OTHER_PARTS = {"footnotes": Kind.NOTE, "endnotes": Kind.NOTE, "header": Kind.FURNITURE, "footer": Kind.FURNITURE}


def read(source: Source) -> list[Block]:
    package = WordPackage(source)
    setting, blocks = setting_of(source, package), []
    for _, root, kind in parts_of(package):
        story = Story(setting, root)
        blocks += [replace(block, kind=kind, level=0) for block in story.blocks] if kind else story.blocks
    return blocks


def setting_of(source: Source, package: WordPackage) -> Setting:
    return Setting(source, package.w, read_styles(package), Numbering(package), partial(_embedded, source, package))


def parts_of(package: WordPackage) -> Iterator[tuple[str, Element, Kind | None]]:
    """Each part that holds text, in the order of reading: its name, its root, and the kind of all that is in it."""
    yield package.main, package.document, None
    for role, kind in _OTHER_PARTS.items():
        for name in dict.fromkeys(package.related.get(role, ())):
            yield name, package.archive.xml(name), kind


def _embedded(source: Source, package: WordPackage, chunk: Element) -> list[Block]:
    """A page, a text or another document, which Word merges in only when it next saves the file."""
    name = next(
        (package.targets.get(str(key)) for attribute, key in chunk.items() if str(attribute).endswith("}id")), None
    )
    if name is None or source.depth > 0:
        source.notices.append("Text embedded from another file was not read. Save the document in Word to merge it.")
        return []
    data, suffix = package.archive.read(name), name.rpartition(".")[2].lower()
    if suffix in ("mht", "mhtml"):
        page = email.message_from_bytes(data, policy=email.policy.default).get_body(("html", "plain"))
        data = payload if page and isinstance(payload := page.get_payload(decode=True), bytes) else b""
    inner = Source(f"{source.name} (embedded).{suffix if suffix in ('txt', 'rtf', 'docx') else 'html'}", data, depth=1)
    return blocks_in(inner)
