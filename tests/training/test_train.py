import json
import random
import subprocess
import sys

import pytest

from stylo_desktop import Document, analyse, load_model, read
from stylo_desktop.cli.main import main
from stylo_desktop.features.words import function_word_list
from stylo_desktop.network.meta import MODEL_COMPARISON, WEIGHTS
from stylo_desktop.text.parse import parse
from stylo_desktop.training import linear_model, space
from stylo_desktop.voices.texts import text_vector
from tests.samples import SAMPLE_PATH

TINY = "steps = 60\nadapt_steps = 15\njoined_documents = 160\nwindow = 4\nwidth = 16\nfamilies = ['function_words']\n"
TINY += "whole_steps = 20\ncomposed_documents = 24\n"


def paragraphs(writer, count, rng):
    """Each writer has their own favourite function words."""
    favourites = random.Random(writer).sample(function_word_list()[:300], 25)
    return [" ".join(rng.choices(favourites, k=30)).capitalize() + "." for _ in range(count)]


def chapter(writer, rng):
    prose = [{"text": text, "heading": 0, "writers": [writer]} for text in paragraphs(writer, 4, rng)]
    return [{"text": "Title", "heading": 1}, *prose]


@pytest.fixture
def train(tmp_path):
    rng = random.Random(0)
    texts = [{"author": writer, "paragraphs": paragraphs(writer, 8, rng)} for writer in range(24) for _ in range(3)]
    labelled = [
        {"paragraphs": paragraphs(at, 3, rng) + paragraphs(at + 1, 2, rng), "changes": [0, None, 1, 0]}
        for at in range(60)
    ]
    books = [
        {"work": at, "blocks": [*chapter(at, rng), *chapter(at + at % 2, rng), *chapter(at, rng)]} for at in range(30)
    ]
    for name, records in {"books": books, "texts": texts, "labelled": labelled, "few": texts[:3]}.items():
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, records)))

    def run(out, *arguments, corpora=("texts",), recipe=""):
        (tmp_path / "tiny.toml").write_text(TINY + recipe)
        paths = [str(tmp_path / f"{name}.jsonl") for name in corpora]
        return main(["train", *paths, "-o", str(tmp_path / out), "--recipe", str(tmp_path / "tiny.toml"), *arguments])

    return run


@pytest.mark.parametrize("corpora", [("texts",), ("labelled",), ("texts", "labelled"), ("texts", "books"), ("books",)])
def test_a_fresh_model_learns_and_is_judged(train, tmp_path, capsys, corpora):
    assert train("new", "--progress-json", corpora=corpora) == 0
    events = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    fractions = [event["fraction"] for event in events if event["event"] == "progress"]
    losses = [event["validation"] for event in events if event["event"] == "loss"]
    comparison = events[-1]["judgement"]
    assert fractions == sorted(fractions)
    assert min(losses) < losses[0] / 2
    assert comparison == json.loads((tmp_path / "new" / MODEL_COMPARISON).read_text())
    assert comparison["new"]["f1"][1] > 0.8
    assert load_model(tmp_path / "new").info.families == ("word_choice", "function_words")


def test_the_seed_decides_the_model_and_nothing_of_the_corpus_stays_behind(train, tmp_path, stylo_home):
    train("first", recipe="test_share = 0")
    train("same", recipe="test_share = 0")
    train("other", "--seed", "1", recipe="test_share = 0")
    first, same, other = ((tmp_path / name / WEIGHTS).read_bytes() for name in ("first", "same", "other"))
    assert first == same != other
    assert not list(stylo_home.iterdir())


def test_adapting_keeps_the_families_and_leaves_the_bundled_model_alone(train, tmp_path):
    before = {name: value.clone() for name, value in load_model().detector.network.state_dict().items()}
    assert train("adapted", "--adapt") == 0
    assert load_model(tmp_path / "adapted").info.families == load_model().info.families
    assert all(value.equal(before[name]) for name, value in load_model().detector.network.state_dict().items())


