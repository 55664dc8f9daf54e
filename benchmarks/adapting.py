"""What adapting to ten writers of 5,000 words gains on a new genre, judged on all its other writers.

python benchmarks/adapting.py ../shared/data/mail/20newsgroups.tar.xz
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from stylo_desktop import load_model
from stylo_desktop.corpus.check import check
from stylo_desktop.corpus.recognise import read_corpus
from stylo_desktop.corpus.synthetic import Joiner
from stylo_desktop.training.evaluation import figures, outcomes_of

WRITERS, WORDS = 10, 5000
SHOWN = ("seam_f1", "auc", "brier_skill", "calibration_error", "false_flags_per_100_whole")


def words_in(texts):
    return sum(len(paragraph.split()) for text in texts for paragraph in text.paragraphs)


def write_folders(folder, writers):
    for number, texts in enumerate(writers):
        (folder / str(number)).mkdir(parents=True)
        for place, text in enumerate(texts):
            if words_in(texts[:place]) < WORDS:
                (folder / str(number) / f"{place}.txt").write_text("\n\n".join(text.paragraphs), encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1, 2], help="each draws other writers")
    args, for_training = parser.parse_known_args()
    by_writer = defaultdict(list)
    for text in check(read_corpus([args.corpus])).corpus.texts:
        by_writer[text.writer].append(text)
    prolific = [writer for writer, texts in by_writer.items() if words_in(texts) >= WORDS]
    draws = [random.Random(seed).sample(prolific, WRITERS) for seed in args.seeds]
    others = [
        text for writer, texts in by_writer.items() if all(writer not in draw for draw in draws) for text in texts
    ]
    documents = Joiner(others).documents(400)

    def show(model, **more):
        found = figures(outcomes_of(model, documents), model.info.threshold)
        shown = {name: found[name] for name in SHOWN}
        print(json.dumps({"model": model.info.name, "threshold": model.info.threshold, **shown, **more}), flush=True)

    show(load_model())
    for draw in draws:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            write_folders(folder / "writers", [by_writer[writer] for writer in draw])
            line = ["train", folder / "writers", "--adapt", "-o", folder / "adapted", *for_training]
            start, environment = time.perf_counter(), os.environ | {"STYLO_HOME": name}
            subprocess.run(
                [sys.executable, "-m", "stylo_desktop", *line], env=environment, capture_output=True, check=True
            )
            show(load_model(folder / "adapted"), seconds=round(time.perf_counter() - start))


if __name__ == "__main__":
    main()
