import json
import random

from hypothesis import given
from hypothesis import strategies as st

from stylo_desktop.corpus.books import book_of, chapters_of
from stylo_desktop.corpus.check import check
from stylo_desktop.corpus.corpus import MANY_HANDED, ONE_HANDED, Corpus, Text
from stylo_desktop.corpus.outlined import Composer
from stylo_desktop.corpus.recognise import read_corpus
from stylo_desktop.corpus.split import split


def blocks(*plan, name="w"):
    """A number is a heading of that level; a string is a paragraph, with a letter for each of its writers."""
    return [
        {"text": "Title", "heading": each, "writers": []}
        if isinstance(each, int)
        else {"text": f"{name} {place} " + "word " * 12, "heading": 0, "writers": list(each)}
        for place, each in enumerate(plan)
    ]


def test_a_book_is_read_with_its_outline_and_bylines(tmp_path):
    records = [
        {"source": "s", "work": "w", "blocks": blocks(1, "a", 2, "a", 1, 2, "b", "b", 1, "bc", "bc", "")},
        {"blocks": blocks("a", 1, "a")},
        {"blocks": [{"text": 3}]},
    ]
    (tmp_path / "books.jsonl").write_text("\n".join(map(json.dumps, records)))
    corpus = read_corpus([tmp_path / "books.jsonl"])
    many, one = corpus.documents
    assert (many.kind, one.kind, len(corpus.skipped)) == (MANY_HANDED, ONE_HANDED, 1)
    assert many.changes == (False, True, False, None, None, None)
    assert many.levels == many.as_document().levels == (2, 1, 0, 1, 0, 0)
    assert [(start, text.levels) for start, text in chapters_of(many, "1")] == [(0, (2,)), (2, (0,))]


def test_a_works_volumes_are_held_out_together_and_its_chapters_are_no_texts():
    books = tuple(book_of(f"s/{n // 2}", blocks("a", "a", 1, "b", name=f"v{n}")) for n in range(40))
    checked = check(Corpus((Text("s", "a", books[0].paragraphs[:2]),), books))
    assert (checked.texts, checked.duplicates) == (0, 1)
    works = [{book.source for book in part.documents} for part in split(checked.corpus, 0.2, 0.2)]
    assert all(works) and sum(map(len, works)) == 20


@given(st.integers(0, 10_000))
def test_a_composed_document_repeats_no_paragraph_and_keeps_to_one_source(seed):
    texts = [Text(f"s{n % 2}", f"w{n % 8}", ("word " * 60,) * 9, levels=(0, 2) * 4 * (n % 2)) for n in range(32)]
    passages, levels = Composer(texts).draw(random.Random(seed))
    rows = [(text, row) for text, start, stop in passages for row in range(start, stop)]
    assert len(set(rows)) == len(rows) == len(levels) + 1
    assert len({texts[text].source for text, _ in rows}) == 1
