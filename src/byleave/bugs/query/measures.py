"""Groups of bugs, what is measured of each, and their order."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from heapq import nlargest, nsmallest
from itertools import product
from math import fsum
from typing import Any

from byleave.bugs.answers.sheet import Row
from byleave.bugs.answers.table import Subset
from byleave.bugs.query.conditions import comparisons_in, joined, parse_conditions
from byleave.bugs.query.fields import RANKED, Field, Memo, Snapshot, field_named, names_in
from byleave.bugs.query.matching import predicate_of
from byleave.bugs.query.names import natural
from byleave.bugs.query.periods import PERIODS, WEEKDAYS
from byleave.core.days import date_of
from byleave.core.errors import InputError
from byleave.core.text import shorten

Value = str | int | float | None
Key = tuple[Value, ...]

_STATISTICS: dict[str, Callable[[list[float]], float | None]] = {
    "median": lambda values: percentile(sorted(values), 0.5),
    "mean": lambda values: fsum(values) / len(values),
    "sum": sum,
    "min": min,
    "max": max,
}
_MEASURES = "count, percent:COND, or distinct, median, mean, p90, min, max or sum with :FIELD"


@dataclass(frozen=True)
class Grouping:
    field: Field
    period: str = ""

    def __str__(self) -> str:
        return f"{self.field.name}:{self.period}".rstrip(":")

    def values(self, rows: Sequence[Row] | Subset, snapshot: Snapshot) -> Iterable[Any]:
        if isinstance(rows, Subset):
            table, moment = rows.table, snapshot.moment if self.field.kind == "number" else None
            return rows.pick(table.kept(self, lambda: [*self.values(table.rows, snapshot)], moment))
        values = self.field.values(rows, snapshot)
        if self.field.kind == "name":
            usual = snapshot.spellings(self.field)
            spelled = Memo(lambda value: tuple(usual.get(name, name) for name in names_in(value)))
            return map(spelled.__getitem__, values) if usual else values
        whole = [None if value is None else value // 1 for value in values]
        name = (lambda day: PERIODS[self.period](date_of(day))) if self.period else int
        return map(Memo(lambda one: None if one is None else name(one)).__getitem__, whole)


@dataclass(frozen=True)
class Measure:
    name: str
    words: str
    of: Callable[[Sequence[Row]], Value]
    fields: tuple[Field, ...] = ()
    """Those that it reads."""
    left_out: int = 0
    """How many of all the rows its condition cannot be told of."""


def grouping_of(typed: str) -> Grouping:
    """From `component` or `created:month`."""
    name, _, period = typed.strip().lower().partition(":")
    field = valued_field(name)
    if period and (field.kind != "date" or period not in PERIODS):
        raise InputError(
            f"Cannot group by {shorten(typed, 40)}; a date takes {', '.join(PERIODS)}."
        )
    return Grouping(field, period or ("month" if field.kind == "date" else ""))


def valued_field(name: str) -> Field:
    if (field := field_named(name)).kind == "text":
        raise InputError(f"{field.name} can only be in a condition; give another field.")
    return field


def measure_of(typed: str, among: Subset, snapshot: Snapshot) -> Measure:
    """From `count`, `median:age_days` or `median(age_days)`. `:COND` measures only those bugs."""
    kind, _, rest = re.sub(r"^(\w+)\((.*)\)$", r"\1:\2", typed.strip()).partition(":")
    kind = {"avg": "mean", "average": "mean"}.get(kind.lower(), kind.lower())
    if kind == "count" or (kind == "percent" and rest.strip()):
        whole = Measure(kind, kind, len)
    else:
        name, _, rest = rest.partition(":")
        whole = _statistic(kind, name, snapshot)
    if rest.strip() in ("", "*"):
        return whole
    condition = joined("and", parse_conditions([rest]))
    test = predicate_of(condition, snapshot)
    meeting, unknown = (set(mask(among).values("id")) for mask in (test.mask, test.unknown))

    def of(rows: Sequence[Row]) -> Value:
        some = [row for row in rows if row.id in meeting]
        if kind == "percent":
            known = sum(row.id not in unknown for row in rows) if unknown else len(rows)
            return round(100 * len(some) / known, 2) if known else None
        return whole.of(some)

    fields = (*whole.fields, *(field_named(one.field) for one in comparisons_in(condition)))
    words = test.words if test.words.startswith("(") else f"({test.words})"
    return Measure(f"{whole.name}:{condition}", f"{whole.words} {words}", of, fields, len(unknown))


def _statistic(kind: str, name: str, snapshot: Snapshot) -> Measure:
    share = re.fullmatch(r"p(100|\d\d?(?:\.\d+)?)", kind)
    if not name or not (share or kind in (*_STATISTICS, "distinct")):
        raise InputError(f"There is no measure {shorten(kind, 40)!r} alone; give {_MEASURES}.")
    field = valued_field(name)
    if kind != "distinct" and field.kind != "number" and (field.kind != "date" or kind == "sum"):
        raise InputError(f"{field.name} is no number; count distinct:{field.name}, or group by it.")

    def of(rows: Sequence[Row]) -> Value:
        if kind == "distinct":
            each = set(Grouping(field, "day" * (field.kind == "date")).values(rows, snapshot))
            return len(names_in(tuple(each)) if field.kind == "name" else each - {None})
        values = [one for one in field.values(rows, snapshot) if one is not None]
        if share and values:
            return shown(field, percentile(sorted(values), float(share[1]) / 100))
        return shown(field, _STATISTICS[kind](values)) if values else None

    words = f"percentile {share[1]} of" if share else kind
    return Measure(f"{kind}:{field.name}", f"{words} {field.noun}", of, (field,))


def percentile(ordered: list[float], share: float) -> float | None:
    """Between the two nearest values, in proportion."""
    if not ordered:
        return None
    at, part = divmod((len(ordered) - 1) * share, 1)
    low, high = ordered[int(at)], ordered[min(int(at) + 1, len(ordered) - 1)]
    return round(low + (high - low) * part, 3)


def shown(field: Field, value: Any) -> Value:
    if field.kind == "name":
        return ", ".join(names_in(value)) or None
    if value is None:
        return None
    return str(date_of(value)) if field.kind == "date" else round(value, 3)


def grouped(rows: Subset, by: Sequence[Grouping], snapshot: Snapshot) -> dict[Key, list[Row]]:
    """A bug with two components is in the group of each, and one with none in that of None."""
    held: dict[Any, list[Row]] = defaultdict(list)
    for values, row in zip(_held_values(rows, by, snapshot), rows, strict=True):
        held[values].append(row)
    groups: dict[Key, list[Row]] = defaultdict(list)
    for values, some in held.items():
        for key in _keys_in(values, by):
            groups[key] += some
    return groups


def counted(rows: Subset, by: Sequence[Grouping], snapshot: Snapshot) -> Counter[Key]:
    """The size of each of `grouped`, in half the time."""
    counts: Counter[Key] = Counter()
    for values, count in Counter(_held_values(rows, by, snapshot)).items():
        for key in _keys_in(values, by):
            counts[key] += count
    return counts


def order_of(field: Field, snapshot: Snapshot) -> Callable[[Any], Any]:
    """From a value that is not empty to what it is sorted by. The more urgent is the greater."""
    if field.name in RANKED:
        return Memo(lambda name: -(snapshot.rank(field, name) or 9)).__getitem__
    if field.name == "key":
        return lambda key: (key.rstrip("0123456789"), len(key), key)
    if field.kind == "name":
        return Memo(lambda value: natural(", ".join(names_in(value)))).__getitem__
    return lambda value: WEEKDAYS.index(value) if value in WEEKDAYS else value


def first_by(items: list[Any], values: Iterable[Any], descending: bool, count: int) -> list[Any]:
    """At least the first `count` items, with all that are level with the last. None comes last."""
    pairs = list(zip(values, items, strict=True))
    known = [value for value, _ in pairs if value is not None]
    if count * 8 < len(known):
        edge = (nlargest if descending else nsmallest)(count, known)[-1]
        pairs = [
            p for p in pairs if p[0] is not None and (p[0] >= edge if descending else p[0] <= edge)
        ]
    valued = sorted((p for p in pairs if p[0] is not None), key=lambda p: p[0], reverse=descending)
    return [item for _, item in valued] + [item for value, item in pairs if value is None]


def sorted_rows(
    rows: list[Row], keys: Sequence[tuple[Field, bool]], snapshot: Snapshot, count: int
) -> list[Row]:
    """The first `count`, by fields that are each descending or not."""

    def by(field: Field, descending: bool, some: list[Row], count: int) -> list[Row]:
        values = field.values(some, snapshot)
        if field.kind == "name":
            order = order_of(field, snapshot)
            values = [order(value) if value and value != ((), ()) else None for value in values]
        return first_by(some, values, descending, count)

    rows = by(*keys[0], rows, count)
    for field, descending in reversed(keys) if len(keys) > 1 else ():
        rows = by(field, descending, rows, len(rows))
    return rows[:count]


def _held_values(rows: Subset, by: Sequence[Grouping], snapshot: Snapshot) -> Iterable[Any]:
    columns = [grouping.values(rows, snapshot) for grouping in by]
    return zip(*columns, strict=True) if len(by) > 1 else columns[0]


def _keys_in(values: Any, by: Sequence[Grouping]) -> Iterable[Key]:
    each = zip(by, values if len(by) > 1 else [values], strict=True)
    return product(*((names_in(v) or [None]) if g.field.kind == "name" else [v] for g, v in each))
