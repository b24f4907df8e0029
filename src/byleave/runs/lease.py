"""The right to work on a run. It is the only heartbeat, and the fence around every write."""

import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy import Connection

from byleave.core.errors import AbandonedError, ConflictError, UnavailableError
from byleave.core.identity import new_id, now
from byleave.core.step import Step
from byleave.guard.terminal import one_line
from byleave.runs.folders import SNAPSHOT, cancel_abandoned, has_died, hold_folder
from byleave.runs.runtime import Runtime
from byleave.store import jobs, runs
from byleave.store.runs import OPEN, Run, State, add_step

_BEAT_SECONDS = 2
ON_START: ContextVar[Callable[[str], object]] = ContextVar("on_start", default=lambda _: None)
"""Is given the id of each new run, in a process whose parent may have to end them."""


class LeaseLostError(ConflictError):
    exit_code = 3

    def __init__(self, run: str) -> None:
        super().__init__(
            f"Run {run} was cancelled or taken over elsewhere; see `byleave runs show {run}`."
        )


class Lease:
    def __init__(self, runtime: Runtime, run: str, holder: str, folder: Path) -> None:
        self.runtime = runtime
        self.run = run
        self.folder = folder
        """Private, and there until the run ends."""
        self.kind = ""
        self.seconds_before = 0.0
        """The run's time at work under earlier holders."""
        self.lost = threading.Event()
        self._holder = holder
        self._origin = time.monotonic()

    @property
    def snapshot(self) -> Path:
        """Where a local change's uncommitted work goes."""
        return self.folder / SNAPSHOT

    @property
    def seconds(self) -> float:
        return self.seconds_before + time.monotonic() - self._origin

    def start(
        self, kind: str, repository: str | None, title: str, given: object, pull: int | None = None
    ) -> None:
        """Records a new run. `given` is all that its kind needs to carry it out, masked."""
        scope, at = self.runtime.scope, now()
        held: dict[str, Any] = {"holder": self._holder, "heartbeat_at": at, "pull": pull}
        run = Run(self.run, kind, "running", scope.actor, repository, one_line(title), at, **held)
        with self.runtime.database.contested() as connection:
            runs.add_run(connection, scope, run, msgspec.to_builtins(given))
        self.kind = kind
        ON_START.get()(self.run)

    def take(self, seen: Run) -> None:
        with self.runtime.database.contested() as connection:
            if not runs.take(connection, self.runtime.scope, seen, self._holder):
                raise _busy(seen)
        self.kind = seen.kind
        self.seconds_before = seen.seconds

    def given(self) -> Any:
        with self.write() as connection:
            return runs.input_of(connection, self.runtime.scope, self.run)

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction that happens only while the run is ours."""
        with self.runtime.database.contested() as connection:
            if not runs.renew(connection, self.runtime.scope, self.run, self._holder, self.seconds):
                self.lost.set()
                raise LeaseLostError(self.run)
            yield connection

    def require_wanted(self) -> None:
        """Raises if the run is ours no more. One whose client has gone is cancelled first."""
        if self.lost.is_set():
            raise LeaseLostError(self.run)
        if self.runtime.host and self.runtime.host.gone.is_set():
            left = AbandonedError()
            self.stop("cancelled", error=str(left))
            raise left

    def record(self, step: Step) -> None:
        with self.write() as connection:
            add_step(connection, self.runtime.scope, self.run, step)

    def stop(self, state: State, result: object = None, error: str | None = None) -> None:
        """Gives the run up, to wait or for good."""
        plain = msgspec.to_builtins(result)
        with self.write() as connection:
            runs.stop(connection, self.runtime.scope, self.run, state, plain, error)
            if state == "done":
                jobs.clear_failed(connection, self.runtime.scope, run=self.run)

    @contextmanager
    def beating(self) -> Iterator[None]:
        over = threading.Event()

        def beat() -> None:
            while not over.wait(_BEAT_SECONDS) and not self.lost.is_set():
                # A database that is away for a moment may be back for the next beat.
                with suppress(LeaseLostError, UnavailableError), self.write():
                    pass

        thread = threading.Thread(target=beat, name="heartbeat", daemon=True)
        thread.start()
        try:
            yield
        finally:
            over.set()
            thread.join()


@contextmanager
def new_lease(runtime: Runtime, run: str | None = None) -> Iterator[Lease]:
    """An id and a folder. Unless the run is started or taken, nothing is left of them."""
    cancel_abandoned(runtime)
    name, holder = run or new_id(), new_id()
    with hold_folder(runtime, name, holder) as folder:
        lease = Lease(runtime, name, holder, folder)
        try:
            yield lease
        finally:
            # A sweep needs the database, which the full disk that stopped the run may deny it.
            if not (run or lease.kind):
                shutil.rmtree(lease.snapshot, ignore_errors=True)


@contextmanager
def take_lease(runtime: Runtime, prefix: str) -> Iterator[Lease]:
    """Takes an open run that nobody is working on. Of those who race for it, one wins."""
    cancel_abandoned(runtime)
    with runtime.database.read() as connection:
        run = runs.find_run(connection, runtime.scope, prefix)
    require_open(run)
    if true_state(runtime, run) == "running":
        raise _busy(run)
    with new_lease(runtime, run.id) as lease:
        lease.take(run)
        yield lease


def true_state(runtime: Runtime, run: Run) -> State:
    """A holder that was killed could not say so."""
    if run.holder and run.heartbeat_at:
        silent = (now() - run.heartbeat_at).total_seconds() > runtime.settings.queue.silence_seconds
        if silent or has_died(runtime, run.id, run.holder):
            return "interrupted"
    return run.state


def require_open(run: Run) -> None:
    if run.state not in OPEN:
        raise ConflictError(
            f"Run {run.id} has already ended ({run.state}); see `byleave runs show {run.id}`."
        )


def _busy(run: Run) -> ConflictError:
    return ConflictError(
        f"Run {run.id} is running in another process; wait, or `byleave runs cancel {run.id}`."
    )
