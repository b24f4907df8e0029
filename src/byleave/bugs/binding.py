"""A tracker's name and repository, who may read what it says, and its removal."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from byleave.bugs.keys import find_tracker
from byleave.bugs.loading import require_editor
from byleave.core.bug import Tracker, url_safe
from byleave.core.errors import ForbiddenError, InputError
from byleave.core.scope import Scope
from byleave.core.stale import require_fresh, version_of
from byleave.runs.runtime import Runtime
from byleave.store import audit
from byleave.store.bugs.trackers import change_tracker, list_trackers
from byleave.store.bugs.write import drop_tracker, lock_bugs, rekey_bugs


@dataclass(frozen=True)
class Binding:
    """None leaves a thing as it is."""

    repo: str | None = None
    """A URL or a folder. Empty unbinds."""
    public: bool | None = None


def bind(
    connection: Connection, runtime: Runtime, trackers: Iterable[Tracker], binding: Binding
) -> None:
    scope, changes = runtime.scope, dict[str, object]()
    if binding.repo:
        from byleave.code.stored_names import stored_names

        changes["repository"] = name = stored_names(runtime.settings, binding.repo)[0]
        if not scope.allows(name):
            raise ForbiddenError(f"{name} is outside your scope; ask an admin for access.")
    elif binding.repo is not None:
        if scope.repositories is not None:
            raise ForbiddenError("That would take it out of your repositories; ask an admin.")
        changes["repository"] = None
    if binding.public is not None:
        if binding.public and scope.role != "admin":
            raise ForbiddenError("Only an admin can mark a tracker public; ask one.")
        changes["public"] = binding.public
    for tracker in trackers if changes else ():
        require_editor(scope)
        change_tracker(connection, scope, tracker.id, **changes)
        details = dict(changes)
        if binding.repo and not (scope.is_limited and tracker.repository == changes["repository"]):
            details["by_limited"] = scope.is_limited
        audit.record(connection, scope, audit.Event("bugs.bind", tracker.name, details=details))


def require_known_readers(
    connection: Connection, scope: Scope, trackers: Iterable[Tracker], binding: Binding
) -> None:
    """A limited user's binding must not decide who reads what somebody else loads later."""
    for tracker in trackers if binding.repo is None else ():
        is_own = scope.is_limited and [*(scope.repositories or ())] == [tracker.repository]
        if not is_own and _limited_binder(connection, tracker, scope) not in (None, scope.actor):
            raise InputError(
                f"A limited user bound the tracker {tracker.name} to {tracker.repository}, whose "
                "users could then read this; name that repository, or rename that tracker."
            )


def _limited_binder(connection: Connection, tracker: Tracker, scope: Scope) -> str | None:
    """The limited user who chose the tracker's repository or name, unless others have since."""
    names = [tracker.name] if tracker.repository else []
    entries = audit.entries_about(connection, replace(scope, repositories=None), names)
    last = next((one for one in reversed(entries) if "by_limited" in one.details), None)
    return last.actor if last and last.details["by_limited"] else None


def bound_trackers(
    runtime: Runtime,
    name: str | None,
    binding: Binding,
    new_name: str | None = None,
    version: str | None = None,
) -> list[Tracker]:
    """All of them, or the named one once the binding and the new name are applied to it."""
    if name is None:
        with runtime.database.read() as connection:
            return list_trackers(connection, runtime.scope)
    with runtime.database.write() as connection:
        lock_bugs(connection, runtime.scope)
        tracker = find_tracker(connection, runtime.scope, name)
        require_fresh(version, tracker_version(tracker), tracker.name)
        bind(connection, runtime, [tracker], binding)
        if new_name not in (None, tracker.name):
            _rename(connection, runtime, tracker, new_name or "")
        return [find_tracker(connection, runtime.scope, new_name or name)]


def tracker_version(tracker: Tracker) -> str:
    return version_of(tracker.name, tracker.repository, tracker.public)


def remove_tracker(runtime: Runtime, name: str) -> int:
    """The number of reports that went with it. Nothing changes where it was synced from."""
    scope = runtime.scope
    require_editor(scope)
    with runtime.database.write() as connection:
        lock_bugs(connection, scope)
        tracker = find_tracker(connection, scope, name)
        if tracker.kind == "local" and scope.role != "admin":
            raise ForbiddenError(f"{tracker.name} is kept nowhere else; ask an admin to remove it.")
        count = drop_tracker(connection, scope, tracker)
        event = audit.Event("bugs.remove", tracker.name, details={"deleted": count})
        audit.record(connection, scope, event)
        return count


def require_tracker_name(name: str) -> None:
    if not name or url_safe(name) != name:
        raise InputError(f"{name!r} cannot name a tracker; use letters, digits, . _ and -.")


def _rename(connection: Connection, runtime: Runtime, tracker: Tracker, name: str) -> None:
    scope = runtime.scope
    require_editor(scope)
    require_tracker_name(name)
    if tracker.sync or tracker.kind == "local":
        raise InputError(f"New bugs are filed under {tracker.name}; rename only imported trackers.")
    lock_bugs(connection, scope)
    others = list_trackers(connection, replace(scope, repositories=None))
    if any(one.name.lower() == name.lower() and one.id != tracker.id for one in others):
        raise InputError(f"There is a tracker {name} already; choose another name.")
    change_tracker(connection, scope, tracker.id, name=name)
    rekey_bugs(connection, scope, tracker.id, name)
    audit.record(connection, scope, audit.Event("bugs.rename", tracker.name, details={"to": name}))
    if tracker.repository:  # The log goes by names.
        by_limited = scope.is_limited or bool(_limited_binder(connection, tracker, scope))
        details = {"repository": tracker.repository, "by_limited": by_limited}
        audit.record(connection, scope, audit.Event("bugs.bind", name, details=details))
