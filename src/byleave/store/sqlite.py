"""Waiting for the locks of a SQLite file that other processes use too."""

import sqlite3
import time
from collections.abc import Callable

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

BUSY_SECONDS = 60


def take_writer(connection: Connection) -> None:
    """SQLite's own wait sleeps ever longer, and would miss the gaps in another process's import."""
    # A deferred transaction that reads first fails at once, instead of waiting.
    _once_unlocked(lambda: connection.exec_driver_sql("BEGIN IMMEDIATE"), 0.001)


def tune_sqlite(connection: sqlite3.Connection) -> None:
    # SQLite does not wait for the lock that the first switch to WAL needs.
    _once_unlocked(lambda: connection.execute("PRAGMA journal_mode=WAL"), 0.02)
    connection.execute("PRAGMA foreign_keys=ON")


def _once_unlocked(statement: Callable[[], object], pause: float) -> None:
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            statement()
            return
        except (OperationalError, sqlite3.OperationalError) as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(pause)
