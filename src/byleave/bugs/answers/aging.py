"""Bugs that stay open, and bugs that come back."""

from bisect import bisect_left
from dataclasses import dataclass
from datetime import date
from math import floor
from typing import Annotated, Literal

from byleave.bugs.answers.cache import cached, throttled
from byleave.bugs.answers.metrics import is_counted
from byleave.bugs.answers.points import says_reopened
from byleave.bugs.answers.selection import Basis, select
from byleave.bugs.answers.sheet import Row
from byleave.bugs.answers.summary import Summary, summaries
from byleave.bugs.filters import Filter
from byleave.bugs.query.fields import FIELDS
from byleave.bugs.query.measures import percentile
from byleave.core.days import date_of
from byleave.core.operation import Arg, Limit, Offset, Paging, operation
from byleave.core.text import plural
from byleave.runs.runtime import Runtime

Order = Literal["gravest", "oldest"]
_BANDS = {
    0: "under a week",
    7: "1 to 4 weeks",
    30: "1 to 3 months",
    90: "3 to 12 months",
    365: "1 to 3 years",
    1095: "over 3 years",
}


@dataclass(frozen=True)
class Band:
    name: str
    open: int
    since: date | None
    until: date
    """The creation dates of the bugs in it."""


@dataclass(frozen=True)
class Aging:
    open: int | None
    median_age_days: float | None
    days: int
    total: int | None
    """How many have been open for at least `days`."""
    stale: int | None
    """How many of those have had no update for as long."""
    bands: list[Band]
    results: list[Summary]
    basis: Basis


@dataclass(frozen=True)
class Reopened:
    total: int | None
    rate: float | None
    """Their share of the bugs with a history that were ever resolved."""
    in_reopened_status: int | None
    listed: int
    """How many results there are on all pages."""
    results: list[Summary]
    basis: Basis


@operation(
    "get_aging_bugs",
    command="aging",
    route="/bugs/aging",
    tool=True,
    paging=Paging("results", "total"),
)
@throttled
@cached
def aging(
    runtime: Runtime,
    only: Filter,
    days: Annotated[int, Arg("Open at least this long.", least=0, most=36_500)] = 30,
    offset: Offset = 0,
    limit: Limit = 20,
    sort: Annotated[Order, Arg("Which come first.")] = "gravest",
) -> Aging:
    """Bugs that have been open for at least `days`."""
    chosen = select(runtime, only)
    still_open, today = chosen.open_rows(), floor(chosen.moment)
    rows = still_open.rows if still_open else []
    ages = FIELDS["calendar_days"].values(still_open or [], chosen.snapshot)
    aged = [(age, row) for age, row in zip(ages, rows, strict=True) if age is not None]
    if still_open is None or (still_open and not aged):
        chosen.note("unknown", "Ages need a status and a creation date.")
        count = None if still_open is None else len(still_open)
        return Aging(count, None, days, None, None, [], [], chosen.basis)
    if undated := len(still_open) - len(aged):
        chosen.note(
            "left_out", f"Left out: {plural(undated, 'open report')} with no creation date."
        )
    old = [row for age, row in aged if age >= days]
    old.sort(key=lambda row: ((row.rank or 9) if sort == "gravest" else 0, row.created))
    updates = [row.updated for row in old if row.updated is not None]
    in_order = sorted(float(age) for age, _ in aged)
    return Aging(
        open=len(still_open),
        median_age_days=percentile(in_order, 0.5),
        days=days,
        total=len(old),
        stale=sum(today - floor(at) >= days for at in updates)
        if len(updates) == len(old)
        else None,
        bands=_bands(in_order, today),
        results=summaries(runtime, chosen, old[offset : offset + limit]),
        basis=chosen.basis,
    )


@operation(
    "get_reopened_bugs",
    command="reopened",
    route="/bugs/reopened",
    tool=True,
    paging=Paging("results", "listed"),
)
@throttled
@cached
def reopened(runtime: Runtime, only: Filter, offset: Offset = 0, limit: Limit = 20) -> Reopened:
    """Bugs that were reopened, the most often first."""
    chosen = select(runtime, only)
    if not (has_counts := is_counted(chosen, "reopens", "reopenings")):
        chosen.note(
            "no_history",
            "With no change history, reopenings cannot be counted, and only bugs whose status is "
            "Reopened are listed. Syncing the tracker brings the history.",
        )
    bugs = chosen.bugs
    marked, counted = bugs.having("open").having(says_reopened), bugs.having("reopens")
    rows = sorted(counted | marked.lacking("reopens"), key=_most_reopened)
    done = bugs.having("is_resolved")
    resolved = len(counted | (done - done.lacking("reopens")))
    stated = not bugs - done - bugs.having("status")
    return Reopened(
        total=len(counted) if has_counts else None,
        rate=round(len(counted) / resolved, 4) if resolved else None,
        in_reopened_status=len(marked) if stated else None,
        listed=len(rows),
        results=summaries(runtime, chosen, rows[offset : offset + limit]),
        basis=chosen.basis,
    )


def _most_reopened(row: Row) -> tuple[int, bool, int, int]:
    return -(row.reopens or 1), not row.open, row.rank or 9, -row.id


def _bands(ages: list[float], today: int) -> list[Band]:
    """`ages` are in rising order."""
    starts = list(_BANDS)
    edges = [0, *(bisect_left(ages, start) for start in starts[1:]), len(ages)]
    ends = [*(date_of(today - start + 1) for start in starts[1:]), None]
    return [
        Band(name, edges[at + 1] - edges[at], ends[at], date_of(today - start))
        for at, (start, name) in enumerate(_BANDS.items())
    ]
