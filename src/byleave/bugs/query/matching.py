"""A condition in the tracker's own names: which bugs meet it, and how to say it."""

import operator
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import chain
from math import inf, isfinite, nextafter

from byleave.bugs.answers.cache import RevisionCache
from byleave.bugs.answers.past import is_open_at_end_of
from byleave.bugs.answers.sheet import Sheet
from byleave.bugs.answers.table import NumberIndex, Subset, places_by_name
from byleave.bugs.query.conditions import NONE, Compare, Condition, Not
from byleave.bugs.query.fields import RANKED, RELEASES, Field, Snapshot, field_named, names_in
from byleave.bugs.query.names import natural, releases_like, resolve
from byleave.bugs.query.periods import WEEKDAYS, days_in
from byleave.core.days import date_of, start_of
from byleave.core.errors import InputError
from byleave.core.text import shorten
from byleave.core.versions import number_of
from byleave.core.words import fold
from byleave.store.bugs.scan import scan_bugs
from byleave.store.bugs.search import matching

Mask = Callable[[Subset], Subset]

_ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_IN_WORDS = {
    "number": {"=": "", "<": "under ", "<=": "at most ", ">": "over ", ">=": "at least "},
    "date": {"=": "in ", "<": "before ", "<=": "to ", ">": "after ", ">=": "from "},
}
_STATES = {"open": "open", "resolved": "resolved", "closed": "resolved"}
_MAX_VALUES, _MAX_SAID = 100, 8
_titles: RevisionCache[dict[int, str]] = RevisionCache(300_000, len)


@dataclass(frozen=True)
class Predicate:
    mask: Mask
    """Those of the rows that meet it."""
    words: str
    field: str = ""
    """Set, like what follows, for a comparison of names."""
    holds: Callable[[object], bool] = bool
    is_negated: bool = False
    names: str = ""
    unknown: Mask = lambda rows: rows - rows
    """Those of which the data cannot say it. Such a row meets neither it nor its opposite."""


def predicate_of(condition: Condition, snapshot: Snapshot) -> Predicate:
    if isinstance(condition, Compare):
        test = _comparison(condition, snapshot)
        if NONE in condition.values:
            return test
        unknown = partial(field_named(condition.field).unknown, snapshot=snapshot)
        mask = _except(test.mask, unknown) if test.is_negated else test.mask
        return replace(test, mask=mask, unknown=unknown)
    if isinstance(condition, Not):
        inner = predicate_of(condition.part, snapshot)
        mask = _except(_negated(inner.mask), inner.unknown)
        return Predicate(mask, f"not {inner.words}", unknown=inner.unknown)
    tests = [predicate_of(part, snapshot) for part in condition.parts]
    combine = operator.and_ if condition.word == "and" else operator.or_

    def meets(rows: Subset) -> Subset:
        return reduce(combine, (test.mask(rows) for test in tests))

    def may_meet(rows: Subset) -> Subset:
        return reduce(combine, (t.mask(rows) | t.unknown(rows) for t in tests))

    words = f" {condition.word} ".join(test.words for test in tests)
    return Predicate(meets, f"({words})", unknown=_except(may_meet, meets))


def _comparison(compare: Compare, snapshot: Snapshot) -> Predicate:
    about, values = field_named(compare.field), compare.values
    if len(values) > (1 if compare.operator in _ORDER else _MAX_VALUES):
        raise InputError(f"{shorten(str(compare), 80)} has too many values; give fewer.")
    is_negated = compare.operator.startswith("!")
    sign = compare.operator.removeprefix("!")
    if about.kind == "name":
        return _of_names(about, sign, values, is_negated, snapshot)
    if sign not in (("=", "~") if about.kind == "text" else ("=", *_ORDER)):
        raise InputError(f"{about.name} cannot be compared with {compare.operator}; use =.")
    if about.kind == "text":
        mask, words = _of_text(about, values, snapshot)
    else:
        # "Not 3" says that there is a value. `not` is for the bugs that have none, too.
        lacking = (NONE,) if is_negated and NONE not in values else ()
        mask = _in_ranges(about, sign, (*values, *lacking), snapshot)
        bound = _IN_WORDS[about.kind][sign]
        words = f"{about.noun} {bound}{' or '.join(values).replace('..', ' to ')}"
        words = words.replace(f"{bound}{NONE}", "unknown").replace(
            " in ", " from ", ".." in values[0]
        )
    if is_negated:
        mask, words = _negated(mask), f"some {about.noun}" if values == (NONE,) else f"not {words}"
    return Predicate(mask, words)


