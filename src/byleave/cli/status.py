"""The line in a terminal that shows that a command is still at work, and on what.

It appears once the command has been silent for a second, and goes before anything is printed.
"""

import os
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import cycle
from typing import Any, TextIO

from byleave.core.progress import latest_stage

_QUIET_SECONDS, _FRAME_SECONDS = 1.0, 0.2


class _Line:
    def __init__(self, command: str) -> None:
        self._command, self._out, self._terminal = command, sys.stdout, sys.stderr
        self._lock, self._over = threading.RLock(), threading.Event()
        self._began = self._printed = time.monotonic()
        self._width, self._in_a_line, self._is_paused = 0, False, False

    def start(self) -> None:
        sys.stdout, sys.stderr = _Stream(self._out, self), _Stream(self._terminal, self)
        threading.Thread(target=self._run, name="status", daemon=True).start()

    def stop(self) -> None:
        with self.cleared():
            self._over.set()
        sys.stdout, sys.stderr = self._out, self._terminal

    @contextmanager
    def cleared(self, text: str = "") -> Iterator[None]:
        """Keeps the terminal for `text`, however long a pager takes to read it."""
        with self._lock:
            self._show("")
            yield
            self._printed = time.monotonic()
            self._in_a_line = not text.endswith("\n") if text else self._in_a_line

    @contextmanager
    def paused(self) -> Iterator[None]:
        with self.cleared():
            self._is_paused = True
        try:
            yield
        finally:
            self._began = self._printed = time.monotonic()
            self._is_paused = self._in_a_line = False

    def _run(self) -> None:
        for frame in cycle("|/-\\"):
            if self._over.wait(_FRAME_SECONDS):
                return
            with self._lock:
                is_due = time.monotonic() - self._printed >= _QUIET_SECONDS
                if is_due and not (self._in_a_line or self._is_paused or self._over.is_set()):
                    seconds = time.monotonic() - self._began
                    self._show(f"{frame} {latest_stage() or self._command} ({seconds:.0f} s)")

    def _show(self, text: str) -> None:
        if not (text or self._width) or self._in_background():
            self._width = 0
            return
        with suppress(OSError):  # A terminal that has gone is for the command's own output to find.
            columns = (os.get_terminal_size(self._terminal.fileno()).columns or 80) - 1
            # One byte to a column, so that it never wraps. Two more cover the echo of Ctrl-C.
            line = "".join(one if " " <= one <= "~" else "?" for one in text[:columns])
            padded = line.ljust(min(self._width + 2, columns))
            self._terminal.write(f"\r{padded}\r{line}")
            self._terminal.flush()
            self._width = len(line)

    def _in_background(self) -> bool:
        """The terminal then belongs to the shell's prompt, or to another program."""
        with suppress(AttributeError, OSError):  # Windows has no jobs, nor has another's terminal.
            return os.tcgetpgrp(self._terminal.fileno()) != os.getpgrp()
        return False


class _Stream:
    def __init__(self, stream: TextIO, line: _Line) -> None:
        self._stream, self.line = stream, line

    def write(self, text: str) -> int:
        with self.line.cleared(text):
            return self._stream.write(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        with self.line.cleared():
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def showing_status(command: str) -> Iterator[None]:
    """Does nothing with no terminal, or inside another command, as in the demo."""
    if _line() or not (sys.stdout and sys.stderr and sys.stderr.isatty()):
        yield
        return
    (line := _Line(command)).start()
    try:
        yield
    finally:
        line.stop()


def no_status() -> AbstractContextManager[None]:
    """For a wait, such as for a person to type."""
    return line.paused() if (line := _line()) else nullcontext()


def end_status() -> None:
    """For a server that is ready."""
    if line := _line():
        line.stop()


def _line() -> _Line | None:
    return sys.stderr.line if isinstance(sys.stderr, _Stream) else None
