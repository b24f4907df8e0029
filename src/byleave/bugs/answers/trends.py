"""Created, resolved and backlog, by week, month or sprint."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import chain
from typing import Annotated, Literal

from byleave.bugs.answers.cache import cached, throttled
from byleave.bugs.answers.past import backlog_moments
from byleave.bugs.answers.selection import Basis, Selection, select
from byleave.bugs.answers.sheet import Row
from byleave.bugs.answers.spikes import NEIGHBOURS, note_bulk_days, usual_if_spike
from byleave.bugs.answers.table import NumberIndex, Subset, Table
from byleave.bugs.filters import Filter
from byleave.bugs.query.fields import FIELDS
from byleave.bugs.query.names import natural
from byleave.core.days import date_of, start_of
from byleave.core.operation import Arg, Paging, operation
from byleave.core.text import plural
from byleave.runs.runtime import Runtime

Unit = Literal["week", "month", "sprint"]
MAX_PERIODS = 1000
_USUAL_PERIODS = 12
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Point:
    period: str
    since: date | None
    until: date | None
    created: int | None
    resolved: int | None
    backlog: int | None
    """Open at its end."""
    partial: bool = False
    in_sprint: int | None = None
    still_open: int | None = None
    """Of those in the sprint."""


@dataclass(frozen=True)
class Spike:
    period: str
    series: Literal["created", "resolved"]
    count: int
    usual: float
    mostly_on: date | None
    """The day that holds over half of them, as in a migration."""


@dataclass(frozen=True)
class Trends:
    by: Unit
    points: list[Point]
    spikes: list[Spike]
    basis: Basis


class _Timeline:
    def __init__(self, chosen: Selection) -> None:
        bugs, snapshot = chosen.bugs, chosen.snapshot
        self.last_day = date_of(chosen.moment)
        self.created = FIELDS["created"].sorted_values(bugs, snapshot)
        self.resolved = FIELDS["resolved"].sorted_values(bugs, snapshot)
        done = bugs.having("is_resolved")
        self._has_created = bool(self.created) or not bugs
        self._has_resolved = chosen.open_rows() is not None and bool(self.resolved or not done)
        self._rises, self._falls = _turns(chosen)
        start, end = start_of(self.last_day) + 1, _last_change(chosen) // 1 + 1
        moments = chain(self.created, self.resolved, self._rises) if start < end else ()
        self.later_days = sorted({date_of(at) for at in moments if start <= at < end})

    def point(self, name: str, since: date, until: date, partial: bool = False) -> Point:
        start, end = start_of(since), start_of(until) + 1
        backlog = bisect_left(self._rises, end) - bisect_left(self._falls, end)
        return Point(
            period=name,
            since=since,
            until=until,
            created=_between(self.created, start, end) if self._has_created else None,
            resolved=_between(self.resolved, start, end) if self._has_resolved else None,
            backlog=backlog if self._has_created and self._has_resolved else None,
            partial=partial or until > self.last_day,
        )


@operation(
    "get_bug_trends", command="trends", route="/bugs/trends", tool=True, paging=Paging("points")
)
@throttled
@cached
def trends(
    runtime: Runtime,
    only: Filter,
    by: Annotated[Unit, Arg("The period.")] = "month",
    periods: Annotated[
        int | None, Arg("Default: 12, or all from since on.", least=1, most=MAX_PERIODS)
    ] = None,
) -> Trends:
    """Created, resolved and backlog by period, with spikes. By default the last 12 periods."""
    chosen = select(runtime, replace(only, since=None, until=None))
    line = _Timeline(chosen)
    last = min(only.until or line.last_day, line.last_day)
    count = min(periods or (MAX_PERIODS if only.since else _USUAL_PERIODS), MAX_PERIODS)
    if by == "sprint":
        wider = _sprints(chosen, line, last)
    else:
        wider = _calendar(line, by, last, count + NEIGHBOURS)
    inside = [p for p in wider if not (only.since and p.until and p.until < only.since)]
    points = inside[-count:]
    if len(inside) > count and (only.since or not periods):
        chosen.note("shortened", f"Only the last {plural(count, by)} are shown.")
    if by != "sprint" and (later := _later(line, by, only)):
        shown = len(wider) - len(points)
        points = list(({p.period: p for p in points} | later).values())
        wider = wider[:shown] + points
    if not points:
        chosen.note(
            "unknown",
            f"The data has no {'sprints' if by == 'sprint' else 'dates'} for this filter.",
        )
    elif only.since and (first := points[0]).since and first.until and first.since < only.since:
        cut = line.point(first.period, only.since, first.until, partial=True)
        points[0] = wider[-len(points)] = replace(
            cut, in_sprint=first.in_sprint, still_open=first.still_open
        )
    note_bulk_days(chosen)
    return Trends(by, points, _spikes(line, wider, len(points)), chosen.basis)


def _later(line: _Timeline, by: Unit, only: Filter) -> dict[str, Point]:
    """The periods in which bugs were filed, closed or reopened here after the data's own date."""
    first, last = only.since or date.min, only.until or only.as_of or date.max
    days = (day for day in line.later_days if first <= day <= last)
    return {point.period: point for day in days for point in _calendar(line, by, day, 1)}


