"""A tracker in memory, without its text, so that any figure is one pass over a list."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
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
    last_update: float = 0.0
    """Later than the tracker's own date if a bug was edited with byleave since."""
    changed: frozenset[str] = frozenset()
    """The fields that any bug's history changes."""


_COLUMNS = Row.__struct_fields__[: Row.__struct_fields__.index("components")]
_REPEATED = slice(_COLUMNS.index("project"), _COLUMNS.index("is_bug"))
_sheets: RevisionCache[Sheet] = RevisionCache(_MAX_ROWS, lambda sheet: len(sheet.rows))


def sheet_of(runtime: Runtime, tracker: Tracker) -> Sheet:
    """`tracker` comes from the caller's own `list_trackers`."""
    return _sheets.get(runtime, tracker.id, tracker.revision, lambda: _read(runtime, tracker))


def _read(runtime: Runtime, tracker: Tracker) -> Sheet:
    shared: dict[Any, Any] = {}
    share = shared.setdefault
    rows: dict[int, Row] = {}
    names: dict[str, Counter[str]] = defaultdict(Counter)
    with stage(f"Reading {tracker.name}"), runtime.database.read() as connection:
        for found in scan.scan_bugs(connection, runtime.scope, tracker.id, _COLUMNS):
            values = list(found)
            words = values[_REPEATED]
            values[_REPEATED] = map(share, words, words)
            rows[values[0]] = Row(*values)
        for bug, field, value in scan.scan_tags(connection, runtime.scope, tracker.id):
            # A writer may have added the bug since the first query.
            if row := rows.get(bug):
                tags = (*getattr(row, field), share(value, value))
                setattr(row, field, share(tags, tags))
                names[field][value] += 1
        for field in _COLUMNS[_REPEATED]:
            names[field] = Counter(filter(None, map(attrgetter(field), rows.values())))
        vocabulary = Vocabulary(runtime.settings.bugs)
        vocabulary.learn(
            {r.status: r.open for r in rows.values() if r.status and r.open is not None}
        )
        _read_in_context(rows.values(), names, vocabulary)
        sprints = scan.sprints_of(connection, runtime.scope, tracker.id)
        ranks = {
            (field, name): rank
            for field in ("priority", "severity")
            for name, rank in set(map(attrgetter(field, f"{field}_rank"), rows.values()))
        }
        sheet = Sheet(tracker, rows, dict(names), sprints, vocabulary, ranks)
        _add_steps(connection, runtime, sheet)
    changes = (row.steps[-1].at for row in rows.values() if row.steps)
    filed = days_of(tracker.as_of) if tracker.kind == "local" and tracker.as_of else 0.0
    changed = frozenset(step.field for row in rows.values() for step in row.steps)
    return replace(sheet, last_update=max(filed, max(changes, default=0.0)), changed=changed)


def _read_in_context(
    rows: Collection[Row], names: dict[str, Counter[str]], vocabulary: Vocabulary
) -> None:
    """What a name means can depend on the tracker's others, which no single import knows."""
    if presumed := vocabulary.presumed_bugs(names["type"]):
        for row in rows:
            row.is_bug = row.is_bug or row.type in presumed
    for field in ("priority", "severity"):
        lowered = vocabulary.lowered(names[field])
        for row in rows if lowered else ():
            if rank := lowered.get(getattr(row, field)):
                setattr(row, f"{field}_rank", rank)


def _add_steps(connection: Connection, runtime: Runtime, sheet: Sheet) -> None:
    steps: dict[int, list[Step]] = defaultdict(list)
    shared: dict[str | None, str | None] = {}
    share, is_open = shared.setdefault, sheet.vocabulary.counts_as_open
    history = scan.scan_history(connection, runtime.scope, sheet.tracker.id, HISTORY_FIELDS)
    for bug, at, name, old, new, reopens in history:
        field = HISTORY_FIELDS[name]
        closes = field == "status" and new and not is_open(new) and (not old or is_open(old))
        opens = True if reopens else False if closes else None
        steps[bug].append(Step(at, field, share(old, old), share(new, new), opens))
        if old and field not in ("labels", "sprints"):
            sheet.names.setdefault(field, Counter()).setdefault(old, 0)
    for bug in steps.keys() & sheet.rows.keys():
        sheet.rows[bug].steps = tuple(steps[bug])
