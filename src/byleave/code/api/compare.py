"""From the old and new symbols to the changes, each told once however many names it has."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from byleave.code.api.model import ApiChange, Symbol
from byleave.code.api.parameters import compare_parameters, similar
from byleave.core.text import first_few

_CALLABLE = ("function", "method", "class")
_MAX_NAMED = 8
# Among more new names than this, a likeness says little, and finding it is quadratic.
_MAX_CANDIDATES = 100


class _Index:
    def __init__(self, symbols: Sequence[Symbol]) -> None:
        self.symbols = sorted(symbols, key=preference)
        self._named: dict[str, list[Symbol]] = defaultdict(list)
        self.members: dict[str, list[Symbol]] = defaultdict(list)
        for symbol in self.symbols:
            self._named[symbol.name].append(symbol)
            self.members[symbol.owner].append(symbol)

    def find(self, name: str, near: Symbol) -> Symbol | None:
        """The symbol of the same name. Applications may share names, and a library may move."""
        named = self._named.get(name, [])
        beside = (one for one in named if one.package.path == near.package.path)
        return next(beside, next((one for one in named if not one.package.private), None))

    def missing_from(self, other: "_Index") -> list[Symbol]:
        """The exported symbols that `other` surely lacks, less the members of those."""

        def missing(symbol: Symbol) -> bool:
            if not symbol.exported or other.find(symbol.name, symbol):
                return False
            if owner := other.find(symbol.owner, symbol):
                return owner.kind != "unknown"
            return self.find(symbol.owner, symbol) is None

        return list(filter(missing, self.symbols))


def preference(symbol: Symbol) -> tuple[bool, int, int, str]:
    """A sort key that puts first the name by which users know a thing."""
    second_hand = symbol.inherited or symbol.borrowed
    return second_hand, symbol.name.count("."), len(symbol.name), symbol.name


def compare_symbols(old: Sequence[Symbol], new: Sequence[Symbol]) -> list[ApiChange]:
    before, after = _Index(old), _Index(new)
    changes = list(_names(before, after))
    for was in before.symbols:
        now = after.find(was.name, was)
        if now and was.exported:
            changes += _differences(was, now)
        elif now and was.borrowed:
            changes += (change for change in _differences(was, now) if change.breaking)
        elif now and now.exported:
            changes.append(ApiChange("added", "name", None, now, "is now exported"))
        elif was.borrowed and not now:
            owner = after.find(was.owner, was)
            if owner and not owner.open:
                changes.append(ApiChange("removed", "name", was, None, "was removed", True))
    return _told_once(changes)


def _names(before: _Index, after: _Index) -> Iterator[ApiChange]:
    gone, fresh = before.missing_from(after), after.missing_from(before)
    candidates: dict[tuple[str, str], list[Symbol]] = defaultdict(list)
    for symbol in fresh:
        for key in (("name", symbol.short_name), ("owner", symbol.owner)):
            candidates[key].append(symbol)
    taken: dict[str, str] = {}
    for was in gone:
        if _may_remain(was, before.find(was.owner, was), after.find(was.owner, was)):
            continue
        groups = candidates["name", was.short_name], candidates["owner", was.owner]
        near = (one for group in groups if len(group) <= _MAX_CANDIDATES for one in group)
        free = (one for one in near if taken.get(one.origin, was.origin) == was.origin)
        now = next((one for one in free if _is_renamed(was, one, before, after)), None)
        if now:
            taken[now.origin] = was.origin
            verb = "moved" if now.short_name == was.short_name else "renamed"
            words = f"was {verb} to `{now.name}`"
            yield ApiChange("renamed", "name", was, now, words, breaking=True, renamed_to=now.name)
        else:
            yield ApiChange("removed", "name", was, None, _removal(was, before), breaking=True)
    for now in fresh:
        if now.origin in taken:
            continue
        owner = before.find(now.owner, now)
        if now.demanded and owner and not owner.open and not owner.outside_bases:
            duty = "implement" if now.path.endswith(".go") else "supply"
            words = f"was added, and users must {duty} it"
            yield ApiChange("added", "name", None, now, words, breaking=True)
        else:
            yield ApiChange("added", "name", None, now, "was added")


def _may_remain(was: Symbol, old_owner: Symbol | None, new_owner: Symbol | None) -> bool:
    """Whether something that cannot be read may still provide it."""
    if old_owner is None or new_owner is None or was.kind == "module":
        return False
    new_base = len(new_owner.outside_bases) > len(old_owner.outside_bases)
    return was.overrides or new_owner.open or new_base or was.short_name in new_owner.provided


def _is_renamed(was: Symbol, now: Symbol, before: _Index, after: _Index) -> bool:
    """Whether `now` is `was` under another name. A wrong guess misleads more than none."""
    if was.kind != now.kind:
        return False
    if was.owner != now.owner:
        return not was.is_member
    if was.docstring and _docstring_without_name(was) == _docstring_without_name(now):
        return True
    old, new = (
        {member.short_name for member in side.members[symbol.name] if not member.inherited}
        for side, symbol in ((before, was), (after, now))
    )
    if was.kind == "module" or len(old) > 2:
        return bool(old) and len(old & new) >= 0.8 * len(old | new)
    old_names, new_names = ([one.name for one in s.parameters or ()] for s in (was, now))
    if old_names != new_names or was.returns != now.returns:
        return False
    values = {symbol.signature.partition(" = ")[2] for symbol in (was, now)}
    if was.kind == "variable" and len(values) > 1:
        return False
    in_place = bool(old_names) and (was.path, was.line) == (now.path, now.line)
    return in_place or similar(was.short_name, now.short_name)


def _docstring_without_name(symbol: Symbol) -> str:
    """A Go comment starts with the name."""
    return re.sub(rf"^(An? |The )?{re.escape(symbol.short_name)} (?=\w)", "", symbol.docstring)


def _removal(was: Symbol, before: _Index) -> str:
    held = [f"`{one.short_name}`" for one in before.members[was.name] if one.exported]
    if was.kind != "module" or not held:
        return "was removed"
    return f"was removed, with {first_few(held, _MAX_NAMED)}"


def _differences(was: Symbol, now: Symbol) -> Iterator[ApiChange]:
    if not (now.exported or now.borrowed):
        yield ApiChange("changed", "unexported", was, now, "is no longer exported")
    if now.deprecated and not was.deprecated:
        yield ApiChange("changed", "deprecated", was, now, "is now deprecated")
    if "unknown" in (was.kind, now.kind):
        return
    if now.demanded and not was.demanded and now.kind == "attribute":
        yield ApiChange("changed", "required", was, now, "is now required", breaking=True)
    if words := _changed_use(was, now):
        yield ApiChange("changed", "kind", was, now, words, breaking=True)
        return
    if was.returns and now.returns and was.returns != now.returns:
        verb = "returns" if now.kind in _CALLABLE else "has the type"
        words = f"now {verb} `{now.returns}` instead of `{was.returns}`"
        yield ApiChange("changed", "type", was, now, words, types=(was.returns, now.returns))
    yield from compare_parameters(was, now)


def _changed_use(was: Symbol, now: Symbol) -> str | None:
    had_value = was.kind not in ("type", "unknown") or "enum" in was.signature.split()[:3]
    if had_value and now.type_only and not was.type_only:
        return "is now exported only as a type"
    if {was.kind, now.kind} == {"method", "property"}:
        return f"is now a {now.kind} instead of a {was.kind}"
    if was.kind == now.kind and was.is_async != now.is_async:
        return "is now async" if now.is_async else "is no longer async"
    if was.kind == now.kind == "property" and now.read_only and not was.read_only:
        return "can no longer be set"
    return None


def _told_once(changes: list[ApiChange]) -> list[ApiChange]:
    groups: dict[Hashable, list[ApiChange]] = defaultdict(list)
    for change in changes:
        symbol = change.symbol
        # Classes that inherit one constructor change together.
        where = symbol.header if change.parameter and symbol.header else symbol.origin
        what = change.kind if change.kind == "added" else change.breaking
        groups[where, change.aspect, change.parameter, what].append(change)

    def order(change: ApiChange) -> tuple[bool, tuple[bool, int, int, str]]:
        symbol = change.symbol
        header = symbol.header or symbol.bound_at
        elsewhere = bool(header and (header.path != symbol.path or header.line < symbol.line))
        return bool(change.parameter) and elsewhere, preference(symbol)

    told = []
    for group in groups.values():
        first, *others = sorted(group, key=lambda one: (not one.breaking, order(one)))
        told.append(replace(first, aliases=tuple(other.name for other in others)))
    return sorted(told, key=lambda change: change.name)
