"""Rulings, and the tracked changes that follow from them."""

import csv
import zipfile

import docx
from lxml import etree

from stylo_desktop import check, read
from stylo_desktop.cli.main import main
from stylo_desktop.report.fixes import fix
from stylo_desktop.review.rulings import Checklist, Ruling
from stylo_desktop.review.store import open_review
from tests.ui.driving import sample_prose

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
TEXTS = ["The forums met, and the forums agreed that forums help.", "Other fora did not.", "No fora were left."]


def write(path, texts):
    document = docx.Document()
    for text in texts:
        paragraph = document.add_paragraph()
        paragraph.add_run(text[:8])  # so that "fora" straddles two runs
        paragraph.add_run(text[8:]).italic = False
    document.add_table(1, 1).cell(0, 0).text = "Number of forums"
    document.save(path)
    return path


def checklist_of(path):
    review = open_review(read(path))
    checklist = Checklist(check(review.original), review)
    return checklist, next(finding for finding in checklist.findings if "fora" in finding.ways)


def with_changes_rejected(path):
    body = etree.fromstring(zipfile.ZipFile(path).read("word/document.xml"))
    etree.strip_elements(body, f"{W}ins")
    return ["".join(each.text or "" for each in p.iter(f"{W}t", f"{W}delText")) for p in body.iter(f"{W}p")]


def test_accepting_the_changes_mends_the_text_and_rejecting_restores_it(tmp_path):
    original = (path := write(tmp_path / "a.docx", TEXTS)).read_bytes()
    assert main(["fix", str(path), "-o", str(copy := tmp_path / "b.docx"), "--author", "The <Editor>"]) == 0
    assert [each.text for each in read(copy).paragraphs][1:3] == ["Other forums did not.", "No forums were left."]
    assert with_changes_rejected(copy) == with_changes_rejected(path)
    assert b'w:author="The &lt;Editor&gt;"' in zipfile.ZipFile(copy).read("word/document.xml")
    assert path.read_bytes() == original and not check(read(copy))


def test_only_what_the_editor_accepted_is_changed(tmp_path):
    checklist, finding = checklist_of(write(tmp_path / "a.docx", TEXTS))
    checklist.rule(finding, checklist.strays(finding)[:1], Ruling.IGNORED)
    checklist.accept_all(finding)
    assert fix(checklist, tmp_path / "b.docx").changes == 1
    assert [each.text for each in read(tmp_path / "b.docx").paragraphs][1:3] == [TEXTS[1], "No forums were left."]


def test_rulings_are_undone_and_carried_to_the_next_draft_without_their_words(tmp_path, stylo_home):
    checklist, finding = checklist_of(write(tmp_path / "a.docx", [*TEXTS, *sample_prose()]))
    checklist.choose(finding, "fora")
    checklist.ignore_all(finding)
    checklist.review.undo()
    checklist.rule(finding, checklist.strays(finding)[1:2], Ruling.IGNORED)
    checklist, finding = checklist_of(write(tmp_path / "a.docx", ["A new opening.", *TEXTS, *sample_prose()]))
    assert checklist.preferred(finding) == "fora"
    assert [ruling for _, ruling in checklist.rulings(finding)] == [None, Ruling.IGNORED, None, None]
    stored = b"".join(path.read_bytes() for path in stylo_home.rglob("*") if path.is_file())
    assert b"ignored" in stored and b"fora" not in stored and b"forum" not in stored


def test_a_folder_gets_a_copy_of_each_chapter_and_other_formats_a_list(tmp_path):
    (tmp_path / "book").mkdir()
    write(tmp_path / "book/1.docx", TEXTS[:1])
    write(tmp_path / "book/2.docx", TEXTS[1:])
    assert main(["fix", str(tmp_path / "book"), "-o", str(tmp_path / "out")]) == 0
    assert read(tmp_path / "out/2.docx").paragraphs[0].text == "Other forums did not."
    (tmp_path / "a.md").write_text("\n\n".join(TEXTS))
    assert main(["fix", str(tmp_path / "a.md"), "-o", str(tmp_path / "a.docx")]) != 0
    assert main(["fix", str(tmp_path / "a.md"), "-o", str(tmp_path / "a.csv")]) == 0
    rows = list(csv.reader((tmp_path / "a.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert sum("fora" in row and "forums" in row for row in rows) == 2


def test_a_real_reports_copy_opens_in_libreoffice(shared, convert, tmp_path):
    source = shared / "data/documents/docx/wgig_background_report.docx"
    assert main(["fix", str(source), "-o", str(copy := tmp_path / "b.docx")]) == 0
    assert b"In this note, at" in zipfile.ZipFile(copy).read("word/comments.xml")
    assert zipfile.ZipFile(convert(copy, "odt")).read("content.xml").count(b"<text:insertion>") > 20
