"""The one filter behind every answer, and the bugs that it selects."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import takewhile
from typing import Literal, get_args

from byleave.bugs.answers.cache import trackers_of
from byleave.bugs.answers.past import row_at
from byleave.bugs.answers.sheet import Row, Sheet, sheet_of
from byleave.bugs.answers.table import Subset, Table
from byleave.bugs.filters import Filter, NameField
from byleave.bugs.query.conditions import (
    Compare,
    Condition,
    compare,
    comparisons_in,
    parse_conditions,
)
from byleave.bugs.query.fields import FIELDS, Field, Snapshot, field_named
from byleave.bugs.query.matching import Predicate, predicate_of
from byleave.bugs.query.names import resolve
from byleave.core.bug import Tracker
from byleave.core.days import date_of, days_of, end_of
from byleave.core.errors import InputError, NotFoundError
from byleave.core.identity import now
from byleave.core.text import plural
from byleave.runs.runtime import Runtime

NoteCode = Literal[
    "no_tracker", "partial_import", "data_ends", "later_edits", "no_history", "unknown",
    "partly_known", "untimed", "left_out", "bulk_days", "shortened", "some_words", "tie",
]  # fmt: skip

_MAX_ALTERNATIVES = 8
_NOT = "not:"
_FEW = 1 / 32
_DATE_BEHIND = {
    "created": "created", "age_days": "created", "updated": "updated", "idle_days": "updated",
    "resolved": "resolved", "days_to_resolve": "resolved",
}  # fmt: skip
_MAY_BE_UNKNOWN = {
    "state": ("open", "whose state is unknown"),
    "reopens": ("reopens", "with no change history"),
}


@dataclass(frozen=True)
class Basis:
    """What an answer rests on."""

    as_of: date
    trackers: list[str]
    private: bool
    covers: str
    open_means: str
    notes: list[str]
    note_codes: list[NoteCode]
    """The kind of each note, for programs."""

    def note(self, code: NoteCode, message: str) -> None:
        if message not in self.notes:
            self.notes.append(message)
            self.note_codes.append(code)

    def add_notes_of(self, other: "Basis") -> None:
        for code, message in zip(other.note_codes, other.notes, strict=True):
            self.note(code, message)


@dataclass
class Selection:
    bugs: Subset
    snapshot: Snapshot
    in_the_past: bool
    basis: Basis
    conditions: Sequence[Condition] = ()
    tests: Sequence[Predicate] = ()
    is_known: bool = True
    """False if a condition is about what the data cannot say, so that no count is true."""

    @property
    def rows(self) -> list[Row]:
        return self.bugs.rows

    @property
    def sheets(self) -> list[Sheet]:
        return self.snapshot.sheets

    @property
    def moment(self) -> float:
        return self.snapshot.moment

    def knows(self, field: str) -> bool:
        return any(field in sheet.tracker.fields for sheet in self.sheets)

    def check_known(self, field: Field) -> bool:
        """Whether any tracker has the field. Those that lack it are noted."""
        lacking = [s.tracker.name for s in self.sheets if not self.snapshot.knows(field, [s])]
        if lacking:
            self.note("unknown", f"The data of {', '.join(lacking)} has no {field.source}.")
        return len(lacking) < len(self.sheets) or not self.sheets

    def allows(self, field: str, name: object) -> bool:
        """False for a name that the conditions on the field pass over."""
        own = [test for test in self.tests if test.field == field]
        wanted = [test.holds(name) for test in own if not test.is_negated]
        return any(wanted or [True]) and all(t.holds(name) for t in own if t.is_negated)

    def asked_for(self, field: str) -> str:
        """The names that the conditions give for the field, in words."""
        return " but ".join(test.names for test in self.tests if test.field == field)

    def note(self, code: NoteCode, message: str) -> None:
        self.basis.note(code, message)

    def note_undated(self, date_name: str, bugs: Subset) -> None:
        due = bugs.having("is_resolved") if date_name == "resolved" else bugs
        if unknown := len(due - due.having(date_name)):
            missing = f"{plural(unknown, 'report')} with no {date_name} date"
            self.note("left_out", f"No date can match {missing}.")

    def open_rows(self) -> Subset | None:
        """None if the data cannot say."""
        unknown = len(self.bugs.lacking("open"))
        if unknown:
            self.note("unknown", f"The state of {plural(unknown, 'report')} is unknown.")
        return None if unknown == len(self.bugs) > 0 else self.bugs.having("open")


def select(
    runtime: Runtime, only: Filter, default_type: str = "bug", with_local: bool = False
) -> Selection:
    """`with_local` adds the bugs filed in byleave to those of the project."""
    every = [sheet_of(runtime, tracker) for tracker in trackers_of(runtime)]
    sheets, projects = _of_project(every, only.project)
    if with_local:
        taken = {sheet.tracker.id for sheet in sheets}
        local = [s for s in every if s.tracker.kind == "local" and s.tracker.id not in taken]
        sheets = sheets + local
        projects |= {sheet.tracker.name for sheet in local if projects}
    trackers = [sheet.tracker for sheet in sheets]
    moment, in_the_past = moment_of(trackers, only.as_of)
    edited = [s.tracker.name for s in sheets if s.last_update // 1 > moment // 1]
    in_the_past |= bool(edited and only.as_of)
    snapshot = Snapshot(runtime, sheets, moment)
    conditions = _conditions_of(only, projects, default_type, snapshot)
    if with_local:
        conditions = [_in_every_spelling(one, snapshot) for one in conditions]
    tests = [predicate_of(condition, snapshot) for condition in conditions]
    covers = ", ".join(dict.fromkeys(test.words for test in tests))
    basis = basis_of(runtime, trackers, only.as_of, covers)
    chosen = Selection(snapshot.table.all(), snapshot, in_the_past, basis, conditions, tests)
    done = _wind_back(chosen) if in_the_past else 0
    _narrow(chosen, done, len(conditions))
    # Columns of the whole table pay only if they are used again, and for a fair share of it.
    if len(chosen.bugs) < (1 if in_the_past else _FEW) * len(chosen.bugs.table.rows):
        chosen.bugs = Table(chosen.rows).all()
    if edited and not only.as_of:
        later = f"Later edits to {', '.join(edited)} count; an as-of date leaves them out."
        basis.note("later_edits", later)
    return chosen


def _narrow(chosen: Selection, first: int, end: int) -> None:
    """By those of its conditions."""
    for condition, test in zip(chosen.conditions[first:end], chosen.tests[first:end], strict=True):
        for field in {field_named(one.field) for one in comparisons_in(condition)}:
            _note_gaps(chosen, field)
        chosen.bugs = test.mask(chosen.bugs)


def _wind_back(chosen: Selection) -> int:
    """How many conditions it applied first. Winding is slow, and some hold alike on any day."""
    snapshot, conditions = chosen.snapshot, chosen.conditions
    sheets, moment = {sheet.tracker.id: sheet for sheet in snapshot.sheets}, snapshot.moment
    changing = {"status", "resolution"}.union(*(sheet.changed for sheet in sheets.values()))

    def is_lasting(condition: Condition) -> bool:
        fields = (field_named(one.field) for one in comparisons_in(condition))
        return all(
            one.name == "created" or (one.kind == "name" and changing.isdisjoint(one.columns))
            for one in fields
        )

    typed = int(isinstance(conditions[0], Compare) and conditions[0].field == "type")
    lasting = len(list(takewhile(is_lasting, conditions)))
    _narrow(chosen, 0, typed)
    if undated := chosen.bugs.lacking("created"):
        chosen.note("left_out", "Reports with no creation date are left out.")
    chosen.bugs -= undated
    _narrow(chosen, typed, lasting)

    def wound() -> Table:
        filed = (row for row in chosen.bugs if row.created is not None and row.created <= moment)
        return Table([row_at(row, moment, sheets[row.tracker]) for row in filed])

    # A report or a dashboard asks for the same day many times.
    chosen.bugs = chosen.bugs.table.kept("past", wound, (moment, *conditions[:lasting])).all()
    return lasting


def _conditions_of(
    only: Filter, projects: set[str], default_type: str, snapshot: Snapshot
) -> list[Condition]:
    """The filter as conditions, with that on the type first."""
    where = parse_conditions(only.where or ())
    found: list[Condition] = []
    if only.type or all(
        field_named(c.field).name != "type" for w in where for c in comparisons_in(w)
    ):
        found.append(compare("type", "=", only.type or default_type))
    found += [compare("state", "=", only.state)] if only.state else []
    found += [compare("open_on", "=", only.open_on)] if only.open_on else []
    found += [compare("reopens", ">", 0)] if only.reopened else []
    found += [compare("project", "=", *projects)] if projects else []
    for name in get_args(NameField):
        if typed := getattr(only, name):
            found += _by_name(name, typed, snapshot.names(FIELDS[name]))
    if only.query:
        found.append(compare("text", "~", *alternatives_in(only.query)))
    dated = only.dated or "created"
    if only.since and only.until:
        found.append(compare(dated, "=", f"{only.since}..{only.until}"))
    elif day := only.since or only.until:
        found.append(compare(dated, ">=" if only.since else "<=", day))
    return found + where


def _in_every_spelling(condition: Condition, snapshot: Snapshot) -> Condition:
    """A bug filed in byleave for `3.2` belongs to the tracker's `Shop 3.2.0`."""
    if not (isinstance(condition, Compare) and condition.field == "release"):
        return condition

    def known(*, local: bool) -> set[str]:
        sheets = [s for s in snapshot.sheets if (s.tracker.kind == "local") == local]
        return replace(snapshot, sheets=sheets).names(FIELDS["release"])

    def meant(typed: str, among: set[str]) -> set[str]:
        try:
            return resolve(typed, among, "release")
        except NotFoundError:
            return set()

    if not (own := known(local=True)):
        return condition
    theirs = known(local=False)
    wanted = {name for typed in condition.values for name in meant(typed, theirs)}
    wanted |= {name for name in own if any(meant(name, {one}) for one in wanted)}
    return replace(condition, values=(*condition.values, *sorted(wanted)))


