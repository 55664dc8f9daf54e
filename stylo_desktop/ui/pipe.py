"""Pass objects between the window and its own workers, in pieces.

Pickling holds the interpreter's lock until it calls back into Python, and a long document would stall the window.
"""

import io
import pickle
import time
from collections import deque
from collections.abc import Buffer, Collection
from typing import Any

_PIECE = 1 << 18  # bytes

Pieces = deque[memoryview]


class _Stream(io.RawIOBase):
    def __init__(self, pieces: Pieces, pause: float = 0) -> None:
        self.pieces, self.pause = pieces, pause

    def readable(self) -> bool:
        return True

    def write(self, data: Buffer) -> int:
        view = pickle.PickleBuffer(data).raw()
        self.pieces += (view[start : start + _PIECE] for start in range(0, len(view), _PIECE))
        time.sleep(self.pause)
        return len(view)

    def readinto(self, buffer: Buffer) -> int:
        if not self.pieces:
            return 0
        piece, room = self.pieces.popleft(), memoryview(buffer)
        if len(piece) > len(room):
            self.pieces.appendleft(piece[len(room) :])
        size = min(len(piece), len(room))
        room[:size] = piece[:size]
        return size


def packed(message: object, pause: float = 0) -> Pieces:
    """`pause` is the seconds left to other threads after each piece. Arrays must not change until they are sent."""
    stream = _Stream(deque(), pause)
    pickle.dump(message, stream, pickle.HIGHEST_PROTOCOL)
    return stream.pieces


def unpacked(pieces: Pieces) -> Any:
    return pickle.load(io.BufferedReader(_Stream(pieces)))


def send(pipe: Any, pieces: Collection[Buffer]) -> None:
    for piece in (len(pieces).to_bytes(4), *pieces):
        pipe.send_bytes(piece)


def receive(pipe: Any) -> Pieces:
    count = int.from_bytes(pipe.recv_bytes())
    return deque(memoryview(pipe.recv_bytes()) for _ in range(count))