def test_adapting_trains_the_whole_document_stage_in_the_same_space(train, tmp_path):
    assert train("adapted", "--adapt", corpora=("texts", "books")) == 0
    adapted, bundled = load_model(tmp_path / "adapted"), load_model()
    assert not adapted.whole.networks[-1].mixes.equal(bundled.whole.networks[-1].mixes)
    assert adapted.info.space == bundled.info.space
    assert next(iter(adapted.info.validation)) == "real long"


def test_an_ample_corpus_teaches_a_voice_space_of_its_own(train, tmp_path, monkeypatch):
    monkeypatch.setattr(space, "_FEWEST_RETURNING_WRITERS", 10)
    assert train("own", recipe="test_share = 0") == 0
    model, rng = load_model(tmp_path / "own"), random.Random(1)
    assert model.info.space == model.space.identity != load_model().info.space
    one, same, other = (text_vector(parse(paragraphs(writer, 6, rng)), model.space) for writer in (90, 90, 91))
    assert one @ same > one @ other + 0.3


def test_co_written_documents_can_fit_the_same_topic_rule_alone(train, tmp_path):
    assert train("same_topic", corpora=("texts", "labelled"), recipe="same_topic_share = 0.05\ntest_share = 0") == 0
    model = load_model(tmp_path / "same_topic")
    assert model.detector.network.same_topic.weight.sum() < 0  # closeness speaks against a change
    assert set(model.info.validation) == {"joined", "co-written"}


def test_a_linear_model_is_learned_from_enough_labelled_boundaries_and_saved(train, tmp_path, monkeypatch):
    rng = random.Random(0)
    marked = [[rng.random() < 0.5 for _ in range(4)] for _ in range(120)]  # "whence" opens each new writer's text
    texts = [[paragraphs(0, 1, rng)[0].lower() + " whence" * change for change in (False, *own)] for own in marked]
    records = [{"paragraphs": own, "changes": changes} for own, changes in zip(texts, marked, strict=True)]
    (tmp_path / "marked.jsonl").write_text("\n".join(map(json.dumps, records)))
    monkeypatch.setattr(linear_model, "FEWEST_BOUNDARIES", 100)
    assert train("cued", corpora=("marked",)) == 0
    detector = load_model(tmp_path / "cued").detector
    names = detector.encoder.vocabularies["function_words"].names
    assert names[detector.linear_weights.reshape(3, -1)[2].argmin()] == "whence"


def test_the_thesis_architecture_trains(train, tmp_path):
    assert train("thesis", "--architecture", "thesis", corpora=("labelled",)) == 0
    assert "thesis_punctuation" in load_model(tmp_path / "thesis").info.families


def test_refusals(train, tmp_path, capsys):
    (tmp_path / "taken").mkdir()
    (tmp_path / "taken" / "mine.txt").write_text("mine")
    assert train("taken") == train("small", corpora=("few",)) == train("odd", "--families", "rhythm") == 1
    errors = capsys.readouterr().err
    assert all(cause in errors for cause in ("already exists", "Too little to learn from", "choose one or more"))
    assert [path.name for path in tmp_path.iterdir() if path.is_dir()] == ["taken"]


def test_training_stops_when_its_parent_goes(train, tmp_path):
    command = ["train", tmp_path / "texts.jsonl", "-o", tmp_path / "never", "--stop-with-input"]
    assert subprocess.run([sys.executable, "-m", "stylo_desktop", *command], input=b"", check=False).returncode == 130
    assert not (tmp_path / "never").exists()


def test_an_adapted_model_leaves_prose_of_another_kind_to_its_origin(train, tmp_path):
    assert train("adapted", "--adapt") == 0
    adapted, rng = load_model(tmp_path / "adapted"), random.Random(1)
    alike, other = Document.of_prose(paragraphs(90, 4, rng) + paragraphs(91, 4, rng)), read(SAMPLE_PATH)
    assert analyse(other, adapted).probabilities == pytest.approx(analyse(other).probabilities, abs=1e-5)
    assert analyse(alike, adapted).probabilities != pytest.approx(analyse(alike).probabilities, abs=1e-5)
