"""One bug: what it says, what happened to it, and what it is related to."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Annotated

from msgspec.structs import replace

from byleave.bugs.answers.cache import throttled
from byleave.bugs.answers.past import row_at
from byleave.bugs.answers.points import Scorer
from byleave.bugs.answers.risk import Factor, factors_of
from byleave.bugs.answers.sections import Excerpt, quotes_of
from byleave.bugs.answers.selection import Basis, Selection, basis_of, moment_of
from byleave.bugs.answers.sheet import Row, sheet_of
from byleave.bugs.answers.similar import Match, similar_to_bug
from byleave.bugs.answers.summary import Summary, summaries
from byleave.bugs.answers.table import Table
from byleave.bugs.filters import AsOf, Filter
from byleave.bugs.keys import find_bug, tracker_of
from byleave.bugs.query.fields import Snapshot
from byleave.core.bug import Bug
from byleave.core.bug_update import bug_version
from byleave.core.days import days_of
from byleave.core.errors import NotFoundError
from byleave.core.operation import Arg, Paging, operation
from byleave.runs.runtime import Runtime
from byleave.store.bugs.read import with_native_keys
from byleave.store.bugs.scan import links_to

_OPPOSITES = {
    "duplicates": ("duplicated_by", "is duplicated by"),
    "duplicated_by": ("duplicates", "duplicates"),
    "blocks": ("blocked_by", "is blocked by"),
    "blocked_by": ("blocks", "blocks"),
    "parent": ("child", "is the parent of"),
}
_LIKELY = 0.2
_MAX_LINKS = 500


@dataclass(frozen=True)
class Comment:
    at: datetime | None
    author: str | None
    body: str


@dataclass(frozen=True)
class Detail(Summary):
    url: str | None
    reporter: str | None
    labels: tuple[str, ...]
    affects_versions: tuple[str, ...]
    fix_versions: tuple[str, ...]
    sprints: tuple[str, ...]
    environment: str
    description: str
    root_cause: Excerpt | None
    impact: Excerpt | None
    steps: Excerpt | None
    factors: list[Factor]
    comment_count: int | None
    comments: list[Comment]
    version: str
    basis: Basis


@dataclass(frozen=True)
class Change:
    at: datetime
    author: str | None
    field: str
    old: str | None
    new: str | None
    reopens: bool


@dataclass(frozen=True)
class History:
    key: str
    complete: bool
    """False if the data has no change history. Then it holds what the dates tell."""
    reopens: int | None
    changes: list[Change]
    basis: Basis


@dataclass(frozen=True)
class LinkedBug:
    key: str
    kind: str
    relation: str
    title: str | None
    """None, like its state, if that bug is not in the store."""
    status: str | None
    open: bool | None


@dataclass(frozen=True)
class Related:
    key: str
    links: list[LinkedBug]
    likely_duplicates: list[Match]
    basis: Basis


@operation("get_bug", command="show", route="/bugs/{key}", tool=True, paging=Paging("comments"))
@throttled
def bug_detail(runtime: Runtime, key: str, as_of: AsOf = None) -> Detail:
    """One bug with its risk and comments. Quotes its root cause, impact and steps to reproduce."""
    bug, row, chosen = _one(runtime, key, as_of)
    (summary,) = summaries(runtime, chosen, [row])
    quotes = quotes_of(bug)
    return Detail(
        **vars(summary),
        url=bug.url,
        reporter=bug.reporter,
        labels=row.labels,
        affects_versions=row.affects_versions,
        fix_versions=row.fix_versions,
        sprints=row.sprints,
        environment=bug.environment,
        description=bug.description,
        root_cause=quotes.get("root_cause"),
        impact=quotes.get("impact"),
        steps=quotes.get("steps"),
        factors=factors_of(Scorer(runtime, chosen.sheets, chosen.moment), [row])
        if row.open
        else [],
        comment_count=row.comment_count,
        comments=[Comment(one.at, one.author, one.body) for one in bug.comments],
        version=bug_version(bug),
        basis=chosen.basis,
    )


@operation(
    "get_bug_history",
    command="history",
    route="/bugs/{key}/history",
    tool=True,
    paging=Paging("changes"),
)
@throttled
def bug_history(runtime: Runtime, key: str, as_of: AsOf = None) -> History:
    """A bug's changes and reopenings, oldest first."""
    bug, row, chosen = _one(runtime, key, as_of)
    changes = [Change(e.at, e.author, e.field, e.old, e.new, e.reopens) for e in bug.history]
    if bug.created:
        changes.append(Change(bug.created, bug.reporter, "created", None, None, False))
    if bug.reopens is None:
        chosen.note(
            "no_history", "The data has no change history for it; syncing the tracker brings that."
        )
        if bug.resolved and row.open is False and not any(e.field == "status" for e in bug.history):
            changes.append(Change(bug.resolved, None, "resolved", None, bug.resolution, False))
    changes.sort(key=lambda change: (change.at, change.field != "created"))
    return History(bug.key, bug.reopens is not None, row.reopens, changes, chosen.basis)


