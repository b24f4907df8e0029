"""A change to a bug, queued for a person's decision."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from byleave.bugs.answers.sheet import sheet_of
from byleave.bugs.editing import Editor
from byleave.bugs.keys import find_bug, tracker_of
from byleave.bugs.proposing import propose_update
from byleave.bugs.spelling import in_trackers_words
from byleave.core.bug_update import EDITABLE, Update, values_of
from byleave.core.errors import ForbiddenError, InputError
from byleave.core.proposal import State
from byleave.tools.session import Session
from byleave.tools.tool import Repo, tool


@dataclass(frozen=True)
class QueuedUpdate:
    proposal: str
    state: State
    target: str
    note: str


@tool("propose", read_only=False, reads_repository=False)
def propose_bug_update(
    session: Session,
    key: str,
    fields: Annotated[
        dict[str, str],
        Meta(description="New values by name, such as priority, assignee or labels (`a,b`)"),
    ] = {},  # noqa: B006 - it is only read, and None would make the schema a union
    status: str = "",
    resolution: str = "",
    comment: Annotated[str, Meta(max_length=20_000)] = "",
    as_given: Annotated[bool, Meta(description="The user confirmed a new value")] = False,
    repo: Repo = "",
    change: Annotated[str, Meta(description="The pull request that it is about, if any")] = "",
) -> QueuedUpdate:
    """Queues a change to a bug; nothing changes until a person approves it."""
    scope, gate = session.scope, session.gate
    gate.require_writer(None)
    if session.pinned:
        raise ForbiddenError("This run is tied to one change, so it cannot change a bug.")
    if unknown := sorted(fields.keys() - set(EDITABLE)):
        raise InputError(f"There is no field {unknown[0]!r}; use {', '.join(EDITABLE)}.")
    pull = session.pull_url(repo, change) if change else None
    with session.database.read() as connection:
        bug = find_bug(connection, scope, key)
        tracker = tracker_of(connection, scope, bug)
    asked = Update(
        fields=values_of(fields, bug),
        status=status.strip() or None,
        resolution=resolution or None,
        comment=comment or None,
    )
    if not as_given:
        asked = in_trackers_words(asked, sheet_of(session, tracker), session.origin == "chat")
    with session.database.read() as connection:
        update, is_open = Editor(connection, scope, session.settings, tracker).normalized(
            asked, bug
        )
    if update.is_empty:
        raise InputError(
            f"That would change nothing; give {bug.key} new values or a comment.", code="unchanged"
        )
    queued = propose_update(
        gate,
        tracker,
        bug,
        update,
        closes=not is_open,
        origin=session.origin,
        run=session.run,
        pull=pull,
    )
    note = f"Nothing is sent yet. Ask a person to run `byleave inbox show {queued.id}`."
    return QueuedUpdate(queued.id, queued.state, queued.target, note)
