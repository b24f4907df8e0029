"""Putting records into the store, from an export or from a sync."""

import hashlib
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import lru_cache

import msgspec
from sqlalchemy import Connection

from byleave.bugs.cleaning import Cleaner
from byleave.bugs.merging import merge
from byleave.bugs.vocabulary import Vocabulary
from byleave.core.bug import Bug, Period, Record, Source, Tracker, url_safe
from byleave.core.errors import ForbiddenError
from byleave.core.identity import now
from byleave.core.scope import Scope
from byleave.core.settings import Settings
from byleave.core.text import shorten
from byleave.store.bugs import write
from byleave.store.bugs.read import load_bugs
from byleave.store.bugs.search import add_to_index
from byleave.store.bugs.trackers import add_tracker, change_tracker, list_trackers

_BATCH = 1000
_BATCH_CHARACTERS = 8_000_000
_MOST_WARNINGS = 100
# A CSV export is in its user's time zone, which it does not name.
_ZONES = timedelta(days=1)


@dataclass
class Loaded:
    imported: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: int = 0
    deleted: int = 0
    clashes: int = 0
    trackers: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    more_warnings: int = 0

    def warn(self, message: str) -> None:
        if len(self.warnings) < _MOST_WARNINGS:
            self.warnings.append(message)
        else:
            self.more_warnings += 1


@dataclass
class _Seen:
    """What the records have shown of one tracker."""

    tracker: Tracker
    fields: set[frozenset[str]] = field(default_factory=set)
    periods: dict[Period, None] = field(default_factory=dict)
    latest: datetime | None = None
    typed: bool = False
    changed: bool = False


def require_editor(scope: Scope) -> None:
    if scope.role == "viewer":
        raise ForbiddenError("A viewer can only read; ask an admin for the engineer role.")


