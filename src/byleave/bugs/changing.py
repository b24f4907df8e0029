"""Creating and changing bugs: here if they are local or imported, else by a proposal."""

from dataclasses import dataclass, replace
from itertools import chain, count

from sqlalchemy import Connection

from byleave.bugs.editing import Editor
from byleave.bugs.keys import find_bug, tracker_of
from byleave.bugs.loading import require_editor
from byleave.bugs.proposing import propose_update
from byleave.bugs.vocabulary import Vocabulary
from byleave.core.bug import PROJECT_KEY, Bug, Source, Tracker
from byleave.core.bug_update import Update, bug_version
from byleave.core.errors import ForbiddenError, InputError
from byleave.core.proposal import Proposal
from byleave.core.scope import Scope
from byleave.core.stale import require_fresh
from byleave.inbox.actions import Notify, send_if_allowed
from byleave.inbox.gate import gate_of
from byleave.runs.runtime import Runtime
from byleave.store.bugs.trackers import add_tracker, list_trackers
from byleave.store.bugs.write import lock_bugs


@dataclass(frozen=True)
class Changed:
    key: str | None
    changed: bool
    """Whether the store changed. A synced bug does so at the sync after its proposal is sent."""
    proposal: Proposal | None = None


def change_bug(
    runtime: Runtime,
    key: str,
    update: Update,
    notify: Notify,
    yes: bool,
    version: str | None = None,
) -> Changed:
    scope = runtime.scope
    require_editor(scope)
    with runtime.database.write() as connection:
        lock_bugs(connection, scope)
        bug = find_bug(connection, scope, key)
        require_fresh(version, bug_version(bug), bug.key)
        tracker = tracker_of(connection, scope, bug)
        editor = Editor(connection, scope, runtime.settings, tracker)
        update, is_open = editor.normalized(update, bug)
        if update.is_empty:
            return Changed(bug.key, False)
        _warn_of_unranked(runtime, update, notify)
        if not tracker.sync:
            return Changed(editor.change(bug, update, is_open).key, True)
    gate = gate_of(runtime)
    proposal = propose_update(gate, tracker, bug, update, closes=not is_open, origin="cli")
    return Changed(bug.key, False, send_if_allowed(runtime, proposal, notify, yes=yes))


def create_bug(
    runtime: Runtime, name: str | None, update: Update, notify: Notify, yes: bool
) -> Changed:
    scope = runtime.scope
    require_editor(scope)
    with runtime.database.write() as connection:
        lock_bugs(connection, scope)
        tracker = _home(connection, scope, name)
        editor = Editor(connection, scope, runtime.settings, tracker)
        update, _ = editor.normalized(update, Bug(native=""))
        _warn_of_unranked(runtime, update, notify)
        if not tracker.sync:
            return Changed(editor.create(update).key, True)
    proposal = propose_update(gate_of(runtime), tracker, None, update, closes=False, origin="cli")
    return Changed(None, False, send_if_allowed(runtime, proposal, notify, yes=yes))


def _warn_of_unranked(runtime: Runtime, update: Update, notify: Notify) -> None:
    """A slip of the finger would quietly lower the bug's risk."""
    rank = Vocabulary(runtime.settings.bugs).rank
    for name in ("priority", "severity"):
        if isinstance(value := update.fields.get(name), str) and rank(value) is None:
            notify(
                f"The {name} {value!r} has no known rank, so it adds nothing to risk; check its "
                "spelling, or add it to ranks under [bugs] in config.toml."
            )


def _home(connection: Connection, scope: Scope, name: str | None) -> Tracker:
    visible = list_trackers(connection, scope)
    every = list_trackers(connection, replace(scope, repositories=None))
    if name is None and scope.is_limited:
        # Not LOCAL, or they would read all that others file there later.
        own = (one.name for one in visible if one.kind == "local")
        taken = {one.name.upper() for one in every}
        free = (f"LOCAL{number}" for number in count(2) if f"LOCAL{number}" not in taken)
        name = next(chain(own, free))
    name = "LOCAL" if name is None else name
    for tracker in every:
        if tracker.name.lower() != name.lower():
            continue
        if tracker.id not in {one.id for one in visible}:
            raise ForbiddenError(
                f"The tracker {tracker.name} is outside your scope; name another, or ask an admin."
            )
        if tracker.sync or tracker.kind == "local":
            return tracker
        raise InputError(
            f"{tracker.name} is imported, and its next export may use any new key; file it in "
            "a local tracker, such as LOCAL."
        )
    if scope.is_limited and name.upper() == "LOCAL":
        raise ForbiddenError("LOCAL is for those who reach every repository; name another tracker.")
    if not PROJECT_KEY.fullmatch(f"{name.upper()}-1"):
        raise InputError(f"{name!r} cannot start a key; use a letter, then letters, digits and _.")
    return add_tracker(connection, scope, name.upper(), Source("local"))
