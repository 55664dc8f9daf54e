"""Fit resources/style-space.safetensors, in which `stylo cluster` compares whole texts."""

import argparse
from pathlib import Path

import numpy as np

from stylo_desktop.core.atomic import write_atomically
from stylo_desktop.corpus.recognise import read_corpus
from stylo_desktop.studies.clustering.space import SPACE_FILE, fit_space
from stylo_desktop.studies.clustering.trials import cut_to_size
from stylo_desktop.text.parse import parse


def build_style_space(corpus: Path) -> None:
    texts = cut_to_size(read_corpus([corpus]).texts)
    sources = np.unique([text.source for text in texts], return_inverse=True)[1]
    writers = np.unique([f"{text.source}/{text.writer}" for text in texts], return_inverse=True)[1]
    space = fit_space([parse(text.paragraphs) for text in texts], sources, writers)
    write_atomically(SPACE_FILE, space.to_bytes())
    print(f"{len(space.scale):,} features, fitted on {len(texts):,} texts by {writers.max() + 1} writers")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="single-writer training texts")
    build_style_space(parser.parse_args().corpus)
