"""Any question about many bugs: which of them, in what groups, with what measures."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from operator import eq, ge, gt, le, lt, ne
from typing import Annotated
from urllib.parse import urlencode

from byleave.bugs.answers.cache import cached, throttled
from byleave.bugs.answers.selection import Basis, Selection, select
from byleave.bugs.filters import Filter
from byleave.bugs.query.conditions import joined
from byleave.bugs.query.fields import FIELDS, RANKED
from byleave.bugs.query.matching import number_in
from byleave.bugs.query.measures import (
    Grouping,
    Measure,
    Value,
    counted,
    first_by,
    grouped,
    grouping_of,
    measure_of,
    order_of,
    shown,
    sorted_rows,
    valued_field,
)
from byleave.core.errors import InputError
from byleave.core.operation import Arg, Limit, Offset, Paging, operation
from byleave.core.text import plural, shorten
from byleave.runs.runtime import Runtime
from byleave.store.bugs.scan import titles

Line = dict[str, Value]

_COMPARED = {"!=": ne, "<=": le, ">=": ge, "=": eq, "<": lt, ">": gt}
_ALWAYS_SHOWN = ("key", "status", "priority")
_MAX_GROUPINGS, _MAX_COLUMNS = 3, 12

GroupBy = Annotated[
    list[str] | None,
    Arg(
        "A field, or a date with its period: day, week, month, quarter, year or weekday.",
        "FIELD[:PERIOD]",
        "Fields; a date as created:month (or day, week, quarter, year, weekday)",
    ),
]
Measures = Annotated[
    list[str] | None,
    Arg(
        "count (the default), count:COND, percent:COND, distinct:FIELD, or median, mean, p90, min, "
        "max or sum with :FIELD.",
        "MEASURE",
        "count, count:COND, percent:COND, distinct:FIELD, median|mean|p90|min|max|sum:FIELD",
    ),
]
Having = Annotated[
    list[str] | None, Arg("Only the groups with such a measure.", "COND", "Such as count>10")
]
Show = Annotated[
    list[str] | None,
    Arg("List the bugs themselves, with this field.", "FIELD", "Lists the bugs, with these fields"),
]
Sort = Annotated[
    list[str] | None,
    Arg("A measure or a field.", "KEY[:desc]", "Measures or fields, such as count:desc"),
]


@dataclass(frozen=True)
class QueryResult:
    rows: list[Line]
    """A group with its measures, or with `show` a bug. Null is no value, or an unknown one."""
    total_rows: int
    tied: int
    """How many later rows are level with the last. Of bugs, only where one is asked for."""
    matched: int | None
    """How many reports meet the conditions."""
    reading: str
    """The query in words."""
    columns: dict[str, str]
    """Each key of a row, in words."""
    link: str
    """The web app's list of the reports that meet the conditions."""
    where: str
    group_by: list[str]
    measure: list[str]
    having: list[str]
    show: list[str]
    sort: list[str]
    as_of: date | None
    basis: Basis


