"""Rebuild everything in models/ from the data folder, in about 40 minutes.

The tagger and the word table lie under every stored model, so they are rebuilt only with --all.
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from build_tagger import build_tagger
from build_word_table import build_word_table

from stylo_desktop.cli.main import main as stylo
from stylo_desktop.network.meta import model_folder


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of books, prose, same-subject, cowritten and treebank")
    parser.add_argument("--all", action="store_true", help="the tagger and the word table too; needs the model hub")
    args = parser.parse_args()
    corpora = [args.data / name for name in ("prose/train", "same-subject", "cowritten/train", "books/train")]
    if args.all:
        build_tagger(args.data / "treebank")
        build_word_table(corpora[0])
    with tempfile.TemporaryDirectory() as folder:
        files = [str(file) for corpus in corpora for file in sorted(corpus.glob("*.jsonl.gz"))]
        status = stylo(["train", *files, "--recipe=bundled", "--name=Bundled", f"--out={folder}/new"])
        if status == 0:
            shutil.copytree(f"{folder}/new", model_folder(None), dirs_exist_ok=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
