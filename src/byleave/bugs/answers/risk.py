"""The risk of components and releases, with the factors and the bugs behind each score."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from heapq import nlargest
from math import inf
from operator import attrgetter, itemgetter
from typing import Literal

from msgspec import Struct

from byleave.bugs.answers.cache import cached, throttled
from byleave.bugs.answers.points import Scorer, group_score
from byleave.bugs.answers.selection import Basis, Selection, select
from byleave.bugs.answers.sheet import Row
from byleave.bugs.answers.signs import GRAVE_SIGNS
from byleave.bugs.answers.summary import Summary, summaries
from byleave.bugs.filters import Filter
from byleave.bugs.vocabulary import may_be_bug
from byleave.core.errors import InputError
from byleave.core.operation import Limit, Offset, Paging, operation
from byleave.core.text import plural
from byleave.runs.runtime import Runtime

_INFLOW = "inflow"
_total, _inflow = attrgetter("total"), attrgetter("inflow")
Added = list[tuple[float, str]]
"""Points, each with the key of the bug that adds them."""
Verdict = Literal["ready", "at_risk", "blocked", "unknown"]
# An old backlog says much less about a component's next quarter than what came in lately.
_BACKLOG_SHARE = 0.02
_RECENT_DAYS = 90
# Past this, a report has faded to less than a ten-millionth.
_FORGOTTEN_DAYS = 1500
_AT_RISK = 50
_KEYS = 3
_OTHERS = 10


@dataclass(frozen=True)
class Factor:
    name: str
    points: float
    bugs: int
    keys: list[str]
    """Those that add most."""


@dataclass(frozen=True)
class ComponentRisk:
    name: str
    score: float | None
    open: int | None
    serious_open: int | None
    filed_in_90_days: int | None
    factors: list[Factor]
    riskiest: list[str]


@dataclass(frozen=True)
class ComponentRisks:
    total: int
    components: list[ComponentRisk]
    basis: Basis


@dataclass(frozen=True)
class Blocker(Summary):
    why: str


@dataclass(frozen=True)
class ReleaseRisk:
    release: str
    verdict: Verdict
    reason: str
    score: float | None
    total: int
    open: int | None
    blocking: int | None
    blockers: list[Blocker]
    riskiest: list[Summary]
    """Besides the blockers."""
    factors: list[Factor]
    basis: Basis


class _Weighed(Struct, gc=False):
    """What one bug adds to each of its components."""

    row: Row
    created: float
    """Before any date, if it is not known."""
    parts: Sequence[tuple[str, float]]
    """By factor. A bug that is not open has none."""
    total: tuple[float, str]
    inflow: tuple[float, str]


class _Tally:
    """A component's points, and the bugs that they come from."""

    def __init__(self, bugs: list[_Weighed], moment: float) -> None:
        self.bugs, self.open = bugs, [one for one in bugs if one.parts]
        self.recent = _filed_since(bugs, moment - _FORGOTTEN_DAYS) or ([] if self.open else bugs)
        self.totals, self.inflow = [*map(_total, self.open)], [*map(_inflow, self.recent)]
        self.points = _sum(self.inflow) + _BACKLOG_SHARE * _sum(self.totals)


@operation(
    "get_component_risk",
    route="/bugs/risk/components",
    tool=True,
    paging=Paging("components", "total"),
)
@throttled
@cached
def component_risks(
    runtime: Runtime, only: Filter, offset: Offset = 0, limit: Limit = 10
) -> ComponentRisks:
    """Components by risk from 0 to 100, with the factors and the bugs behind each score."""
    chosen = select(runtime, only)
    table, still_open = chosen.bugs.table, chosen.bugs.having("open")
    scorer = chosen.snapshot.scorer
    weighed = chosen.bugs.pick(
        table.kept("weighed", lambda: [_weigh(scorer, row) for row in table.rows], chosen.moment)
    )
    groups: dict[str, list[_Weighed]] = defaultdict(list)
    for components, one in zip(chosen.bugs.values("components"), weighed, strict=True):
        for name in components:
            groups[name].append(one)
    if asked := chosen.asked_for("component"):
        named = {name: rows for name, rows in groups.items() if chosen.allows("component", name)}
        groups = named or {asked: weighed}
    elif lacking := len(still_open - still_open.having("components")):
        chosen.note("left_out", f"Left out: {plural(lacking, 'open report')} with no component.")
    if weighed and not groups:
        chosen.note("unknown", "The data names no components.")
    stated = chosen.open_rows() is not None
    _note_gaps(chosen)
    tallies = {name: _Tally(bugs, chosen.moment) for name, bugs in groups.items()}
    names = sorted(groups, key=lambda name: (-tallies[name].points, name))[offset : offset + limit]
    found = [_component(chosen, name, tallies[name], stated) for name in names]
    return ComponentRisks(len(groups), found, chosen.basis)


