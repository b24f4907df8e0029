"""Putting records into the store, from an export or from a sync."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import lru_cache
from operator import attrgetter
from typing import Any

import msgspec
from sqlalchemy import Connection

from byleave.bugs.cleaning import Cleaner
from byleave.bugs.meanings import Meaning
from byleave.bugs.merging import merge
from byleave.bugs.vocabulary import Vocabulary
from byleave.core.bug import Bug, Period, Record, Source, Tracker, is_letter, url_safe
from byleave.core.errors import ConflictError, ForbiddenError
from byleave.core.identity import now
from byleave.core.scope import Scope
from byleave.core.services import TRACKERS
from byleave.core.settings import Settings
from byleave.core.text import shorten
from byleave.store.bugs import write
from byleave.store.bugs.read import load_bugs, native_keys
from byleave.store.bugs.search import add_to_index
from byleave.store.bugs.trackers import add_tracker, change_tracker, list_trackers, present_name

BATCH = 1000
_CHARACTERS_EACH = 8000
_MAX_WARNINGS = 100
_MAX_ALIKE = 5
_NEARLY_ALL = 0.9
_standing = attrgetter("open", "priority", "severity", "fix_versions", "affects_versions")
_PARTICULARS = re.compile(r"'[^']*'|\d+")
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
    read_as: list[Meaning] = field(default_factory=list)
    unused_columns: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._alike: dict[str, tuple[int, str]] = {}

    def warn(self, message: str) -> None:
        """Past a few that differ only in numbers and quoted values, one line counts the rest."""
        kind = _PARTICULARS.sub("", message)
        before, last = self._alike.get(kind, (0, ""))
        if before > _MAX_ALIKE and last in self.warnings:
            message = f"{before + 1 - _MAX_ALIKE:,} more like this: {message}"
            self.warnings[self.warnings.index(last)] = message
        elif len(self.warnings) < _MAX_WARNINGS:
            self.warnings.append(message)
        else:
            self.more_warnings += 1
        self._alike[kind] = before + 1, message


@dataclass
class _Seen:
    """What the records have shown of one tracker."""

    tracker: Tracker
    fields: set[frozenset[str]] = field(default_factory=set)
    periods: dict[Period, None] = field(default_factory=dict)
    latest: datetime | None = None
    typed: bool = False
    ends: datetime | None = None
    """The latest moment in an export, known before any of it is stored."""
    unread: int = 0
    count: int = 0


def require_editor(scope: Scope) -> None:
    if scope.role == "viewer":
        raise ForbiddenError("A viewer can only read; ask an admin for the engineer role.")


@dataclass
class Batch:
    """Records that are stored together, by tracker and native key."""

    records: dict[tuple[int, str], Record] = field(default_factory=dict)
    cleaned: set[tuple[int, str]] = field(default_factory=set)


class Loader:
    """Its steps may be in one transaction or in many. `finish` is the last."""

    def __init__(
        self,
        scope: Scope,
        settings: Settings,
        result: Loaded,
        overwrite: bool = False,
        is_sync: bool = False,
    ) -> None:
        require_editor(scope)
        self._scope, self._result, self._overwrite = scope, result, overwrite
        self.vocabulary, self._cleaner = Vocabulary(settings.bugs), Cleaner(settings)
        self._by_source: dict[Source, _Seen] = {}
        self._seen: dict[int, _Seen] = {}
        self._is_sync = is_sync
        self._future = now() + _ZONES

    def load(self, connection: Connection, records: Sequence[Record]) -> None:
        """All the steps but `finish`, for a few records."""
        self.trackers(connection, (record.source for record in records))
        for batch in self.batches(records):
            add_to_index(connection, self.store(connection, batch))

    def trackers(self, connection: Connection, sources: Iterable[Source]) -> list[Tracker]:
        """Finds or adds those of the sources, each of which has a name."""
        write.lock_bugs(connection, self._scope)
        for source in sources:
            if source not in self._by_source:
                found = self._find_or_add(connection, source)
                self._by_source[source] = self._seen.setdefault(found.id, _Seen(found))
        return [seen.tracker for seen in self._seen.values()]

    def name_for(self, given: str) -> str:
        """The name of the tracker that the data or a file calls so."""
        return _tracker_name(self._cleaner.name(given) or "")

    def expect(self, source: Source, ends: datetime | None, unread: int) -> None:
        """Takes an export's latest moment and the number of its rows that could not be read."""
        seen = self._by_source[source]
        seen.ends = max(filter(None, (seen.ends, ends)), default=None)
        seen.unread += unread

    def batches(self, records: Iterable[Record], most: int = BATCH) -> Iterator[Batch]:
        """Their sources were given to `trackers`. Of two records of one bug, the later counts."""
        batch, size = Batch(), 0
        for record in records:
            bug = record.bug
            key = (self._note(record), bug.native)
            if key in batch.records or len(batch.records) >= most or size > most * _CHARACTERS_EACH:
                yield self._classified(batch)
                batch, size = Batch(), 0
            batch.records[key] = record
            size += len(bug.description) + sum(len(c.body) for c in bug.comments)
        if batch.records:
            yield self._classified(batch)

    def prepare(self, connection: Connection, batch: Batch) -> None:
        """Only reads. It does the slow part of `store` ahead, while others may still write."""
        self._changed(connection, batch)

    def store(self, connection: Connection, batch: Batch) -> list[int]:
        """The caller gives the ids to `add_to_index` in the same transaction."""
        write.lock_bugs(connection, self._scope)
        ready, again = self._changed(connection, batch)
        self._result.unchanged += len(batch.records) - len(ready) - len(again)
        self._result.imported += len(ready)
        if again:
            stored = load_bugs(connection, self._scope, [*again])
            ready += filter(None, (self._merged(old, again[old.id]) for old in stored))
        if changed := {bug.tracker for bug in ready}:
            # Others may read before `finish`, and without its fields every figure would be off.
            for old in self._present(connection, changed):
                change_tracker(connection, self._scope, old.id, partial=True, **self._facts(old))
        return write.save_unindexed(connection, self._scope, ready)

    def finish(self, connection: Connection) -> list[Tracker]:
        write.lock_bugs(connection, self._scope)
        for old in self._present(connection, self._seen):
            facts = self._facts(old) | {"partial": False, "unread": self._unread(connection, old)}
            periods = map(self._cleaner.period, self._seen[old.id].periods)
            news = write.save_periods(connection, self._scope, old.id, periods)
            if news or msgspec.structs.replace(old, **facts) != old:
                change_tracker(connection, self._scope, old.id, **facts)
            if old.name not in self._result.trackers:
                self._result.trackers.append(old.name)
        return [seen.tracker for seen in self._seen.values()]

    def _present(self, connection: Connection, ids: Iterable[int]) -> list[Tracker]:
        """Somebody else may have loaded into them since they were first read."""
        known = {one.id: one for one in list_trackers(connection, _everywhere(self._scope))}
        if not known.keys() >= set(ids):
            raise ConflictError("The tracker was removed meanwhile; load it again.")
        return [known[tracker] for tracker in ids]

    def _unread(self, connection: Connection, old: Tracker) -> int:
        """One page of a tracker does not mend the rows that another page lost."""
        if old.sync:  # A sync counts its own.
            return old.unread
        seen = self._seen[old.id]
        stored = len(native_keys(connection, self._scope, old.id)) if old.unread else 0
        is_whole = self._overwrite or seen.count >= _NEARLY_ALL * stored
        return seen.unread if is_whole else max(seen.unread, old.unread)

    def _facts(self, old: Tracker) -> dict[str, Any]:
        seen = self._seen[old.id]
        # GitHub has a place for types even where nobody uses them.
        given = {f for fields in seen.fields for f in fields if f != "type" or seen.typed}
        as_of = max(filter(None, (old.as_of, seen.latest)), default=None)
        return {"fields": tuple(sorted({*old.fields, *given})), "as_of": as_of}

    def _note(self, record: Record) -> int:
        bug, seen = record.bug, self._by_source[record.source]
        tracker = seen.tracker
        seen.count += 1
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

    def _classified(self, batch: Batch) -> Batch:
        for record in batch.records.values():
            self.vocabulary.classify(record.bug, record.given)
            record.bug.digest = _digest(record)
        return batch

    def _changed(self, connection: Connection, batch: Batch) -> tuple[list[Bug], dict[int, Record]]:
        """The new bugs, and by id the records that differ from the store's. Both are cleaned."""
        known = write.digests(connection, self._scope, [native for _, native in batch.records])
        new: list[Bug] = []
        again: dict[int, Record] = {}
        for key, record in batch.records.items():
            if key in known and known[key][1] == record.bug.digest:
                continue
            if key not in batch.cleaned:
                self._cleaner.clean(record.bug)
                batch.cleaned.add(key)
            if key in known:
                again[known[key][0]] = record
            else:
                new.append(record.bug)
        return new, again

    def _merged(self, old: Bug, record: Record) -> Bug | None:
        new, result = record.bug, self._result
        older = old.updated and new.updated and old.updated - new.updated > _ZONES
        if older and not self._overwrite:
            result.skipped += 1
            result.warn(f"{old.key} is older here than in the store; --overwrite takes it.")
            return None
        merged, clashes = merge(old, new, record.given, self._overwrite)
        if (
            _standing(merged) != _standing(old)
            and not self._overwrite
            and self._seems_older(old, new)
        ):
            # A bug that is wrongly closed is forgotten, and one wrongly open is only in the way.
            if old.open and not merged.open:
                result.skipped += 1
                result.warn(
                    f"{old.key} stays open, since the export that closes it seems older than "
                    "the store; --overwrite takes it."
                )
                return None
            result.warn(
                f"{old.key} takes its state, priority or release from an export that seems older."
            )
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

    def _seems_older(self, old: Bug, new: Bug) -> bool:
        seen = self._seen[old.tracker]
        if old.updated and new.updated:
            return new.updated < old.updated
        return bool(seen.ends and seen.tracker.as_of and seen.ends < seen.tracker.as_of)

    def _find_or_add(self, connection: Connection, source: Source) -> Tracker:
        everyone = _everywhere(self._scope)
        known = {one.name.lower(): one for one in list_trackers(connection, everyone)}
        name = present_name(connection, everyone, source, self.name_for(source.name or ""))
        # Two owners may give a repository the same name, and two sites or kinds a project.
        names = [name]
        if source.origin and TRACKERS[source.kind].in_repository:
            names.append(url_safe(source.origin.partition("/")[2].replace("/", ".")) or name)
        names += [url_safe(f"{name[:70]}.{source.kind}")]
        if source.origin:
            names.insert(-1, url_safe(f"{name}.{source.origin}"))
        taken = [known[one.lower()] for one in names if one.lower() in known]
        found = next((one for one in taken if self._is_home(one, source)), None)
        if found is None:
            if free := next((one for one in names if one.lower() not in known), None):
                return add_tracker(connection, self._scope, free, source)
            raise ConflictError(f"The name {name} is another tracker's; rename that one.")
        if found.id not in {one.id for one in list_trackers(connection, self._scope)}:
            raise ForbiddenError(f"The tracker {name} is outside your scope; ask an admin.")
        if source.origin and not found.origin:
            # A project may have moved from one such tracker to another, with its keys.
            kind = source.kind if found.traits.has_projects else found.kind
            change_tracker(connection, self._scope, found.id, origin=source.origin, kind=kind)
        return found

    def _is_home(self, tracker: Tracker, source: Source) -> bool:
        """Whether the source's records belong in a tracker that has its name."""
        if source.origin and tracker.origin:
            return source.origin == tracker.origin
        if self._is_sync:
            return source.kind == tracker.kind
        # An export's kind is a guess, but keys such as PAY-1 and bare numbers never mix.
        is_alike = tracker.traits.has_projects == TRACKERS[source.kind].has_projects
        return is_alike or source.kind == "table" or tracker.kind == "local"


def _tracker_name(given: str) -> str:
    """A digest stands for the letters that a key cannot hold, so that two names stay two."""
    given = unicodedata.normalize("NFC", given)
    name = url_safe(given) or "tracker"
    letters = "".join(filter(is_letter, given)).casefold()
    if letters.isascii():
        return name
    return f"{name[:70]}-{hashlib.sha256(letters.encode()).hexdigest()[:6]}"


def _everywhere(scope: Scope) -> Scope:
    return replace(scope, repositories=None)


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
