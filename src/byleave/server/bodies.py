"""JSON bodies, checked for what no database or parser below should have to meet."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from byleave.core.errors import InputError

_MAX_DEPTH = 32

Line = Annotated[str, Meta(max_length=1000)]
Prose = Annotated[str, Meta(max_length=100_000)]
Version = Annotated[Line, Meta(description="As it was read. A change since then gives 409.")]


class Body(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A handler's parameter of such a type is read from the request's body."""


def parse_json(data: bytes) -> Any:
    too_deep = InputError(f"The body is nested more than {_MAX_DEPTH} deep; flatten it.")
    try:
        value = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf") or b"{}")
    except RecursionError:
        raise too_deep from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise InputError(f"The body is not JSON in UTF-8 ({error}); correct it.") from None
    level = [value]
    for _ in range(_MAX_DEPTH + 1):
        if any(isinstance(each, str) and "\0" in each for each in level):
            raise InputError("The body holds a NUL character; remove it.")
        nested = (each for each in level if isinstance(each, dict | list))
        level = [part for each in nested for part in _parts(each)]
        if not level:
            return value
    raise too_deep


def _parts(value: dict[str, Any] | list[Any]) -> list[Any]:
    return [*value, *value.values()] if isinstance(value, dict) else value
