"""Each open run's private folder: its snapshot, and a lock that shows that its holder lives.

A snapshot of uncommitted work is not masked, so it is not kept for long.
"""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from pathlib import Path

from byleave.core.disk import state_folder_error
from byleave.core.errors import UnavailableError
from byleave.core.identity import now
from byleave.core.scope import Scope
from byleave.core.scratch import is_locked, lock, remove_folder
from byleave.runs.runtime import Runtime
from byleave.store import audit, runs
from byleave.store.runs import still_open

_WAIT_SECONDS = 60
_IN_THIS_PROCESS = threading.Lock()
"""Threads would otherwise wait for SQLite's lock by sleeping, for up to 100 ms a try."""
_held: set[Path] = set()
"""The lock files that this process holds, which a sweep need not try."""
SNAPSHOT = "snapshot"
"""Its name in the run's folder."""
KEPT_DAYS = 7

_ABANDONED = (
    f"It was not resumed within {KEPT_DAYS} days, so its copy of uncommitted work was deleted."
)


@contextmanager
def hold_folder(runtime: Runtime, run: str, holder: str) -> Iterator[Path]:
    """The run's folder. It is safe from sweeps until the block ends, when one runs."""
    folder = runs_folder(runtime) / run
    own = folder / f"{holder}.lock"
    try:
        folder.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.parent.mkdir(mode=0o700, exist_ok=True)
        with _exclusively(runtime):
            folder.mkdir(mode=0o700, exist_ok=True)
            held = lock(own, _WAIT_SECONDS)
            _held.add(own)
    except (OSError, sqlite3.Error) as error:
        cause = str(getattr(error, "strerror", error))
        raise state_folder_error(f"write in {folder.parent}", folder.parent, cause) from error
    try:
        yield folder
    finally:
        _held.discard(own)
        held.close()
        sweep(runtime)


def has_died(runtime: Runtime, run: str, holder: str) -> bool:
    """Whether the holder was a process on this machine that is gone now."""
    file = runs_folder(runtime) / run / f"{holder}.lock"
    if not file.is_file():
        return False
    with _exclusively(runtime):
        return not is_locked(file)


def sweep(runtime: Runtime) -> None:
    """Removes the folders of runs that have ended, or that died before they were recorded."""
    # What cannot be removed now waits for the next sweep, and must not cost a result.
    with suppress(OSError, sqlite3.Error, UnavailableError), _exclusively(runtime):
        ours = {file.parent for file in _held.copy()}
        folders = (
            path for path in runs_folder(runtime).iterdir() if path not in ours and path.is_dir()
        )
        idle = {path.name: path for path in folders if not any(map(is_locked, path.glob("*.lock")))}
        if idle:
            with runtime.database.read() as connection:
                wanted = still_open(connection, list(idle))
            for run in idle.keys() - wanted:
                remove_folder(idle[run])


def runs_folder(runtime: Runtime) -> Path:
    return runtime.settings.home / "runs"


@contextmanager
def _exclusively(runtime: Runtime) -> Iterator[None]:
    """Excludes other sweeps, which would misread a folder not yet locked or a lock under test."""
    with _IN_THIS_PROCESS, closing(lock(runs_folder(runtime) / "folders.lock", _WAIT_SECONDS)):
        yield


def cancel_abandoned(runtime: Runtime) -> None:
    """Ends the runs that have kept a snapshot for too long. The next sweep removes it."""
    before = now() - timedelta(days=KEPT_DAYS)
    # What cannot be done now waits for the next run, and must not cost this one.
    with suppress(OSError, UnavailableError):
        snapshots = runs_folder(runtime).glob(f"*/{SNAPSHOT}")
        old = [one.parent.name for one in snapshots if one.stat().st_mtime < before.timestamp()]
        if not old:
            return
        with runtime.database.write() as connection:
            for org, run, repository in runs.abandoned(connection, old, before):
                scope = Scope(org, "byleave")
                if runs.stop(connection, scope, run, "cancelled", error=_ABANDONED):
                    event = audit.Event("run.cancel", run, repository=repository, run=run)
                    audit.record(connection, scope, event)
