"""Files as real programs write them: the public test documents, and the sample saved by LibreOffice."""

import html

import docx as python_docx
import numpy as np
import pytest

import stylo_desktop
from stylo_desktop.core.errors import PasswordError, ReadError
from stylo_desktop.formats.reading import read
from stylo_desktop.formats.word_copy import word_parts
from tests.formats.builders import outline, scored
from tests.formats.test_comments import write_comments
from tests.samples import SAMPLE_PATH

WORDS = {
    "docx/wgig_background_report.docx": 34_450,
    "docx/trustee_handbook_long.docx": 127_000,
    "docx/tracked_comments_2authors.docx": 513,
    "docx/google_docs_export.docx": 305,
    "odt/compdoc_manual_toc_notes.odt": 8_700,
    "odt/draft_with_comments.odt": 1_570,
    "rtf/prose_hyperlinks.rtf": 1_230,
    "md/deep_review_intro.md": 3_000,
    "md/deep_review_study.md": 10_500,
    "tex/hott_introduction.tex": 7_900,
}
PASSWORDS = {"password_tika.docx": "tika", "password_test.pdf": "test"}
REFUSED = {"scanned_no_text.pdf": "OCR", "various.doc": "save it as .docx", "encrypted.odt": "without a password"}


@pytest.fixture
def documents(shared):
    return shared / "data" / "documents"


@pytest.mark.parametrize("name", WORDS)
def test_the_words_are_all_there(documents, name):
    assert sum(paragraph.words for paragraph in read(documents / name).paragraphs) == pytest.approx(WORDS[name], 0.05)


def test_every_file_is_read_or_refused_as_it_should_be(documents, tmp_path):
    for path in (path for path in documents.glob("*/*") if path.suffix == "." + path.parent.name):
        if path.name in REFUSED:
            with pytest.raises(ReadError, match=REFUSED[path.name]):
                read(path)
            continue
        if password := PASSWORDS.get(path.name):
            with pytest.raises(PasswordError):
                read(path, password="wrong")
        document = read(path, password=password)
        if path.suffix == ".docx":
            anchors = dict.fromkeys(range(min(99, len(document.paragraphs))), "Shift") if word_parts(document) else {}
            write_comments(path, tmp_path / path.name, anchors, password=password)
            assert read(tmp_path / path.name, password=password).paragraphs == document.paragraphs


@pytest.mark.parametrize("name", ["tracked_move", "tracked_4authors", "tracked_paragraph_marks"])
def test_tracked_changes_match_their_accepted_twins(documents, name):
    twin = documents / "expected" / f"docx__{name}.docx.accepted.docx"
    assert outline(read(documents / "docx" / f"{name}.docx")) == outline(read(twin))


def test_spanish_is_set_aside_in_both_formats(documents):
    odt, rtf = (read(documents / kind / f"english_spanish.{kind}") for kind in ("odt", "rtf"))
    assert odt.paragraphs == rtf.paragraphs
    assert odt.words_set_aside == {"not English": 142}


def test_a_two_column_paper_is_rebuilt(documents):
    document = read(documents / "pdf" / "two_column_paper.pdf")
    prose = scored(document)
    assert sum(text[0].islower() for text in prose) == 0
    assert " ".join(prose).count("- ") < 5
    assert document.words_set_aside["reference list"] > 1200


def test_one_text_gives_one_result_in_every_format(save, tmp_path, convert):
    texts = scored(read(SAMPLE_PATH))
    word = python_docx.Document()
    for text in texts:
        word.add_paragraph(text)
    word.save(tmp_path / "a.docx")
    files = [tmp_path / "a.docx", save("a.txt", "\n".join(texts)), save("a.md", "\n\n".join(texts))]
    files += [save("a.html", "".join(f"<p>{html.escape(text)}</p>" for text in texts))]
    files += [convert(files[0], extension) for extension in ("odt", "rtf", "html", "pdf")]
    model = stylo_desktop.load_model()
    first, *others = (stylo_desktop.analyse(read(path), model) for path in files)
    assert first.flags().any()
    for other in others:
        assert scored(other.document) == texts
        np.testing.assert_allclose(other.probabilities, first.probabilities, atol=1e-5)


def test_contents_lines_that_are_numbered_by_chapter_are_not_scored(shared):
    document = read(shared / "data/documents/docx/trustee_handbook_long.docx")
    assert document.paragraphs[document.scored[0]].text.startswith("The United States Trustee appoints")
