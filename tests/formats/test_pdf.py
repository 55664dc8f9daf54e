import textwrap

import pytest

from stylo_desktop.core.errors import ReadError
from tests.formats.builders import FIRST, PROSE, SECOND, THIRD, outline, pdf, scored


def column(texts, width, indent=""):
    """Wrapped lines, with an empty one between paragraphs unless they are indented."""
    lines = []
    for text in texts:
        lines += textwrap.wrap(text, width, initial_indent=indent) + ([] if indent else [""])
    return lines


def place(lines, x, top=100):
    return [
        (x + 6 * (len(line) - len(line.lstrip())), top + 12 * row, line.strip())
        for row, line in enumerate(lines)
        if line
    ]


@pytest.mark.parametrize("indent", ["", "   "])
def test_paragraphs_run_across_pages_past_heads_numbers_and_notes(opened, indent):
    lines = column(PROSE * 2, 60, indent)
    pages = [
        [
            (50, 40, "Report of the harbour committee to the members of the council"),
            *place(lines[start : start + 7], 50),
            (50, 700, f"{start + 1} As the clerk {'noted' if start else 'has said'}{'!' * start}", 8),
            (280, 760, str(start // 7 + 1)),
        ]
        for start in range(0, len(lines), 7)
    ]
    document = opened("a.pdf", pdf(pages))
    assert scored(document) == PROSE * 2
    assert set(document.words_set_aside) == {"note", "header, footer or navigation"}


@pytest.mark.parametrize("drawn_row_by_row", [False, True])
def test_columns_are_read_down_then_across(opened, drawn_row_by_row):
    lines = column(PROSE, 38)
    page = place(lines[:10], 50) + place(lines[10:], 310)
    if drawn_row_by_row:
        page.sort(key=lambda line: line[1])
    document = opened("a.pdf", pdf([[(150, 60, "The state of the harbour", 18), *page]]))
    assert outline(document) == [("heading", "The state of the harbour"), *(("prose", text) for text in PROSE)]


def test_a_figure_does_not_break_a_paragraph(opened):
    lines = column([FIRST, SECOND], 60)
    page = [
        *place(lines[:2], 50),
        (200, 200, "40", 7),
        (100, 300, "Figure 1: The quay.", 9),
        *place(lines[2:], 50, 340),
    ]
    assert scored(opened("a.pdf", pdf([page]))) == [FIRST, SECOND]


def test_added_hyphens_go_and_typed_ones_stay(opened):
    lines = [
        "The committee heard that the long-term plan of the com-",
        "mittee for the harbour was to bring about a real long-",
        "term improvement, and that a survey by the local har-",
        "bour pilots would be made of every berth and its sur-",
        "roundings.",
    ]
    assert scored(opened("a.pdf", pdf([place(lines, 50)]))) == [
        "The committee heard that the long-term plan of the committee for the harbour was to bring about a real "
        "long-term improvement, and that a survey by the local harbour pilots would be made of every berth and its "
        "surroundings."
    ]


def test_a_long_cell_beside_its_label_is_one_paragraph(opened):
    page = [(50, 100, "Dredging work"), *place(column([THIRD], 50), 200), *place(column([FIRST], 75), 50, 200)]
    assert outline(opened("a.pdf", pdf([page]))) == [("table", "Dredging work"), ("prose", THIRD), ("prose", FIRST)]


def test_raised_note_marks_leave_the_words_and_their_punctuation(opened):
    marks = [(50, 100, "It was in 2005"), (134, 96, "2", 6), (138, 100, ", as the clerk of the harbour has told")]
    assert scored(opened("a.pdf", pdf([[*marks, (366, 96, "13", 6), (373, 100, ".")]]))) == [
        "It was in 2005, as the clerk of the harbour has told."
    ]


def test_a_page_drawn_on_its_side_is_read(opened):
    data = pdf([place(column(PROSE, 60), 50)]).replace(b"0 0 9 9 re f", b"0 1 -1 0 800 0 cm")
    assert scored(opened("a.pdf", data.replace(b"[0 0 600 800]", b"[0 0 800 600]"))) == PROSE


def test_line_numbers_are_not_text(opened):
    lines = place(column(PROSE, 60), 80)
    page = [piece for number, line in enumerate(lines, 1) for piece in ((30, line[1], str(number)), line)]
    assert scored(opened("a.pdf", pdf([page]))) == PROSE


def test_a_scan_is_refused_and_scanned_pages_are_announced(opened):
    with pytest.raises(ReadError, match=r"a\.pdf is a scan.*OCR"):
        opened("a.pdf", pdf([[]]))
    assert "1 of 2" in opened("a.pdf", pdf([[], place(column([THIRD], 60), 50)])).notices[0]
