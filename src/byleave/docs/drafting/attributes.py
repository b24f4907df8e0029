"""Plain attributes that are new or changed. They ask for no page, yet a changelog tells of them."""

import re
from collections.abc import Iterator, Sequence

from byleave.code.api.lookup import ApiLookup
from byleave.code.api.model import ApiChange, Symbol
from byleave.code.paths import is_source
from byleave.code.workspace import Workspace
from byleave.docs.drafting.reference import new_symbols
from byleave.docs.triggers.api import shows

_LITERAL = re.compile(
    r"""\s+([A-Za-z]\w*)(?:: [^=]+)? = (-?\d[\d_.]*|(["'])[^"'`\\]{0,40}\3|[Tt]rue|[Ff]alse|None)"""
    r";?\s*(?:(?:#|//).*)?"
)
_MAX_LOOKUPS = 8


def new_attributes(changes: Sequence[ApiChange]) -> list[Symbol]:
    """Without those that only keep a new parameter, which has a sentence of its own."""
    told = {f"{one.name}.{one.parameter}" for one in changes if one.aspect == "parameter-added"}
    plain = {one.name for one in changes if one.symbol.kind == "attribute" and not shows(one)}
    return [one for one in new_symbols(changes) if one.name in plain - told]


def retyped(changes: Sequence[ApiChange]) -> list[ApiChange]:
    told = {f"{one.name}.{one.parameter}" for one in changes if one.parameter and shows(one)}
    return [
        one
        for one in changes
        if one.aspect == "type" and one.symbol.kind == "attribute" and one.symbol.exported
        if not (shows(one) or one.symbol.inherited or one.name in told)
        if _meaning(one.types[0]) != _meaning(one.types[1])
    ]


def _meaning(written: str) -> set[str]:
    """The same for `Optional[List[int]]` and `list[int] | None`."""
    words = re.findall(r"(\w+)(?![\w.])", written.lower().replace("optional", "none"))
    return set(words) - {"union", "classvar", "final"}


def revalued(
    workspace: Workspace, changes: Sequence[ApiChange], inside: str
) -> Iterator[tuple[Symbol, str, str]]:
    """The attributes under `inside` whose literal is another now, with the old and the new."""
    told = {f"{one.name}.{one.parameter}" for one in changes if one.parameter}
    lookup = ApiLookup(workspace.after)
    for path, line, name, old, new in list(_new_literals(workspace, inside))[:_MAX_LOOKUPS]:
        here = [
            one
            for one in lookup.named(name)
            if (one.path, one.line, one.kind) == (path, line, "attribute")
            if not (one.package.private or one.inherited)
        ]
        if here and told.isdisjoint(one.name for one in here):
            yield here[0], old, new


def _new_literals(workspace: Workspace, inside: str) -> Iterator[tuple[str, int, str, str, str]]:
    for file in workspace.files.values():
        if not (file.path.startswith(inside) and is_source(file.path)):
            continue
        # A literal may be a secret.
        for hunk in workspace.masked_hunks(file):
            edited = (one for one in hunk.lines if one.old is None or one.new is None)
            found = [(one.new, hit) for one in edited if (hit := _LITERAL.fullmatch(one.text))]
            for line, now in found:
                was = [hit[2] for at, hit in found if at is None and hit[1] == now[1]]
                if line and len(was) == 1 and was[0].strip("\"'") != now[2].strip("\"'"):
                    yield file.path, line, now[1], was[0], now[2]