def _of_names(
    about: Field, sign: str, values: Sequence[str], is_negated: bool, snapshot: Snapshot
) -> Predicate:
    kinds = {value.casefold() for value in values} & {"bug", "all"}
    if about.name == "type" and sign == "=" and kinds:
        mask, words = _of_types(about, values, kinds, snapshot)
        return Predicate(_negated(mask), f"not {words}") if is_negated else Predicate(mask, words)
    wanted = frozenset(name for one in values for name in _meant(about, sign, one, snapshot))
    names_of, index = (_keys_in, _by_key) if about.name == "key" else (_names_in, _by_name)

    def holds(value: object) -> bool:
        return wanted.isdisjoint(names_of(value)) == is_negated

    def named(rows: Subset) -> Subset:
        places = about.kept(rows.table, snapshot, index)
        return rows & rows.table.at(chain.from_iterable(places.get(one, ()) for one in wanted))

    usual = snapshot.spellings(about)
    shown = values if about.name == "key" else {n for n in wanted if usual.get(n) not in wanted}
    names = _either(shown) or f"{sign} {values[0]} (none is)"
    noun = "" if about.name == "state" or about.noun in names.lower() else f"{about.noun} "
    words = f"{noun}{'not ' * is_negated}{names}"
    if names == NONE:
        words = f"{'some' if is_negated else 'no'} {about.noun}"
    return Predicate(
        _negated(named) if is_negated else named,
        words,
        about.name,
        holds,
        is_negated,
        f"{'not ' * is_negated}{names}",
    )


def _names_in(value: object) -> Sequence[str]:
    return names_in(value) or [NONE]


def _keys_in(value: object) -> Sequence[str]:
    return [key.casefold() for key in _names_in(value)]


def _by_name(column: list[object]) -> dict[str, Sequence[int]]:
    return places_by_name(column, _names_in)


def _by_key(column: list[object]) -> dict[str, Sequence[int]]:
    return places_by_name(column, _keys_in)


def _meant(about: Field, sign: str, typed: str, snapshot: Snapshot) -> Iterable[str]:
    """The tracker's names that a comparison with `typed` asks for."""
    known = snapshot.names(about)
    if about.name == "tracker":
        known = {sheet.tracker.name for sheet in snapshot.sheets}
    if about.name == "key" and sign == "=":
        number = typed.removeprefix("#")  # As elsewhere, a number alone stands for its key.
        keys = (row.key for sheet in snapshot.sheets for row in sheet.rows.values())
        numbered = (key for key in keys if key.endswith((f"-{number}", f":{number}")))
        return map(str.casefold, [typed, *(numbered if number.isdecimal() else ())])
    if sign == "=" and typed == NONE:
        return [NONE]
    if about.name == "state" and sign == "=":
        return [_STATES[name] for name in resolve(typed, _STATES, "state")]
    if about.name in RELEASES and sign == "=" and ".." in typed:
        first, last = sorted(typed.split("..", 1), key=lambda end: number_of(end) or ())
        return {*releases_like(operator.ge, first, known)} & {
            *releases_like(operator.le, last, known)
        }
    if about.name in RELEASES and (sign in _ORDER or typed.lower().endswith(".x")):
        return releases_like(_ORDER.get(sign), typed, known)
    if sign == "=":
        return resolve(typed, known, about.noun)
    if sign == "~" and about.name not in ("key", "state"):
        return [name for name in known if fold(typed) in fold(name)]
    if about.name not in RANKED or sign == "~":
        raise InputError(f"{about.name} cannot be compared with {sign}; use = or !=.")
    # Beside Blocker, Critical has the rank of High and is still above it.
    ranks = {
        name: (rank, snapshot.sheets[0].vocabulary.rank(name) or rank)
        for name in known
        if (rank := snapshot.rank(about, name))
    }
    if not (bound := ranks.get(min(resolve(typed, known, about.noun)))):
        raise InputError(f"The rank of {typed!r} is not known; name each {about.noun} with =.")
    return [name for name, rank in ranks.items() if _ORDER[sign](bound, rank)]


