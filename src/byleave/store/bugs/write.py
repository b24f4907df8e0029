"""Writing bugs in batches. The caller holds `lock_bugs`, and after a removal moves the revision."""

from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, datetime
from itertools import chain
from operator import attrgetter
from typing import Any

from msgspec.structs import asdict, astuple
from sqlalchemy import Connection, Table, func, select, text

from byleave.core.bug import TAGS, Bug, Period, Tracker
from byleave.core.scope import Scope
from byleave.store.bugs.read import COLUMNS, PARTS, native_keys
from byleave.store.bugs.search import add_to_index, drop_from_index
from byleave.store.bugs.trackers import change_tracker
from byleave.store.schema import Timestamp
from byleave.store.scoped import within
from byleave.store.tables.bugs import bug_periods, bug_tags, bug_texts, bugs, sync_cursors, trackers

_LOCKS = 0x62756773
_BATCH = 500
_ROWS_AT_ONCE = 100
_narrow = attrgetter(*COLUMNS)


def lock_bugs(connection: Connection, scope: Scope) -> None:
    """One writer of an organisation's bugs at a time. SQLite has only one writer anyway."""
    if connection.dialect.name == "sqlite":
        # With the usual 2 MB, a large import writes each page of an index many times.
        connection.exec_driver_sql("PRAGMA cache_size=-48000")
    else:
        lock = text(f"SELECT pg_advisory_xact_lock({_LOCKS}, hashtext(:org))")
        connection.execute(lock, {"org": scope.org})


def digests(
    connection: Connection, scope: Scope, natives: Collection[str]
) -> dict[tuple[int, str], tuple[int, str]]:
    """The id and digest of the bugs with these keys, by tracker and native key."""
    query = select(bugs.c.tracker, bugs.c.native, bugs.c.id, bugs.c.digest)
    rows = connection.execute(query.where(within(bugs, scope), bugs.c.native.in_(natives)))
    return {(row.tracker, row.native): (row.id, row.digest) for row in rows}


def save_bugs(connection: Connection, scope: Scope, batch: Sequence[Bug]) -> None:
    """Replaces those that have an id, and gives the others one."""
    add_to_index(connection, save_unindexed(connection, scope, batch))


def save_unindexed(connection: Connection, scope: Scope, batch: Sequence[Bug]) -> list[int]:
    """The caller must give the ids to `add_to_index` before it writes again."""
    if not batch:
        return []
    new = [bug for bug in batch if not bug.id]
    stored = [bug.id for bug in batch if bug.id]
    for bug, fresh in zip(new, _new_ids(connection, len(new)), strict=True):
        bug.id = fresh
    remove_bugs(connection, scope, stored)
    org = scope.org
    owners = sorted({bug.tracker for bug in batch})
    revisions = {one: change_tracker(connection, Scope(org, scope.actor), one) for one in owners}
    narrow = [(org, revisions[bug.tracker], *_narrow(bug)) for bug in batch]
    _insert(connection, bugs, ("org", "revision", *COLUMNS), narrow)
    _insert(connection, bug_texts, bug_texts.c.keys(), [_texts(org, bug) for bug in batch])
    tags = [
        (bug.id, position, org, *tag)
        for bug in batch
        for position, tag in enumerate([(f, value) for f in TAGS for value in getattr(bug, f)])
    ]
    _insert(connection, bug_tags, bug_tags.c.keys(), tags)
    for field, table, shape in PARTS:
        rows = [
            (bug.id, position, org, *astuple(part))
            for bug in batch
            for position, part in enumerate(getattr(bug, field))
        ]
        _insert(connection, table, ("bug", "position", "org", *shape.__struct_fields__), rows)
    return [bug.id for bug in batch]


def remove_bugs(connection: Connection, scope: Scope, ids: Sequence[int]) -> None:
    for start in range(0, len(ids), _BATCH):
        some = ids[start : start + _BATCH]
        drop_from_index(connection, scope, some)
        connection.execute(bugs.delete().where(within(bugs, scope), bugs.c.id.in_(some)))


