import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylo_desktop.core.errors import ReadError
from stylo_desktop.formats.reading import read_text
from tests.formats.builders import FIRST, PROSE, SECOND, THIRD, outline, scored

TEXT = PROSE * 3
LAYOUTS = {
    "a paragraph a line": "\n".join(TEXT),
    "blank lines": "\n\n".join(TEXT),
    "blank lines with spaces": " \n \t\n\n".join(TEXT),
    "tabs": "\n".join("\t" + text for text in TEXT),
    "wrapped": "\n\n".join(textwrap.fill(text, 72) for text in TEXT),
    "wrapped unevenly": "\n\n".join(textwrap.fill(text, (50, 80, 999)[i // 3]) for i, text in enumerate(TEXT)),
    "indents": "\n".join(textwrap.fill(text, 60, initial_indent="    ") for text in TEXT),
    "hanging indents": "\n".join(textwrap.fill(text, 60, subsequent_indent="  ") for text in TEXT),
    "short last lines": "\n".join(textwrap.fill(text, 64) for text in TEXT),
    "double spaced": "\n\n\n".join(textwrap.fill(text, 60).replace("\n", "\n\n") for text in TEXT),
    "a sentence a line": "\n\n".join(text.replace(". ", ".\n") for text in TEXT),
    "two spaces after a stop": "\n\n".join(text.replace(". ", ".  ") for text in TEXT),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_paragraphs(layout):
    assert scored(read_text(LAYOUTS[layout])) == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_every_encoding_and_line_end_gives_the_same_paragraphs(opened, encoding, line_end):
    assert scored(opened("a.txt", LAYOUTS["wrapped"].replace("\n", line_end).encode(encoding))) == TEXT


@given(st.integers(30, 160), st.lists(st.sampled_from(PROSE), min_size=2, max_size=6), st.sampled_from(["", "   "]))
def test_wrapping_at_any_width_changes_nothing(width, texts, indent):
    wrapped = "\n\n".join(textwrap.fill(text, width, initial_indent=indent) for text in texts)
    assert scored(read_text(wrapped)) == texts


@given(st.text(max_size=300))
def test_any_text_gives_tidy_paragraphs_or_a_message(text):
    try:
        paragraphs = read_text(text).paragraphs
    except ReadError as error:
        assert "Pasted text" in str(error)
    else:
        assert all(paragraph.text and paragraph.text == " ".join(paragraph.text.split()) for paragraph in paragraphs)


def test_guessed_paragraphs_are_announced():
    assert "guessed" in read_text(LAYOUTS["short last lines"]).notices[0]
    assert read_text(LAYOUTS["wrapped"]).notices == ()


def test_titles_and_wrapped_lists_are_found():
    items = "\n".join(textwrap.fill(text, 70, initial_indent="- ", subsequent_indent="  ") for text in (SECOND, THIRD))
    document = read_text(f"Harbour\n=======\n\n2.1 Findings\n{textwrap.fill(FIRST, 70)}\n\n{items}")
    assert outline(document) == [
        ("heading", "Harbour"),
        ("heading", "2.1 Findings"),
        ("prose", FIRST),
        ("list_item", SECOND),
        ("list_item", THIRD),
    ]
    assert document.paragraphs[1].level == 2
