import copy
import random

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from stylo_desktop import Document, Task, analyse, find_voices, load_model, read
from stylo_desktop.analysis import pipeline
from stylo_desktop.core.document import Kind, Paragraph
from stylo_desktop.core.errors import CancelledError, TooLittleProseError
from stylo_desktop.network import whole_reading
from stylo_desktop.network.model import WideDetector
from stylo_desktop.voices import grouping
from stylo_desktop.voices.grouping import voice_letter
from tests.samples import SAMPLE_PATH


@pytest.fixture(scope="module")
def sample():
    return analyse(read(SAMPLE_PATH))


@pytest.fixture(scope="module")
def long(sample):
    """Each paragraph is one of the sample's with its words in another order, as a repeated sentence is not heard."""
    rng = random.Random(0)
    texts = [text.split() for text in rng.choices(sample.tokens.texts, k=260)]
    return analyse(Document.of_prose(" ".join(rng.sample(words, len(words))) for words in texts), evidence=True)


def assert_alike(one, other):
    assert np.allclose(one.probabilities, other.probabilities, atol=1e-4)
    assert np.allclose(one.evidence, other.evidence, atol=5e-3)
    assert np.allclose(one.style, other.style, atol=1e-2, rtol=1e-4)


def test_evidence_is_the_same_asked_for_at_once_left_until_later_or_copied():
    document = read(SAMPLE_PATH)
    later, at_once = analyse(document), analyse(document, evidence=True)
    assert later.deferred.values is None and at_once.evidence.any()
    assert np.array_equal(copy.deepcopy(later).evidence, at_once.evidence)
    for earlier, wanted in ((later, True), (at_once, True), (at_once, False)):
        assert_alike(analyse(document, earlier=earlier, evidence=wanted), at_once)


def test_the_sample_has_a_few_seams_with_evidence_for_them(sample):
    assert np.flatnonzero(sample.flags()).tolist() == [8, 15, 24]
    assert (sample.evidence[sample.flags()].max(axis=1) > 0).all()


@given(st.lists(st.text(), min_size=2, max_size=6))
def test_any_text_gives_probabilities(texts):
    analysis = analyse(Document.of_prose(texts))
    assert analysis.probabilities.shape == (len(texts) - 1,)
    assert ((analysis.probabilities >= 0) & (analysis.probabilities <= 1)).all()
    assert np.isfinite(analysis.evidence).all() and np.isfinite(analysis.style).all()
    assert len(find_voices(analysis, analysis.flags(0))) == len(texts)


@pytest.mark.parametrize("stretch", [37, 129, 259])
def test_results_do_not_depend_on_chunking(long, stretch, monkeypatch):
    monkeypatch.setattr(pipeline, "_STRETCH", stretch)
    assert_alike(analyse(long.document), long)


@pytest.mark.parametrize("threads", [1, 3])
def test_results_do_not_depend_on_threads(long, threads):
    before = torch.get_num_threads()
    torch.set_num_threads(threads)
    try:
        assert_alike(analyse(long.document), long)
    finally:
        torch.set_num_threads(before)


@pytest.mark.parametrize("place", [0, 130, 259])
def test_a_new_draft_rereads_only_around_its_edits_and_gets_the_same_result(long, place, monkeypatch):
    texts = list(long.tokens.texts)
    texts[place : place + 1] = ["We couldn't wait, so we didn't!", "It is hereby resolved that the matter be closed."]
    draft, rows, original = Document.of_prose(texts), [], WideDetector.read
    afresh = analyse(draft, evidence=True)

    def counting(self, encoded, read, headed, **options):
        rows.append(len(read))
        return original(self, encoded, read, headed, **options)

    monkeypatch.setattr(WideDetector, "read", counting)
    assert_alike(analyse(draft, earlier=long, evidence=True), afresh)
    assert 0 < sum(rows) <= 4 * load_model().detector.horizon + 2 < len(texts)


def test_analysis_can_be_cancelled(sample):
    fractions = []
    with pytest.raises(CancelledError):
        analyse(sample.document, task=Task(lambda _, fraction: fractions.append(fraction), lambda: len(fractions) > 3))
    assert fractions == sorted(fractions)


def test_one_paragraph_gets_a_message():
    with pytest.raises(TooLittleProseError, match=r"note\.txt: found only one paragraph"):
        analyse(Document.of_prose(["Only this."], "note.txt"))


@given(threshold=st.floats(0, 1), count=st.none() | st.integers(1, 6))
def test_a_voice_changes_only_at_a_flag(long, threshold, count):
    flags = long.flags(threshold)
    found = find_voices(long, flags, count)
    assert flags[np.diff(found) != 0].all()
    assert list(dict.fromkeys(found)) == list(range(found.max() + 1))
    assert count is None or found.max() + 1 == min(count, flags.sum() + 1)


@pytest.mark.parametrize("most_grouped", [200, 3])
def test_a_returning_writer_gets_the_same_voice(sample, most_grouped, monkeypatch):
    monkeypatch.setattr(grouping, "MOST_GROUPED", most_grouped)
    openings = ("Expenditure attributable", "So who isn't", "We've learnt that")
    flags = np.array([text.startswith(openings) for text in sample.tokens.texts[1:]])
    assert find_voices(sample, flags)[np.append(True, flags)].tolist() == [0, 1, 2, 0]


def test_a_new_draft_notices_a_new_heading(long):
    paragraphs = long.document.paragraphs
    headed = Document("d", (*paragraphs[:100], Paragraph("Costs", Kind.HEADING, "heading"), *paragraphs[100:]))
    assert_alike(again := analyse(headed, earlier=long), analyse(headed))
    assert again.probabilities[99] != long.probabilities[99]


def test_a_document_longer_than_the_network_reads_at_once_is_judged_throughout(long, monkeypatch):
    monkeypatch.setattr(whole_reading, "MOST_BLOCKS", 80)
    stretched = analyse(long.document)
    assert not np.array_equal(stretched.probabilities, long.probabilities)
    assert np.corrcoef(stretched.probabilities, long.probabilities)[0, 1] > 0.85  # it sees less of the rest


def test_the_sample_has_three_voices_and_says_so_firmly(sample):
    assert find_voices(sample, sample.flags()).max() == 2
    assert sample.several_voices > 0.7


def test_voice_letters():
    assert [voice_letter(voice) for voice in (0, 25, 26, 701, 702)] == ["A", "Z", "AA", "ZZ", "AAA"]


def test_a_one_writer_book_reads_almost_without_a_flag(shared):
    assert analyse(read(shared / "data/documents/epub/winter_sports.epub")).flags().mean() < 0.02