def drop_tracker(connection: Connection, scope: Scope, tracker: Tracker) -> int:
    """The number of reports that went with it."""
    ids = list(native_keys(connection, scope, tracker.id).values())
    remove_bugs(connection, scope, ids)
    connection.execute(bug_periods.delete().where(bug_periods.c.tracker == tracker.id))
    connection.execute(trackers.delete().where(trackers.c.id == tracker.id))
    if tracker.sync:
        # A cursor does not say whose it is, and one that stayed would have a new sync skip bugs.
        connection.execute(sync_cursors.delete().where(within(sync_cursors, scope)))
    return len(ids)


def rekey_bugs(connection: Connection, scope: Scope, tracker: int, name: str) -> None:
    """Gives the keys that start with their tracker's name its new one."""
    mine = (within(bugs, scope), bugs.c.tracker == tracker, bugs.c.key != bugs.c.native)
    connection.execute(bugs.update().where(*mine).values(key=f"{name}:" + bugs.c.native))


def refresh_statistics(connection: Connection) -> None:
    """After a large load. PostgreSQL would plan for empty tables until its own next round."""
    if connection.dialect.name != "sqlite":
        connection.exec_driver_sql("SELECT gin_clean_pending_list('bug_search')")
        tables = (trackers, bugs, bug_texts, bug_tags, *(table for _, table, _ in PARTS))
        connection.exec_driver_sql(f"ANALYZE {', '.join(table.name for table in tables)}")


def save_periods(
    connection: Connection, scope: Scope, tracker: int, periods: Iterable[Period]
) -> bool:
    """Whether any of them was news."""
    mine = (within(bug_periods, scope), bug_periods.c.tracker == tracker)
    query = select(*(bug_periods.c[name] for name in Period.__struct_fields__)).where(*mine)
    before = {(row.kind, row.name): Period(*row) for row in connection.execute(query)}
    after = before | {(period.kind, period.name): period for period in periods}
    if after == before:
        return False
    connection.execute(bug_periods.delete().where(*mine))
    rows = [{**asdict(period), "org": scope.org, "tracker": tracker} for period in after.values()]
    connection.execute(bug_periods.insert(), rows)
    return True


def _texts(org: str, bug: Bug) -> tuple[Any, ...]:
    discussion = "\n".join(comment.body for comment in bug.comments)
    words = (bug.title, bug.environment, bug.description, discussion)
    return (bug.id, org, bug.url, " ".join(bug.edited), *words)


def _new_ids(connection: Connection, count: int) -> Sequence[int]:
    if connection.dialect.name == "sqlite":
        last: int = connection.scalar(select(func.max(bugs.c.id))) or 0
        return range(last + 1, last + 1 + count)
    draw = "SELECT nextval(pg_get_serial_sequence('bugs', 'id')) FROM generate_series(1, :count)"
    return connection.scalars(text(draw), {"count": count}).all()


def _insert(
    connection: Connection, table: Table, names: Sequence[str], rows: Sequence[tuple[Any, ...]]
) -> None:
    if not rows:
        return
    if connection.dialect.name != "sqlite":
        connection.execute(table.insert(), [dict(zip(names, row, strict=True)) for row in rows])
        return
    # SQLAlchemy's work on each value would cost more than SQLite's on the whole row.
    columns: list[Iterable[Any]] = list(zip(*rows, strict=True))
    for at, name in enumerate(names):
        if isinstance(table.c[name].type, Timestamp):
            columns[at] = map(_as_stored, columns[at])
    quoted, marks = ", ".join(f'"{name}"' for name in names), ", ".join("?" * len(names))
    values = tuple(chain.from_iterable(zip(*columns, strict=True)))
    # Many rows to a statement: each step lets go of Python's lock, and waits to get it back.
    step = _ROWS_AT_ONCE * len(names)
    for start in range(0, len(values), step):
        some = values[start : start + step]
        places = ", ".join([f"({marks})"] * (len(some) // len(names)))
        connection.exec_driver_sql(f"INSERT INTO {table.name} ({quoted}) VALUES {places}", some)


def _as_stored(moment: datetime | None) -> str | None:
    return None if moment is None else moment.astimezone(UTC).isoformat(" ", "microseconds")[:26]
