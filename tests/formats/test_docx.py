import io

import mammoth
import pytest

from stylo_desktop.cli.documents import read_document
from stylo_desktop.core.errors import PasswordError
from stylo_desktop.formats.word_package import encrypt
from tests.formats.builders import FIRST, PROSE, SECOND, STRICT, THIRD, docx, outline, paragraph, run, scored


def field(code, result):
    marks = [f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end")]
    code = code if code.startswith("<") else f"<w:r><w:instrText>{code}</w:instrText></w:r>"
    return marks[0] + code + marks[1] + result + marks[2]


def style(key, name, content=""):
    return f'<w:style w:styleId="{key}"><w:name w:val="{name}"/>{content}</w:style>'


def styled(key, text):
    return paragraph(text, f'<w:pStyle w:val="{key}"/>')


def texts(document):
    return [paragraph.text for paragraph in document.paragraphs]


def test_tracked_changes_are_read_as_accepted(opened):
    body = (
        paragraph(run("Kept ") + f"<w:ins>{run('added')}</w:ins><w:del><w:r><w:delText>gone</w:delText></w:r></w:del>")
        + paragraph(f"<w:moveFrom>{run('Moved.')}</w:moveFrom>", "<w:rPr><w:moveFrom/></w:rPr>")
        + paragraph("One half ", "<w:rPr><w:del/></w:rPr>")
        + paragraph("and the other.")
        + f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph('Deleted row')}</w:tc></w:tr></w:tbl>"
        + paragraph(f"<w:moveTo>{run('Moved.')}</w:moveTo>")
        + paragraph(run("Once hidden.", "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>"))
    )
    document = opened("a.docx", docx(body))
    assert texts(document) == ["Kept added", "One half and the other.", "Moved.", "Once hidden."]
    assert document.notices == ("Tracked changes were read as accepted.",)


def test_hidden_text_is_left_out_however_it_is_hidden(opened):
    body = paragraph(
        run("a ")
        + run("direct ", "<w:vanish/>")
        + run("styled ", '<w:rStyle w:val="H"/>')
        + run("shown.", '<w:rStyle w:val="H"/><w:vanish w:val="0"/>')
    ) + styled("Child", "A hidden paragraph.")
    styles = style("H", "Secret", "<w:rPr><w:vanish/></w:rPr>") + style("Child", "Child", '<w:basedOn w:val="H"/>')
    assert texts(opened("a.docx", docx(body, styles=styles))) == ["a shown."]


def test_fields_show_their_results_only(opened):
    nested = "<w:r><w:instrText>IF </w:instrText></w:r>" + field("REF x", run("inner"))
    contents = field("TOC \\o", run("One") + "</w:p><w:p>" + run("Two") + "</w:p><w:p>")
    body = paragraph(run("See ") + field(nested, run("page 4."))) + paragraph(contents + run(FIRST))
    assert outline(opened("a.docx", docx(body))) == [
        ("prose", "See page 4."),
        ("contents", "One"),
        ("contents", "Two"),
        ("prose", FIRST),
    ]


def test_content_controls_and_text_boxes_are_read_once(opened):
    box = f"<w:txbxContent>{paragraph(THIRD)}</w:txbxContent>"
    drawing = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    body = (
        f"<w:sdt><w:sdtContent>{paragraph(FIRST)}</w:sdtContent></w:sdt>"
        f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{paragraph('Click here')}</w:sdtContent></w:sdt>"
        + paragraph(f"{run(SECOND[:20])}<w:r>{drawing}</w:r>{run(SECOND[20:])}")
    )
    document = opened("a.docx", docx(body))
    assert texts(document) == PROSE


def test_kinds_come_from_styles_bold_numbering_and_tables(opened):
    styles = style("1", "heading 2") + style("Own", "Own", '<w:basedOn w:val="1"/>') + style("Q", "Intense Quote")
    body = (
        styled("Own", "Costs")
        + paragraph(run("What the committee heard from the pilots and from the ferry owners", "<w:b/>"))
        + paragraph(run(FIRST, "<w:b/>"))
        + styled("1", SECOND)
        + styled("Q", THIRD)
        + paragraph(FIRST, '<w:numPr><w:numId w:val="3"/></w:numPr>')
        + f"<w:tbl><w:tr><w:tc>{paragraph('Total')}</w:tc><w:tc>{paragraph(THIRD)}</w:tc></w:tr></w:tbl>"
    )
    notes = f"<w:footnote>{paragraph(SECOND)}</w:footnote>"
    document = opened("a.docx", docx(body, styles=styles, footnotes=notes, header=paragraph("Draft")))
    assert [(paragraph.kind.value, paragraph.scored) for paragraph in document.paragraphs] == [
        ("heading", False),
        ("heading", False),
        ("prose", True),
        ("prose", True),
        ("quotation", False),
        ("list_item", True),
        ("table", False),
        ("table", True),
        ("note", False),
        ("furniture", False),
    ]
    assert document.paragraphs[0].level == 2


def test_note_marks_go_and_other_raised_text_stays(opened):
    raised = '<w:vertAlign w:val="superscript"/>'
    pieces = [run("On the 4"), run("th", raised), run(", 9 m"), run("2", raised), run(" fell."), run("12", raised)]
    pieces += ["<w:r><w:tab/><w:t>So</w:t><w:noBreakHyphen/></w:r><m:oMath><m:r><m:t>y=2</m:t></m:r></m:oMath>"]
    assert texts(opened("a.docx", docx(paragraph("".join(pieces))))) == ["On the 4th, 9 m2 fell. So-X"]


def test_a_field_that_lost_its_end_hides_nothing_beyond_its_paragraph(opened):
    body = paragraph(run(FIRST) + '<w:r><w:fldChar w:fldCharType="begin"/></w:r>') + paragraph(SECOND)
    assert texts(opened("a.docx", docx(body))) == [FIRST, SECOND]


def test_two_line_breaks_part_paragraphs_and_one_does_not(opened):
    line = "<w:r><w:br/></w:r>"
    body = paragraph(run(FIRST) + line + line + run(SECOND) + line + run(THIRD))
    assert texts(opened("a.docx", docx(body))) == [FIRST, f"{SECOND} {THIRD}"]


def test_strict_ooxml_is_read(opened):
    assert scored(opened("a.docx", docx("".join(map(paragraph, PROSE)), STRICT))) == PROSE


def test_a_password_is_needed_and_checked(opened, save, monkeypatch):
    data = encrypt(docx("".join(map(paragraph, PROSE))), "ünder")
    with pytest.raises(PasswordError, match=r"a\.docx is protected"):
        opened("a.docx", data)
    with pytest.raises(PasswordError, match="did not open with that password"):
        opened("a.docx", data, password="over")
    monkeypatch.setattr("sys.stdin", io.StringIO("ünder\r\n"))
    assert scored(read_document([save("a.docx", data)])) == PROSE


def test_mammoth_finds_the_same_words(shared, opened):
    data = (shared / "data/documents/docx/tracked_comments_2authors.docx").read_bytes()
    assert " ".join(texts(opened("a.docx", data))).split() == mammoth.extract_raw_text(io.BytesIO(data)).value.split()