def _by_name(field: str, typed: str, known: set[str]) -> list[Condition]:
    """From `High,Critical` or `not:Low`. A name that has a comma in it is still taken as itself."""
    if typed.strip().casefold() in {name.casefold() for name in known}:
        return [compare(field, "=", typed)]
    items = [item.strip() for item in typed.split(",")]
    wanted = [item for item in items if not item.startswith(_NOT)]
    unwanted = [item.removeprefix(_NOT) for item in items if item.startswith(_NOT)]
    return [c for c in (compare(field, "=", *wanted), compare(field, "!=", *unwanted)) if c.values]


def _note_gaps(chosen: Selection, field: Field) -> None:
    """What the rows cannot say of a field that a condition is about."""
    if field.name == "type":
        return
    bugs = chosen.bugs
    if field.name in _MAY_BE_UNKNOWN:
        column, why = _MAY_BE_UNKNOWN[field.name]
        if unknown := len(bugs.lacking(column)):
            chosen.note("left_out", f"Left out: {plural(unknown, 'report')} {why}.")
        chosen.is_known &= not 0 < unknown == len(bugs)
    elif not (chosen.check_known(field) or _needs_no_column(field, bugs)):
        raise InputError(f"The data has no {field.source}; leave that condition out.")
    elif date_name := _DATE_BEHIND.get(field.name):
        chosen.note_undated(date_name, bugs)