@operation(
    "query_bugs",
    command="query",
    route="/bugs/query",
    tool=True,
    paging=Paging("rows", "total_rows"),
)
@throttled
@cached
def query_bugs(
    runtime: Runtime,
    only: Filter,
    group_by: GroupBy = None,
    measure: Measures = None,
    having: Having = None,
    show: Show = None,
    sort: Sort = None,
    offset: Offset = 0,
    limit: Limit = 1000,
) -> QueryResult:
    """Counts, measures or lists bugs by any condition. Every type only with type=all.

    A condition is like: state=open and (priority>=High or label=a,b) and not assignee=(none) and
    created=2024-Q1 and days_to_resolve<=7 and fix_version>=3.0 and title~crash. The operators are
    = != < <= > >= ~ !~. The fields are those of the filters, and key, created, updated, resolved,
    age_days, days_to_resolve, idle_days, reopens, comments, risk, component_count, self_assigned
    (0 or 1), title and text.
    """
    if len(group_by or ()) > _MAX_GROUPINGS:
        raise InputError(f"A query is grouped by up to {_MAX_GROUPINGS} fields; give fewer.")
    if any(len(each or ()) > _MAX_COLUMNS for each in (measure, having, show, sort)):
        raise InputError(f"A query takes up to {_MAX_COLUMNS} of each option; give fewer.")
    # Among bugs alone, a count of stories would be a false zero.
    of_types = any(re.search(r"(?i)\btypes? ?[=!~]", typed) for typed in measure or ())
    chosen = select(runtime, only, "all" if of_types else "bug")
    keys = [_sort_key(typed) for typed in sort or ()]
    by, end = list(dict.fromkeys(map(grouping_of, group_by or ()))), offset + limit
    is_measured = by or measure or having or any(re.match(r"count|.*[:(]", k) for k, _ in keys)
    if is_measured and show:
        raise InputError("A query lists bugs or measures them; leave out show, or the rest.")
    if not is_measured and (show or keys):
        table = _bugs(chosen, show or (), keys or [("created", True)], offset, end)
    else:
        table = _groups(chosen, by, measure or ["count"], having or (), keys, offset, end)
    if table.tied:
        chosen.note("tie", f"{plural(table.tied, 'more is', 'more are')} level with the last.")
    where = str(joined("and", chosen.conditions))
    address = {"type": "all", "project": only.project, "where": where, "as_of": only.as_of}
    steps = [chosen.basis.covers, *table.steps, *[f"as of {only.as_of}"] * bool(only.as_of)]
    return QueryResult(
        rows=table.rows,
        total_rows=table.total,
        tied=table.tied,
        matched=len(chosen.bugs) if chosen.is_known else None,
        reading="; ".join(steps),
        columns=table.columns,
        link=f"/bugs/list?{urlencode({name: one for name, one in address.items() if one})}",
        where=where,
        group_by=[*map(str, by)],
        measure=table.measures,
        having=[*(having or ())],
        show=[] if table.measures else [*table.columns],
        sort=[f"{key}{':desc' * descending}" for key, descending in keys],
        as_of=only.as_of,
        basis=chosen.basis,
    )


@dataclass(frozen=True)
class _Table:
    rows: list[Line]
    total: int
    columns: dict[str, str]
    measures: list[str]
    steps: list[str]
    """What was done with the bugs, in words."""
    tied: int


def _bugs(
    chosen: Selection, show: Sequence[str], keys: list[tuple[str, bool]], start: int, end: int
) -> _Table:
    snapshot, runtime = chosen.snapshot, chosen.snapshot.runtime
    order = [(valued_field(name), descending) for name, descending in keys]
    asked = [*(valued_field(name) for name in show if name.lower() != "title"), *dict(order)]
    fields = dict.fromkeys([*(FIELDS[name] for name in _ALWAYS_SHOWN), *asked])
    rows = sorted_rows(chosen.rows, order, snapshot, end)[start:]
    with runtime.database.read() as connection:
        named = titles(connection, runtime.scope, [row.id for row in rows])
    lines: list[Line] = [{"key": row.key, "title": named.get(row.id)} for row in rows]
    for field in fields:
        for line, value in zip(lines, field.values(rows, snapshot), strict=True):
            line[field.name] = shown(field, value)
    for field in dict(order):
        chosen.check_known(field)
    columns = {"key": "key", "title": "title"} | {field.name: field.noun for field in fields}
    steps = [_order_in_words([(field.noun, descending) for field, descending in order])]
    tied = 0
    if rows and end == 1:
        every = [*zip(*(f.values([*rows, *chosen.rows], snapshot) for f, _ in order), strict=True)]
        tied = 0 if None in every[0] else every.count(every[0]) - 2
    return _Table(lines, len(chosen.rows), columns, [], steps, tied)


