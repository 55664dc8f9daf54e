"""Time the window on a document, from a cold start: `python benchmarks/window.py FILE` prints one JSON object.

The window runs in a fresh process with an empty home folder, on the display if there is one and else offscreen.
An interaction is timed from its call to the end of the repaint. A stall is the longest gap between the ticks of a
2 ms timer. The next draft is the same file with three paragraphs changed, which needs a .docx or plain text.
"""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

REPEATS = 30
PATIENCE_SECONDS = 300


def next_draft(path, folder):
    """Return a copy in which "the" has become "every" at three places."""
    draft = folder / f"next{path.suffix}"

    def edited(content):
        places = [found.start() for found in re.finditer(rb" the ", content)]
        for place in reversed(places[len(places) // 4 :: len(places) // 4 + 1]):
            content = content[:place] + b" every " + content[place + 5 :]
        return content

    if path.suffix == ".docx":
        with zipfile.ZipFile(path) as old, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as new:
            for name in old.namelist():
                new.writestr(name, edited(old.read(name)) if name == "word/document.xml" else old.read(name))
    elif path.suffix in (".txt", ".md"):
        draft.write_bytes(edited(path.read_bytes()))
    else:
        return None
    return draft


class Stopwatch:
    def __init__(self, window):
        from PySide6.QtCore import QEventLoop, Qt, QTimer

        self.window, self.loop, self.ready = window, QEventLoop(), None
        self.last, self.longest, self.problem = time.perf_counter(), 0.0, None
        self.timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self.tick)
        self.timer.start()
        for activity in (window.session.loading, window.session.side_job, window.session.checking):
            activity.failed.connect(lambda message: setattr(self, "problem", message))

    def tick(self):
        now = time.perf_counter()
        self.longest, self.last = max(self.longest, now - self.last), now
        if now > self.deadline:
            self.problem = "timed out"
        if self.problem or self.ready():
            self.loop.quit()

    def wait(self, ready):
        """Run the event loop until `ready()`, and return the seconds taken."""
        start, self.ready = time.perf_counter(), ready
        self.deadline = start + PATIENCE_SECONDS
        self.loop.exec()
        if self.problem:
            sys.exit(self.problem)
        return round(time.perf_counter() - start, 3)

    def rest(self, seconds):
        end = time.perf_counter() + seconds
        self.wait(lambda: time.perf_counter() > end)

    def stall_ms(self):
        """Return the longest stall since the last call."""
        self.rest(0.2)
        longest, self.longest = self.longest, 0.0
        return round(1000 * longest, 1)

    def interaction_ms(self, action, values):
        from PySide6.QtCore import QCoreApplication

        times = []
        for value in values:
            start = time.perf_counter()
            action(value)
            QCoreApplication.sendPostedEvents()  # layout
            QCoreApplication.sendPostedEvents()  # painting
            times.append(1000 * (time.perf_counter() - start))
            self.rest(0.02)
        return {"median": round(statistics.median(times), 1), "worst": round(max(times), 1)}


def time_interactions(watch, window):
    session, space, choose = window.session, window.workspace, random.Random(0)
    boundaries = [choose.randrange(len(session.desk.breaks)) for _ in range(REPEATS)]
    scrollbar, threshold = space.text.verticalScrollBar(), session.desk.threshold
    figures = {"selection_ms": watch.interaction_ms(session.select, boundaries)}
    figures["threshold_ms"] = watch.interaction_ms(window.toolbar.slider.setValue, range(92, 2, -90 // REPEATS))
    watch.rest(0.3)  # the lists and voices follow, at the lowest threshold
    session.set_threshold(threshold)
    watch.rest(0.3)
    places = [choose.randint(0, scrollbar.maximum()) for _ in range(REPEATS)]
    figures["scroll_ms"] = watch.interaction_ms(scrollbar.setValue, places)
    figures["decision_ms"] = watch.interaction_ms(
        lambda b: session.decide(lambda desk: desk.dismiss(b)), boundaries[:10]
    )
    space.show_panel(space.features)
    families = session.desk.analysis.model.families
    waits = []
    for family in families:  # each is measured on the worker when first shown
        space.features.show_family(family)
        waits.append(watch.wait(lambda: session.reader.idle))
    figures["first_drill_down_s"] = max(waits)
    figures["drill_down_ms"] = watch.interaction_ms(space.features.show_family, families)
    figures["tab_ms"] = watch.interaction_ms(space.show_panel, list(space.panels.values())[::-1])
    space.show_panel(space.why)
    return figures


def work_on_plan(watch, session):
    """Choose a target, decide with it set, and exclude a section; then take the target and the exclusion back."""
    part = session.desk.plan().jobs[0].part
    for action in (
        lambda: session.set_target(session.desk.target_from_voice(0)),
        lambda: session.decide(lambda desk: desk.dismiss(0)),
        lambda: session.set_target(None),
        lambda: session.decide(lambda desk: desk.set_excluded(part, True)),
        lambda: session.decide(lambda desk: desk.set_excluded(part, False)),
    ):
        action()
        watch.wait(lambda: session.settled and not session.loading.busy and not session.checking.busy)


def measure(path, folder, launched):
    from stylo_desktop.ui.app import start

    window = start().window
    session, watch = window.session, Stopwatch(window)
    session.open([path])
    watch.wait(window.windowHandle().isExposed)
    figures = {"window_s": round(time.time() - launched, 3)}
    watch.longest, stalls = 0.0, {}
    watch.wait(lambda: session.document)
    figures["text_s"] = round(time.time() - launched, 3)
    watch.wait(lambda: session.desk)
    figures["analysed_s"] = round(time.time() - launched, 3)
    watch.wait(lambda: window.workspace.text.flow.complete)
    watch.wait(lambda: session.desk.checklist)
    figures["checked_s"] = round(time.time() - launched, 3)
    stalls["analysis"] = watch.stall_ms()
    document = session.document
    figures["words"] = sum(paragraph.words for paragraph in document.paragraphs)
    figures["paragraphs"], figures["scored_paragraphs"] = len(document.paragraphs), len(document.scored)
    figures |= time_interactions(watch, window)
    stalls["interaction"] = watch.stall_ms()
    work_on_plan(watch, session)
    stalls["plan"] = watch.stall_ms()
    figures["export_s"] = {}
    for kind in ("html", "pdf", "csv"):
        window.exporting.export(folder / f"report.{kind}")
        figures["export_s"][kind] = watch.wait(lambda: not session.side_job.busy)
    stalls["export"] = watch.stall_ms()
    if draft := next_draft(path, folder):
        watch.last = time.perf_counter()
        session.open([draft])
        figures["next_draft_s"] = watch.wait(lambda: not session.loading.busy)
        watch.wait(lambda: session.desk.checklist)
        stalls["next_draft"] = watch.stall_ms()
    unseen = "\n\n".join(f"Also {paragraph.text}" for paragraph in document.paragraphs)  # so that no cache helps
    watch.last = time.perf_counter()
    session.open_text(unseen)
    watch.wait(lambda: not session.loading.busy or (session.desk is None and (session.loading.fraction or 0) > 0.05))
    start_of_cancel = time.perf_counter()
    session.cancel()
    watch.wait(lambda: session.analyser.idle)
    figures["cancel_s"] = round(time.perf_counter() - start_of_cancel, 3)  # until the worker too has stopped
    stalls["cancel"] = watch.stall_ms()
    figures |= {"longest_stall_ms": stalls, "torch_in_window": "torch" in sys.modules}
    window.close()
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--launched", type=float, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.launched:
        print(json.dumps(measure(args.file, Path(os.environ["STYLO_HOME"]), args.launched)))
        return 0
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"STYLO_HOME": home}
        if sys.platform == "linux" and not (environment.get("DISPLAY") or environment.get("WAYLAND_DISPLAY")):
            environment.setdefault("QT_QPA_PLATFORM", "offscreen")
        command = [sys.executable, __file__, str(args.file), "--launched", str(time.time())]
        return subprocess.run(command, env=environment, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
