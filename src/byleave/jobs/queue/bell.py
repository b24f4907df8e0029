"""Tells this process's worker of a new job, so that it need not wait for its next look."""

import threading

_rung = threading.Event()


def ring() -> None:
    """Call it once the job is committed."""
    _rung.set()


def wait(seconds: float) -> None:
    """Returns early if the bell has rung since the last wait."""
    if _rung.wait(seconds):
        _rung.clear()