def _groups(
    chosen: Selection,
    by: list[Grouping],
    asked: Sequence[str],
    having: Sequence[str],
    keys: list[tuple[str, bool]],
    start: int,
    end: int,
) -> _Table:
    snapshot = chosen.snapshot
    # A date that is grouped in two ways needs its period to tell the two apart.
    fields = [grouping.field for grouping in by]
    groupings = {(g.field.name if fields.count(g.field) == 1 else str(g)): g for g in by}
    measures: dict[str, Measure] = {}

    def column(typed: str) -> str:
        """The key in a row of a group's field or of a measure, which is added if it is new."""
        for name, grouping in groupings.items():
            if typed.lower() in (name, str(grouping)):
                return name
        found = measure_of(typed, chosen.bugs, snapshot)
        return measures.setdefault(found.name, found).name

    first, *_ = map(column, asked)
    bounds = [(column(name), sign, number) for name, sign, number in map(_bound, having)]
    order = [(column(name), descending) for name, descending in keys]
    if not measures or any(name in groupings for name, *_ in bounds):
        raise InputError("A field of the groups is no measure; give one such as count.")
    lines = _measured(chosen, groupings, measures)
    for name, sign, number in bounds:
        if any(isinstance(line[name], str) for line in lines):
            raise InputError(f"{name} is a date, and only numbers pick groups; sort by it instead.")
        lines = [
            x for x in lines if isinstance(v := x[name], int | float) and _COMPARED[sign](v, number)
        ]
    usual = [(name, g.field.name in RANKED) for name, g in groupings.items()]
    is_ordered = any(g.field.kind != "name" or g.field.name in RANKED for g in by)
    for name, descending in reversed([*order, *([] if is_ordered else [(first, True)]), *usual]):
        key = order_of(groupings[name].field, snapshot) if name in groupings else lambda one: one
        values = [None if line[name] is None else key(line[name]) for line in lines]
        lines = first_by(lines, values, descending, len(lines))
    ranks = [[line[name] for name, _ in order] for line in lines[end - 1 :]] if order else []
    tied = ranks.count(ranks[0]) - 1 if ranks and None not in ranks[0] else 0
    columns = {name: f"{g.field.noun} {g.period}".strip() for name, g in groupings.items()}
    columns |= {name: one.words for name, one in measures.items()}
    steps = [", ".join(columns[name] for name in measures)]
    steps[0] += f" by {' and '.join(columns[name] for name in groupings)}" if by else ""
    steps += [f"where {columns[name]} {sign} {number:g}" for name, sign, number in bounds]
    steps += [_order_in_words([(columns[name], down) for name, down in order])] if order else []
    return _Table(lines[start:end], len(lines), columns, [*measures], steps, tied)


def _measured(
    chosen: Selection, groupings: dict[str, Grouping], measures: dict[str, Measure]
) -> list[Line]:
    snapshot, by = chosen.snapshot, [*groupings.values()]
    for grouping in by:
        chosen.check_known(grouping.field)
    known = {name: chosen.is_known and _has_values(chosen, one) for name, one in measures.items()}
    for name, one in measures.items():
        if known[name] and one.left_out:
            lacking = f"{plural(one.left_out, 'report')} of which the data cannot say"
            chosen.note("left_out", f"Left out of a measure with a condition: {lacking}.")
    if by and [*measures] == ["count"] and known["count"]:
        counts = counted(chosen.bugs, by, snapshot)
        found: dict[tuple[Value, ...], Line] = {key: {"count": n} for key, n in counts.items()}
    else:
        groups = grouped(chosen.bugs, by, snapshot) if by else {(): chosen.rows}
        found = {
            key: {name: one.of(rows) if known[name] else None for name, one in measures.items()}
            for key, rows in groups.items()
        }
    # A bug that is in Cart and in Search adds no group Search to a query about Cart.
    return [
        dict(zip(groupings, key, strict=True)) | line
        for key, line in found.items()
        if all(chosen.allows(g.field.name, value) for g, value in zip(by, key, strict=True))
    ]


def _has_values(chosen: Selection, measure: Measure) -> bool:
    return all([chosen.check_known(field) for field in measure.fields])  # noqa: C419 - each is noted


def _sort_key(typed: str) -> tuple[str, bool]:
    name, _, way = typed.strip().rpartition(":")
    return (
        (name, way.lower() == "desc") if way.lower() in ("asc", "desc") else (typed.strip(), False)
    )


def _bound(typed: str) -> tuple[str, str, float]:
    if not (found := re.fullmatch(r"(.*[^!<>=])(!=|<=|>=|=|<|>)([^<>=]+)", typed.strip()[:1000])):
        raise InputError(f"Cannot keep the groups with {shorten(typed, 40)!r}; write count>10.")
    return found[1].strip(), found[2], number_in(found[3], found[1])


def _order_in_words(order: list[tuple[str, bool]]) -> str:
    return "sorted by " + ", ".join(f"{name}{' descending' * down}" for name, down in order)
