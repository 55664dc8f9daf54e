"""A worker process, from both ends of its pipe. Free of Qt, so that it can start before the window does."""

import atexit
import gc
import multiprocessing
import os
import queue
import signal
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import wait
from typing import Any

from stylo_desktop.core.errors import CancelledError, StyloError
from stylo_desktop.core.task import Task
from stylo_desktop.ui.errors import UnexpectedError, trace_of
from stylo_desktop.ui.pipe import Pieces, packed, receive, send, unpacked

STOP = "stop"  # it is sent as a message of no pieces; any other to the child is a call
PROGRESS_INTERVAL = 0.05  # seconds
_PAUSE = 0.001  # seconds; pickling that never rests slows the window's painting to a crawl

Reply = tuple[str, Any]  # "progress", "result", "error", "cancelled" or "died", and what goes with it


class Child:
    """The window's end. Two threads do the pickling and the waiting, so that no method blocks."""

    def __init__(self, warm_up: Callable[[], object] | None = None) -> None:
        self.on_reply: Callable[[Reply], None] = lambda reply: None  # called on the listening thread
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self.process = context.Process(target=serve, args=(far_end, warm_up), daemon=True)
        self.process.start()
        far_end.close()
        self._outbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._threads = [threading.Thread(target=loop, daemon=True) for loop in (self._post, self._listen)]
        for thread in self._threads:
            thread.start()
        atexit.register(self.kill)

    def call(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        self._outbox.put((function, arguments))

    def stop_call(self) -> None:
        self._outbox.put(STOP)

    def kill(self) -> None:
        atexit.unregister(self.kill)
        self.on_reply = lambda reply: None
        self.process.kill()
        self._outbox.put(None)
        poster, listener = self._threads
        listener.join()
        self.process.join()
        poster.join(0.2)
        self._pipe.close()  # which ends a send that nobody will read
        poster.join()

    def _post(self) -> None:
        while (message := self._outbox.get()) is not None:
            try:
                send(self._pipe, () if message is STOP else packed(message, _PAUSE))
            except OSError:
                return  # the listener reports the death
            except Exception as error:
                self.on_reply(("error", UnexpectedError(trace_of(error))))
            del message

    def _listen(self) -> None:
        while True:
            try:
                # On Windows, a child that is killed before it has taken its end of the pipe never closes it.
                if self._pipe not in wait([self._pipe, self.process.sentinel]):
                    raise EOFError
                reply = unpacked(receive(self._pipe))
            except EOFError, OSError:
                self.on_reply(("died", None))
                return
            except Exception as error:
                reply = ("error", UnexpectedError(trace_of(error)))
            self.on_reply(reply)
            del reply  # or the last document stays in memory after it is closed


def serve(pipe: Any, warm_up: Callable[[], object] | None) -> None:
    """Run calls one at a time until the window goes, however it goes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in a terminal is for the window to act on
    calls: queue.SimpleQueue[Pieces] = queue.SimpleQueue()
    stopped = threading.Event()
    threading.Thread(target=_take_orders, args=(pipe, calls, stopped), daemon=True).start()
    try:
        if warm_up:
            warm_up()
            gc.freeze()  # torch alone makes each full collection take a tenth of a second
        while True:
            send(pipe, _answer(calls.get(), Task(_reporter(pipe), stopped.is_set)))
    except OSError:
        os._exit(0)


def _take_orders(pipe: Any, calls: queue.SimpleQueue[Pieces], stopped: threading.Event) -> None:
    try:
        while True:
            if not (message := receive(pipe)):
                stopped.set()
            else:
                stopped.clear()  # the window sends a call only when the last one has been answered
                calls.put(message)
    except EOFError, OSError:
        os._exit(0)


def _reporter(pipe: Any) -> Callable[[str, float], None]:
    last = 0.0

    def report(stage: str, fraction: float) -> None:
        nonlocal last
        if time.monotonic() - last >= PROGRESS_INTERVAL:
            last = time.monotonic()
            send(pipe, packed(("progress", (stage, fraction))))

    return report


def _answer(call: Pieces, task: Task) -> Pieces:
    try:
        function, arguments = unpacked(call)
        return packed(("result", function(*arguments, task=task)))
    except CancelledError:
        return packed(("cancelled", None))
    except (StyloError, OSError) as error:
        return packed(("error", error))
    except MemoryError:
        return packed(("error", StyloError("There is not enough memory. Close other programs and try again.")))
    except Exception as error:
        return packed(("error", UnexpectedError(trace_of(error))))
