"""Values from JSON whose shape varies with the tracker and its version."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any

from byleave.core.bug import Bug
from byleave.core.text import shorten

Json = dict[str, Any]

_RARER_NAMES = ("value", "title", "key", "accountId")
_NOTHING = frozenset(("", "--", "---", "-", "none", "null", "n/a", "no priority"))
_UNSET = _NOTHING | {"unresolved", "unassigned"}


class BadRecordError(Exception):
    """This record cannot be read, but the others can."""


class NotABugError(Exception):
    """A record that is left out on purpose. The message is a noun, such as `pull request`."""


MALFORMED = (BadRecordError, TypeError, ValueError, AttributeError, LookupError, OverflowError)
"""What reading JSON of the wrong shape raises."""


def name_of(value: Any, is_status: bool = False) -> str | None:
    """`Unresolved` and `Unassigned` stand for no value, except as a status."""
    while not isinstance(value, str):
        if value is None:
            return None
        if isinstance(value, dict):
            value = (
                value.get("displayName")
                or value.get("login")
                or value.get("name")
                or next(filter(None, map(value.get, _RARER_NAMES)), None)
            )
        else:
            value = (value[0] if value else None) if isinstance(value, list) else str(value)
    text = value.strip()
    return None if text.lower() in (_NOTHING if is_status else _UNSET) else text


def names_of(value: Any) -> tuple[str, ...]:
    if not value:
        return ()
    return tuple(filter(None, map(name_of, value if isinstance(value, list) else [value])))


def objects(value: Any) -> list[Json]:
    if not (value and isinstance(value, list)):
        return []
    return [item for item in value if isinstance(item, dict)]


def moment(value: Any) -> datetime | None:
    """From ISO 8601, or from seconds or milliseconds since 1970."""
    if not value:
        return None
    try:
        if isinstance(value, int | float):
            parsed = datetime.fromtimestamp(value / 1000 if value > 1e11 else value, UTC)
        else:
            parsed = datetime.fromisoformat(value.strip())
        # Go writes the year 1 for a date that is not set.
        if parsed.year == 1:
            return None
        return parsed.astimezone(UTC) if parsed.tzinfo else parsed.replace(tzinfo=UTC)
    except (ValueError, OverflowError, OSError, AttributeError):
        raise BadRecordError(f"{shorten(str(value), 40)!r} is not a date") from None


def moment_or_none(value: Any) -> datetime | None:
    try:
        return moment(value)
    except BadRecordError:
        return None


def set_dates(
    bug: Bug,
    given: set[str],
    values: Mapping[str, Any],
    read: Callable[[Any], datetime | None] = moment,
) -> tuple[str, ...]:
    """What was wrong with them. A date that cannot be read leaves `given`, and the bug stays."""
    problems: tuple[str, ...] = ()
    for field, value in values.items():
        try:
            setattr(bug, field, read(value))
        except BadRecordError as error:
            given.discard(field)
            problems += (f"{error}, so `{field}` is unknown",)
    return problems
