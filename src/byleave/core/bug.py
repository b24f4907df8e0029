"""One model of a report, whichever tracker it came from."""

import re
import unicodedata
from datetime import datetime
from typing import Any, Literal

from msgspec import Struct

from byleave.core.services import TRACKERS, TrackerKind, TrackerType

TAGS = ("components", "labels", "affects_versions", "fix_versions", "sprints")
"""The fields that hold several names."""
TEXTS = ("title", "description", "environment")
"""The fields that hold free text."""
PROJECT_KEY = re.compile(r"([A-Z][A-Z0-9_]*)-\d+")


class Link(Struct, frozen=True):
    relation: str
    """The tracker's words, read from this bug to the other: `is blocked by`."""
    other: str
    """The other's native key. It need not be stored."""
    kind: str = "relates"
    """`duplicates`, `duplicated_by`, `blocks`, `blocked_by`, `clones`, `parent` or `relates`."""


class Remark(Struct, frozen=True):
    """A comment."""

    at: datetime | None
    author: str | None
    body: str


class Event(Struct, frozen=True):
    """One field's change."""

    at: datetime
    author: str | None
    field: str
    """In lower case, such as `status`."""
    old: str | None
    new: str | None
    reopens: bool = False
    local: bool = False
    """Made with byleave, and unknown to the tracker."""


class Period(Struct, frozen=True):
    """What the tracker says of a sprint or a version."""

    kind: Literal["sprint", "version"]
    name: str
    start: datetime | None = None
    end: datetime | None = None
    done: bool | None = None


class Bug(Struct, kw_only=True):
    native: str
    """The tracker's own key: `BUG-7` or `12`."""
    id: int = 0
    """Like `tracker` and `key`, set once it is stored."""
    tracker: int = 0
    key: str = ""
    project: str | None = None
    title: str = ""
    description: str = ""
    environment: str = ""
    url: str | None = None
    type: str | None = None
    is_bug: bool = False
    status: str | None = None
    open: bool | None = None
    resolution: str | None = None
    priority: str | None = None
    priority_rank: int | None = None
    """From 1, the most urgent, to 5. None if there is no priority or its name is not known."""
    severity: str | None = None
    severity_rank: int | None = None
    reporter: str | None = None
    assignee: str | None = None
    created: datetime | None = None
    updated: datetime | None = None
    resolved: datetime | None = None
    """Some trackers fill this on open bugs too. Only `open` tells whether one is open."""
    components: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    affects_versions: tuple[str, ...] = ()
    fix_versions: tuple[str, ...] = ()
    sprints: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    comments: tuple[Remark, ...] = ()
    comment_count: int | None = None
    """None when unknown. Some exports count comments without holding them."""
    history: tuple[Event, ...] = ()
    reopens: int | None = None
    """None when the history is unknown."""
    edited: tuple[str, ...] = ()
    """The fields that were changed with byleave, which an import does not overwrite."""
    digest: str = ""
    """Of the record that was last loaded."""


class Source(Struct, frozen=True):
    """What a record says of its own tracker."""

    kind: TrackerKind
    name: str | None = None
    origin: str | None = None
    """Such as `github.com/owner/name`. It tells apart two trackers with one name."""


class Record(Struct):
    """A bug as an export or an API gave it."""

    source: Source
    bug: Bug
    given: frozenset[str]
    """The fields that the record speaks of. The others are unknown, not empty."""
    periods: tuple[Period, ...] = ()
    where: str = ""
    """Such as `line 12`."""
    problems: tuple[str, ...] = ()
    """Why a field of it is unknown."""


class Tracker(Struct, frozen=True, kw_only=True):
    id: int
    name: str
    kind: TrackerKind
    origin: str | None = None
    public: bool = False
    repository: str | None = None
    fields: tuple[str, ...] = ()
    """The fields of `Bug` that its data speaks of. A figure that needs another is unknown."""
    revision: int = 0
    """Grows whenever its data changes."""
    as_of: datetime | None = None
    """The latest moment in an import's data, or the time of the last sync."""
    sync: dict[str, Any] | None = None
    """Where it is synced from. None for imported and local trackers."""
    partial: bool = False
    """An import into it is under way, or was cut off."""
    unread: int = 0
    """How many rows its last import could not read, or open issues its syncs left out."""

    @property
    def traits(self) -> TrackerType:
        return TRACKERS[self.kind]

    def key_of(self, native: str) -> str:
        return native if PROJECT_KEY.fullmatch(native) else f"{self.name}:{native}"


def is_letter(character: str) -> bool:
    """In a name. It counts the vowel marks of Hindi or Thai, and emoji."""
    kind = unicodedata.category(character)
    return character.isalnum() or character == "_" or kind.startswith(("M", "So"))


def url_safe(name: str) -> str:
    return re.sub(r"[^\w.-]+", "-", name, flags=re.ASCII).strip("-.")[:80]
