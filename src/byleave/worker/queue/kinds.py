"""The kinds of job, each with its payload and the function that runs it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from byleave.core.proposal import Origin
from byleave.core.repo_config import Depth

ACTOR = "byleave"
"""The actor of jobs that no person asked for."""


@dataclass(frozen=True)
class CommandComment:
    """The comment that gave a command."""

    comment: int
    asker: str


@dataclass(frozen=True)
class PullWork:
    url: str
    post: bool = True
    """Whether the result becomes a proposal."""
    origin: Origin = "cli"
    asked: CommandComment | None = None
    depth: Depth | None = None


@dataclass(frozen=True)
class ImportWork:
    """The exports are the job's files."""

    tracker: str | None = None
    mapping: dict[str, str] = field(default_factory=dict)
    date_order: str | None = None
    overwrite: bool = False
    repository: str | None = None
    """The URL of the repository that the tracker belongs to."""


@dataclass(frozen=True)
class SyncWork:
    """With no `project` and no `jql`, whatever was synced before."""

    project: str | None = None
    jql: str | None = None
    restricted: bool = False
    full: bool = False


@dataclass(frozen=True)
class ResumeWork:
    run: str


@dataclass(frozen=True)
class ProposalWork:
    proposal: str
    revision: int | None = None
    """If the proposal has moved on from this, somebody else is sending it."""


@dataclass(frozen=True)
class NoticeWork:
    proposals: tuple[str, ...]


@dataclass(frozen=True)
class PullEventWork:
    """Names only the pull request: what happened to it is read from the forge."""

    repository: str
    number: int
    new_code: bool = False


@dataclass(frozen=True)
class AnswerWork:
    url: str
    comment: int
    asker: str
    question: str
    """Empty asks for the list of commands."""


@dataclass(frozen=True)
class ReplyWork:
    url: str
    run: str
    """Names the reply that is to be answered."""


@dataclass(frozen=True)
class PollWork:
    repository: str


@dataclass(frozen=True)
class Kind:
    payload: type[Any]
    function: str
    """Takes an `Attempt` and the payload, and returns the job's result."""
    queue: Literal["runs", "chores"] = "runs"
    """Chores are short, and do not wait behind runs."""


KINDS = {
    "review": Kind(PullWork, "byleave.worker.jobs.pulls:review"),
    "docs": Kind(PullWork, "byleave.worker.jobs.pulls:docs"),
    "resume": Kind(ResumeWork, "byleave.worker.jobs.pulls:resume"),
    "import": Kind(ImportWork, "byleave.worker.jobs.bugs:import_exports"),
    "sync": Kind(SyncWork, "byleave.worker.jobs.bugs:sync_trackers"),
    "send": Kind(ProposalWork, "byleave.worker.jobs.sending:send", "chores"),
    "notify": Kind(NoticeWork, "byleave.worker.notices:notify", "chores"),
    "pull": Kind(PullEventWork, "byleave.worker.events.pulls:handle_pull"),
    "ask": Kind(AnswerWork, "byleave.worker.jobs.answers:answer"),
    "reply": Kind(ReplyWork, "byleave.worker.jobs.objections:reply"),
    "poll": Kind(PollWork, "byleave.worker.events.polling:poll", "chores"),
}
