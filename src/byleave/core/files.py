"""Reading and writing the files that a user names."""

import shutil
from contextlib import suppress
from pathlib import Path

from byleave.core.errors import InputError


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


def replace_file(file: Path, content: bytes, tag: str) -> None:
    """Writes beside it, under a name with `tag`, and moves that into place: nobody sees half."""
    partial = file.with_name(f".{file.name}.{tag}")
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        partial.unlink(missing_ok=True)
        with partial.open("xb") as stream:
            stream.write(content)
        if file.exists():
            shutil.copymode(file, partial)
        partial.replace(file)
    finally:
        with suppress(OSError):
            partial.unlink()
