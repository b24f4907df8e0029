"""Python's side of the `Language` protocol."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from pathlib import PurePosixPath

from byleave.code.api.files import as_glob, folders_above
from byleave.code.api.model import ApiChange, Caller, Finder, Surface, Symbol
from byleave.code.api.python.definition import Definition, Module
from byleave.code.api.python.edits import may_alter_api
from byleave.code.api.python.project import EMPTY, Project
from byleave.code.api.python.symbols import module_symbols
from byleave.code.workspace import Workspace
from byleave.git.tree import Tree

_SUFFIXES = (".py", ".pyi")
_MAX_ROUNDS = 6


def read_surface(tree: Tree, prefix: str) -> Surface:
    project = Project(tree, tree.files.get)
    paths = [path for path in tree.files if path.startswith(prefix) and path.endswith(_SUFFIXES)]
    tree.prefetch(paths)
    modules = sorted({_implementation(project, path) for path in paths})
    symbols = [symbol for path in modules for symbol in module_symbols(project, path, None)]
    return Surface(symbols, project.unparsed)


def open_finder(tree: Tree) -> Finder:
    return partial(_find, tree, Project(tree, tree.files.get))


def _find(tree: Tree, project: Project, word: str, paths: Collection[str]) -> Iterator[Symbol]:
    wanted: dict[str, set[str]] = {}
    hidden: set[str] = set()
    for path in {_implementation(project, one) for one in paths}:
        definitions = project.module(path).definitions
        names = {name for name, one in definitions.items() if name == word or word in one.members}
        if not names:
            continue
        inits = [posixpath.join(folder, "__init__.py") for folder in folders_above(path)]
        offering = [one for one in (path, *inits) if project.packages.locate(one).public]
        for one in filter(project.exists, offering):
            wanted.setdefault(one, set()).update(names)
        hidden |= {n for n in names if not any(_offers(project, one, n) for one in offering)}
    # Some other module may pass on, or inherit from, what its own does not offer.
    for path, _, text in tree.grep(hidden, globs=["*.py"]):
        heir = re.match(r"class (\w+)", text)
        names = {heir[1]} if heir else hidden if re.search(r" as |^\s*[\"']", text) else set()
        inits = [posixpath.join(folder, "__init__.py") for folder in folders_above(path)]
        for one in filter(project.exists, (path, *inits) if names else ()):
            wanted.setdefault(one, set()).update(names)
    for path, names in sorted(wanted.items()):
        yield from module_symbols(project, path, names)


def _offers(project: Project, path: str, name: str) -> bool:
    return project.exists(path) and name in project.names(path) and project.exports(path, name)


def open_comparison(workspace: Workspace) -> "PythonComparison":
    return PythonComparison(workspace)


class PythonComparison:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        files = workspace.files.values()
        old = workspace.before.files
        # The head is the base with the change laid over it, which saves listing a second tree.
        edits = {file.old_path: "" for file in files}
        edits |= {f.path: f.new_oid if f.new_mode.startswith("100") else "" for f in files}
        edits |= dict.fromkeys(_left_as_namespaces(old, edits), EMPTY)
        parsed: dict[tuple[str, str], Module] = {}
        self._old = Project(workspace.before, old.get, parsed)
        self._new = Project(
            workspace.before, lambda path: edits.get(path, old.get(path)) or None, parsed
        )
        self._new.deleted = {
            path
            for path, oid in edits.items()
            if not oid and not self._new.exists(f"{posixpath.splitext(path)[0]}.pyx")
        }
        self._sides = (self._old, self._new)

    def surfaces(self) -> tuple[Surface, Surface]:
        paths = self._changed_modules()
        roots = sorted({side.packages.locate(path).root for side in self._sides for path in paths})
        self._old.roots = self._new.roots = roots
        names = {path: self._changed_names(path) for path in paths}
        paths = {path for path in paths if names[path] or self._module_differs(path)}
        wanted = {name for path in paths for name in names[path]}
        modules = self._with_dependents(paths, wanted)
        old, new = (Surface(self._symbols(s, modules, wanted), s.unparsed) for s in self._sides)
        return old, new

    def judge(self, changes: Sequence[ApiChange]) -> list[ApiChange]:
        """The shared rules are Python's. Its types are not enforced, so they break nothing."""
        return list(changes)

    def callers(self, changes: Sequence[ApiChange]) -> list[tuple[Caller, ...]]:
        from byleave.code.api.python.callers import find_callers

        return find_callers(self._workspace, self._old, self._new, changes)

    def _changed_modules(self) -> set[str]:
        paths = set()
        for file in self._workspace.files.values():
            for side, path in ((self._old, file.old_path), (self._new, file.path)):
                if not (path.endswith(_SUFFIXES) and side.exists(path)):
                    continue
                if side.packages.locate(path).is_api and may_alter_api(self._workspace, file):
                    paths |= {_implementation(one, path) for one in self._sides}
        return paths

    def _module_differs(self, path: str) -> bool:
        old, new = (side.module(path) for side in self._sides)
        return self._old.exists(path) != self._new.exists(path) or old.error != new.error

    def _changed_names(self, path: str) -> set[str]:
        old, new = (side.module(path) for side in self._sides)
        before, after = (side.names(path) for side in self._sides)
        if old.stars != new.stars:
            return before | after
        own = self._old.own_names(path) | self._new.own_names(path)
        return (before ^ after) | {
            name
            for name in own & before & after
            if old.definitions.get(name) != new.definitions.get(name)
            or self._old.exports(path, name) != self._new.exports(path, name)
        }

    def _with_dependents(self, changed: set[str], wanted: set[str]) -> set[str]:
        """The modules and those that re-export or inherit from them. It adds names to `wanted`."""
        modules = set(changed)
        for side in self._sides:
            for path in changed:
                inits = (posixpath.join(folder, "__init__.py") for folder in folders_above(path))
                modules.update(filter(side.exists, inits))
        searched: set[str] = set()
        for _ in range(_MAX_ROUNDS):
            self._add_derived(modules, wanted)
            # What a public module offers is reported there, and needs no search for other names.
            hidden = self._hidden(modules, wanted) - searched
            if not hidden:
                break
            searched |= hidden
            modules |= self._search(hidden, changed)
        return modules

    def _add_derived(self, modules: set[str], wanted: set[str]) -> None:
        """Adds to `wanted` the names that are made from its own, however indirectly."""
        made_from: dict[str, list[str]] = defaultdict(list)
        for module in (side.module(path) for side in self._sides for path in modules):
            for name, definition in module.definitions.items():
                for source in _sources(definition):
                    made_from[source].append(name)
        more = wanted
        while more := {name for source in more for name in made_from[source]} - wanted:
            wanted |= more

    def _hidden(self, modules: set[str], wanted: set[str]) -> set[str]:
        defined, offered = set(), set()
        for side in self._sides:
            for path in modules:
                module, public = side.module(path), side.packages.locate(path).public
                for name in wanted & side.own_names(path):
                    definition = module.definitions.get(name)
                    if public and side.exports(path, name):
                        offered.add(name)
                    elif definition and not definition.imported:
                        defined.add(name)
        return defined - offered

    def _search(self, names: set[str], changed: set[str]) -> set[str]:
        """The modules of the same packages that may pass one of the names on."""
        folders = set()
        for path in changed:
            location = self._old.packages.locate(path)
            folders.add(posixpath.join(location.root, location.module.partition(".")[0]))
        globs = [f"{as_glob(folder)}/*.py*" for folder in sorted(folders)]
        name = "|".join(map(re.escape, names))
        stem = "|".join(re.escape(PurePosixPath(path).stem) for path in changed)
        passing = re.compile(
            rf"^\s*class |\b({name}) as |\b({stem}) import \*|[\"']({name})[\"']"
            rf"|^(\w+ *= *|\s+)([\w.]+\.)?({name})(\[|,?\s*$)"
        )
        return {
            _implementation(self._old, path)
            for path, _, text in self._workspace.before.grep([*names, "import *"], globs=globs)
            if passing.search(text) or ("/__init__." in path and "import *" not in text)
            if path.endswith(_SUFFIXES) and self._old.packages.locate(path).is_api
        }

    def _symbols(self, side: Project, modules: set[str], wanted: set[str]) -> list[Symbol]:
        other = self._new if side is self._old else self._old
        paths, others = ({_implementation(one, path) for path in modules} for one in (side, other))
        symbols: list[Symbol] = []
        for path in sorted(paths):
            in_both = path in others and other.exists(path)
            in_place = in_both and side.packages.locate(path) == other.packages.locate(path)
            symbols += module_symbols(side, path, wanted, other if in_place else None)
        return symbols


def _left_as_namespaces(old: dict[str, str], edits: dict[str, str]) -> set[str]:
    """The deleted `__init__.py` files of folders that can still be imported."""
    deleted = {path for path, oid in edits.items() if not oid and path.endswith("/__init__.py")}
    kept = (path for path, oid in (old | edits).items() if oid) if deleted else ()
    folders = {f for path in kept if path.endswith(_SUFFIXES) for f in folders_above(path)}
    return {path for path in deleted if posixpath.dirname(path) in folders}


def _sources(definition: Definition) -> list[str]:
    """The last names of what it is made from."""
    imported = definition.imported.name if definition.imported else ""
    return [name.rpartition(".")[2] for name in (*definition.bases, definition.alias, imported)]


def _implementation(project: Project, path: str) -> str:
    """A stub stands for its module only where there is no source."""
    return path[:-1] if path.endswith(".pyi") and project.exists(path[:-1]) else path
