"""A lead's week on one screen."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date
from typing import Annotated

from byleave.bugs.answers.cache import cached, throttled
from byleave.bugs.answers.points import says_reopened
from byleave.bugs.answers.risk import why_blocking
from byleave.bugs.answers.selection import Basis, Selection, select
from byleave.bugs.answers.sheet import Row
from byleave.bugs.answers.summary import Summary, summaries
from byleave.bugs.answers.table import Subset
from byleave.bugs.answers.trends import Spike, trends
from byleave.bugs.filters import Filter
from byleave.bugs.query.fields import FIELDS, names_in
from byleave.bugs.query.names import natural
from byleave.core.days import date_of
from byleave.core.operation import Arg, operation
from byleave.runs.runtime import Runtime

QUIET_DAYS = 30
_SHOWN = 5
_WEEKS = 4


@dataclass(frozen=True)
class Shortlist:
    total: int | None
    """None if the data cannot say."""
    bugs: list[Summary]
    """The riskiest few."""


@dataclass(frozen=True)
class BlockedRelease:
    release: str | None
    blockers: int
    keys: list[str]
    """The riskiest few."""


@dataclass(frozen=True)
class Digest:
    since: date
    until: date
    created: int | None
    resolved: int | None
    open: int | None
    new_serious: Shortlist
    """Filed in the period, still open, and of the top two ranks."""
    blockers: int | None
    releases: list[BlockedRelease]
    """Those with the latest names. The blockers with no release come last."""
    spikes: list[Spike]
    """In the last four weeks."""
    reopened: Shortlist
    """In the period, and still open. With no history, all in the status Reopened."""
    quiet: Shortlist
    """Open and serious, with no update for 30 days."""
    basis: Basis


@operation("get_bug_digest", command="digest", route="/bugs/digest", tool=True)
@throttled
@cached
def digest(
    runtime: Runtime,
    only: Filter,
    days: Annotated[int, Arg("The length of the period.", least=1, most=366)] = 7,
) -> Digest:
    """What to look at first: new serious bugs, blockers, spikes, reopens and what went quiet."""
    chosen = select(runtime, only)
    start = chosen.moment // 1 - days + 1
    still_open = chosen.open_rows()
    rows = sorted(still_open or (), key=chosen.snapshot.scorer.points, reverse=True)
    is_ranked = still_open is not None and (not rows or any(row.rank for row in rows))
    serious = [row for row in rows if row.serious]
    blockers = [row for row in rows if why_blocking(row, chosen.snapshot.scorer)]

    def is_dated(field: str, among: Subset) -> bool:
        if is_known := chosen.check_known(FIELDS[field]):
            chosen.note_undated(field, among)
        return is_known

    def since(moment: float, field: str, among: list[Row]) -> list[Row] | None:
        if not is_dated(field, chosen.bugs):
            return None
        values = zip(FIELDS[field].values(among, chosen.snapshot), among, strict=True)
        return [row for at, row in values if at is not None and at >= moment]

    def shortlist(found: list[Row] | None) -> Shortlist:
        shown = summaries(runtime, chosen, (found or [])[:_SHOWN])
        return Shortlist(None if found is None else len(found), shown)

    filed, done = (since(start, field, chosen.rows) for field in ("created", "resolved"))
    quiet_since = chosen.moment // 1 - QUIET_DAYS + 1
    quiet = [row for row in serious if row.updated is not None and row.updated < quiet_since]
    if not is_ranked:
        chosen.note("unknown", "No open report has a known priority or severity.")
    return Digest(
        since=date_of(start),
        until=date_of(chosen.moment),
        created=None if filed is None else len(filed),
        resolved=None if done is None else len(done),
        open=None if still_open is None else len(still_open),
        new_serious=shortlist(since(start, "created", serious) if is_ranked else None),
        blockers=len(blockers) if is_ranked or blockers else None,
        releases=_by_release(chosen, blockers),
        spikes=trends(runtime, replace(only, since=None, until=None), "week", _WEEKS).spikes,
        reopened=shortlist(None if still_open is None else _reopened(chosen, rows, start)),
        quiet=shortlist(
            quiet
            if is_ranked and is_dated("updated", chosen.bugs.having("open").having("serious"))
            else None
        ),
        basis=chosen.basis,
    )


def _by_release(chosen: Selection, blockers: list[Row]) -> list[BlockedRelease]:
    keys: dict[str, list[str]] = defaultdict(list)
    releases = FIELDS["release"].values(blockers, chosen.snapshot)
    for row, value in zip(blockers, releases, strict=True):
        for name in names_in(value) or [""]:
            keys[name].append(row.key)
    named = sorted(filter(None, keys), key=natural, reverse=True)
    if len(named) > _SHOWN:
        chosen.note("shortened", f"Only {_SHOWN} of {len(named)} blocked releases are listed.")
    shown = named[:_SHOWN] + [""] * ("" in keys)
    return [BlockedRelease(name or None, len(keys[name]), keys[name][:3]) for name in shown]


def _reopened(chosen: Selection, still_open: list[Row], start: float) -> list[Row]:
    undated = [row for row in still_open if row.reopens is None and says_reopened(row)]
    if undated:
        chosen.note("no_history", "With no change history, every bug marked Reopened is listed.")
    marked = {row.id for row in undated}
    return [
        row
        for row in still_open
        if row.id in marked or any(s.opens and start <= s.at <= chosen.moment for s in row.steps)
    ]
