import csv
import json
import re

import docx
import lxml.etree
import lxml.html
import pypdfium2
import pytest
from PySide6.QtGui import QImage

from stylo_desktop.core.errors import StyloError
from stylo_desktop.review.annotate import annotate
from stylo_desktop.review.export import FORMATS
from stylo_desktop.ui.printing import export
from tests.review.desks import SAMPLE, boundary_of, open_desk

MARKUP = "<script>alert(1)</script><img src=x> & ]]>"


@pytest.fixture
def marked_up(desk, qapp):
    desk.rename_voice(1, MARKUP)
    desk.set_note(desk.seams[0].boundary, f"=1+1 {MARKUP}\x00")
    return desk


def test_html_is_self_contained_and_text_stays_text(marked_up, tmp_path):
    export(marked_up, tmp_path / "out.html", target=marked_up.target_from_voice(0))
    page = lxml.html.parse(tmp_path / "out.html").getroot()
    assert not page.xpath("//script | //img | //link | //*[@src or @href]")
    assert len(page.xpath("//svg")) == 2
    text = page.text_content()
    reason = marked_up.reasons(marked_up.seams[0].boundary)[0]
    for expected in (
        MARKUP,
        reason.text,
        reason.example_after.text(marked_up.document)[:150],
        *marked_up.brief(2)[:3],
        "Shorten the",
    ):
        assert expected in text


def test_csv_ranks_every_boundary_and_holds_no_formula(marked_up, tmp_path):
    export(marked_up, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        lines = list(csv.DictReader(file))
    assert len(lines) == len(marked_up.flags)
    assert (lines[0]["probability"], lines[0]["heading"]) == ("0.9000", "3 Costs › 3.1 Expenditure in the period")
    assert lines[0]["note"].startswith("'=1+1")


def test_json_agrees_with_the_desk(desk, tmp_path):
    export(desk, tmp_path / "out.json")
    stored = json.loads((tmp_path / "out.json").read_text())
    assert [boundary["flagged"] for boundary in stored["boundaries"]] == desk.flags.tolist()
    assert all((paragraph["voice"] is not None) == paragraph["scored"] for paragraph in stored["paragraphs"])
    example = stored["boundaries"][desk.seams[0].boundary]["reasons"][0]["after"]["example"]
    assert stored["paragraphs"][example["paragraph"]]["text"][example["start"] : example["end"]] == example["text"]


def test_pdf_holds_the_text_and_the_charts(marked_up, tmp_path):
    export(marked_up, tmp_path / "out.pdf")
    with pypdfium2.PdfDocument(tmp_path / "out.pdf") as pdf:
        text = " ".join(" ".join(page.get_textpage().get_text_range() for page in pdf).split())
        pictures = sum(each.type == pypdfium2.raw.FPDF_PAGEOBJ_IMAGE for page in pdf for each in page.get_objects())
    assert "3 seams, 3 voices" in text
    assert "<script>alert(1)</script>" in text
    assert pictures >= 2
    assert "Stylo Desktop" in text  # the last section


def test_charts_are_drawn(marked_up, tmp_path):
    export(marked_up, tmp_path / "out.svg")
    export(marked_up, tmp_path / "out.png")
    svg = lxml.etree.parse(tmp_path / "out.svg")
    assert "3.1 Expenditure in the period" in svg.xpath("//*[local-name()='text']/text()")
    image = QImage(str(tmp_path / "out.png"))
    assert "#c2620a" in {image.pixelColor(600, y).name() for y in range(image.height())}


@pytest.mark.parametrize("extension", FORMATS)
def test_the_smallest_document_exports(tmp_path, qapp, extension):
    desk = open_desk(
        tmp_path / "a.txt", "\n\n".join([text for text in SAMPLE.split("\n\n") if text.startswith("We ")][:2])
    )
    export(desk, tmp_path / f"out{extension}", target=desk.target_from_voice(0))
    assert (tmp_path / f"out{extension}").stat().st_size > 100


def test_an_input_is_never_overwritten(tmp_path):
    page = "".join(f"<p>{text}</p>" for text in SAMPLE.split("\n\n"))
    desk = open_desk(tmp_path / "a.html", page)
    with pytest.raises(StyloError, match="document itself"):
        export(desk, tmp_path / "." / "a.html")
    assert (tmp_path / "a.html").read_text(encoding="utf-8") == page


def write_word_file(path, text=SAMPLE):
    document = docx.Document()
    for block in text.split("\n\n"):
        if block.startswith("#"):
            document.add_heading(block.lstrip("# "))
        elif block[0].isalpha():
            document.add_paragraph(block.strip())
    document.save(path)
    return path


def test_word_comments_follow_the_review_and_are_not_doubled(tmp_path):
    desk = open_desk(write_word_file(tmp_path / "a.docx"), None)
    desk.dismiss(boundary_of(desk, "So who"))
    desk.set_note(boundary_of(desk, "Expenditure attr"), "Rewrite plainly")
    assert annotate(desk, tmp_path / "b.docx") == 2
    assert annotate(open_desk(tmp_path / "b.docx", None), tmp_path / "c.docx") == 2
    comments = [comment.text for comment in docx.Document(tmp_path / "c.docx").comments]
    assert len(comments) == 2
    assert comments[0].startswith("Rewrite plainly\n") and "longer sentences" in comments[0]
    assert not any(re.search(r"0\.\d|probab", comment) for comment in comments)


def test_comments_are_refused_where_they_would_be_misplaced(desk, tmp_path):
    with pytest.raises(StyloError, match="Word file"):
        annotate(desk, tmp_path / "b.docx")
    word = open_desk(write_word_file(tmp_path / "a.docx"), None)
    write_word_file(tmp_path / "a.docx", "A new first paragraph.\n\n" + SAMPLE)
    with pytest.raises(StyloError, match="has changed"):
        annotate(word, tmp_path / "b.docx")
    assert not (tmp_path / "b.docx").exists()