def _weigh(scorer: Scorer, row: Row) -> _Weighed:
    parts, total = scorer.parts(row) if row.open else (), 0.0
    for _, points in parts:
        total += points
    created = -inf if row.created is None else row.created
    return _Weighed(row, created, parts, (total, row.key), (scorer.recent_points(row), row.key))


@operation(
    "get_release_risk", route="/bugs/risk/release", tool=True, paging=Paging("blockers", "blocking")
)
@throttled
@cached
def release_risk(
    runtime: Runtime, only: Filter, offset: Offset = 0, limit: Limit = 10
) -> ReleaseRisk:
    """Whether `release` is safe to ship: its verdict, blockers, risk and factors."""
    if not only.release:
        raise InputError("Say which release, as in release=3.2.")
    every_type = "all" if only.type == "all" else None
    whole = Filter(release=only.release, project=only.project, as_of=only.as_of, type=every_type)
    chosen = select(runtime, whole, with_local=True)
    if whole != replace(only, state=None, type=None if only.type == "bug" else only.type):
        chosen.note("left_out", "The verdict covers the whole release, whatever else is filtered.")
    scorer = Scorer(runtime, chosen.sheets, chosen.moment)
    known = chosen.open_rows()
    points = {row.id: scorer.points(row) for row in known or ()}
    ranked = sorted(known or (), key=lambda row: -points[row.id])
    why = {row.id: reason for row in ranked if (reason := why_blocking(row, scorer))}
    blockers = [row for row in ranked if row.id in why][offset : offset + limit]
    others = [row for row in ranked if row.id not in why][: min(limit, _OTHERS)]
    score = group_score(sum(points.values()))
    _note_gaps(chosen)
    verdict, reason = _verdict(chosen.rows, ranked, len(why), score)
    if verdict != "blocked" and (gap := _gap(runtime, chosen, whole)):
        verdict, reason = "unknown", f"No blocker is known, but {gap}."
    shown = zip(blockers, summaries(runtime, chosen, blockers), strict=True)
    return ReleaseRisk(
        release=chosen.asked_for("release"),
        verdict=verdict,
        reason=reason,
        score=None if known is None else round(score, 1),
        total=len(chosen.rows),
        open=None if known is None else len(known),
        blocking=None if verdict == "unknown" else len(why),
        blockers=[Blocker(**vars(summary), why=why[row.id]) for row, summary in shown],
        riskiest=summaries(runtime, chosen, others),
        factors=factors_of(scorer, ranked),
        basis=chosen.basis,
    )


def factors_of(scorer: Scorer, open_rows: list[Row]) -> list[Factor]:
    return _largest_first(_factors((_weigh(scorer, row) for row in open_rows), 1))


def _factors(bugs: Iterable[_Weighed], share: float) -> list[Factor]:
    added: dict[str, Added] = defaultdict(list)
    for one in bugs:
        key = one.row.key
        for name, points in one.parts:
            added[name].append((points, key))
    return [_factor(name, each, share) for name, each in added.items()]


