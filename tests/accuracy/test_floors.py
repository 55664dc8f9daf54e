"""The least that the bundled model must score on held-out data, by the benchmarks' own scripts."""

import gzip
import json
import subprocess
import sys
from functools import cache
from itertools import pairwise

import docx
import numpy as np
import pytest

from stylo_desktop import analyse, read
from stylo_desktop.cli.main import main
from stylo_desktop.corpus.recognise import read_corpus
from stylo_desktop.review.desk import Desk


def run(script, *arguments):
    printed = subprocess.run([sys.executable, script, *arguments], capture_output=True, text=True, check=True).stdout
    return json.loads(printed) if printed else None


@cache
def books(shared, *options):
    return run(shared / "bench/books.py", *sorted((shared / "data/books/dev").glob("*.gz")), *options)


def solved(shared, script, corpus, folder):
    run(shared / "bench" / script, *sorted((shared / "data" / corpus / "dev").glob("*.gz")), "-o", folder / "problems")
    assert main(["pan", "-i", str(folder / "problems"), "-o", str(folder / "solutions")]) == 0
    return run(shared / "bench/score.py", folder / "problems", folder / "solutions")


@pytest.mark.parametrize(
    ("figure", "floor"),
    [
        ("seam_f1", 0.73),
        ("chapter_auc", 0.93),
        ("voices_ari", 0.68),
        ("one_read_as_one", 0.8),
    ],
)
def test_real_books_reach(shared, figure, floor):
    assert books(shared)[figure] >= floor


@pytest.mark.parametrize(
    ("figure", "most"),
    [
        ("false_flags_per_10k_words", 0.35),
        ("many_read_as_one", 0.17),
        ("calibration_error", 0.06),
    ],
)
def test_real_books_stay_under(shared, figure, most):
    assert books(shared)[figure] <= most


@pytest.mark.parametrize(("headings", "floor"), [("flat", 0.5), ("none", 0.42)])
def test_real_books_without_their_outline(shared, headings, floor):
    found = books(shared, "--headings", headings)
    assert found["seam_f1"] >= floor
    assert found["false_flags_per_10k_words"] < 0.6


@pytest.mark.parametrize("option", ["--tagged", "--plain"])
def test_labels_and_house_style_cost_little(shared, option):
    assert books(shared, option)["seam_f1"] >= books(shared)["seam_f1"] - 0.05
    assert books(shared, option)["false_flags_per_10k_words"] < 0.6


def test_joined_texts(shared, tmp_path):
    found = solved(shared, "stitch.py", "prose", tmp_path)
    assert found["seam_f1"] >= 0.7
    assert found["voice_over_topic_auc"] >= 0.8


def test_co_written_documents(shared, tmp_path):
    assert solved(shared, "cowritten.py", "cowritten", tmp_path)["auc_within"] >= 0.66


def test_the_evaluate_command_agrees_with_the_benchmark(shared, capsys):
    assert main(["evaluate", *map(str, (shared / "data/books/dev").glob("*.gz")), "--json"]) == 0
    own = json.loads(capsys.readouterr().out)["real long"]["figures"]
    # The benchmark also goes through the HTML reader, which sets a few paragraphs aside.
    assert {name: own[name] for name in books(shared)} == pytest.approx(books(shared), abs=0.07)


def test_a_six_writer_book_reads_alike_as_one_file_and_as_chapters(shared, tmp_path):
    with gzip.open(shared / "data/books/dev/forensic-science.jsonl.gz", "rt", encoding="utf-8") as lines:
        blocks = json.loads(lines.readline())["blocks"]
    starts = [place for place, block in enumerate(blocks) if block["heading"] == 1]
    (tmp_path / "chapters").mkdir()
    files = {f"chapters/{start}.docx": blocks[start:stop] for start, stop in pairwise([*starts, len(blocks)])}
    for name, own in (files | {"whole.docx": blocks}).items():
        word = docx.Document()
        for block in own:
            word.add_paragraph(block["text"], f"Heading {block['heading']}" if block["heading"] else None)
        word.save(tmp_path / name)
    whole, chapters = (Desk(analyse(read(tmp_path / name))) for name in ("whole.docx", "chapters"))
    assert whole.voices.tolist() == chapters.voices.tolist()
    assert len(whole.voice_map.voices) == 6


def test_deleting_a_paragraph_leaves_the_other_flags_and_voices(shared):
    document = read_corpus([shared / "data/books/dev/open-advice.jsonl.gz"]).documents[0].as_document()
    before = Desk(analyse(document))
    for passage in before.passages[1:12:5]:
        row = passage.rows[len(passage.rows) // 2]
        after = Desk(analyse(document.with_scoring({document.scored[row]: False})))
        assert after.flags.tolist() == np.delete(before.flags, row - 1).tolist()
        assert after.voices.tolist() == np.delete(before.voices, row).tolist()
