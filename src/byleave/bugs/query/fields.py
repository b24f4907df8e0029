"""The fields that a query can name, and each one's value for a list of bugs."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from itertools import product
from operator import attrgetter
from typing import Any, Literal, TypeVar

from byleave.bugs.answers.points import Scorer, bug_score
from byleave.bugs.answers.sheet import Row, Sheet
from byleave.bugs.answers.table import NumberIndex, Subset, Table, table_of
from byleave.core.errors import InputError
from byleave.core.text import shorten
from byleave.runs.runtime import Runtime

Kind = Literal["name", "date", "number", "text"]
Kept = TypeVar("Kept")

# The fields that every bug has a value for, and those that every resolved one has.
_ALWAYS = (
    "state", "created", "updated", "age_days", "calendar_days", "idle_days", "reopens", "comments"
)  # fmt: skip
_ONCE_RESOLVED = ("resolved", "days_to_resolve")


@dataclass(frozen=True)
class Snapshot:
    """The trackers that a query reads, and the moment that ages are measured to."""

    runtime: Runtime
    sheets: list[Sheet]
    moment: float

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.runtime, self.sheets, self.moment)

    @property
    def table(self) -> Table:
        return table_of(self.runtime, self.sheets)

    def names(self, field: "Field") -> set[str]:
        return {n for s in self.sheets for column in field.columns for n in s.names.get(column, ())}

    def spellings(self, field: "Field") -> dict[str, str]:
        """For names that differ only in letter case, which a condition takes for one, the usual."""
        return self.table.kept(("spellings", field.name), lambda: self._spellings(field))

    def _spellings(self, field: "Field") -> dict[str, str]:
        counts: Counter[str] = Counter()
        for sheet, column in product(self.sheets, field.columns):
            counts.update(sheet.names.get(column, {}))
        usual = {name.casefold(): name for name in sorted(counts, key=lambda n: (counts[n], n))}
        return {name: usual[name.casefold()] for name in counts if usual[name.casefold()] != name}

    def knows(self, field: "Field", sheets: Sequence[Sheet] = ()) -> bool:
        known = {name for sheet in sheets or self.sheets for name in sheet.tracker.fields}
        return not self.sheets or not field.columns or not known.isdisjoint(field.columns)

    def rank(self, field: "Field", name: str) -> int | None:
        """Of a priority or a severity. 1 is the most urgent."""
        ranks = (sheet.ranks.get((field.name, name)) for sheet in self.sheets)
        return next(filter(None, ranks), None) or self.sheets[0].vocabulary.rank(name)


@dataclass(frozen=True)
class Field:
    name: str
    kind: Kind
    columns: tuple[str, ...]
    """The fields of a `Bug` that it comes from. It is unknown if a tracker has none of them."""
    derive: Callable[[Sequence[Row], Snapshot], Iterable[Any]] | None = None

    @property
    def noun(self) -> str:
        return self.name.replace("_", " ")

    @property
    def source(self) -> str:
        """What a tracker lacks if it does not know the field."""
        dates = {"created": "creation", "updated": "update", "resolved": "resolution"}
        if self.columns[0] in dates:
            return f"{dates[self.columns[0]]} dates"
        return "change history" if self.name == "reopens" else self.noun

    def values(self, rows: Sequence[Row] | Subset, snapshot: Snapshot) -> Iterable[Any]:
        """One for each row. That of a field of names is as it is held; `names_in` reads it."""
        if isinstance(rows, Subset):
            return rows.pick(self.kept(rows.table, snapshot, list))
        return self.derive(rows, snapshot) if self.derive else map(attrgetter(*self.columns), rows)

    def kept(self, table: Table, snapshot: Snapshot, make: Callable[[Any], Kept]) -> Kept:
        """What a module's own function makes of the field's values for the whole table."""
        moment = snapshot.moment if self.kind == "number" else None
        return table.kept(
            (self.name, make), lambda: make(list(self.values(table.rows, snapshot))), moment
        )

    def sorted_values(self, rows: Subset, snapshot: Snapshot) -> list[float]:
        """Those of a number or a date that are known."""
        return self.kept(rows.table, snapshot, NumberIndex).sorted_of(rows)

    def lacking(self, rows: Subset, snapshot: Snapshot) -> Subset:
        """Those whose value is None."""
        return rows & rows.table.at(self.kept(rows.table, snapshot, _places_of_none))

    def unknown(self, rows: Subset, snapshot: Snapshot) -> Subset:
        """Those with a value that the data does not give, as opposed to having none."""
        if self.name in _ONCE_RESOLVED:
            return self.lacking(rows - rows.having("open"), snapshot)
        return self.lacking(rows, snapshot) if self.name in _ALWAYS else rows - rows


class Memo(dict[Hashable, Any]):
    """`map(Memo(function).__getitem__, values)` calls it once for each distinct value."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function

    def __missing__(self, value: Hashable) -> Any:
        self[value] = result = self._function(value)
        return result


def names_in(value: object) -> tuple[str, ...]:
    if isinstance(value, tuple):
        return tuple(dict.fromkeys(name for part in value for name in names_in(part)))
    return (str(value),) if value else ()


