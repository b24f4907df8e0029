"""New and unsorted reports, each with what the reports before it suggest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from byleave.bugs.answers.cache import RevisionCache, throttled, trackers_of
from byleave.bugs.answers.selection import Basis, Selection, moment_of, select
from byleave.bugs.answers.sheet import Row, Sheet
from byleave.bugs.answers.similar import Match, earlier_matches
from byleave.bugs.filters import Filter
from byleave.bugs.keys import find_id
from byleave.bugs.locating.locate import locate
from byleave.bugs.locating.ranking import Suspect
from byleave.bugs.query.fields import names_in
from byleave.bugs.triage.gaps import Gap, Gaps
from byleave.bugs.triage.precedents import Precedents, filing_order
from byleave.bugs.triage.voting import VOTED, Backtest, Suggestion, Voted, backtests, vote
from byleave.core.bug import Bug
from byleave.core.days import date_or_none
from byleave.core.errors import InputError
from byleave.core.progress import counted, stage
from byleave.git.tree import Tree
from byleave.runs.runtime import Runtime
from byleave.store.bugs.scan import titles
from byleave.trackers.hosted.labels import read_labels

_NEW_DAYS = 7
_LIKELY, _DUPLICATES, _FILES = 0.25, 3, 5
_backtests: RevisionCache[list[Backtest]] = RevisionCache(3000, len)


@dataclass(frozen=True)
class Current:
    components: tuple[str, ...]
    assignee: str | None
    priority: str | None


@dataclass(frozen=True)
class Triaged:
    """Each list has the best first."""

    key: str
    tracker: str
    title: str
    created: date | None
    current: Current
    components: list[Suggestion]
    assignees: list[Suggestion]
    priorities: list[Suggestion]
    duplicates: list[Match]
    files: list[Suspect] | None
    """None if no repository was searched."""
    lacks: list[Gap]

    @property
    def full_key(self) -> str:
        """With its tracker, since two may have the same key."""
        return self.key if self.key.startswith(self.tracker + ":") else f"{self.tracker}:{self.key}"

    def by_field(self) -> dict[Voted, list[Suggestion]]:
        return dict(zip(VOTED, (self.components, self.assignees, self.priorities), strict=True))


@dataclass(frozen=True)
class Triage:
    total: int
    results: list[Triaged]
    backtests: list[Backtest]
    basis: Basis


@throttled
def triage(
    runtime: Runtime,
    keys: Sequence[str],
    only: Filter,
    offset: int,
    limit: int,
) -> Triage:
    """For `keys`, or else for the open reports that are new or unsorted, the newest first."""
    if keys and only != Filter():
        raise InputError("Give either keys or filters.")
    chosen = select(runtime, only, "all")
    rows = _named(runtime, keys, chosen) if keys else waiting(chosen)
    found = suggest(runtime, chosen, rows[offset : offset + limit])
    covers = "the reports named" if keys else f"new or unsorted, {chosen.basis.covers}"
    # A duplicate may be in any tracker.
    private = not all(one.public for one in trackers_of(runtime))
    basis = replace(chosen.basis, covers=covers, private=private)
    return replace(found, total=len(rows), basis=basis)


def waiting(chosen: Selection, *, both: bool = False) -> list[Row]:
    """Open reports that are new or lack a field which their tracker uses, or both. Newest first."""
    used = {s.tracker.id: [f for f in VOTED if s.names.get(f)] for s in chosen.sheets}
    # An old export's last week stays new when another tracker goes on.
    ends = {
        s.tracker.id: min(moment_of([s.tracker], None)[0], chosen.moment) for s in chosen.sheets
    }

    def waits(row: Row) -> bool:
        is_new = row.created is not None and row.created // 1 > ends[row.tracker] // 1 - _NEW_DAYS
        is_unsorted = not all(getattr(row, field) for field in used[row.tracker])
        return is_new and is_unsorted if both else is_new or is_unsorted

    rows = [row for row in chosen.rows if row.open is not False and waits(row)]
    return sorted(rows, key=filing_order, reverse=True)


def suggest(runtime: Runtime, chosen: Selection, rows: list[Row]) -> Triage:
    used = {row.tracker for row in rows}
    with stage("Learning from earlier reports"):
        sheets = (sheet for sheet in chosen.sheets if sheet.tracker.id in used)
        advisers = {sheet.tracker.id: _Adviser(runtime, sheet) for sheet in sheets}
    with runtime.database.read() as connection:
        named = titles(connection, runtime.scope, [row.id for row in rows])
    each = (row for row in counted("Triaging", rows) if row.id in named)
    results = [advisers[row.tracker].advise(row, named[row.id]) for row in each]
    tests = [test for adviser in advisers.values() for test in adviser.backtests]
    return Triage(len(rows), results, tests, chosen.basis)


def with_files(runtime: Runtime, found: Triage, tree: Tree) -> Triage:
    results = []
    for report in counted("Locating", found.results):
        located = locate(runtime, report.full_key, tree, _FILES)
        for note in located.notes:
            found.basis.note("left_out", note)
        results.append(replace(report, files=located.results))
    return replace(found, results=results)


def _named(runtime: Runtime, keys: Sequence[str], chosen: Selection) -> list[Row]:
    with runtime.database.read() as connection:
        ids = dict.fromkeys(find_id(connection, runtime.scope, key) for key in keys)
    return [sheet.rows[bug] for bug in ids for sheet in chosen.sheets if bug in sheet.rows]


class _Adviser:
    """For the reports of one tracker."""

    def __init__(self, runtime: Runtime, sheet: Sheet) -> None:
        self._runtime, self._tracker = runtime, sheet.tracker
        self._precedents, self._gaps = Precedents(runtime, sheet), Gaps(runtime)
        self._labels = sorted(sheet.names.get("labels", ()))
        self.backtests = _backtests.get(
            runtime,
            sheet.tracker.id,
            sheet.edition,
            lambda: backtests(sheet.tracker.name, self._precedents),
        )

    def advise(self, row: Row, title: str) -> Triaged:
        shown = [test.field for test in self.backtests if test.shown]
        alike = self._precedents.alike(row.id) if shown else []
        voted = {f: [self._labelled(f, one) for one in vote(alike, f)] for f in shown}
        # A duplicate may be named in a comment, which must not tell outsiders of another tracker.
        within = row.tracker if self._tracker.sync or self._tracker.public else None
        matches = earlier_matches(self._runtime, row.id, _DUPLICATES, within)
        return Triaged(
            key=row.key,
            tracker=self._tracker.name,
            title=title,
            created=date_or_none(row.created),
            current=Current(row.components, row.assignee, row.priority),
            components=voted.get("components", []),
            assignees=voted.get("assignee", []),
            priorities=voted.get("priority", []),
            duplicates=[match for match in matches if match.score >= _LIKELY],
            files=None,
            lacks=self._gaps.of(row, self._precedents.before(row.id)),
        )

    def _labelled(self, field: Voted, suggestion: Suggestion) -> Suggestion:
        """A forge has no component or priority, so it takes the label that stands for one."""
        if not self._tracker.sync or field in self._tracker.traits.editable:
            return suggestion
        label = next((x for x in self._labels if self._sets(x, field, suggestion.name)), None)
        return replace(suggestion, label=label)

    def _sets(self, label: str, field: Voted, name: str) -> bool:
        bug = Bug(native="", labels=(label,))
        read_labels(bug, {k.lower(): v for k, v in self._runtime.settings.bugs.labels.items()})
        return name in names_in(getattr(bug, field))
