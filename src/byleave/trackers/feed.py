"""What a sync needs of a tracker."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import Any, NamedTuple, Protocol

from byleave.core.bug import Record, Source


class Page(NamedTuple):
    records: list[Record]
    reached: datetime | None
    """A later sync that starts from here misses nothing."""
    restricted: tuple[str, ...] = ()
    """The keys of issues that only some people may see."""
    problems: tuple[str, ...] = ()
    restricted_and_open: tuple[str, ...] = ()
    """Those of `restricted` that could block a release."""


class Feed(Protocol):
    source: Source | None
    """Set when the feed is all of one tracker, so that what it lacks has been deleted."""
    identity: str
    """Names the query, for its cursor."""
    place: dict[str, Any]
    """Stored with the tracker, to sync it again and to send changes to it."""
    categories: dict[str, bool]
    """Whether each status is open, as far as the tracker says."""

    def pages(self, since: datetime | None, stored: Collection[str]) -> Iterator[Page]:
        """With no `source`, also those of the `stored` keys that its query no longer lists."""

    def is_gone(self, native: str) -> bool:
        """Asked before a bug is deleted here, since a list can shift while it is read."""