def _component(chosen: Selection, name: str, tally: _Tally, stated: bool) -> ComponentRisk:
    factors = [*_factors(tally.open, _BACKLOG_SHARE), _factor(_INFLOW, tally.inflow, 1)]
    dated, ranked = chosen.knows("created"), any(one.row.rank for one in tally.bugs)
    lately = _filed_since(tally.recent, chosen.moment - _RECENT_DAYS)
    return ComponentRisk(
        name=name,
        score=group_score(tally.points) if stated or dated else None,
        open=len(tally.open) if stated else None,
        serious_open=sum(one.row.serious for one in tally.open) if stated and ranked else None,
        filed_in_90_days=len(lately) if dated else None,
        factors=_largest_first([factor for factor in factors if factor.points]),
        riskiest=[key for _, key in nlargest(_KEYS, tally.totals)],
    )


def _filed_since(bugs: list[_Weighed], moment: float) -> list[_Weighed]:
    return [one for one in bugs if one.created > moment]


def _factor(name: str, added: Added, share: float) -> Factor:
    points = round(share * _sum(added), 2)
    return Factor(name, points, len(added), [key for _, key in nlargest(_KEYS, added)])


def _sum(added: Added) -> float:
    return float(sum(map(itemgetter(0), added)))


def _largest_first(factors: list[Factor]) -> list[Factor]:
    return sorted(factors, key=lambda factor: -factor.points)


def why_blocking(row: Row, scorer: Scorer) -> str | None:
    if row.priority_rank == 1:
        return f"{row.priority} priority"
    if row.severity_rank == 1:
        return f"{row.severity} severity"
    grave = [sign for sign in scorer.signs(row) if sign in GRAVE_SIGNS]
    return f"signs of {' and '.join(grave)}" if grave and (row.serious or not row.rank) else None


def _verdict(
    rows: list[Row], still_open: list[Row], blocking: int, score: float
) -> tuple[Verdict, str]:
    if blocking:
        return "blocked", f"It has {plural(blocking, 'open blocker')}."
    if not rows:
        return "unknown", "The data has no bug for it, open or resolved."
    if unknown := sum(row.open is None for row in rows):
        return (
            "unknown",
            f"The data cannot say whether {plural(unknown, 'bug is', 'bugs are')} open.",
        )
    if serious := sum(row.serious for row in still_open):
        return (
            "at_risk",
            f"No blocker, but {plural(serious, 'serious bug is', 'serious bugs are')} open.",
        )
    if score >= _AT_RISK:
        return "at_risk", f"No blocker, but {plural(len(still_open), 'bug is', 'bugs are')} open."
    if unranked := sum(row.rank is None for row in still_open):
        lacking = plural(unranked, "open bug has", "open bugs have")
        return "unknown", f"No blocker is known, but {lacking} no priority or severity."
    return "ready", "No serious bug is open." if still_open else "No bug is open."


def _gap(runtime: Runtime, chosen: Selection, whole: Filter) -> str | None:
    """Why the selection may lack some of the release's bugs."""
    for tracker in (sheet.tracker for sheet in chosen.sheets):
        if tracker.partial:
            return f"only a part of {tracker.name} is loaded"
        if tracker.sync and tracker.sync.get("jql"):
            return f"{tracker.name} holds only what a query selects; sync all of it with --project"
        if tracker.sync and tracker.unread:
            issues = plural(tracker.unread, "restricted or unreadable issue")
            return f"{tracker.name} lacks {issues}; sync with --project --full --restricted"
        if tracker.unread:
            rows = plural(tracker.unread, "row")
            return f"an import into {tracker.name} skipped {rows}; mend and import all of it again"
    covered = {row.id for row in chosen.rows}
    for row in select(runtime, replace(whole, type="all"), with_local=True).rows:
        if row.rank == 1 and row.open and row.id not in covered and may_be_bug(row.type):
            return f"{row.key} is open with the top rank, and its type does not say if it is a bug"
    return None


def _note_gaps(chosen: Selection) -> None:
    if chosen.bugs and not chosen.bugs.having("rank"):
        chosen.note("unknown", "No report has a known priority or severity, so all weigh the same.")
    if chosen.bugs and not chosen.knows("description"):
        chosen.note(
            "unknown", "The data has no descriptions, so signs come from titles and labels alone."
        )
