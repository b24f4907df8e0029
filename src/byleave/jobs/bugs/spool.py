"""Records that have been read and wait to be stored, on disk so that memory stays flat."""

import pickle
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

import msgspec

from byleave.core.bug import Record, Source
from byleave.core.errors import UnavailableError

_HEAD_BYTES = 5


class Spool:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._encoder, self._decoder = msgspec.msgpack.Encoder(), msgspec.msgpack.Decoder(Record)
        self.sources: dict[Source, None] = {}
        self.count = 0

    def add(self, record: Record) -> None:
        try:
            form, data = b"m", self._encoder.encode(record)
        except UnicodeEncodeError:  # Half a surrogate pair, which is mended only later.
            form, data = b"p", pickle.dumps(record)
        with _explained():
            self._file.write(form + len(data).to_bytes(_HEAD_BYTES - 1) + data)
        self.sources[record.source] = None
        self.count += 1

    def __iter__(self) -> Iterator[Record]:
        with _explained():
            self._file.seek(0)
            while head := self._file.read(_HEAD_BYTES):
                data = self._file.read(int.from_bytes(head[1:]))
                yield self._decoder.decode(data) if head[:1] == b"m" else pickle.loads(data)


@contextmanager
def open_spool(folder: Path) -> Iterator[Spool]:
    """Its file is not masked yet. It has no name, so it goes with the process however that ends."""
    with ExitStack() as stack:
        with _explained():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            file = stack.enter_context(tempfile.TemporaryFile(dir=folder))
        yield Spool(file)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UnavailableError(
            f"Cannot keep the export in the state folder ({error.strerror}); check its disk and "
            "permissions, or set BYLEAVE_HOME to another folder."
        ) from error
