"""A change in the tracker's own words: "a duplicate" is `Duplicate`, and "kim" is `Kim Dev`."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from byleave.bugs.answers.sheet import Sheet
from byleave.bugs.query.names import plain
from byleave.core.bug import TAGS, TEXTS
from byleave.core.bug_update import Update, Value
from byleave.core.errors import ErrorCode, InputError
from byleave.core.text import first_few, shorten
from byleave.core.versions import number_of
from byleave.core.words import fold

_PEOPLE, _RELEASES = ("assignee", "reporter"), ("fix_versions", "affects_versions")
# Each of these statuses stands in for the others in its group, in this order.
_ALIKE = {False: ("closed", "resolved", "done"), True: ("reopened", "open", "to do", "new")}


def in_trackers_words(update: Update, sheet: Sheet, strict: bool) -> Update:
    """With `strict`, a value that the tracker does not use is an error that lists those it does."""

    def spelled(field: str, value: Value) -> Value:
        if isinstance(value, tuple):
            return tuple(str(spelled(field, one)) for one in value)
        if not value or field in TEXTS:
            return value
        fields = next((group for group in (_PEOPLE, _RELEASES) if field in group), (field,))
        known = {name for one in fields for name in sheet.names.get(one, ())}
        return only(_like(value, known), value, field, known, "unknown_value")

    def only(found: list[str], typed: str, field: str, known: set[str], code: ErrorCode) -> str:
        if len(found) == 1 or not strict:
            return found[0] if len(found) == 1 else typed
        what = (
            f"{field.replace('_', ' ').removesuffix('s' * (field in TAGS))} {shorten(typed, 60)!r}"
        )
        uses = f"it has {first_few(sorted(found or known), 12)}" if known else "it has none at all"
        raise InputError(
            f"{sheet.tracker.name} has no {'single ' * bool(found)}{what}; {uses}.", code=code
        )

    status = update.status
    if status and sheet.tracker.kind != "local":
        states = {row.status: row.open for row in sheet.rows.values() if row.status}
        if sheet.tracker.traits.in_repository:
            states = {"open": True, "closed": False}
        status = only(_statuses_like(status, states), status, "status", {*states}, "unknown_status")
    resolution = spelled("resolution", update.resolution)
    fields = {name: spelled(name, value) for name, value in update.fields.items()}
    return replace(update, fields=fields, status=status, resolution=resolution)


def _statuses_like(typed: str, states: dict[str, bool | None]) -> list[str]:
    found = _like(typed, states)
    for is_open, usual in _ALIKE.items():
        if not found and fold(typed) in usual:
            own = [name for name, state in states.items() if state is is_open]
            found = next(filter(None, ([n for n in own if fold(n) == one] for one in usual)), own)
    return found


def _like(typed: str, known: Collection[str]) -> list[str]:
    """The nearest: itself, or else other spellings, or else the names that it is a part of."""
    number = number_of(typed) if re.fullmatch(r"v?[\d.]+", typed) else None
    ways = (
        lambda name: name == typed,
        lambda name: _squashed(name) == _squashed(typed),
        lambda name: number_of(name) == number if number else False,
        lambda name: " " in name and plain(name).split()[:1] == [plain(typed)],
    )
    return next(filter(None, ([name for name in known if way(name)] for way in ways)), [])


def _squashed(name: str) -> str:
    words = re.sub(r"^(?:an?|the) ", "", plain(name))
    return re.sub(r"^dupe?$", "duplicate", words.replace("can t", "cannot")).replace(" ", "")
