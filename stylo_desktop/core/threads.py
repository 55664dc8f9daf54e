"""Computing on one thread. On arrays this small a second gains little, and on a busy machine it halves the speed."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController


@cache
def _pools() -> ThreadpoolController:
    return ThreadpoolController()


@contextmanager
def one_thread() -> Iterator[None]:
    """For numpy and, if it is loaded, torch. The caller's own settings come back afterwards."""
    torch = sys.modules.get("torch")
    with _pools().limit(limits=1, user_api="blas"):
        before = torch and torch.get_num_threads()
        try:
            if torch:
                torch.set_num_threads(1)
            yield
        finally:
            if torch:
                torch.set_num_threads(before)
