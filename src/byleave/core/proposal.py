"""Something that byleave would write outside, and how far it has got."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from byleave.core.identity import digest

State = Literal[
    "pending", "approved", "sending", "unconfirmed", "published", "rejected", "superseded", "failed"
]
Origin = Literal["cli", "event", "chat", "mcp"]

IN_FLIGHT: tuple[State, ...] = ("sending", "unconfirmed")
"""A request may be on its way. A target has at most one such proposal."""
OPEN: tuple[State, ...] = ("pending", "approved", "failed", *IN_FLIGHT)
STEERABLE: tuple[Origin, ...] = ("chat", "mcp")
"""Here a model chose what to write and where, so only a decision on that very text counts."""
OUTBOX = "outbox:"
"""With a file's path after it, a target that needs no forge."""


@dataclass(frozen=True)
class Write:
    """One request, in its final words."""

    action: str
    marker: str
    """Is in what gets written, so that it can be found again after a crash."""
    payload: dict[str, Any]


@dataclass(frozen=True)
class Receipt:
    url: str
    warning: str | None = None
    """How what was read back differs from what was sent."""
    result: str | None = None
    """What a tool answered, masked. It is a stranger's text."""


@dataclass(frozen=True)
class Leave:
    actor: str
    at: datetime
    how: Literal["attended", "unattended", "standing"]
    digest: str


@dataclass(frozen=True, kw_only=True)
class Proposal:
    id: str
    kind: str
    target: str
    state: State = "pending"
    title: str
    repository: str | None
    version: str
    """What the target was when this was made, such as a pull request's head commit."""
    origin: Origin
    actor: str
    run: str | None
    created_at: datetime
    draft: dict[str, Any]
    """What a person edits. Its shape belongs to the kind."""
    writes: tuple[Write, ...]
    digest: str
    leave: Leave | None = None
    reason: str | None = None
    """Why it was rejected or superseded, or is not published yet."""
    receipts: tuple[Receipt, ...] = ()
    """One for each write that is done. They go in order."""
    sender: str | None = None
    claimed: bool = False
    """The next write may have gone out."""
    quiet_since: datetime | None = None
    """From then on, the claimed write's sender was known or taken to be sending no more."""
    revision: int = 0
    """Counts every change, for compare-and-set."""

    @property
    def destination(self) -> str | None:
        """The key of the place that it writes to. A bug's tracker may be bound to another."""
        if self.kind == "bug":
            return str(self.draft["url"]).partition("://")[2].lower()
        return self.repository

    @property
    def unsent(self) -> tuple[Write, ...]:
        return self.writes[len(self.receipts) :]


def seal(kind: str, target: str, version: str, writes: tuple[Write, ...]) -> str:
    """The digest that a leave covers."""
    return digest(kind, target, version, json.dumps(list(map(vars, writes)), sort_keys=True))