def _needs_no_column(field: Field, bugs: Subset) -> bool:
    """Open bugs have no date of resolution, and one that was closed here has its own."""
    return field.name == "resolved" and (
        len(bugs.having("open")) == len(bugs) or len(bugs.lacking("resolved")) < len(bugs)
    )


def alternatives_in(words: str) -> list[str]:
    return words.split(" OR ", _MAX_ALTERNATIVES - 1)


def moment_of(trackers: Collection[Tracker], as_of: date | None) -> tuple[float, bool]:
    """The moment that ages are measured to, and whether the data goes on past it.

    A bug filed in byleave says nothing of what happened in an export's tracker since.
    """
    dates = [one.as_of for one in trackers if one.as_of]
    if as_of:
        return end_of(as_of), end_of(as_of) < days_of(max(dates, default=now()))
    loaded = [one.as_of for one in trackers if one.as_of and one.kind != "local"]
    return days_of(max(loaded or dates, default=now())), False


def basis_of(
    runtime: Runtime, trackers: Collection[Tracker], as_of: date | None, covers: str
) -> Basis:
    moment, in_the_past = moment_of(trackers, as_of)
    settings = runtime.settings.bugs
    means = (
        "the status category is not Done or, without one, "
        "the status is not one such as resolved, closed, done, fixed or cancelled"
    )
    if settings.done_statuses or settings.open_statuses:
        means = f"your settings call the status open or, if they do not name it, {means}"
    names, private = [one.name for one in trackers], not all(one.public for one in trackers)
    basis = Basis(date_of(moment), names, private, covers, means, [], [])
    if not trackers:
        basis.note("no_tracker", "There is no tracker yet; load one with `byleave bugs import`.")
    for one in trackers:
        if one.partial:
            basis.note(
                "partial_import",
                f"An import into {one.name} is under way or was cut off, so this covers only a "
                "part of it; if it has stopped, import again.",
            )
        if one.as_of and one.as_of.date() < date_of(moment):
            basis.note("data_ends", f"The data of {one.name} ends on {one.as_of.date()}.")
        if in_the_past and "history" not in one.fields:
            basis.note(
                "no_history",
                f"{one.name} has no change history: open then means filed by then and not yet "
                "resolved, and other fields are as they are in the snapshot.",
            )
    return basis


def _of_project(sheets: list[Sheet], typed: str | None) -> tuple[list[Sheet], set[str]]:
    if not typed:
        return sheets, set()
    known = {name for s in sheets for name in (s.tracker.name, *s.names["project"])}
    names = resolve(typed, known, "project or tracker")
    if whole := [sheet for sheet in sheets if sheet.tracker.name in names]:
        return whole, set()
    return [sheet for sheet in sheets if names & sheet.names["project"].keys()], names
