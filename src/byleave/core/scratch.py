"""Temporary folders for copies of a user's code, which a later command clears after a kill."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

_PREFIX, _LOCK, _FILES = "byleave-scratch-", "lock", "files"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """An empty, private folder."""
    # Once the lock is let go, another command may be removing the folder too.
    folder = tempfile.TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True)
    with folder as name, closing(lock(Path(name, _LOCK), 60)):
        # Made once the lock is held, so that a folder that has it and is not locked is an orphan.
        (files := Path(name, _FILES)).mkdir()
        yield files


def clear_orphans() -> None:
    """Removes this user's scratch folders whose processes have died."""
    with suppress(OSError):
        for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
            with suppress(OSError):
                is_ours = os.name == "nt" or folder.lstat().st_uid == os.getuid()
                if is_ours and (folder / _FILES).is_dir() and not is_locked(folder / _LOCK):
                    remove_folder(folder)


def lock(path: Path, wait: float) -> sqlite3.Connection:
    """What holds the file's lock until it is closed."""
    # SQLite's lock works on every platform and between threads, and it dies with its process.
    # A server takes it in one thread and lets it go in another.
    connection = sqlite3.connect(path, timeout=wait, isolation_level=None, check_same_thread=False)
    try:
        connection.execute("PRAGMA journal_mode=OFF")
        connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def is_locked(path: Path) -> bool:
    try:
        lock(path, 0).close()
    except sqlite3.OperationalError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def remove_folder(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():  # Windows does not delete git's read-only objects.
        for path in folder.rglob("*"):
            path.chmod(0o700)
        shutil.rmtree(folder, ignore_errors=True)