def field_named(typed: str) -> Field:
    name = typed.strip().lower().replace("-", "_").replace(" ", "_")
    for spelling in (name, name.removesuffix("s"), f"{name}_days"):
        if spelling in FIELDS:
            return FIELDS[spelling]
    near = get_close_matches(name, FIELDS, 3) or FIELDS
    raise InputError(f"There is no field {shorten(typed, 40)!r}; try {', '.join(near)}.")


def _places_of_none(column: list[object]) -> list[int]:
    return [place for place, value in enumerate(column) if value is None]


def _states(rows: Sequence[Row], _: Snapshot) -> Iterable[str | None]:
    return map({True: "open", False: "resolved", None: None}.get, map(attrgetter("open"), rows))


def _trackers(rows: Sequence[Row], snapshot: Snapshot) -> Iterable[str | None]:
    names = {sheet.tracker.id: sheet.tracker.name for sheet in snapshot.sheets}
    return map(names.get, map(attrgetter("tracker"), rows))


def _resolved(rows: Sequence[Row], _: Snapshot) -> Iterable[float | None]:
    """Some trackers fill the date on open bugs too."""
    return [row.resolved if row.open is False else None for row in rows]


def _days_to_resolve(rows: Sequence[Row], _: Snapshot) -> Iterable[float | None]:
    # Rounded, so that exactly seven days is within a week. `round` would take twice as long.
    return [
        ((row.resolved - row.created) * 1e6 + 0.5) // 1 / 1e6
        if row.open is False and row.resolved is not None and row.created is not None
        else None
        for row in rows
    ]


def _ages(rows: Sequence[Row], snapshot: Snapshot) -> Iterable[float | None]:
    """Until it was resolved, or else until the snapshot's moment."""
    moment = snapshot.moment
    return [
        None
        if (end := moment if row.open else row.resolved) is None or row.created is None
        else 0.0
        if row.open and end < row.created  # Filed here, after the export's date.
        else ((end - row.created) * 1e6 + 0.5) // 1 / 1e6
        for row in rows
    ]


def _calendar_days(rows: Sequence[Row], snapshot: Snapshot) -> Iterable[int | None]:
    """Its age as the number of midnights, so 0 is on the day that it was filed."""
    moment = snapshot.moment
    ends = ((max(moment, r.created or 0) if r.open else r.resolved, r.created) for r in rows)
    return [
        None if end is None or start is None else int(end // 1 - start // 1) for end, start in ends
    ]


def _idle_days(rows: Sequence[Row], snapshot: Snapshot) -> Iterable[float | None]:
    moment, updates = snapshot.moment, map(attrgetter("updated"), rows)
    return [None if at is None else (max(moment - at, 0) * 1e6 + 0.5) // 1 / 1e6 for at in updates]


def _risks(rows: Sequence[Row], snapshot: Snapshot) -> Iterable[float | None]:
    return [round(bug_score(snapshot.scorer.points(row)), 1) if row.open else None for row in rows]


def _lengths(column: str) -> Callable[[Sequence[Row], Snapshot], Iterable[int]]:
    return lambda rows, _: map(len, map(attrgetter(column), rows))


def _self_assigned(rows: Sequence[Row], _: Snapshot) -> Iterable[int]:
    return [int(bool(row.assignee) and row.assignee == row.reporter) for row in rows]


def _ranks(rows: Sequence[Row], _: Snapshot) -> Iterable[int | None]:
    return map(attrgetter("rank"), rows)


_TABLE = (
    Field("key", "name", (), lambda rows, _: map(attrgetter("key"), rows)),
    Field("tracker", "name", (), _trackers),
    Field("project", "name", ("project",)),
    Field("type", "name", ("type",)),
    Field("state", "name", ("status", "open"), _states),
    Field("status", "name", ("status",)),
    Field("resolution", "name", ("resolution",)),
    Field("priority", "name", ("priority",)),
    Field("severity", "name", ("severity",)),
    Field("assignee", "name", ("assignee",)),
    Field("reporter", "name", ("reporter",)),
    Field("component", "name", ("components",)),
    Field("label", "name", ("labels",)),
    Field("sprint", "name", ("sprints",)),
    Field("release", "name", ("fix_versions", "affects_versions")),
    Field("fix_version", "name", ("fix_versions",)),
    Field("affects_version", "name", ("affects_versions",)),
    Field("created", "date", ("created",)),
    Field("updated", "date", ("updated",)),
    Field("resolved", "date", ("resolved",), _resolved),
    Field("age_days", "number", ("created",), _ages),
    Field("calendar_days", "number", ("created",), _calendar_days),
    Field("days_to_resolve", "number", ("resolved",), _days_to_resolve),
    Field("idle_days", "number", ("updated",), _idle_days),
    Field("reopens", "number", ("history",), lambda rows, _: map(attrgetter("reopens"), rows)),
    Field("comments", "number", ("comment_count",)),
    Field("component_count", "number", ("components",), _lengths("components")),
    Field("label_count", "number", ("labels",), _lengths("labels")),
    Field("self_assigned", "number", ("assignee",), _self_assigned),
    Field("rank", "number", ("priority", "severity"), _ranks),
    Field("risk", "number", (), _risks),
    Field("title", "text", ()),
    Field("text", "text", ()),
    Field("open_on", "text", ("created",)),
)
FIELDS = {field.name: field for field in _TABLE}
"""Those of the kind `text` can be in a condition, and have no value to group or to measure."""
RANKED = ("priority", "severity")
RELEASES = ("release", "fix_version", "affects_version")
