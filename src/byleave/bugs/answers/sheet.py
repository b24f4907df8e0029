"""A tracker in memory, without its text, so that any figure is one pass over a list."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, count
from operator import attrgetter
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection

from byleave.bugs.answers.cache import RevisionCache
from byleave.bugs.vocabulary import Vocabulary
from byleave.core.bug import TAGS, Period, Tracker
from byleave.core.days import days_of
from byleave.core.progress import stage
from byleave.runs.runtime import Runtime
from byleave.store.bugs import scan
from byleave.store.bugs.trackers import list_trackers

# The fields that can be wound back, by the names that trackers give them in a history.
HISTORY_FIELDS = {
    **{name: name for name in ("status", "resolution", "priority", "severity", "assignee", *TAGS)},
    "component": "components",
    "sprint": "sprints",
    "version": "affects_versions",
    "fix version": "fix_versions",
    "milestone": "fix_versions",
    "label": "labels",
}
_MAX_ROWS = 300_000
_SERIOUS = 2
_RANKED = ("priority", "severity")


class Step(Struct, frozen=True, gc=False):
    at: float
    field: str
    old: str | None
    new: str | None
    opens: bool | None
    """True if it reopens the bug, and False if it resolves it."""


class Row(Struct, gc=False):
    """Shared between threads: copy it to change it. `core.bug.Bug` explains the fields."""

    id: int
    key: str
    created: float | None
    updated: float | None
    resolved: float | None
    tracker: int
    project: str | None
    type: str | None
    status: str | None
    resolution: str | None
    priority: str | None
    severity: str | None
    assignee: str | None
    reporter: str | None
    is_bug: bool
    open: bool | None
    priority_rank: int | None
    severity_rank: int | None
    comment_count: int | None
    reopens: int | None
    components: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    affects_versions: tuple[str, ...] = ()
    fix_versions: tuple[str, ...] = ()
    sprints: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()

    @property
    def rank(self) -> int | None:
        """The graver of its priority and its severity."""
        first, second = self.priority_rank, self.severity_rank
        return min(first, second) if first and second else first or second

    @property
    def is_resolved(self) -> bool:
        return self.open is False

    @property
    def serious(self) -> bool:
        return (self.rank or _SERIOUS + 1) <= _SERIOUS


@dataclass(frozen=True)
class Sheet:
    tracker: Tracker
    rows: dict[int, Row]
    names: dict[str, Counter[str]]
    """Every value of each field that can be filtered by, with how many bugs have it."""
    sprints: list[Period]
    vocabulary: Vocabulary
    ranks: dict[tuple[str, str | None], int | None]
    """By the field, `priority` or `severity`, and its name."""
    last_step: float
    changed: frozenset[str]
    """The fields that any bug's history changes."""
    context: tuple[object, ...]
    """What the meaning of a row's names depends on, beside the row."""
    edition: int
    """The same only for sheets that have the very same rows."""

    @property
    def last_update(self) -> float:
        """Later than the tracker's own date if a bug was edited with byleave since."""
        tracker = self.tracker
        filed = days_of(tracker.as_of) if tracker.kind == "local" and tracker.as_of else 0.0
        return max(filed, self.last_step)


_COLUMNS = Row.__struct_fields__[: Row.__struct_fields__.index("components")]
_REPEATED = slice(_COLUMNS.index("project"), _COLUMNS.index("is_bug"))
_editions = count()
_sheets: RevisionCache[Sheet] = RevisionCache(_MAX_ROWS, lambda sheet: len(sheet.rows))


def sheet_of(runtime: Runtime, tracker: Tracker) -> Sheet:
    """`tracker` comes from the caller's own `list_trackers`."""

    def read() -> Sheet:
        with stage(f"Reading {tracker.name}"), runtime.database.read() as connection:
            rows = _read_rows(connection, runtime, tracker, None)
            return _complete(connection, runtime, tracker, rows, rows, None)

    return _sheets.get(
        runtime, tracker.id, tracker.revision, read, lambda old: _updated(runtime, tracker, old)
    )


def _updated(runtime: Runtime, tracker: Tracker, old: Sheet) -> Sheet | None:
    """With the bugs that were written since. None if the others may have changed with them."""
    after = old.tracker.revision
    with runtime.database.read() as connection:
        if tracker.revision < after:
            # The caller was overtaken, or else a new tracker has the id of one that was removed.
            present = list_trackers(connection, runtime.scope)
            return old if any(t.id == tracker.id and t.revision >= after for t in present) else None
        if tracker.name != old.tracker.name:
            return None
        fresh = _read_rows(connection, runtime, tracker, after)
        added = fresh.keys() - old.rows.keys()
        is_whole = len(old.rows) + len(added) == scan.count_bugs(
            connection, runtime.scope, tracker.id
        )
        if not is_whole or (added and min(added) < next(reversed(old.rows), 0)):
            return None
        if not fresh and old.context[0] == runtime.settings.bugs:
            sprints = scan.sprints_of(connection, runtime.scope, tracker.id)
            return replace(old, tracker=tracker, sprints=sprints)
        sheet = _complete(connection, runtime, tracker, old.rows | fresh, fresh, after)
    return sheet if sheet.context == old.context else None


