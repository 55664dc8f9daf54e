"""The script of both frozen programs: `stylo-desktop` opens the window, and `stylo` is the command line."""

import multiprocessing
import os
import sys
from pathlib import Path

if __name__ == "__main__":
    for stream in ("stdout", "stderr"):
        if getattr(sys, stream) is None:  # a windowed program on Windows has neither
            setattr(sys, stream, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    multiprocessing.freeze_support()  # a worker process goes no further

    if Path(sys.argv[0]).stem.lower() == "stylo-desktop":
        from stylo_desktop.ui.app import main
    else:
        from stylo_desktop.cli.main import main

    sys.exit(main())
