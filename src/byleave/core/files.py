"""Reading the files that a user names."""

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
