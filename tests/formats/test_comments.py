import zipfile

import docx as python_docx
import pytest
from lxml import etree

from stylo_desktop.core.errors import PasswordError, StyloError
from stylo_desktop.formats.own_output import MAKER as AUTHOR
from stylo_desktop.formats.reading import read
from stylo_desktop.formats.word_copy import Markup, write_word_copy
from stylo_desktop.formats.word_package import encrypt
from tests.formats.builders import FIRST, PROSE, SECOND, STRICT, THIRD, WORD, docx, paragraph, run, scored

BODY = (
    paragraph(f'<w:commentRangeStart w:id="7"/>{run(FIRST)}<w:r><w:commentReference w:id="7"/></w:r>')
    + paragraph(f'<w:ins w:id="8" w:author="Editor">{run(SECOND)}</w:ins>')
    + paragraph(THIRD)
)
THEIRS = f'<w:comment w:id="7" w:author="Editor">{paragraph("Check this.")}</w:comment>'


def write_comments(source, copy, texts, password=None):
    document = read(source, password=password)
    write_word_copy(document, 0, copy, [Markup(at, 0, 9999, text) for at, text in texts.items()])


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


def test_a_comment_that_was_typed_in_stays_and_is_not_doubled(save, tmp_path):
    write_comments(save("a.docx", docx(BODY)), tmp_path / "b.docx", {0: "Shift", 2: "Other"})
    word = python_docx.Document(tmp_path / "b.docx")
    next(iter(word.comments)).paragraphs[0].add_run(" Agreed.")
    word.save(tmp_path / "b.docx")
    write_comments(tmp_path / "b.docx", tmp_path / "c.docx", {0: "Shift", 2: "New"})
    assert comments(tmp_path / "c.docx") == [(AUTHOR, "Shift Agreed."), (AUTHOR, "New")]


@pytest.mark.parametrize("whole_paragraph", [False, True])
def test_no_comment_is_anchored_in_a_plain_text_control(save, tmp_path, whole_paragraph):
    control = "<w:sdt><w:sdtPr><w:text/></w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>"
    first = control.format(paragraph(FIRST)) if whole_paragraph else paragraph(control.format(run(FIRST)))
    write_comments(save("a.docx", docx(first + paragraph(THIRD))), tmp_path / "b.docx", {0: "Shift"})
    root = python_docx.Document(tmp_path / "b.docx").element
    assert root.xpath("//w:p/w:r/w:commentReference")
    assert not root.xpath("//w:sdt//*[starts-with(local-name(), 'comment')]")


def test_an_answered_comment_stays_and_is_not_doubled(save, tmp_path):
    write_comments(save("a.docx", docx(BODY)), tmp_path / "b.docx", {0: "Shift", 2: "Shift"})
    spaces = 'xmlns:x="http://schemas.microsoft.com/office/word/2012/wordml"'
    ours = zipfile.ZipFile(tmp_path / "b.docx").read("word/comments.xml").decode()
    ours = ours[ours.index("<w:comment ") : ours.index("</w:comments>")]
    for number in (1, 2):
        ours = ours.replace("<w:p>", f'<w:p {spaces} x:paraId="A{number}">', 1)
    threads = "".join(
        f"<x:commentEx {spaces} {keys}/>"
        for keys in ('x:paraId="A1"', 'x:paraId="A2"', 'x:paraId="B" x:paraIdParent="A1"')
    )
    marked = body(tmp_path / "b.docx").decode().partition("<w:body>")[2].partition("</w:body>")[0]
    write_comments(
        save("c.docx", docx(marked, comments=ours, commentsExtended=threads)), tmp_path / "d.docx", {0: "Shift"}
    )
    assert comments(tmp_path / "d.docx") == [(AUTHOR, "Shift")]
    left = zipfile.ZipFile(tmp_path / "d.docx").read("word/commentsExtended.xml")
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
        ("a.txt", "b.docx", 0, "not a Word document"),
    ],
)
def test_refusals_write_nothing(save, tmp_path, source, copy, anchor, message):
    data = docx(BODY) if source.endswith("docx") else FIRST.encode()
    with pytest.raises(StyloError, match=message):
        write_comments(save(source, data), tmp_path / copy, {anchor: "Shift"})
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {source: data}
