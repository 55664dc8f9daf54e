"""Progress for people, on standard error, or as JSON lines for the wizard."""

import json
import sys

from stylo_desktop.core.task import Task


def emit(event: str, **fields: object) -> None:
    print(json.dumps({"event": event, **fields}), flush=True)


def progress_task(*, as_json: bool = False) -> Task:
    """A task that reports each new stage, and each hundredth (JSON) or tenth (people) of the work."""
    last: tuple[str, int] | None = None

    def report(stage: str, fraction: float) -> None:
        nonlocal last
        if last != (last := (stage, int(fraction * (100 if as_json else 10)))):
            if as_json:
                emit("progress", stage=stage, fraction=fraction)
            else:
                print(f"{fraction:4.0%} {stage}", file=sys.stderr, flush=True)

    return Task(report)