def _of_types(
    about: Field, values: Sequence[str], kinds: set[str], snapshot: Snapshot
) -> tuple[Mask, str]:
    """`bug` is each type that means one, and all of a tracker that has no types."""
    others = [value for value in values if value.casefold() not in kinds]
    names = {name for one in others for name in _meant(about, "=", one, snapshot)}
    untyped = {s.tracker.id for s in snapshot.sheets if "type" not in s.tracker.fields}
    if "all" in kinds or not snapshot.knows(about):
        return lambda rows: rows, "every type"
    if not (names or untyped):
        return lambda rows: rows.having("is_bug"), "bugs"
    return (
        lambda rows: rows.meeting(
            lambda r: r.is_bug or r.tracker in untyped or (r.type or NONE) in names
        ),
        " or ".join(["bugs", *sorted(names)]),
    )


def _in_ranges(about: Field, sign: str, values: Sequence[str], snapshot: Snapshot) -> Mask:
    weekdays = {at for at, name in enumerate(WEEKDAYS) if name in map(str.title, values)}
    given = [one for one in values if one != NONE and one.title() not in WEEKDAYS]
    if (weekdays and about.kind != "date") or (len(given) < len(values) and sign != "="):
        raise InputError(f"{about.name} cannot be {sign} {values[0]}; give a {about.kind}.")
    ranges, takes_none = [_range(about, sign, one) for one in given], NONE in values

    def mask(rows: Subset) -> Subset:
        table, index = rows.table, about.kept(rows.table, snapshot, NumberIndex)
        found = reduce(operator.or_, (index.between(table, *ends) for ends in ranges), rows - rows)
        if takes_none:
            found |= about.lacking(rows, snapshot)
        if weekdays:
            dates = enumerate(about.kept(table, snapshot, list))
            found |= table.at(
                at for at, one in dates if one is not None and date_of(one).weekday() in weekdays
            )
        return rows & found

    return mask


def _range(about: Field, sign: str, typed: str) -> tuple[float, float]:
    """From the first value that meets it, to just after the last. `3..7` includes both ends."""
    first, dots, last = typed.partition("..")
    ends = (first, last if dots else first)
    if about.kind == "date":
        low, high = start_of(days_in(ends[0])[0]), start_of(days_in(ends[1])[1]) + 1
    else:
        low, high = number_in(ends[0], about.name), nextafter(number_in(ends[1], about.name), inf)
    if low >= high:
        raise InputError(f"{first} is after {last}; swap the two.")
    bounds = {"<": (-inf, low), "<=": (-inf, high), ">": (high, inf), ">=": (low, inf)}
    return bounds.get(sign, (low, high))


def number_in(typed: str, name: str) -> float:
    try:
        if isfinite(number := float(typed)):
            return number
    except ValueError:
        pass
    raise InputError(f"{name} cannot be {shorten(typed, 40)!r}; give a number.")


def _of_text(about: Field, values: Sequence[str], snapshot: Snapshot) -> tuple[Mask, str]:
    runtime, found = snapshot.runtime, set[int]()
    if about.name == "open_on":
        ends = [days_in(value)[1] for value in values]
        return (
            lambda rows: rows.meeting(
                lambda row: any(is_open_at_end_of(end, row, snapshot.moment) for end in ends)
            ),
            f"open on {' or '.join(map(str, ends))}",
        )
    for value in values:
        if about.name == "title":
            part = value.casefold()
            for sheet in snapshot.sheets:
                found.update(
                    bug for bug, text in _titles_of(snapshot, sheet).items() if part in text
                )
        else:
            with runtime.database.read() as connection:
                query = matching(connection, runtime.scope, value)
                found.update(connection.scalars(query.with_only_columns(query.selected_columns.id)))
    quoted = " or ".join(f"“{shorten(value, 200)}”" for value in values)
    return lambda rows: rows.with_ids(found), f"with {quoted} in the {about.name}"


def _titles_of(snapshot: Snapshot, sheet: Sheet) -> dict[int, str]:
    """Compared here, since the two databases fold letters outside ASCII in different ways."""
    runtime, tracker = snapshot.runtime, sheet.tracker

    def read() -> dict[int, str]:
        with runtime.database.read() as connection:
            rows = scan_bugs(connection, runtime.scope, tracker.id, ("id", "title"))
            return {bug: title.casefold() for bug, title in rows}

    return _titles.get(runtime, tracker.id, sheet.edition, read)


def _negated(mask: Mask) -> Mask:
    return lambda rows: rows - mask(rows)


def _except(mask: Mask, other: Mask) -> Mask:
    return lambda rows: mask(rows) - other(rows)


def _either(names: Collection[str]) -> str:
    ordered = sorted(names, key=natural)
    if len(ordered) > _MAX_SAID:
        return f"one of {len(ordered)} from {ordered[0]} to {ordered[-1]}"
    return " or ".join(ordered)
