"""The symbols that a module offers, with their members."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from byleave.code.api.declaration import Declaration
from byleave.code.api.javascript.module import WHOLE
from byleave.code.api.javascript.project import Project
from byleave.code.api.model import Package, Place, Symbol

_MAX_DEPTH = 3
_MAX_BASES = 40


def origin_of(declaration: Declaration) -> str:
    return f"{declaration.path}:{declaration.name}"


def module_symbols(
    project: Project, path: str, name: str, package: Package, wanted: Iterable[str]
) -> Iterator[Symbol]:
    module = project.module(path)
    found = {one: project.exported(path, one) for one in sorted(wanted)}
    # Asked only when it matters, since it reads all that the module passes on.
    unknown = None in found.values() and project.is_open(path)
    declared = Declaration(WHOLE, "unknown" if module.broken else "module", path, 1, open=unknown)
    yield declared.symbol(name, origin_of(declared), package)
    for short, one in found.items():
        if one and not module.broken:
            one = replace(one, offered=one.offered and not short.startswith("_"))
            first, *members = _symbols(project, one, f"{name}.{short}", origin_of(one), package, 0)
            line = module.lines.get(short)
            yield replace(first, bound_at=Place(path, line, line) if line else None)
            yield from members


def _symbols(
    project: Project, owner: Declaration, name: str, origin: str, package: Package, depth: int
) -> Iterator[Symbol]:
    symbol = owner.symbol(name, origin, package)
    if owner.name == WHOLE:
        offered = {one: project.exported(owner.path, one) for one in project.names(owner.path)}
        yield symbol
        for short, one in offered.items():
            if one and depth < _MAX_DEPTH:
                yield from _symbols(
                    project, one, f"{name}.{short}", origin_of(one), package, depth + 1
                )
        return
    # A value's named type has its members listed under its own name.
    follow = owner.kind in ("class", "type", "function", "method") or depth == 0
    holders, outside = _lineage(project, owner) if follow else ([(owner, True)], set())
    if owner.kind == "class" and owner.parameters is None:
        made = next((one for one, _ in holders if one.parameters is not None), owner)
        symbol = replace(symbol, parameters=made.parameters, header=made.header)
    unknown = any(one.open for one, _ in holders) or (not follow and bool(owner.bases))
    unknown |= bool(outside) and owner.kind != "class"
    yield _with(symbol, open=unknown, outside_bases=frozenset(outside))
    if depth >= _MAX_DEPTH or not (owner.offered or owner.name == "constructor"):
        return
    seen = set()
    for holder, demanded in holders:
        for member in holder.members:
            if member.name in seen:
                continue
            seen.add(member.name)
            inner = f"{origin if holder is owner else origin_of(holder)}.{member.name}"
            first, *rest = _symbols(
                project, member, f"{name}.{member.name}", inner, package, depth + 1
            )
            # Only of options is it known that users supply them.
            supplied = owner.kind in ("function", "method") and demanded and member.demanded
            overrides = member.kind != "attribute" and bool(outside - {"Error"})
            yield _with(
                first, inherited=holder is not owner, demanded=supplied, overrides=overrides
            )
            yield from rest if holder is owner else (replace(one, inherited=True) for one in rest)


def _with(symbol: Symbol, **fields: Any) -> Symbol:
    """Most have these values already, and a package can have a hundred thousand symbols."""
    return symbol if fields.items() <= vars(symbol).items() else replace(symbol, **fields)


def _lineage(
    project: Project, owner: Declaration
) -> tuple[list[tuple[Declaration, bool]], set[str]]:
    """The owner and its bases, each with whether its members stay required; and unknown bases."""
    holders, outside = [(owner, True)], set()
    seen = {origin_of(owner)}
    for holder, demanded in holders:
        for base in holder.bases if len(holders) < _MAX_BASES else ():
            found = project.local(holder.path, base.removesuffix("?"))
            if found is None or found.kind in ("unknown", "variable"):
                outside.add(base.removesuffix("?"))
            elif origin_of(found) not in seen:
                seen.add(origin_of(found))
                holders.append((found, demanded and not base.endswith("?")))
    return holders, outside
