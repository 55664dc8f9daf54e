"""Rebuild everything in models/ from the data folder, in under ten minutes.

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
    parser.add_argument("data", type=Path, help="the folder of prose/train, cowritten/train and treebank")
    parser.add_argument("--all", action="store_true", help="the tagger and the word table too; needs the model hub")
    args = parser.parse_args()
    prose, co_written = args.data / "prose" / "train", args.data / "cowritten" / "train"
    if args.all:
        build_tagger(args.data / "treebank")
        build_word_table(prose)
    with tempfile.TemporaryDirectory() as folder:
        status = stylo(
            ["train", str(prose), str(co_written), "--recipe=bundled", "--name=Bundled", f"--out={folder}/new"]
        )
        if status == 0:
            shutil.copytree(f"{folder}/new", model_folder(None), dirs_exist_ok=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
