"""Derive resources/syllables.txt.gz from the CMU Pronouncing Dictionary."""

import argparse
import gzip
from pathlib import Path

from stylo_desktop.core.atomic import write_atomically
from stylo_desktop.core.paths import bundled
from stylo_desktop.features.thesis.lengths import SYLLABLE_TABLE


def build_syllables(cmudict: Path) -> None:
    counts = {}
    for word, variant, *phonemes in map(str.split, gzip.decompress(cmudict.read_bytes()).decode().splitlines()):
        if variant == "1" and word[0].isalpha():
            counts[word.lower()] = max(1, sum(phoneme[-1].isdigit() for phoneme in phonemes))  # vowels bear stress
    lines = (" ".join(word for word in counts if counts[word] == n) for n in range(1, max(counts.values()) + 1))
    write_atomically(bundled(*SYLLABLE_TABLE), gzip.compress("\n".join(lines).encode(), mtime=0))
    print(f"Syllable counts of {len(counts)} words")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cmudict", type=Path, help="cmudict.gz, in the layout of version 0.7a")
    build_syllables(parser.parse_args().cmudict)
