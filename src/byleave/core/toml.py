"""TOML into typed, frozen values, with errors that name the key."""

import re
import tomllib
from typing import Any, TypeVar

import msgspec

from byleave.core.errors import InputError
from byleave.core.file_text import decode

T = TypeVar("T")

MAX_BYTES = 1_000_000


class Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A misspelt key is an error: a setting that is silently ignored is worse."""


def parse_toml(data: bytes, source: str) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise InputError(f"{source} is over the limit of {MAX_BYTES:,} bytes; make it smaller.")
    try:
        return tomllib.loads(re.sub(r"\r\n?", "\n", decode(data)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{source} is not valid TOML ({error}); correct it.") from error


def load_packaged(package: str, name: str, shape: type[T]) -> T:
    """A data file that ships with byleave."""
    from importlib.resources import files  # Every command loads this module, and few need that.

    return convert(parse_toml((files(package) / name).read_bytes(), name), shape, name)


def convert(values: object, shape: type[T], source: str) -> T:
    try:
        return msgspec.convert(values, shape, strict=False)
    except msgspec.ValidationError as error:
        cause = str(error).replace("`$.", "`").replace(" - at ", " at ")
        cause = cause.replace("Object contains unknown field", "Unknown key")
        cause = cause.replace("Object missing required field", "Missing key")
        cause = cause.replace("Invalid enum value", "Unknown value")
        raise InputError(
            f"{source} is wrong ({cause[0].lower()}{cause[1:]}); "
            "docs/configuration.md lists what is allowed."
        ) from error