def _calendar(line: _Timeline, by: Unit, last: date, count: int) -> list[Point]:
    first = min(line.created[:1] + line.resolved[:1], default=None)
    points: list[Point] = []
    while first is not None and last >= date_of(first) and len(points) < count:
        if by == "week":
            since = last - last.weekday() * _DAY
            name, partial = f"{since:%G-W%V}", last.isoweekday() != 7
        else:
            since = last.replace(day=1)
            name, partial = f"{since:%Y-%m}", (last + _DAY).day != 1
        points.append(line.point(name, since, last, partial))
        last = since - _DAY
    return points[::-1]


def _sprints(chosen: Selection, line: _Timeline, last: date) -> list[Point]:
    members: dict[str, list[Row]] = defaultdict(list)
    for row in chosen.rows:
        for name in row.sprints:
            members[name].append(row)
    spans = {
        sprint.name: (sprint.start.date(), sprint.end.date())
        for sheet in chosen.sheets
        for sprint in sheet.sprints
        if sprint.start and sprint.end
    }
    names = members.keys() | spans.keys()
    names = {name for name in names if chosen.allows("sprint", name)}
    if names - spans.keys():
        chosen.note("unknown", "A sprint with no dates has only the counts of the bugs in it.")
    stated = chosen.open_rows() is not None
    points = []
    for name in sorted(names, key=lambda name: (spans.get(name, (date.min,))[0], natural(name))):
        if name not in spans:
            point = Point(name, None, None, None, None, None)
        elif spans[name][0] <= last:
            since, until = spans[name]
            point = line.point(name, since, min(until, last), until > last)
        else:
            continue
        still_open = sum(row.open is True for row in members[name]) if stated else None
        points.append(replace(point, in_sprint=len(members[name]), still_open=still_open))
    return points


def _last_change(chosen: Selection) -> float:
    later = () if chosen.in_the_past else (sheet.last_update for sheet in chosen.sheets)
    return max((chosen.moment, *later))


def _turns(chosen: Selection) -> tuple[list[float], list[float]]:
    """The moments at which the backlog rose, and those at which it fell."""
    bugs, end = chosen.bugs, _last_change(chosen)
    rises, falls, unplaced = bugs.table.kept("turns", lambda: _index_turns(bugs.table, end), end)
    if undated := len(bugs & unplaced):
        chosen.note(
            "left_out",
            f"Left out: {plural(undated, 'resolved report')} with no date of resolution.",
        )
    return rises.sorted_of(bugs), falls.sorted_of(bugs)


def _index_turns(table: Table, end: float) -> tuple[NumberIndex, NumberIndex, Subset]:
    """The rises and the falls of every row, and the resolved ones that have neither."""
    moments: tuple[list[float], list[float]] = [], []
    places: tuple[list[int], list[int]] = [], []
    for place, row in enumerate(table.rows):
        for turn, moment in enumerate(backlog_moments(row, end)):
            moments[turn % 2].append(moment)
            places[turn % 2].append(place)
    done = table.all().having("is_resolved")
    unplaced = done - done.lacking("created") - table.at(places[0])
    return NumberIndex(moments[0], places[0]), NumberIndex(moments[1], places[1]), unplaced


def _spikes(line: _Timeline, points: list[Point], shown: int) -> list[Spike]:
    dated = [(at, p) for at, p in enumerate(points) if p.since and p.until]
    found = []
    series: Literal["created", "resolved"]
    for series in ("created", "resolved"):
        counts = [getattr(point, series) or 0 for _, point in dated]
        for place, (at, point) in enumerate(dated):
            if at >= len(points) - shown and (usual := usual_if_spike(counts, place)) is not None:
                day = _crowded_day(getattr(line, series), point, counts[place])
                found.append((at, Spike(point.period, series, counts[place], usual, day)))
    return [spike for _, spike in sorted(found, key=lambda entry: entry[0])]


def _crowded_day(moments: list[float], point: Point, count: int) -> date | None:
    # A day with over half of them must hold the middle one.
    day = moments[bisect_left(moments, start_of(point.since or date.min)) + count // 2] // 1
    return date_of(day) if 2 * _between(moments, day, day + 1) > count else None


def _between(moments: list[float], start: float, end: float) -> int:
    return bisect_left(moments, end) - bisect_left(moments, start)
