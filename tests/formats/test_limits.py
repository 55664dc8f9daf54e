"""Past a limit a file is refused, and below it read, by a process whose memory and CPU time are capped."""

import subprocess
import sys

import pytest

from stylo_desktop.core.errors import ReadError
from stylo_desktop.formats.source import MAX_ELEMENTS, MAX_MARKUP_BYTES, MAX_PARAGRAPHS, MAX_WORDS
from tests.formats.builders import FIRST, docx, odt, paragraph, zipped

CAPPED = """
import resource, sys, stylo_desktop
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
try:
    print(stylo_desktop.read(sys.argv[1]).words_scored)
except stylo_desktop.StyloError as error:
    print(error)
"""
COPIES = 2_000_000 // len(FIRST.split()) + 1
CASES = {
    "long.docx": (lambda: docx(paragraph(FIRST) * COPIES), str(COPIES * len(FIRST.split()))),
    "words.txt": (lambda: "word " * (MAX_WORDS + 2), "5,000,000 words"),
    "paragraphs.txt": (lambda: "Word.\n" * (MAX_PARAGRAPHS + 1), "500,000 paragraphs"),
    "unpacked.odt": (lambda: zipped({"content.xml": b" " * (MAX_MARKUP_BYTES + 1)}), "MB of unpacked text"),
    "elements.docx": (lambda: docx("<w:p/>" * MAX_ELEMENTS), "markup elements"),
    "deep.docx": (lambda: docx("<w:sdt>" * 9999 + "</w:sdt>" * 9999), "nested"),
    "deep.odt": (lambda: odt("<text:list>" * 9999 + "</text:list>" * 9999), "nested"),
    "deep.html": (lambda: "<div>" * 9999 + FIRST, "nested"),
    "deep.md": (lambda: "> " * 9999 + FIRST, "nested"),
    "deep.rst": (lambda: "- " * 9999 + FIRST, "nested"),
    "deep.rtf": (lambda: "{\\rtf1" + "{" * 9999, "nested"),
    "deep.tex": (lambda: "\\footnote{" * 9999 + "}" * 9999, "nested"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
@pytest.mark.parametrize("name", CASES)
def test_limits_hold_under_a_cap(save, name):
    build, expected = CASES[name]
    result = subprocess.run([sys.executable, "-c", CAPPED, save(name, build())], capture_output=True, text=True)
    assert expected in result.stdout, result.stderr[-500:]


@pytest.mark.parametrize("definition", ['"expanded"', 'SYSTEM "{other}"'])
def test_entities_are_never_expanded(opened, save, definition):
    definition = definition.format(other=save("other.txt", "Private words.").as_uri())
    with pytest.raises(ReadError, match="entities"):
        opened("a.docx", docx(paragraph("&word;"), prologue=f"<!DOCTYPE d [<!ENTITY word {definition}>]>"))
