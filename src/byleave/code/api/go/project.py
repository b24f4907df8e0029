"""The Go packages of one commit. A file is parsed only when it may declare a name asked for."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from byleave.code.api.declaration import Declaration
from byleave.code.api.files import Files, joined
from byleave.code.api.go.modules import module_at, module_of
from byleave.code.api.go.source import Source, imports, read_source
from byleave.code.api.model import Package, Symbol, SymbolKind
from byleave.code.paths import is_source

_CLAUSE = re.compile(r"(?m)^package\s+(\w+)")
_IGNORED = re.compile(r"(?m)^//(go:build| \+build) (ignore|tools)\b")
_NOT_BUILT = re.compile(r"(^|/)(vendor/|[_.])")
_MAX_DEPTH = 8


def is_built(path: str) -> bool:
    return path.endswith(".go") and is_source(path) and not _NOT_BUILT.search(path)


class Project:
    """`parsed` is shared by the two sides of a change."""

    def __init__(self, files: Files, parsed: dict[tuple[str, str], Source]) -> None:
        self.files = files
        self.unparsed: dict[str, str] = {}
        self._parsed = parsed
        self._paths: dict[str, list[str]] = {}
        self._found: dict[tuple[str, str], Declaration | None] = {}

    def paths(self, folder: str) -> list[str]:
        if folder not in self._paths:
            built = filter(is_built, self.files.folders.get(folder, ()))
            kept = (path for path in built if not _IGNORED.search(self.files.text(path)))
            self._paths[folder] = sorted(kept)
        return self._paths[folder]

    def source(self, path: str) -> Source:
        key = path, self.files.oids.get(path, "")
        if key not in self._parsed:
            self._parsed[key] = read_source(self.files.text(path), path)
        if self._parsed[key].broken:
            self.unparsed[path] = "does not parse as Go"
        return self._parsed[key]

    def sources(self, folder: str, word: str, pattern: str) -> list[Source]:
        return [self.source(path) for path in self.paths(folder) if self._has(path, word, pattern)]

    def _has(self, path: str, word: str, pattern: str) -> bool:
        text = self.files.text(path)
        return word in text and bool(re.search(pattern, text, re.MULTILINE))

    def _may_declare(self, path: str, name: str, pattern: str) -> bool:
        """A file that has been parsed already need not be searched."""
        known = self._parsed.get((path, self.files.oids.get(path, "")))
        if known and not known.broken:
            return name in known.declarations or name in known.methods
        return self._has(path, name, pattern)

    def find(self, folder: str, name: str) -> Declaration | None:
        """The declaration with its methods from every file. Under build tags, the first one."""
        if (folder, name) not in self._found:
            word = re.escape(name)
            pattern = (
                rf"^func ?\([^()]*\b{word}\b|^(func|type|var|const)[ (]+(\w+, )*{word}\b"
                rf"|^(type|var|const) ?\(.*\n(?:(?!\)|(type|var|const)\b).*\n)*?"
                rf"[ \t]*(\w+, )*{word}\b"
            )
            paths = (one for one in self.paths(folder) if self._may_declare(one, name, pattern))
            sources = list(map(self.source, paths))
            found = next((s.declarations[name] for s in sources if name in s.declarations), None)
            if found:
                twins = (s.declarations[name] for s in sources if name in s.declarations)
                members = [one for twin in twins for one in twin.members]
                members += [one for source in sources for one in source.methods.get(name, ())]
                found = replace(found, members=tuple(members))
            self._found[folder, name] = found
        return self._found[folder, name]

    def resolve(self, path: str, written: str) -> Declaration | None:
        """The declaration that a name in a file refers to, if it is in the repository."""
        qualifier, _, name = written.rpartition(".")
        if not qualifier:
            return self.find(posixpath.dirname(path), name)
        folder = self.folder_of(imports(self.files.text(path)).get(qualifier, ""))
        return None if folder is None else self.find(folder, name)

    def folder_of(self, import_path: str) -> str | None:
        for module in self._modules:
            if f"{import_path}/".startswith(f"{module.name}/"):
                return joined(module.path, import_path[len(module.name) + 1 :])
        return None

    def name_of(self, folder: str) -> str:
        """Its folder, since many packages share a name. The one at the top has only its name."""
        return folder or self._clause(folder)

    def symbols(self, folder: str, names: Iterable[str]) -> Iterator[Symbol]:
        paths = self.paths(folder)
        if not paths:
            return
        package = module_of(self.files, paths[0])
        if "internal" in folder.split("/") or self._clause(folder) == "main":
            package = package._replace(private=True)
        module = self.name_of(folder)
        found = [
            one for name in sorted(names) if name[:1].isupper() if (one := self.find(folder, name))
        ]
        broken = any(path in self.unparsed for path in paths)
        signature = f"package {self._clause(folder)}"
        offers = any(re.search(r"\b[A-Z]", self.files.text(path)) for path in paths)
        kind: SymbolKind = "unknown" if broken else "module"
        yield Symbol(module, kind, paths[0], 1, f"{folder}:", package, signature, exported=offers)
        for one in () if broken else found:
            yield from self._with_members(one, f"{module}.{one.name}", package)

    def _with_members(self, owner: Declaration, name: str, package: Package) -> Iterator[Symbol]:
        members: dict[str, tuple[Declaration, Declaration]] = {}
        outside: set[str] = set()
        level, unknown = [owner], owner.open
        # Breadth first, since the shallowest member of a name is the one promoted.
        for _ in range(_MAX_DEPTH):
            deeper = []
            for holder in level:
                for member in holder.members:
                    members.setdefault(member.name, (holder, member))
                for base in filter(None, (*holder.bases, holder.alias)):
                    if found := self.resolve(holder.path, base):
                        deeper.append(found)
                    else:
                        outside.add(base)
                        unknown |= base == holder.alias
            level = deeper
        symbol = owner.symbol(name, _origin(owner), package)
        yield replace(symbol, open=unknown, outside_bases=frozenset(outside))
        # Nobody outside can implement an interface that has an unexported method.
        sealed = any(one.demanded and not one.offered for _, one in members.values())
        interface = owner.signature.endswith(" interface")
        covered = any(not base.startswith("sync.") for base in outside) and not interface
        for holder, member in members.values():
            if member.offered:
                origin = f"{_origin(holder)}.{member.name}"
                yield replace(
                    member.symbol(f"{name}.{member.name}", origin, package),
                    inherited=holder is not owner,
                    demanded=interface and not sealed,
                    overrides=covered and member.kind == "method",
                )

    def _clause(self, folder: str) -> str:
        clauses = (_CLAUSE.search(self.files.text(path)) for path in self.paths(folder))
        return next((found[1] for found in clauses if found), "")

    @cached_property
    def _modules(self) -> list[Package]:
        folders = (posixpath.dirname(p) for p in self.files.oids if p.endswith("go.mod"))
        found = filter(None, (module_at(self.files, folder) for folder in folders))
        return sorted(found, key=lambda module: -len(module.name))


def _origin(declaration: Declaration) -> str:
    return f"{posixpath.dirname(declaration.path)}:{declaration.name}"
