"""The side of TypeScript and JavaScript in the `Language` protocol."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence

from byleave.code.api.files import Files, both_sides
from byleave.code.api.javascript.callers import find_callers
from byleave.code.api.javascript.judgement import judge
from byleave.code.api.javascript.manifest import Manifest, is_declaration, without_suffix
from byleave.code.api.javascript.module import Module
from byleave.code.api.javascript.project import Project
from byleave.code.api.javascript.reach import Affected, add_reexports, changed_names, is_module
from byleave.code.api.javascript.symbols import module_symbols
from byleave.code.api.model import ApiChange, Caller, Finder, Surface, Symbol
from byleave.code.workspace import Workspace
from byleave.git.tree import Tree


def read_surface(tree: Tree, prefix: str) -> Surface:
    project = Project(Files(tree), {})
    paths = [path for path in tree.files if path.startswith(prefix) and is_module(path)]
    tree.prefetch(paths)
    symbols = [one for one in _offered(project, paths) if one.path.startswith(prefix)]
    return Surface(symbols, project.unparsed)


def open_finder(tree: Tree) -> Finder:
    project = Project(Files(tree), {})
    return lambda _, paths: _offered(project, sorted(filter(is_module, paths)))


def _offered(project: Project, paths: Sequence[str]) -> list[Symbol]:
    """The symbols of these files, or of their packages' entry points if those are published."""
    modules = {}
    for path in paths:
        manifest = project.manifests.of(path)
        if manifest.package.private:
            modules[without_suffix(path)] = path, manifest.package
        elif manifest.name not in modules:
            modules |= {n: (found[0], manifest.package) for n, found in manifest.entries.items()}
    return [
        symbol
        for name, (path, package) in modules.items()
        if (names := project.names(path))
        for symbol in module_symbols(project, path, name, package, names)
    ]


def open_comparison(workspace: Workspace) -> "JavaScriptComparison":
    return JavaScriptComparison(workspace)


class JavaScriptComparison:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        parsed: dict[tuple[str, str], Module] = {}
        self._sides = [Project(files, parsed) for files in both_sides(workspace)]
        self._old, self._new = self._sides

    def surfaces(self) -> tuple[Surface, Surface]:
        changed = {path for f in self._workspace.files.values() for path in (f.path, f.old_path)}
        by_package: dict[str, Affected] = defaultdict(dict)
        for path in sorted(changed):
            if is_module(path) and (names := changed_names(self._old, self._new, path)):
                side = self._new if path in self._new.files else self._old
                by_package[side.manifests.of(path).folder][path] = names
            elif posixpath.basename(path) == "package.json" and is_module(f"{path}.js"):
                by_package.setdefault(posixpath.dirname(path), {})
        symbols: tuple[list[Symbol], list[Symbol]] = [], []
        for folder, affected in by_package.items():
            for index, symbol in self._package_symbols(folder, affected):
                symbols[index].append(symbol)
        old, new = (
            Surface(found, {path: why for path, why in side.unparsed.items() if path in changed})
            for side, found in zip(self._sides, symbols, strict=True)
        )
        for path in self._new.manifests.broken & changed:
            new.unparsed[path] = "is not valid JSON"
        return old, new

    def judge(self, changes: Sequence[ApiChange]) -> list[ApiChange]:
        return list(filter(None, map(judge, changes)))

    def callers(self, changes: Sequence[ApiChange]) -> list[tuple[Caller, ...]]:
        return find_callers(self._workspace, self._old, self._new, changes)

    def _package_symbols(self, folder: str, affected: Affected) -> Iterator[tuple[int, Symbol]]:
        """Each with its side: 0 for the old and 1 for the new."""
        old, new = (s.manifests.at(folder) or Manifest(s.files, folder, {}) for s in self._sides)
        if any(posixpath.join(folder, "package.json") in s.manifests.broken for s in self._sides):
            return
        published = [one.package for one in (new, old) if not one.package.private]
        # A package that is still there, but whose entry points are not understood, lost nothing.
        if not published or (new.name and new.package.private):
            package = (new if new.name else old).package._replace(private=True)
            modules = self._files(affected)
        else:
            package, modules = published[0], _entries(old, new)
            entries = {path for pair in modules.values() for path in pair if path}
            if affected:
                add_reexports(self._sides, self._workspace.after, folder, affected, entries)
        for name, pair in modules.items():
            present = [(n, self._sides[n], path) for n, path in enumerate(pair) if path]
            wanted = {one for _, _, path in present for one in affected.get(path, ())}
            if pair[0] != pair[1]:
                wanted |= {one for _, side, path in present for one in side.names(path)}
            if not wanted:
                continue
            for index, side, path in present:
                for symbol in module_symbols(side, path, name, package, wanted):
                    yield index, symbol

    def _files(self, affected: Affected) -> dict[str, list[str]]:
        """Where nothing is published, each file is a module that the others may import."""
        modules: dict[str, list[str]] = {}
        for path in affected:
            pair = modules.setdefault(without_suffix(path).removesuffix("/index"), ["", ""])
            for index, side in enumerate(self._sides):
                if path in side.files:
                    pair[index] = path
        return modules


def _entries(old: Manifest, new: Manifest) -> dict[str, list[str]]:
    """Each entry point's file on both sides. Declarations are compared only with declarations."""
    modules = {}
    before = {(new.name or old.name) + n.removeprefix(old.name): p for n, p in old.entries.items()}
    before = {} if old.package.private else before
    for name in sorted(before.keys() | new.entries.keys()):
        sides = before.get(name, [""]), new.entries.get(name, [""])
        if not all(is_declaration(paths[0]) for paths in sides if paths[0]):
            modules[name] = [
                next((p for p in paths if not is_declaration(p)), paths[0]) for paths in sides
            ]
        else:
            modules[name] = [paths[0] for paths in sides]
        if not modules[name][1] and new.declares(name):
            del modules[name]
    return modules
