"""Letting short, urgent work through a busy process.

Each statement lets go of Python's lock, and every busy thread has a turn before it comes back.
So 5 ms of work takes 100 ms, unless the others stand aside when they next need the database.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_MAX_SECONDS = 0.1

_urgent = ContextVar("urgent", default=False)


class Precedence:
    """Others stand aside for at most half of the time, however much claims to be urgent."""

    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._passed: threading.Event | None = None
        self._until = self._not_before = 0.0

    @contextmanager
    def claim(self) -> Iterator[None]:
        """Only for a caller who is known, since everybody else pays for it."""
        began, passed = time.monotonic(), threading.Event()
        with self._guard:
            if self._passed is None and began >= self._not_before:
                self._passed, self._until = passed, began + _MAX_SECONDS
        try:
            with as_urgent():
                yield
        finally:
            if self._passed is passed:
                ended = min(time.monotonic(), self._until)
                self._not_before, self._passed = ended + (ended - began), None
                passed.set()

    def give_way(self) -> None:
        """Waits while urgent work has precedence."""
        if (passed := self._passed) and not _urgent.get():
            passed.wait(max(self._until - time.monotonic(), 0))


def is_urgent() -> bool:
    return _urgent.get()


@contextmanager
def as_urgent() -> Iterator[None]:
    """The block never gives way. A writer needs that too, since urgent work may wait for it."""
    token = _urgent.set(True)
    try:
        yield
    finally:
        _urgent.reset(token)
