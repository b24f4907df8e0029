"""From a module's names to the symbols that its users see."""

import importlib
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial

from byleave.code.api.model import Parameter, Place, Symbol
from byleave.code.api.python.functions import write_parameters
from byleave.code.api.python.project import Project, Target

# Modules of our own interpreter, which are safe to ask what their classes hold.
_STANDARD = re.compile(
    r"abc|argparse|builtins|collections(\.abc)?|contextlib|enum|io|json|logging|pathlib|threading"
    r"|typing"
)
_NOT_BASES = ("Generic", "Protocol", "ABC", "object", "NamedTuple")
# The special methods that let users do something which a plain object does not.
_PROTOCOLS = re.compile(
    r"__(call|a?iter|a?next|len|contains|(get|set|del)item|a?enter|a?exit|await|fspath"
    r"|add|sub|mul|truediv|and|or)__"
)
_MAX_NESTING = 4


def module_symbols(
    project: Project, path: str, names: Collection[str] | None, other: Project | None = None
) -> Iterator[Symbol]:
    """The module, then its top-level `names` (None for all) and their members.

    Members that are the same in `other`, the other side of a change, are left out. So are the
    names that on both sides only a star import brings, and that neither offers.
    """
    location = project.packages.locate(path)
    if not location.public or not project.exists(path):
        return
    module = project.module(path)
    yield Symbol(
        location.module,
        "unknown" if module.error else "module",
        path,
        1,
        f"{path}:",
        location.package,
        signature=location.module,
        docstring=module.docstring,
        open=project.is_open(path),
    )
    mine, theirs = project.names(path), other.names(path) if other else set()
    if other:
        mine &= project.own_names(path) | other.own_names(path)
    for name in sorted(mine):
        exported = project.exports(path, name)
        if (names is not None and name not in names) or (names is None and not exported):
            continue
        target = project.lookup(path, name) if exported or not name.startswith("_") else None
        if target is None:
            continue
        # A submodule that has its own name speaks for itself.
        full = f"{location.module}.{name}"
        if target.kind == "module" and project.packages.locate(target.path).module == full:
            continue
        bound = module.definitions.get(name)
        line = bound.line if bound else 1
        named = partial(
            Symbol,
            name=full,
            path=path,
            line=line,
            origin=target.origin,
            package=location.package,
            deprecated=bool(bound and bound.deprecated),
            exported=exported,
            borrowed=bool(bound and bound.borrowed),
            bound_at=Place(path, line, line),
        )
        same: Collection[str] = ()
        if other and target.kind == "class" and exported == other.exports(path, name):
            twin = other.lookup(path, name) if name in theirs else None
            if twin and twin.kind == "class":
                same = _same_members(project.lineage(target), other.lineage(twin))
        yield from _described(project, named, target, 0, same)


def _same_members(lineage: list[Target], other: list[Target]) -> set[str]:
    """The members that two versions of a class surely have alike."""
    if [one.origin for one in lineage] != [one.origin for one in other]:
        return set()
    same, unsure = set[str](), set[str]()
    for mine, theirs in zip(lineage, other, strict=True):
        members, twins = mine.definition.members, theirs.definition.members
        unsure |= twins.keys() - members
        for name, one in members.items():
            # A nested class has bases of its own, and an alias stands for another member.
            plain = one.kind != "class" and one.alias not in members and one.alias not in twins
            (same if plain and (members is twins or one == twins.get(name)) else unsure).add(name)
    return same - unsure


def constructor(project: Project, target: Target) -> tuple[tuple[Parameter, ...] | None, Place]:
    """A class's parameters, and where they are declared."""
    lineage = project.lineage(target)
    for index, one in enumerate(lineage):
        definition = one.definition
        if one.kind != "class" and one.qualified.rpartition(".")[2] not in _NOT_BASES:
            return None, Place(target.path, target.definition.line, target.definition.end_line)
        if made := definition.members.get("__init__") or definition.members.get("__new__"):
            return made.parameters, Place(one.path, made.line, made.end_line)
        if definition.fields is not None:
            records = (base.definition.fields or () for base in reversed(lineage[index:]))
            fields = {field.name: field for record in records for field in record}
            ordered = sorted(fields.values(), key=lambda field: field.kind == "keyword")
            end = max((field.line for field in definition.fields), default=definition.line)
            return tuple(ordered), Place(one.path, definition.line, end)
    return (), Place(target.path, target.definition.line, target.definition.end_line)


def _described(
    project: Project, named: partial[Symbol], target: Target, depth: int, omit: Collection[str] = ()
) -> Iterator[Symbol]:
    """The symbol and its members. `named` has the fields that come from its name."""
    definition, signature = target.definition, named.keywords["name"].rpartition(".")[2]
    if target.kind in ("unknown", "module"):
        yield named(kind="unknown", signature=signature)
        return
    parameters = definition.parameters
    header = Place(target.path, definition.line, max(definition.line, definition.end_line))
    if target.kind == "class":
        parameters, header = constructor(project, target)
    if parameters is not None:
        signature += f"({write_parameters(parameters)})"
    if definition.returns:
        signature += f"{': ' if parameters is None else ' -> '}{definition.returns}"
    symbol = named(
        kind=definition.kind,
        path=target.path,
        line=definition.line,
        signature=f"async {signature}" if definition.is_async else signature,
        parameters=parameters,
        returns=definition.returns,
        docstring=definition.docstring,
        deprecated=named.keywords.get("deprecated") or definition.deprecated,
        is_async=definition.is_async,
        read_only=definition.read_only,
        header=header,
        # A value may be anything, such as a class that a function made.
        open=True,
    )
    if target.kind == "class" and depth < _MAX_NESTING:
        yield from _with_members(project, symbol, target, depth, omit)
    else:
        yield symbol


def _with_members(
    project: Project, owner: Symbol, target: Target, depth: int, omit: Collection[str]
) -> Iterator[Symbol]:
    lineage = project.lineage(target)
    names = {name: None for one in lineage for name in one.definition.members}
    outside = [one for one in lineage if one.kind != "class"]
    standard = [_standard_class(one) for one in outside]
    unread = any(one.path in project.unparsed for one in outside)
    foreign = (one.origin for one, known in zip(outside, standard, strict=True) if not known)
    provided = frozenset(name for base in standard if base for name in dir(base))
    is_open = unread or "__getattr__" in names
    yield replace(owner, open=is_open, provided=provided, outside_bases=frozenset(foreign))
    bound_at = Place(target.path, target.definition.line, target.definition.end_line)
    for name in names:
        if name in omit or (name.startswith("_") and not _PROTOCOLS.fullmatch(name)):
            continue
        if (member := project.member(target, name)) is None:
            continue
        named = partial(
            Symbol,
            name=f"{owner.name}.{name}",
            path=member.path,
            line=member.definition.line,
            origin=member.origin,
            package=owner.package,
            exported=owner.exported,
            overrides=name in provided or (member.definition.overrides and None in standard),
            inherited=owner.inherited or member.origin != f"{target.origin}.{name}",
            bound_at=bound_at,
        )
        yield from _described(project, named, member, depth + 1)


def _standard_class(base: Target) -> object | None:
    module, _, name = f"{base.path}.{base.qualified}".rpartition(".")
    if not _STANDARD.fullmatch(module):
        return None
    if (module, name) == ("typing", "NamedTuple"):
        return tuple
    found = getattr(importlib.import_module(module), name, None)
    return getattr(found, "__origin__", found)
