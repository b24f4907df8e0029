"""Child processes in which requests read repositories.

A parser or a regular expression can hold the interpreter for as long as its input makes it, and
no other thread of its process runs meanwhile. Nor can it be stopped, except with its process.
"""

import shutil
import tempfile
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf
from multiprocessing.connection import Connection
from typing import Any, get_args

from byleave.core.errors import AbandonedError, ByleaveError, UnavailableError, message_of
from byleave.core.settings import Settings
from byleave.forges.clones import AROUND_FETCH
from byleave.runs.history import end_run
from byleave.runs.lease import ON_START
from byleave.runs.runtime import Pool, Runtime
from byleave.server.children import SPAWN, begin
from byleave.store.database import Database
from byleave.store.runs import find_run

_AT_ONCE, _OF_ONE_ORG = 6, 4
_KEPT = 4
_LOOK_SECONDS = 0.1
_PARTING_SECONDS = 2

Check = Callable[[float | None], None]
"""Raises if work with that deadline should end. With None, only as the server stops."""


class Parsers:
    """A child starts when none is free, does one thing at a time, and is kept for the next."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._changed = threading.Condition()
        self._idle: list[_Child] = []
        self._places = {pool: Counter[str]() for pool in get_args(Pool)}
        self._closed = False

    def run(
        self, work: Callable[[Any], Any], runtime: Runtime, gone: threading.Event, pool: Pool
    ) -> Any:
        """What `work(runtime)` gives or raises in a child, which is ended if it is of no use."""
        seconds = self._settings.server.parse_seconds
        seconds += runtime.settings.limits.seconds if pool == "model" else 0

        def require_wanted(deadline: float | None) -> None:
            if self._closed:
                raise UnavailableError("This server is stopping; try another.")
            if deadline is not None and gone.is_set():
                raise AbandonedError
            if deadline is not None and time.monotonic() > deadline:
                # Its code tells a question not to try again.
                raise UnavailableError(
                    f"Reading this was stopped after {seconds:g} seconds; ask about less of it, "
                    "or have the operator raise server.parse_seconds.",
                    code="failed",
                )

        with self._place(self._places[pool], runtime.scope.org, seconds, require_wanted):
            child = self._take()
            try:
                result, error = child.call(work, runtime, seconds, require_wanted)
            except BaseException as cause:
                child.end(0)
                if not self._closed:
                    _cancel(runtime, child.runs, str(cause))
                raise
            self._put_back(child)
        if error:
            raise error
        return result

    def close(self) -> None:
        with self._changed:
            self._closed, idle, self._idle = True, self._idle, []
        for child in idle:
            child.end(_PARTING_SECONDS)

    @contextmanager
    def _place(self, taken: Counter[str], org: str, seconds: float, check: Check) -> Iterator[None]:
        deadline = time.monotonic() + seconds
        with self._changed:
            check(inf)
            while taken[org] >= _OF_ONE_ORG or taken.total() >= _AT_ONCE:
                if time.monotonic() > deadline:
                    busy = "The server is busy reading repositories; try again later."
                    raise UnavailableError(busy, code="failed")
                self._changed.wait(_LOOK_SECONDS)
                check(inf)
            taken[org] += 1
        try:
            yield
        finally:
            with self._changed:
                taken[org] -= 1
                self._changed.notify_all()

    def _take(self) -> "_Child":
        with self._changed:
            while self._idle:
                if (child := self._idle.pop()).process.is_alive():
                    return child
                child.end(0)
        return _Child(self._settings)

    def _put_back(self, child: "_Child") -> None:
        with self._changed:
            if len(self._idle) < _KEPT and not self._closed:
                self._idle.append(child)
                return
        child.end(_PARTING_SECONDS)


@dataclass(frozen=True)
class RequestHost:
    """The `Host` of one request's runtime."""

    parsers: Parsers
    gone: threading.Event = field(default_factory=threading.Event)

    def run(self, work: Callable[[Any], Any], runtime: Runtime, pool: Pool) -> Any:
        return self.parsers.run(work, runtime, self.gone, pool)


class _Child:
    def __init__(self, settings: Settings) -> None:
        # One that is killed cannot remove its own snapshots.
        self._folder = tempfile.mkdtemp(prefix="byleave-")
        self.runs: list[str] = []
        """Those that its latest work has started."""
        self._line, theirs = SPAWN.Pipe()
        self.process = SPAWN.Process(target=_serve, args=(settings, self._folder, theirs))
        with theirs:
            self.process.start()

    def call(self, work: object, runtime: Runtime, seconds: float, check: Check) -> Any:
        """The result and the error. A fetch is off the clock, or a large one would never end."""
        unconnected: dict[str, Any] = {"database": None, "host": None}
        deadline, is_fetching = time.monotonic() + seconds, False
        self.runs.clear()
        try:
            self._line.send((work, replace(runtime, **unconnected)))
            while True:
                began = time.monotonic()
                is_ready = self._line.poll(_LOOK_SECONDS)
                if is_fetching:
                    deadline += time.monotonic() - began
                if not is_ready:
                    check(None if is_fetching else deadline)
                elif isinstance(said := self._line.recv(), bool):
                    is_fetching = said
                elif isinstance(said, str):
                    self.runs.append(said)
                else:
                    return said
        except (EOFError, ConnectionError):
            raise UnavailableError("The process that read this has died; try again.") from None

    def end(self, patience: float) -> None:
        self._line.close()
        self.process.join(patience)
        self.process.kill()
        self.process.join()
        shutil.rmtree(self._folder, ignore_errors=True)


def _cancel(runtime: Runtime, runs: list[str], why: str) -> None:
    """Those that a child was still at when it was ended."""
    for run in runs:
        with runtime.database.write() as connection:
            if find_run(connection, runtime.scope, run).state == "running":
                end_run(connection, runtime.scope, run, why)


def _serve(settings: Settings, folder: str, line: Connection) -> None:
    """Until the server closes the line."""

    @contextmanager
    def fetching() -> Iterator[None]:
        line.send(True)
        try:
            yield
        finally:
            line.send(False)

    tempfile.tempdir = folder
    begin(settings, partial(shutil.rmtree, folder, ignore_errors=True))
    AROUND_FETCH.set(fetching)
    ON_START.set(line.send)
    with closing(Database(settings)) as database, suppress(EOFError, ConnectionError):
        while True:
            work, runtime = line.recv()
            line.send(_outcome(work, replace(runtime, database=database)))


def _outcome(work: Callable[[Runtime], Any], runtime: Runtime) -> tuple[Any, Exception | None]:
    try:
        return work(runtime), None
    except ByleaveError as error:
        return None, error
    except Exception as error:  # noqa: BLE001 - not every error can be copied between processes
        copy = RuntimeError(message_of(error))
        copy.add_note(traceback.format_exc())
        return None, copy