class Loader:
    """Works within the caller's transaction, which `finish` must end."""

    def __init__(
        self,
        connection: Connection,
        scope: Scope,
        settings: Settings,
        result: Loaded,
        overwrite: bool = False,
    ) -> None:
        require_editor(scope)
        write.take_turn(connection, scope)
        self._connection, self._scope = connection, scope
        self._result, self._overwrite = result, overwrite
        self.vocabulary, self._cleaner = Vocabulary(settings.bugs), Cleaner(settings)
        self._by_source: dict[Source, _Seen] = {}
        self._seen: dict[int, _Seen] = {}
        self._future = now() + _ZONES
        self._indexing: Future[None] | None = None

    def load(self, records: Iterable[Record]) -> None:
        """Each record's source has a name. Of two records of one bug, the later one counts."""
        batch: dict[tuple[int, str], Record] = {}
        size = 0
        # SQLite indexes without Python's lock, so the next batch can be read meanwhile.
        with ThreadPoolExecutor(1) as indexer:
            for record in records:
                bug = record.bug
                key = (self._note(record), bug.native)
                if key in batch or len(batch) >= _BATCH or size > _BATCH_CHARACTERS:
                    ids = self._store(batch)
                    self._indexing = indexer.submit(add_to_index, self._connection, ids)
                    batch, size = {}, 0
                batch[key] = record
                size += len(bug.description) + sum(len(c.body) for c in bug.comments)
            add_to_index(self._connection, self._store(batch))

    def tracker(self, source: Source) -> Tracker:
        if source not in self._by_source:
            self._await_index()
            found = self._find_or_add(source)
            self._by_source[source] = self._seen.setdefault(found.id, _Seen(found))
        return self._by_source[source].tracker

    def finish(self) -> list[Tracker]:
        for seen in self._seen.values():
            old = seen.tracker
            # GitHub has a place for types even where nobody uses them.
            given = {f for fields in seen.fields for f in fields if f != "type" or seen.typed}
            fields = tuple(sorted({*old.fields, *given}))
            as_of = max(filter(None, (old.as_of, seen.latest)), default=None)
            periods = map(self._cleaner.period, seen.periods)
            news = write.save_periods(self._connection, self._scope, old.id, periods)
            if news or seen.changed or (fields, as_of) != (old.fields, old.as_of):
                change_tracker(self._connection, self._scope, old.id, fields=fields, as_of=as_of)
            if old.name not in self._result.trackers:
                self._result.trackers.append(old.name)
        return [seen.tracker for seen in self._seen.values()]

    def _note(self, record: Record) -> int:
        bug, tracker = record.bug, self.tracker(record.source)
        seen = self._seen[tracker.id]
        seen.fields.add(record.given)
        seen.typed = seen.typed or bool(bug.type)
        seen.periods.update(dict.fromkeys(record.periods))
        for moment in (bug.created, bug.updated, bug.resolved):
            if moment and (not seen.latest or moment > seen.latest) and moment < self._future:
                seen.latest = moment
        if bug.status and bug.open is not None:
            self.vocabulary.learn({bug.status: bug.open})
        bug.tracker, bug.key = tracker.id, tracker.key_of(bug.native)
        return tracker.id

    def _await_index(self) -> None:
        """The connection serves one thread at a time."""
        if self._indexing:
            self._indexing.result()

    def _store(self, batch: dict[tuple[int, str], Record]) -> list[int]:
        self._await_index()
        known = write.digests(self._connection, self._scope, [native for _, native in batch])
        ready: list[Bug] = []
        again: dict[int, Record] = {}
        for key, record in batch.items():
            bug = record.bug
            self.vocabulary.classify(bug, record.given)
            bug.digest = _digest(record)
            if key in known and known[key][1] == bug.digest:
                self._result.unchanged += 1
                continue
            self._cleaner.clean(bug)
            if key in known:
                again[known[key][0]] = record
            else:
                ready.append(bug)
        self._result.imported += len(ready)
        if again:
            stored = load_bugs(self._connection, self._scope, [*again])
            ready += filter(None, (self._merged(old, again[old.id]) for old in stored))
        for bug in ready:
            self._seen[bug.tracker].changed = True
        return write.save_unindexed(self._connection, self._scope, ready)

    def _merged(self, old: Bug, record: Record) -> Bug | None:
        new, result = record.bug, self._result
        older = old.updated and new.updated and old.updated - new.updated > _ZONES
        if older and not self._overwrite:
            result.skipped += 1
            result.warn(f"{old.key} is older here than in the store; --overwrite takes it.")
            return None
        merged, clashes = merge(old, new, record.given, self._overwrite)
        for name in clashes:
            result.clashes += 1
            result.warn(
                f"{old.key} clashes: its {name} was edited to {_shown(getattr(old, name))}, but "
                f"the export has {_shown(getattr(new, name))}. The edit stays; --overwrite "
                "drops it."
            )
        if msgspec.structs.replace(merged, digest=old.digest) == old:
            result.unchanged += 1
            return None
        result.updated += 1
        return merged

    def _find_or_add(self, source: Source) -> Tracker:
        everyone = replace(self._scope, repositories=None)
        known = {one.name.lower(): one for one in list_trackers(self._connection, everyone)}
        name = url_safe(self._cleaner.name(source.name) or "") or "tracker"
        # Two owners may give a repository the same name, and two sites a project.
        longer = url_safe((source.origin or "").partition("/")[2].replace("/", "."))
        for candidate in (name, longer or name, url_safe(f"{name}.{source.origin}")):
            found = known.get(candidate.lower())
            if found is None:
                return add_tracker(self._connection, self._scope, candidate, source)
            if not (source.origin and found.origin) or source.origin == found.origin:
                break
        assert found is not None
        if found.repository and not self._scope.allows(found.repository):
            raise ForbiddenError(f"The tracker {name} is outside your scope; ask an admin.")
        if source.origin and not found.origin:
            change_tracker(self._connection, self._scope, found.id, origin=source.origin)
        return found


def _digest(record: Record) -> str:
    try:
        data = msgspec.msgpack.encode(record.bug)
    except UnicodeEncodeError:
        data = ascii(record.bug).encode()
    # SHA-1 is the quickest, and a forged collision could only hide the forger's own change.
    return hashlib.sha1(data + _listed(record.given), usedforsecurity=False).hexdigest()[:32]


@lru_cache(maxsize=64)
def _listed(fields: frozenset[str]) -> bytes:
    return " ".join(sorted(fields)).encode()


def _shown(value: object) -> str:
    text = ", ".join(value) if isinstance(value, tuple) else str(value or "")
    return repr(shorten(text, 60))