@operation(
    "get_related_bugs",
    command="related",
    route="/bugs/{key}/related",
    tool=True,
    paging=Paging("links"),
)
@throttled
def related_bugs(
    runtime: Runtime,
    key: str,
    as_of: AsOf = None,
    limit: Annotated[int, Arg("How many duplicates.", least=1, most=100)] = 5,
) -> Related:
    """A bug's links, and likely duplicates with the words they share. Likeness proves nothing."""
    bug, _, chosen = _one(runtime, key, as_of)
    links = _links(runtime, bug, chosen)
    linked = {link.key for link in links}
    alike = similar_to_bug(runtime, key, Filter(as_of=as_of), limit=limit + len(links))
    likely = [one for one in alike.results if one.key not in linked and one.score >= _LIKELY]
    alike.basis.add_notes_of(chosen.basis)
    return Related(bug.key, links, likely[:limit], alike.basis)


def _one(runtime: Runtime, key: str, as_of: date | None) -> tuple[Bug, Row, Selection]:
    with runtime.database.read() as connection:
        bug = find_bug(connection, runtime.scope, key)
        tracker = tracker_of(connection, runtime.scope, bug)
    sheet = sheet_of(runtime, tracker)
    moment, in_the_past = moment_of([tracker], Filter(as_of=as_of).as_of)
    in_the_past |= as_of is not None and sheet.last_update > moment
    if (row := sheet.rows.get(bug.id)) is None:
        raise NotFoundError(f"{bug.key} has just been deleted; search for another.")
    if in_the_past:
        if bug.created and days_of(bug.created) > moment:
            raise NotFoundError(f"{bug.key} was filed on {bug.created.date()}; give a later date.")
        row = row_at(row, moment, sheet)
        comments = tuple(one for one in bug.comments if not one.at or days_of(one.at) <= moment)
        history = tuple(event for event in bug.history if days_of(event.at) <= moment)
        bug = replace(bug, comments=comments, history=history)
    basis = basis_of(runtime, [tracker], as_of, bug.key)
    snapshot = Snapshot(runtime, [sheet], moment)
    return bug, row, Selection(Table([row]).all(), snapshot, in_the_past, basis)


def _links(runtime: Runtime, bug: Bug, chosen: Selection) -> list[LinkedBug]:
    """Its own links, and those that only the other bug holds."""
    (sheet,) = chosen.sheets
    own = bug.links[:_MAX_LINKS]
    with runtime.database.read() as connection:
        stored = with_native_keys(connection, runtime.scope, {link.other for link in own})
        inward = links_to(connection, runtime.scope, bug.tracker, bug.native)[:_MAX_LINKS]
    rows = {one.native: sheet.rows[one.id] for one in stored if one.id in sheet.rows}
    found = [(sheet.tracker.key_of(x.other), x.kind, x.relation, rows.get(x.other)) for x in own]
    named = {entry[0] for entry in found}
    for other, _, kind in inward:
        if (row := sheet.rows.get(other)) and row.key not in named:
            found.append((row.key, *_OPPOSITES.get(kind, (kind, "is linked from")), row))
    if chosen.in_the_past:
        found = [
            (key, kind, relation, row and row_at(row, chosen.moment, sheet))
            for key, kind, relation, row in found
            if not (row and row.created and row.created > chosen.moment)
        ]
    shown = {s.key: s for s in summaries(runtime, chosen, [row for *_, row in found if row])}
    return [
        LinkedBug(
            key,
            kind,
            relation,
            *((s.title, s.status, s.open) if (s := shown.get(key)) else (None, None, None)),
        )
        for key, kind, relation, _ in found
    ]
