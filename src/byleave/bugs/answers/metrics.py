"""How many there are, of what kind, and how long they take to resolve."""

from dataclasses import dataclass
from typing import Annotated

from byleave.bugs.answers.cache import cached, throttled
from byleave.bugs.answers.selection import Basis, Selection, select
from byleave.bugs.answers.spikes import note_bulk_days
from byleave.bugs.answers.table import Subset
from byleave.bugs.filters import Filter, NameField
from byleave.bugs.query.conditions import NONE
from byleave.bugs.query.fields import FIELDS
from byleave.bugs.query.measures import Grouping, counted, percentile
from byleave.core.operation import Arg, operation
from byleave.core.text import plural
from byleave.runs.runtime import Runtime

_MAX_NAMES = 20


@dataclass(frozen=True)
class Share:
    name: str
    total: int
    open: int | None


@dataclass(frozen=True)
class Metrics:
    total: int
    open: int | None
    resolved: int | None
    median_days_to_resolve: float | None
    p90_days_to_resolve: float | None
    timed: int
    """How many are resolved and have both dates."""
    comments: int | None
    reopened: int | None
    by_priority: list[Share] | None
    by_severity: list[Share] | None
    by_status: list[Share] | None
    by_component: list[Share] | None
    by: NameField | None
    groups: list[Share] | None
    """By that field, the largest first."""
    basis: Basis


@operation("get_bug_stats", command="stats", route="/bugs/stats", tool="get_bug_metrics")
@throttled
@cached
def metrics(
    runtime: Runtime,
    only: Filter,
    by: Annotated[NameField | None, Arg("Group by this field.")] = None,
) -> Metrics:
    """Open and resolved bugs by priority, severity, status and component, and days to resolve."""
    chosen = select(runtime, only)
    bugs, still_open = chosen.bugs, chosen.open_rows()
    done = bugs.having("is_resolved")
    spans = FIELDS["days_to_resolve"].sorted_values(done, chosen.snapshot)
    if done and len(spans) < len(done):
        lacking = plural(len(done) - len(spans), "resolved report")
        chosen.note("untimed", f"Time to resolve leaves out {lacking} without both dates.")
    note_bulk_days(chosen)
    has_comments = is_counted(chosen, "comment_count", "comments") and not chosen.in_the_past
    has_reopens = is_counted(chosen, "reopens", "reopenings")
    return Metrics(
        total=len(bugs),
        open=None if still_open is None else len(still_open),
        resolved=None if still_open is None else len(done),
        median_days_to_resolve=percentile(spans, 0.5),
        p90_days_to_resolve=percentile(spans, 0.9),
        timed=len(spans),
        comments=sum(filter(None, bugs.values("comment_count"))) if has_comments else None,
        reopened=len(bugs.having("reopens")) if has_reopens else None,
        by_priority=_shares(chosen, still_open, "priority"),
        by_severity=_shares(chosen, still_open, "severity"),
        by_status=_shares(chosen, still_open, "status"),
        by_component=_shares(chosen, still_open, "component"),
        by=by,
        groups=_groups(chosen, still_open, by) if by else None,
        basis=chosen.basis,
    )


def is_counted(chosen: Selection, field: str, noun: str) -> bool:
    """False if no report has a count, or if a zero would stand for the unknown. Gaps are noted."""
    unknown = len(chosen.bugs.lacking(field))
    if unknown and (known := len(chosen.bugs) - unknown) and not chosen.in_the_past:
        chosen.note(
            "partly_known", f"The count of {noun} is known for only {plural(known, 'report')}."
        )
    return not unknown or bool(chosen.bugs.having(field))


def _shares(chosen: Selection, still_open: Subset | None, field: NameField) -> list[Share] | None:
    """Those with the most open bugs, in the order of rank if the field has one."""
    shares = _counted(chosen, still_open, field)
    if shares is None:
        return None
    shares = _largest(chosen, sorted(shares, key=lambda one: -(one.open or 0)), field)
    if field in ("priority", "severity"):
        shares.sort(key=lambda one: chosen.snapshot.rank(FIELDS[field], one.name) or 9)
    return shares


def _groups(chosen: Selection, still_open: Subset | None, field: NameField) -> list[Share] | None:
    shares = _counted(chosen, still_open, field)
    return shares and _largest(chosen, shares, field)


def _largest(chosen: Selection, shares: list[Share], field: NameField) -> list[Share]:
    if len(shares) > _MAX_NAMES:
        groups = f"{len(shares):,} groups by {FIELDS[field].noun}"
        chosen.note("shortened", f"Only the {_MAX_NAMES} largest of {groups} are listed.")
    return shares[:_MAX_NAMES]


def _counted(chosen: Selection, still_open: Subset | None, field: str) -> list[Share] | None:
    """The largest first. None if no bug has the field."""
    by = [Grouping(FIELDS[field])]
    totals = counted(chosen.bugs, by, chosen.snapshot)
    if totals.keys() == {(None,)}:
        return None
    opens = None if still_open is None else counted(still_open, by, chosen.snapshot)
    shares = (
        Share(str(key[0] or NONE), total, None if opens is None else opens[key])
        for key, total in totals.items()
    )
    return sorted(shares, key=lambda share: (-share.total, share.name))
