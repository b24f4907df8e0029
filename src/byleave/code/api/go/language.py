"""Go's side of the `Language` protocol."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from byleave.code.api.files import Files, both_sides
from byleave.code.api.go.callers import find_callers
from byleave.code.api.go.project import Project, is_built
from byleave.code.api.go.source import NO_RESULT, Source
from byleave.code.api.model import ApiChange, Caller, Finder, Surface, Symbol
from byleave.code.workspace import Workspace
from byleave.git.tree import Tree

_TYPE_NAME = re.compile(r"[^\W\d][\w.]*")
_BUILT_IN = {"byte": "uint8", "rune": "int32"}
# What the standard library's interfaces are called.
_INTERFACE = re.compile(r"any|error|\w+\.(\w+er|Context|FS|Conn|TB|Interface)")


def read_surface(tree: Tree, prefix: str) -> Surface:
    project = Project(Files(tree), {})
    paths = [path for path in tree.files if path.startswith(prefix) and is_built(path)]
    tree.prefetch(paths)
    names: dict[str, set[str]] = defaultdict(set)
    for path in paths:
        names[posixpath.dirname(path)].update(project.source(path).declarations)
    symbols = [one for folder in names for one in project.symbols(folder, names[folder])]
    return Surface(symbols, project.unparsed)


def open_finder(tree: Tree) -> Finder:
    project = Project(Files(tree), {})

    def find(word: str, paths: Collection[str]) -> Iterator[Symbol]:
        for path in sorted(filter(is_built, paths)):
            source = project.source(path)
            held = {name: one.members for name, one in source.declarations.items()}
            owners = {
                name
                for name, members in (*held.items(), *source.methods.items())
                if name == word or any(member.name == word for member in members)
            }
            yield from project.symbols(posixpath.dirname(path), owners)

    return find


def open_comparison(workspace: Workspace) -> "GoComparison":
    return GoComparison(workspace)


class GoComparison:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        parsed: dict[tuple[str, str], Source] = {}
        self._sides = [Project(files, parsed) for files in both_sides(workspace)]
        self._old, self._new = self._sides

    def surfaces(self) -> tuple[Surface, Surface]:
        wanted: dict[str, set[str]] = defaultdict(set)
        files = self._workspace.files.values()
        for path in filter(is_built, {path for f in files for path in (f.path, f.old_path)}):
            if names := self._changed_names(path):
                wanted[posixpath.dirname(path)] |= names
        for folder, names in wanted.items():
            self._add_embedders(folder, names)
        old, new = (
            Surface([one for f in wanted for one in side.symbols(f, wanted[f])], side.unparsed)
            for side in self._sides
        )
        return old, new

    def judge(self, changes: Sequence[ApiChange]) -> list[ApiChange]:
        gone = {one.symbol.short_name for one in changes if one.kind in ("removed", "renamed")}
        judged = []
        for change in changes:
            was, now = change.old, change.new
            if was and now and change.aspect == "type" and was.kind != now.kind:
                continue
            if was and now and change.aspect in ("type", "parameter-type"):
                change = replace(change, breaking=self._type_breaks(change, was, now, gone))
            elif was and now and change.parameter and not change.breaking:
                change = _variadic(change, was, now)
            judged.append(change)
        return judged

    def callers(self, changes: Sequence[ApiChange]) -> list[tuple[Caller, ...]]:
        return find_callers(self._workspace, self._old, self._new, changes)

    def _changed_names(self, path: str) -> set[str]:
        old, new = (side.source(path) for side in self._sides)
        names = {*old.declarations, *new.declarations, *old.methods, *new.methods}

        def offer(source: Source, name: str) -> object:
            methods = {one for one in source.methods.get(name, ()) if one.offered}
            found = source.declarations.get(name)
            hidden = found and not found.offered and found.kind != "type"
            return None if hidden else found, methods

        return {name for name in names if offer(old, name) != offer(new, name)}

    def _add_embedders(self, folder: str, names: set[str]) -> None:
        """An unexported type's members are offered by the types that embed it."""
        pending = {name for name in names if not name[:1].isupper()}
        while pending:
            name = pending.pop()
            pattern = rf"(^|[{{;=])[ \t]*\*?{re.escape(name)}[ \t]*($|[\[`/;}}])"
            for source in (s for side in self._sides for s in side.sources(folder, name, pattern)):
                for one in source.declarations.values():
                    if name in (*one.bases, one.alias) and one.name not in names:
                        names.add(one.name)
                        if not one.offered:
                            pending.add(one.name)

    def _type_breaks(self, change: ApiChange, was: Symbol, now: Symbol, gone: set[str]) -> bool:
        before, after = change.types
        words = {word.rpartition(".")[2] for word in _TYPE_NAME.findall(before)}
        # A type that went is reported once, not at each of its uses.
        if words & gone or self._plain(before, was) == self._plain(after, now):
            return False
        if _type_parameters(now) - _type_parameters(was):
            return False
        if was.demanded:
            return True
        # A slice, map or function is assignable to a type that is defined as the same.
        for name, literal in ((before, after), (after, before)):
            found = _TYPE_NAME.fullmatch(name) and self._new.resolve(now.path, name)
            if found and found.returns == literal and not _TYPE_NAME.fullmatch(literal):
                return False
        if change.parameter:
            return not self._is_interface(after, now)
        narrowed = now.kind != "attribute" and self._is_interface(before, was)
        return before != NO_RESULT and not (narrowed and "," not in after)

    def _plain(self, written: str, symbol: Symbol) -> str:
        """The type without what can differ between two spellings of it."""

        def plain(word: re.Match[str]) -> str:
            path, full = symbol.path, word[0]
            found = self._new.resolve(path, full) or self._old.resolve(path, full)
            name = (found.alias if found and found.alias else full).rpartition(".")[2]
            return "T" if name in _type_parameters(symbol) else _BUILT_IN.get(name, name)

        return _TYPE_NAME.sub(plain, written).replace(" ", "")

    def _is_interface(self, written: str, symbol: Symbol) -> bool:
        name = written.partition("[")[0]
        found = self._new.resolve(symbol.path, name) if _TYPE_NAME.fullmatch(name) else None
        if found and not found.alias:
            return found.signature.endswith(" interface")
        return written.startswith("interface") or bool(_INTERFACE.fullmatch(written))


def _variadic(change: ApiChange, was: Symbol, now: Symbol) -> ApiChange:
    """A variadic parameter accepts what a single one did, but no slice; implementers must match."""
    old = (was.parameters or ()) if change.aspect == "parameter-removed" else ()
    lost = next((one for one in old if one.name == change.parameter), None)
    if lost and lost.variadic:
        return replace(change, description=f"no longer takes `...{lost.type}`", breaking=True)
    if lost and (lost.type or "").startswith("[]"):
        return replace(
            change, description=f"no longer takes `{lost.name}` as a slice", breaking=True
        )
    return replace(change, breaking=was.demanded and now.demanded)


def _type_parameters(symbol: Symbol) -> set[str]:
    listed = re.match(r"(?:func|type) (?:\((?:\w+ )?\*?)?\w+\[(.*?)\]", symbol.signature)
    return set(re.findall(r"(?:^|, )(\w+)", listed[1])) if listed else set()
