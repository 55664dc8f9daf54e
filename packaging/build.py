"""Build this platform's installer into dist/, after setting up what that needs in build/."""

import argparse
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    sys.path.insert(0, str(ROOT))
    from run import set_up

    # An environment of its own, or the development tools would be frozen in with the program.
    python = set_up(ROOT / "build" / "venv", "installer")
    return subprocess.call([python, HERE / "installers.py"])


if __name__ == "__main__":
    sys.exit(main())
