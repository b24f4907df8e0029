"""Cursors. One names the last item seen, so pages stay true while items come and go."""

import base64
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from fastapi import Depends, Query

from byleave.core.errors import InputError
from byleave.server.bodies import parse_json
from byleave.store.scoped import Position

Item = TypeVar("Item")
Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]

_FOREIGN = "The cursor is not one of this list; start without it."
_YEARS = range(1970, 9000)


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: list[Item]
    next_cursor: str | None


@dataclass(frozen=True)
class Paging:
    cursor: str | None
    limit: int

    def after(self, shape: Any) -> Any:
        """The key of the last item of the page before."""
        if not self.cursor:
            return None
        try:
            return msgspec.convert(parse_json(base64.urlsafe_b64decode(self.cursor + "==")), shape)
        except (ValueError, InputError):
            raise InputError(_FOREIGN) from None

    def before(self) -> Position | None:
        """For a list that comes newest first."""
        place: Position | None = self.after(Position)
        if place and not (place[0].tzinfo and place[0].year in _YEARS):
            raise InputError(_FOREIGN)
        return place

    def offset(self) -> int:
        """For a ranking, which has no key that lasts."""
        return self.after(Count) or 0

    def next_offset(self, total: int | None) -> str | None:
        end = self.offset() + self.limit
        return cursor_of(end) if end < (total or 0) else None

    def cut(self, found: list[Item], key: Callable[[Item], Any]) -> Page[Item]:
        """`found` starts after the cursor, and was asked for with `limit + 1`."""
        if len(found) <= self.limit:
            return Page(found, None)
        return Page(found[: self.limit], cursor_of(key(found[self.limit - 1])))

    def of(self, everything: Iterable[Item], key: Callable[[Item], str]) -> Page[Item]:
        """For a list that is short enough to read whole. It comes in the order of `key`."""
        last = self.after(str)
        later = (item for item in everything if last is None or key(item) > last)
        return self.cut(sorted(later, key=key), key)


def cursor_of(key: object) -> str:
    return base64.urlsafe_b64encode(msgspec.json.encode(key)).decode().rstrip("=")


async def _paging(
    cursor: Annotated[str | None, Query(description="The last page's `next_cursor`.")] = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> Paging:
    return Paging(cursor, limit)


Paged = Annotated[Paging, Depends(_paging)]
