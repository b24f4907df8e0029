"""Reading the files that a user names, and keeping a generated secret."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from byleave.core.errors import InputError, UnavailableError


def read_file(path: Path, what: str, limit: int) -> bytes:
    """The file's bytes, or an error that calls it `what`. `limit` is in bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(
            f"Cannot read the {what} {path} ({error.strerror}); check the path."
        ) from error
    if len(data) > limit:
        raise InputError(
            f"The {what} {path} is over the limit of {limit:,} bytes; make it smaller."
        )
    return data


def create_secret_file(path: Path, variable: str, secret: str = "") -> None:
    """`variable` is the setting that can hold it instead. With no `secret`, one is generated."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The file is private from the start, and appears whole. Of two racing servers one wins.
        with tempfile.NamedTemporaryFile(dir=path.parent) as draft, suppress(FileExistsError):
            draft.write((secret or os.urandom(32).hex()).encode())
            draft.flush()
            os.link(draft.name, path)
    except OSError as error:
        raise UnavailableError(
            f"Cannot write {path} ({error.strerror}); set {variable} instead."
        ) from error
