"""Taking turns at SQLite's one writer."""

import threading
from collections import deque


class FairLock:
    """A lock that is handed on in order, so that nobody can let go and take it straight back."""

    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._taken = False
        self._urgent: deque[threading.Lock] = deque()
        self._others: deque[threading.Lock] = deque()
        self._was_urgent = False

    def acquire(self, seconds: float, *, urgent: bool = False) -> bool:
        """False if the turn did not come in time."""
        with self._guard:
            if not self._taken:
                self._taken, self._was_urgent = True, urgent
                return True
            waiting, called = self._urgent if urgent else self._others, threading.Lock()
            called.acquire()
            waiting.append(called)
        try:
            if called.acquire(timeout=seconds):
                return True
        except BaseException:
            self._give_up(waiting, called)
            raise
        self._give_up(waiting, called)
        return False

    def release(self) -> None:
        with self._guard:
            # The two kinds alternate, so a flood of urgent writes starves nobody.
            passed_over = self._was_urgent and self._others
            waiting = self._urgent if self._urgent and not passed_over else self._others
            self._taken, self._was_urgent = bool(waiting), waiting is self._urgent
            if waiting:
                waiting.popleft().release()

    def _give_up(self, waiting: deque[threading.Lock], called: threading.Lock) -> None:
        with self._guard:
            if called in waiting:
                waiting.remove(called)
                return
        self.release()  # The turn came just then.
