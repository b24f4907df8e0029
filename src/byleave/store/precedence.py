"""Letting short, urgent work through a busy process.

Each statement lets go of Python's lock, and every busy thread has a turn before it comes back.
So 5 ms of work takes 100 ms, unless the others stand aside when they next need the database.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_MOST_SECONDS = 0.1

_ahead = ContextVar("ahead", default=False)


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
                self._passed, self._until = passed, began + _MOST_SECONDS
        try:
            with never_aside():
                yield
        finally:
            if self._passed is passed:
                ended = min(time.monotonic(), self._until)
                self._not_before, self._passed = ended + (ended - began), None
                passed.set()

    def give_way(self) -> None:
        if (passed := self._passed) and not _ahead.get():
            passed.wait(max(self._until - time.monotonic(), 0))


def is_ahead() -> bool:
    return _ahead.get()


@contextmanager
def never_aside() -> Iterator[None]:
    """Also for whoever holds what the urgent work may be waiting for."""
    token = _ahead.set(True)
    try:
        yield
    finally:
        _ahead.reset(token)
