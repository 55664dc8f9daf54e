"""Train models/tagger.safetensors on the English Web Treebank and print its accuracy."""

from pathlib import Path

from safetensors.torch import save

from stylo_desktop.core.atomic import write_atomically
from stylo_desktop.core.paths import bundled
from stylo_desktop.corpus.treebank import read_treebank
from stylo_desktop.training.tagger import tagger_accuracy, train_tagger


def build_tagger(treebank: Path) -> None:
    tagger = train_tagger(read_treebank(treebank / "ewt-train.conllu.gz")).half()
    write_atomically(bundled("models", "tagger.safetensors"), save(tagger.state_dict()))
    for part in ("dev", "test"):
        accuracy = tagger_accuracy(tagger.float(), read_treebank(treebank / f"ewt-{part}.conllu.gz"))
        print(f"Tagger accuracy on the treebank's {part} words: {accuracy:.4f}")
