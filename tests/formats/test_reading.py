import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from stylo_desktop.core.errors import CancelledError, ReadError
from stylo_desktop.core.task import Task
from stylo_desktop.formats.reading import read
from tests.formats.builders import FIRST, PROSE, SECOND, THIRD, docx, epub, odt, paragraph, pdf, scored, zipped

WHOLE = {
    "a.docx": docx(paragraph(FIRST)),
    "a.odt": odt(f"<text:p>{FIRST}</text:p>"),
    "a.epub": epub({"a.xhtml": FIRST}),
    "a.pdf": pdf([[(50, 100, FIRST[:80])]]),
    "a.rtf": rf"{{\rtf1 {FIRST}\par}}".encode(),
}


def test_a_folder_is_read_in_natural_order(save, tmp_path):
    save("book/Chapter 10.md", THIRD)
    save("book/chapter 2.docx", docx(paragraph(SECOND)))
    save("book/chapter 1.TXT", f"Title\n\n{FIRST}")
    for name in ("~$apter 2.docx", ".DS_Store", "cover.png"):
        save(f"book/{name}", b"\0")
    save("book/chapter 11.txt", "")
    document = read(tmp_path / "book")
    assert (document.name, scored(document)) == ("book", PROSE)
    assert [(part.path.stem, part.start) for part in document.parts] == [
        ("chapter 1", 0),
        ("chapter 2", 2),
        ("Chapter 10", 3),
    ]
    assert document.notices == (
        "Not read, being folders or other formats: cover.png.",
        "chapter 11.txt: It holds no text.",
    )


def test_files_are_read_in_the_order_given(save):
    assert scored(read([save("b.txt", FIRST), str(save("a.txt", SECOND))])) == [FIRST, SECOND]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"", "is empty"),
        ("a.md", b" \n\n", "is empty"),
        ("a.docx", docx(""), "is empty"),
        ("a.docx", FIRST, "is not a Word document, despite its name"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), r"old Word format.*save it as \.docx"),
        ("a.docx", zipped({"notes.txt": FIRST}), "zip archive"),
        ("a.pdf", b"\x89PNG\r\n", "is a picture"),
        ("a.txt", bytes(range(256)) * 3 + b"\0", "is not (plain )?text"),
        ("a.wpd", FIRST, r"cannot be read \(\.wpd\)"),
        *((name, data[: len(data) // 2], "damaged or incomplete") for name, data in WHOLE.items()),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_bad_file_gets_one_line_with_its_name_and_the_cause(opened, name, content, message):
    with pytest.raises(ReadError, match=message) as caught:
        opened(name, content)
    assert str(caught.value).startswith(name) and "\n" not in str(caught.value)


def test_missing_files_and_empty_folders_are_named(tmp_path):
    with pytest.raises(ReadError, match=r"lost\.txt was not found"):
        read(tmp_path / "lost.txt")
    with pytest.raises(ReadError, match="holds no documents"):
        read(tmp_path)


@pytest.mark.parametrize(("name", "truth"), [("a.txt", "a.docx"), ("a.doc", "a.rtf"), ("a.docx", "a.odt")])
def test_a_misnamed_document_is_read_as_what_it_is(opened, name, truth):
    document = opened(name, WHOLE[truth])
    assert scored(document) == [FIRST]
    assert document.notices[0].startswith(f"{name} is really")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)
@given(st.sampled_from(sorted(WHOLE)), st.integers(0, 999), st.binary(min_size=1, max_size=4))
def test_damage_gives_text_or_a_message(opened, name, place, noise):
    data = WHOLE[name]
    at = place * len(data) // 1000
    try:
        assert opened(name, data[:at] + noise + data[at + len(noise) :]).paragraphs
    except ReadError as error:
        assert name in str(error)


def test_reading_can_be_cancelled(opened):
    with pytest.raises(CancelledError):
        opened("a.txt", FIRST, task=Task(should_stop=lambda: True))


def test_a_format_loads_only_its_own_library(save):
    code = "import sys, stylo_desktop; stylo_desktop.read(sys.argv[1]); print(*sys.modules)"
    result = subprocess.run(
        [sys.executable, "-c", code, save("a.txt", FIRST)], capture_output=True, text=True, check=True
    )
    assert not {"pypdfium2", "docutils", "markdown_it", "msoffcrypto", "torch"} & set(result.stdout.split())
