import zipfile

import docx as python_docx
import pytest
from lxml import etree

from stylo_desktop.core.errors import PasswordError, StyloError
from stylo_desktop.formats.comments import AUTHOR, write_comments
from stylo_desktop.formats.reading import read
from stylo_desktop.formats.word_package import encrypt
from tests.formats.builders import FIRST, PROSE, SECOND, STRICT, THIRD, WORD, docx, paragraph, run, scored

BODY = (
    paragraph(f'<w:commentRangeStart w:id="7"/>{run(FIRST)}<w:r><w:commentReference w:id="7"/></w:r>')
    + paragraph(f'<w:ins w:id="8" w:author="Editor">{run(SECOND)}</w:ins>')
    + paragraph(THIRD)
)
THEIRS = f'<w:comment w:id="7" w:author="Editor">{paragraph("Check this.")}</w:comment>'


def comments(path):
    return [(comment.author, comment.text) for comment in python_docx.Document(path).comments]


def body(path):
    return etree.tostring(etree.XML(zipfile.ZipFile(path).read("word/document.xml")), method="c14n")


def test_comments_are_added_once_and_all_else_is_kept(save, tmp_path):
    source = save("a.docx", docx(BODY, comments=THEIRS))
    first, second, third = (tmp_path / f"{name}.docx" for name in "bcd")
    write_comments(source, first, {1: "Shift <b> & \x07more\nSecond line", 2: "Old"})
    assert comments(first) == [("Editor", "Check this."), (AUTHOR, "Shift <b> &  more\nSecond line"), (AUTHOR, "Old")]
    assert read(first).paragraphs == read(source).paragraphs
    write_comments(first, second, {2: "New"})
    assert comments(second) == [("Editor", "Check this."), (AUTHOR, "New")]
    assert python_docx.Document(second).paragraphs[2]._p.xpath(".//w:commentReference")
    write_comments(second, third, {})
    assert body(third) == body(source)


def test_an_answered_comment_stays_and_is_not_doubled(save, tmp_path):
    spaces = 'xmlns:x="http://schemas.microsoft.com/office/word/2012/wordml"'
    ours = "".join(
        f'<w:comment w:id="{n}" w:author="{AUTHOR}"><w:p {spaces} x:paraId="A{n}">{run("Shift")}</w:p></w:comment>'
        for n in (1, 2)
    )
    threads = "".join(
        f"<x:commentEx {spaces} {keys}/>"
        for keys in ('x:paraId="A1"', 'x:paraId="A2"', 'x:paraId="B" x:paraIdParent="A1"')
    )
    marked = "".join(paragraph(f'{run(FIRST)}<w:r><w:commentReference w:id="{n}"/></w:r>') for n in (1, 2))
    source = save("a.docx", docx(marked, comments=ours + THEIRS, commentsExtended=threads))
    write_comments(source, tmp_path / "b.docx", {0: "Shift"})
    assert comments(tmp_path / "b.docx") == [(AUTHOR, "Shift"), ("Editor", "Check this.")]
    left = zipfile.ZipFile(tmp_path / "b.docx").read("word/commentsExtended.xml")
    assert b"A1" in left and b"A2" not in left


@pytest.mark.parametrize("namespace", [WORD, STRICT])
def test_libreoffice_sees_the_comment(save, tmp_path, convert, namespace):
    write_comments(save("a.docx", docx("".join(map(paragraph, PROSE)), namespace)), tmp_path / "b.docx", {1: "Shift"})
    assert ">Shift<" in convert(tmp_path / "b.docx", "fodt").read_text(encoding="utf-8")


def test_the_copy_of_an_encrypted_file_is_encrypted(save, tmp_path):
    source = save("a.docx", encrypt(docx("".join(map(paragraph, PROSE))), "key"))
    write_comments(source, tmp_path / "b.docx", {1: "Shift"}, password="key")
    with pytest.raises(PasswordError):
        read(tmp_path / "b.docx")
    assert scored(read(tmp_path / "b.docx", password="key")) == PROSE


@pytest.mark.parametrize(
    ("source", "copy", "anchor", "message"),
    [
        ("a.docx", "a.docx", 0, "never changed"),
        ("a.docx", "b.pdf", 0, r"ends in \.docx"),
        ("a.docx", "b.docx", 9, "has changed"),
        ("a.txt", "b.docx", 0, "not a Word document"),
    ],
)
def test_refusals_write_nothing(save, tmp_path, source, copy, anchor, message):
    data = docx(BODY) if source.endswith("docx") else FIRST.encode()
    with pytest.raises(StyloError, match=message):
        write_comments(save(source, data), tmp_path / copy, {anchor: "Shift"})
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {source: data}
