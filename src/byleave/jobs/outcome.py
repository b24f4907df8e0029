"""Where a review is to go, and what came of it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from byleave.core.proposal import Origin, State
from byleave.review.report import Report

if TYPE_CHECKING:
    from byleave.jobs.inbox import Shown

_WELL = ("pending", "published", "rejected", "nothing_new", "dry_run")


@dataclass(frozen=True)
class Delivery:
    """Asks for a proposal. The run stores it, so a resumed run ends in the same way."""

    origin: Origin = "cli"
    yes: bool = False
    """The caller's approval of all that this run proposes."""
    dry_run: bool = False
    outbox: str | None = None
    """An absolute path that takes the pull request's place."""


@dataclass(frozen=True)
class Posting:
    state: State | Literal["nothing_new", "dry_run", "stopped"]
    """The proposal's, if there is one."""
    proposal: "Shown | None" = None
    requests: list[dict[str, Any]] = field(default_factory=list)
    """What a dry run would have sent."""
    error: str | None = None
    """What stopped it."""


@dataclass(frozen=True)
class Outcome(Report):
    """A report as a person gets it. Its fields are the command's JSON."""

    muted: int = 0
    """How many findings are hidden."""
    carried: int = 0
    """How many of the model's findings come from an earlier reading of the same hunks."""
    posting: Posting | None = None

    @property
    def went_well(self) -> bool:
        return self.complete and (self.posting is None or self.posting.state in _WELL)
