"""Facts that follow from git objects alone, kept between runs. Losing them costs only time."""

import hashlib
import logging
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from byleave import __version__
from byleave.core.scope import Scope
from byleave.core.settings import Settings

_log = logging.getLogger(__name__)

T = TypeVar("T")

MAX_BYTES = 100_000_000
_BATCH = 500
_WAIT_SECONDS = 0.2
_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_TABLE = "CREATE TABLE IF NOT EXISTS facts (key TEXT UNIQUE, value BLOB, checksum INTEGER)"
_DROP_OLDER_HALF = """
DELETE FROM facts WHERE rowid <= (SELECT (min(rowid) + max(rowid)) / 2 FROM facts)
"""


@dataclass(frozen=True)
class Kind(Generic[T]):
    """One kind of fact. It must hold no secret, and so no text of a file or a message."""

    name: str
    shape: type[T]

    def key(self, ids: str) -> str:
        """Another release may work a fact out differently."""
        return f"{__version__} {self.name} {ids}"


@dataclass(frozen=True)
class ObjectCache:
    """A cache that is damaged, busy, full or read-only raises nothing, and finds nothing."""

    file: Path
    max_bytes: int = MAX_BYTES

    def get(self, kind: Kind[T], ids: Iterable[str]) -> dict[str, T]:
        """The facts that it has, by their object ids."""
        wanted = {kind.key(each): each for each in ids}
        found: dict[str, T] = {}
        if not wanted:
            return found
        keys, decoder = list(wanted), msgspec.msgpack.Decoder(kind.shape)
        with _ignoring_errors(self.file), closing(_connect(self.file)) as database:
            for at in range(0, len(keys), _BATCH):
                batch = keys[at : at + _BATCH]
                query = f"SELECT * FROM facts WHERE key IN ({','.join('?' * len(batch))})"
                for key, value, checksum in database.execute(query, batch):
                    if isinstance(value, bytes) and checksum == _checksum(key, value):
                        found[wanted[key]] = decoder.decode(value)
        return found

    def put(self, kind: Kind[T], facts: Mapping[str, T]) -> None:
        if not facts:
            return
        rows, size = [], 0
        for ids, fact in facts.items():
            key, value = kind.key(ids), msgspec.msgpack.encode(fact)
            size += 2 * len(key) + len(value)
            if size > self.max_bytes // 2:
                break
            rows.append((key, value, _checksum(key, value)))
        with _ignoring_errors(self.file), closing(_connect(self.file)) as database, database:
            self._make_room(database, size)
            database.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?, ?)", rows)

    def _make_room(self, database: sqlite3.Connection, size: int) -> None:
        def pragma(name: str) -> int:
            return int(database.execute(f"PRAGMA {name}").fetchone()[0])

        page = pragma("page_size")
        pragma(f"max_page_count = {self.max_bytes // page}")
        # Pages are never quite full.
        while (pragma("page_count") - pragma("freelist_count")) * page + 2 * size > self.max_bytes:
            if not database.execute(_DROP_OLDER_HALF).rowcount:
                break


def cache_of(settings: Settings, scope: Scope) -> ObjectCache:
    """Each organisation has a file of its own."""
    name = hashlib.sha256(scope.org.encode()).hexdigest()[:16]
    return ObjectCache(settings.home / "cache" / f"{name}.db")


def _connect(file: Path) -> sqlite3.Connection:
    for folder in reversed(file.parents[:2]):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    database = sqlite3.connect(file, timeout=_WAIT_SECONDS)
    try:
        # A crash may then damage the file, which the checksums or SQLite will notice.
        database.executescript(f"PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF; {_TABLE}")
    except BaseException:
        database.close()
        raise
    return database


@contextmanager
def _ignoring_errors(file: Path) -> Iterator[None]:
    """After an error the file is deleted, unless it was only busy in another process."""
    try:
        yield
    except (OSError, sqlite3.Error, ValueError, KeyError) as error:
        _log.debug("The cache %s was not used", file, exc_info=error)
        if getattr(error, "sqlite_errorcode", None) not in _BUSY:
            with suppress(OSError):
                file.unlink()


def _checksum(key: object, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(str(key).encode()))
