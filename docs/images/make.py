"""Regenerate the pictures in this folder from the sample document: `python docs/images/make.py [--all FOLDER]`.

With --all, every view is also saved to FOLDER at 900x600 and 1920x1080, light and dark, to check the layout.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).parent
SIZES = ((900, 600), (1920, 1080))


def wait(ready=lambda: True):
    from PySide6.QtCore import QEventLoop, QTimer

    loop, deadline = QEventLoop(), time.monotonic() + 120
    timer = QTimer(interval=250)
    timer.timeout.connect(lambda: (ready() or time.monotonic() > deadline) and loop.quit())
    timer.start()
    loop.exec()
    timer.stop()


def views(window, document):
    """Set up each view in turn, and yield its name."""
    session, space = window.session, window.workspace
    wait()
    yield "welcome"
    session.open([document]) if document else window.opening.open_sample()
    wait(lambda: session.desk)
    desk = session.desk
    clearest = max((seam for seam in desk.seams if seam.stands), key=lambda seam: len(desk.reasons(seam.boundary)))
    wait(lambda: desk.checklist)
    for name, panel in (
        ("plan", space.plan),
        ("consistency", space.consistency),
        ("window", space.seams),
        ("features", space.features),
        ("voices", space.pictures),
    ):
        space.show_panel(panel)
        if name in ("window", "features"):
            session.select(clearest.boundary)
        if name == "features":
            space.features.show_family("function_words")
            wait(lambda: session.reader.idle)
            space.features.features.chosen.emit(0)
        wait()
        yield name
    session.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    parser.add_argument("--document", type=Path, help="with --all, in place of the sample")
    args = parser.parse_args()
    folder = args.all
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["STYLO_HOME"] = home
        from stylo_desktop.ui.app import start

        window = start().window
        window.showNormal()
        looks = [(size, theme) for size in SIZES for theme in ("light", "dark")] if folder else [((1360, 820), "light")]
        for (width, height), theme in looks:
            window.set_theme(theme)
            window.resize(width, height)
            window.workspace.reset_layout()
            for name in views(window, folder and args.document):
                if folder:
                    folder.mkdir(parents=True, exist_ok=True)
                    window.grab().save(str(folder / f"{name}-{height}-{theme}.png"))
                elif name != "welcome":
                    window.grab().save(str(HERE / f"{name}.png"))
        window.close()


if __name__ == "__main__":
    main()
