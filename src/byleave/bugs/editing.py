"""Creating and changing local and imported bugs, with history."""

from sqlalchemy import Connection

from byleave.bugs.cleaning import Cleaner
from byleave.bugs.vocabulary import Vocabulary
from byleave.core.bug import TAGS, TEXTS, Bug, Event, Remark, Tracker
from byleave.core.bug_update import EDITABLE, Update, Value, shown
from byleave.core.errors import InputError
from byleave.core.identity import now
from byleave.core.scope import Scope
from byleave.core.settings import Settings
from byleave.core.words import fold
from byleave.store import audit
from byleave.store.bugs.read import native_keys, statuses
from byleave.store.bugs.trackers import change_tracker
from byleave.store.bugs.write import save_bugs

_LOCAL_FIELDS = sorted(
    {*EDITABLE, "status", "resolution", "reporter", "created", "updated", "resolved", "project"}
    | {"comments", "comment_count", "history"}
)
_USUAL = ("Open", "In Progress", "Reopened", "Resolved", "Closed", "Done")


class Editor:
    """Works within the caller's transaction, in which it has taken the writer's turn."""

    def __init__(
        self, connection: Connection, scope: Scope, settings: Settings, tracker: Tracker
    ) -> None:
        self._connection, self._scope, self._tracker = connection, scope, tracker
        self._settings = settings
        self._vocabulary, self._cleaner = Vocabulary(settings.bugs), Cleaner(settings)

    def normalized(self, update: Update, bug: Bug) -> tuple[Update, bool]:
        """Masked, with the status spelled as the tracker does, and whether that status is open."""
        clean = self._cleaner
        fields: dict[str, Value] = {}
        for name, value in update.fields.items():
            if isinstance(value, tuple):
                fields[name] = tuple(filter(None, map(clean.name, value)))
            else:
                long = name in ("description", "environment")
                fields[name] = (clean.text(value or "") if long else clean.line(value)) or None
        status, is_open = self._status(update.status) if update.status else (None, True)
        if update.resolution and is_open:
            raise InputError("Only a closed bug has a resolution; leave it out, or close the bug.")
        cleaned = Update(
            fields=fields,
            status=status,
            resolution=clean.name(update.resolution),
            comment=clean.text(update.comment or "") or None,
        )
        return cleaned.without_what_holds(bug), is_open

    def create(self, update: Update) -> Bug:
        tracker, at = self._tracker, now()
        keys = native_keys(self._connection, self._scope, tracker.id)
        number = max((int(key.rpartition("-")[2]) for key in keys), default=0) + 1
        native = f"{tracker.name}-{number}"
        bug = Bug(native=native, key=native, tracker=tracker.id, project=tracker.name, type="Bug")
        bug.status, bug.open, bug.reporter = "Open", True, self._scope.actor
        bug.created, bug.updated, bug.comment_count, bug.reopens = at, at, 0, 0
        for name, value in update.fields.items():
            _assign(bug, name, value)
        return self._save(bug, "bugs.create", [*update.fields])

    def change(self, bug: Bug, update: Update, is_open: bool) -> Bug:
        at, who = now(), self._scope.actor
        changes = dict(update.fields)
        reopens = bool(update.status) and is_open and bug.open is False
        if update.status:
            stays_closed = bug.open is False and not is_open
            resolution = update.resolution or (bug.resolution if stays_closed else None)
            changes["status"] = update.status
            changes |= {} if resolution == bug.resolution else {"resolution": resolution}
            bug.resolved = None if is_open else bug.resolved if stays_closed else at
            bug.open = is_open
            bug.reopens = None if bug.reopens is None else bug.reopens + reopens
        for name, value in changes.items():
            old, new = (self._cleaner.line(shown(one)) for one in (getattr(bug, name), value))
            bug.history += (Event(at, who, name, old, new, reopens and name == "status", True),)
            _assign(bug, name, value)
        if update.comment:
            # As history, which an import adds to, whereas it replaces the comments.
            bug.history += (Event(at, who, "comment", None, update.comment, local=True),)
        if self._tracker.kind == "local":
            bug.updated = at
            bug.comments += (Remark(at, who, update.comment),) if update.comment else ()
            bug.comment_count = len(bug.comments)
        else:
            # `updated` stays the tracker's own, by which an older export is known.
            bug.edited, bug.digest = tuple(dict.fromkeys((*bug.edited, *changes))), ""
        return self._save(bug, "bugs.edit", [*changes])

    def _save(self, bug: Bug, action: str, changed: list[str]) -> Bug:
        connection, scope, tracker = self._connection, self._scope, self._tracker
        self._vocabulary.classify(bug, frozenset())
        save_bugs(connection, scope, [bug])
        local = {"fields": _LOCAL_FIELDS, "as_of": now()} if tracker.kind == "local" else {}
        change_tracker(connection, scope, tracker.id, **local)
        event = audit.Event(action, bug.key, "ok", tracker.repository, details={"fields": changed})
        audit.record(connection, scope, event)
        return bug

    def _status(self, typed: str) -> tuple[str, bool]:
        tracker, own = self._tracker, self._settings.bugs
        known = {"open": True, "closed": False}
        if not tracker.traits.in_repository:
            known = {name: self._vocabulary.is_open(name) for name in _USUAL}
            known |= dict.fromkeys(own.open_statuses, True) | dict.fromkeys(
                own.done_statuses, False
            )
            known |= statuses(self._connection, self._scope, tracker.id)
        for name in reversed(known):
            if fold(name) == fold(typed):
                return name, known[name]
        if tracker.sync and tracker.traits.has_projects:
            # Only Jira knows its workflow. A status that no bug here has may well close one.
            return self._cleaner.name(typed) or "", False
        raise InputError(f"{tracker.name} has no status {typed!r}; give one of {', '.join(known)}.")


def _assign(bug: Bug, name: str, value: Value) -> None:
    setattr(bug, name, value or ("" if name in TEXTS else () if name in TAGS else None))
