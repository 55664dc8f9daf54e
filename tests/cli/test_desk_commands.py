import json
import os
import subprocess
import sys
from itertools import pairwise

import docx
import pytest

from stylo_desktop.cli.main import main
from tests.review.desks import SAMPLE, open_desk
from tests.review.test_exports import write_word_file


@pytest.fixture
def draft(tmp_path):
    (tmp_path / "draft.md").write_text(SAMPLE, encoding="utf-8")
    return str(tmp_path / "draft.md")


def analysed(capsys, *arguments):
    assert main(["analyse", "--json", *map(str, arguments)]) == 0
    return json.loads(capsys.readouterr().out)


def test_json_has_every_paragraph_and_boundary(draft, capsys, stylo_home):
    result = analysed(capsys, draft, "--threshold", 0.02, "--voices", 2)
    scored = [index for index, paragraph in enumerate(result["paragraphs"]) if paragraph["scored"]]
    assert [(b["before"], b["after"]) for b in result["boundaries"]] == list(pairwise(scored))
    assert all(b["flagged"] == (b["probability"] >= 0.02) and b["evidence"] for b in result["boundaries"])
    assert {paragraph["voice"] for paragraph in result["paragraphs"]} == {None, "A", "B"}
    assert not list(stylo_home.iterdir()), "a command saves no review"


def test_several_files_are_one_document(tmp_path, capsys):
    cut = SAMPLE.index("## 4")
    (tmp_path / "1.md").write_text(SAMPLE[:cut], encoding="utf-8")
    (tmp_path / "2.md").write_text(SAMPLE[cut:], encoding="utf-8")
    result = analysed(
        capsys, tmp_path / "1.md", tmp_path / "2.md", "--top", 4, "--sections", "--target", tmp_path / "2.md"
    )
    assert len(result["files"]) == 2
    assert sum(boundary["flagged"] for boundary in result["boundaries"]) == 4
    assert len(result["target"]["passages"]) == 5


def test_the_summary_places_and_explains_the_seams(draft, capsys):
    assert main(["analyse", draft, "--top", "3"]) == 0
    summary = capsys.readouterr().out
    assert summary.splitlines()[0].endswith(" several voices: 3 seams, 3 voices")
    assert "3.1 Expenditure in the period" in summary
    assert "Sentences grow from" in summary


def test_the_windows_review_is_honoured_unless_refused(tmp_path, capsys):
    open_desk(tmp_path / "draft.md").dismiss(3)
    assert analysed(capsys, tmp_path / "draft.md")["boundaries"][3]["verdict"] == "dismissed"
    assert analysed(capsys, tmp_path / "draft.md", "--no-review")["boundaries"][3]["verdict"] is None


def test_annotate_leaves_the_original_alone(tmp_path):
    source = write_word_file(tmp_path / "a.docx")
    original = source.read_bytes()
    assert main(["annotate", str(source), "-o", str(tmp_path / "b.docx"), "--top", "2"]) == 0
    assert len(list(docx.Document(tmp_path / "b.docx").comments)) == 2
    assert main(["annotate", str(source), "-o", str(source)]) == 1
    assert source.read_bytes() == original


def test_an_unknown_format_is_one_line(draft, capsys):
    assert main(["report", draft, "-o", "out.xyz"]) == 1
    assert (
        capsys.readouterr().err
        == "stylo: out.xyz: the name must end in one of .html, .pdf, .docx, .csv, .json, .png, .svg\n"
    )


def test_a_pdf_needs_no_display(draft, tmp_path):
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    subprocess.run(
        [sys.executable, "-m", "stylo_desktop", "report", draft, "-o", tmp_path / "a.pdf"], env=bare, check=True
    )
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
