import gzip
import json
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylo_desktop.core.errors import CorpusError
from stylo_desktop.corpus import recognise
from stylo_desktop.corpus.check import check
from stylo_desktop.corpus.corpus import MIXED, PATCHED, WHOLE, Corpus, Text
from stylo_desktop.corpus.pan import read_problem
from stylo_desktop.corpus.recognise import kind_of, read_corpus
from stylo_desktop.corpus.split import split
from stylo_desktop.corpus.synthetic import Joiner

PROSE = "The committee met in the spring and agreed that the work would be finished by the end of the year."


def texts(writers, each, paragraphs=12, sources=1):
    return tuple(
        Text(f"s{writer % sources}", f"w{writer}", tuple(f"w{writer} t{text} p{at}" for at in range(paragraphs)))
        for writer in range(writers)
        for text in range(each)
    )


def test_json_lines_of_every_form_and_bad_lines(tmp_path):
    records = [
        {"author": "a", "paragraphs": ["one\n two"]},
        {"authors": ["a", "b", None], "paragraphs": ["x", "y", "z"]},
        {"changes": [0, None], "paragraphs": ["x", "y", "z"]},
        {"changes": [0], "paragraphs": ["x", "y", "z"]},
    ]
    path = tmp_path / "corpus.JSONL.gz"
    path.write_bytes(gzip.compress(("\ufeff" + "\r\n".join([*map(json.dumps, records), "", "{"])).encode()))
    corpus = read_corpus([path])
    assert corpus.texts == (Text("", "a", ("one two",)),)
    assert [document.changes for document in corpus.documents] == [(True, None), (False, None)]
    assert [line.split(", ")[1][:6] for line in corpus.skipped] == ["line 4", "line 6"]


def test_only_line_feeds_part_a_problem(tmp_path):
    (tmp_path / "problem-1.txt").write_bytes("one\rstill\u2028one\r\ntwo\n".encode())
    assert read_problem(tmp_path / "problem-1.txt") == ("one still one", "two")


def test_kinds_mix_and_a_bad_file_stops_nothing(tmp_path):
    files = {
        "pan/problem-1.txt": "a\nb",
        "pan/truth-problem-1.json": '{"changes": [1]}',
        "pan/problem-2.txt": "a\nb",
        "pan/truth-problem-2.json": '{"changes": [1, 0]}',
        "house/first/a.txt": PROSE,
        "house/second/deep/b.md": PROSE,
        "house/second/broken.docx": "PK",
        "house/stray.txt": PROSE,
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    paths = [tmp_path / "pan", tmp_path / "house"]
    assert [kind_of(path) for path in paths] == [recognise.PAN, recognise.WRITERS]
    corpus = read_corpus(paths)
    assert [text.writer for text in corpus.texts] == ["first", "second"]
    assert [document.changes for document in corpus.documents] == [(True,)]
    assert len(corpus.skipped) == 3
    assert all(name in "".join(corpus.skipped) for name in ("problem-2.txt", "broken.docx", "stray.txt"))
    with pytest.raises(CorpusError, match="no such file"):
        read_corpus([tmp_path / "absent"])


def test_duplicates_go_and_a_shortage_says_what_is_needed():
    checked = check(Corpus(texts(2, 1) * 2))
    assert (checked.texts, checked.duplicates, checked.words) == (2, 2, 72)
    assert "3 writers" in checked.shortage and "found: 2 and 72" in checked.shortage
    assert check(Corpus(texts(3, 1, paragraphs=1200))).shortage is None


@given(writers=st.integers(3, 30), each=st.integers(1, 5), sources=st.integers(1, 6))
def test_parts_share_no_paragraph_and_each_can_be_joined(writers, each, sources):
    corpus = Corpus(texts(writers, each, sources=sources))
    parts = split(corpus, 0.12, 0.12)
    paragraphs = [paragraph for part in parts for text in part.texts for paragraph in text.paragraphs]
    assert sorted(paragraphs) == sorted(paragraph for text in corpus.texts for paragraph in text.paragraphs)
    assert all(Joiner(part.texts).documents(1) for part in parts)
    names = [{text.writer for text in part.texts} for part in parts]
    assert writers < 8 or not any(one & other for one, other in combinations(names, 2))


def test_joined_documents_are_labelled_as_they_were_made():
    documents = Joiner(texts(12, 4, sources=2)).documents(60)
    assert {document.kind for document in documents} == {MIXED, PATCHED, WHOLE}
    for document in documents:
        made = [paragraph.split() for paragraph in document.paragraphs]
        assert document.changes == tuple(made[at][0] != made[at + 1][0] for at in range(len(made) - 1))
        assert document.joints == tuple(made[at][:2] != made[at + 1][:2] for at in range(len(made) - 1))
        assert {f"s{int(writer[1:]) % 2}" for writer, _, _ in made} == {document.source}
