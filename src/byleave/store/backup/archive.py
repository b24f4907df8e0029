"""The backup file: gzip over JSON lines. A header, then each table's name and rows, then an end."""

import gzip
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from typing import Any

import msgspec

from byleave.core.errors import InputError, UnavailableError
from byleave.store.backup.rows import Part

LAYOUT = 1
_START = b'{"byleave_backup":'
_END = b'"end"\n'
_PIECE_BYTES = 1 << 20


@dataclass(frozen=True)
class Header:
    byleave_backup: int
    """The layout of the file, which changes far less often than the schema."""
    schema: str
    version: str
    taken_at: datetime
    key: str | None


def write_archive(path: Path, header: Header, parts: Iterable[Part]) -> dict[str, int]:
    """Returns each table's count. The file is private from the start, and appears whole."""
    encode, counts = msgspec.json.Encoder().encode, {}
    try:
        if path.exists() and not _is_replaceable(path):
            raise InputError(f"{path} exists and is not a backup; name another file.")
        with tempfile.TemporaryDirectory(prefix=".byleave-", dir=path.parent) as folder:
            draft = Path(folder) / "backup"
            draft.touch(0o600)
            with draft.open("wb") as raw:
                with gzip.GzipFile("", "wb", 3, raw) as file:
                    file.write(encode(header) + b"\n")
                    for part in parts:
                        file.write(encode({"table": part.table, "columns": part.columns}) + b"\n")
                        counts[part.table] = 0
                        for row in part.rows:
                            file.write(encode(row) + b"\n")
                            counts[part.table] += 1
                        file.write(b"\n")
                    file.write(_END)
                raw.flush()
                os.fsync(raw.fileno())
            draft.replace(path)
    except OSError as error:
        raise UnavailableError(
            f"Cannot write {path} ({error.strerror}); check its folder and the free space."
        ) from error
    return counts


@contextmanager
def read_archive(path: Path) -> Iterator[tuple[Header, Iterator[Part]]]:
    """The whole file is checked against its checksum before anything comes out of it."""
    with _explained(path):
        if not _is_backup(path):
            raise InputError(f"{path} is not a backup; give one from `byleave admin backup`.")
        file = gzip.open(path)  # noqa: SIM115 - what the caller raises is not the file's fault
    with file:
        with _explained(path):
            while file.read(_PIECE_BYTES):
                pass
            file.seek(0)
            first = msgspec.json.decode(file.readline())
            if first["byleave_backup"] != LAYOUT:
                raise InputError(f"{path} is from a newer byleave; upgrade byleave.")
            header = msgspec.convert(first, Header)
        yield header, _parts(path, file)


def _parts(path: Path, file: gzip.GzipFile) -> Iterator[Part]:
    def rows() -> Iterator[list[Any]]:
        with _explained(path):
            yield from map(msgspec.json.Decoder(list).decode, takewhile(b"\n".__ne__, file))

    with _explained(path):
        while (line := file.readline()) != _END:
            heading = msgspec.json.decode(line, type=_Heading)
            yield Part(heading.table, heading.columns, rows())


class _Heading(msgspec.Struct):
    table: str
    columns: list[str]


def _is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.read(len(_START)) == _START
    except gzip.BadGzipFile:
        return False


def _is_replaceable(path: Path) -> bool:
    """A slip of the hand must not cost the database, its key or any other file."""
    try:
        return path.is_file() and (not path.stat().st_size or _is_backup(path))
    except (EOFError, zlib.error):
        return False


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (EOFError, zlib.error, gzip.BadGzipFile, msgspec.DecodeError) as error:
        raise InputError(
            f"{path} is cut short or damaged, so nothing was restored; use another copy."
        ) from error
    except OSError as error:
        raise InputError(f"Cannot read {path} ({error.strerror}); check the path.") from error