def _read_rows(
    connection: Connection, runtime: Runtime, tracker: Tracker, after: int | None
) -> dict[int, Row]:
    shared: dict[Any, Any] = {}
    share = shared.setdefault
    rows: dict[int, Row] = {}
    for found in scan.scan_bugs(connection, runtime.scope, tracker.id, _COLUMNS, after):
        values = list(found)
        words = values[_REPEATED]
        values[_REPEATED] = map(share, words, words)
        rows[values[0]] = Row(*values)
    for bug, field, value in scan.scan_tags(connection, runtime.scope, tracker.id, after):
        # A writer may have added the bug since the first query.
        if row := rows.get(bug):
            tags = (*getattr(row, field), share(value, value))
            setattr(row, field, share(tags, tags))
    return rows


def _complete(
    connection: Connection,
    runtime: Runtime,
    tracker: Tracker,
    rows: dict[int, Row],
    fresh: dict[int, Row],
    after: int | None,
) -> Sheet:
    """`fresh` are those of the rows that were just read, and still lack their history."""
    every, vocabulary = list(rows.values()), Vocabulary(runtime.settings.bugs)
    names = _count_names(every)
    states = {row.status: row.open for row in every if row.status and row.open is not None}
    vocabulary.learn(states)
    meanings = _read_in_context(fresh.values(), names, vocabulary)
    history = scan.scan_history(connection, runtime.scope, tracker.id, HISTORY_FIELDS, after)
    _add_steps(fresh, history, vocabulary)
    histories = list(filter(None, map(attrgetter("steps"), every)))
    former = set(map(attrgetter("field", "old"), chain.from_iterable(histories)))
    for field, name in former:
        if name and field not in ("labels", "sprints"):
            names.setdefault(field, Counter()).setdefault(name, 0)
    return Sheet(
        tracker=tracker,
        rows=rows,
        names=names,
        sprints=scan.sprints_of(connection, runtime.scope, tracker.id),
        vocabulary=vocabulary,
        ranks={
            (field, name): rank
            for field in _RANKED
            for name, rank in set(map(attrgetter(field, f"{field}_rank"), every))
        },
        last_step=max((steps[-1].at for steps in histories), default=0.0),
        changed=frozenset(field for field, _ in former),
        context=(runtime.settings.bugs, states, *meanings),
        edition=next(_editions),
    )


def _count_names(rows: list[Row]) -> dict[str, Counter[str]]:
    names = {f: Counter(filter(None, map(attrgetter(f), rows))) for f in _COLUMNS[_REPEATED]}
    tags = {field: Counter(chain.from_iterable(map(attrgetter(field), rows))) for field in TAGS}
    return names | {field: counts for field, counts in tags.items() if counts}


def _read_in_context(
    rows: Collection[Row], names: dict[str, Counter[str]], vocabulary: Vocabulary
) -> list[object]:
    """What it went by. A name's meaning can depend on the others, which no one import knows."""
    if presumed := vocabulary.presumed_bugs(names["type"]):
        for row in rows:
            row.is_bug = row.is_bug or row.type in presumed
    scales = {field: vocabulary.lowered(names[field]) for field in _RANKED}
    for field, lowered in scales.items():
        for row in rows if lowered else ():
            if rank := lowered.get(getattr(row, field)):
                setattr(row, f"{field}_rank", rank)
    return [presumed, scales]


def _add_steps(rows: dict[int, Row], history: Iterable[Any], vocabulary: Vocabulary) -> None:
    steps: dict[int, list[Step]] = defaultdict(list)
    shared: dict[str | None, str | None] = {}
    share, is_open = shared.setdefault, cache(vocabulary.counts_as_open)
    for bug, at, name, old, new, reopens in history:
        field = HISTORY_FIELDS[name]
        closes = field == "status" and new and not is_open(new) and (not old or is_open(old))
        opens = True if reopens else False if closes else None
        steps[bug].append(Step(at, field, share(old, old), share(new, new), opens))
    for bug in steps.keys() & rows.keys():
        rows[bug].steps = tuple(steps[bug])
