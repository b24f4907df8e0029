"""Packages from package.json, and the source files behind their entry points."""

import json
import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from byleave.code.api.files import Files, folders_above, joined
from byleave.code.api.model import Package
from byleave.code.paths import is_test

SUFFIXES = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs")
_DECLARATIONS = (".d.ts", ".d.mts", ".d.cts")
_SUFFIX = re.compile(r"(\.d)?\.[cm]?[jt]sx?$")
_OUTPUT = re.compile(r"(dist|build|out|output|distribution)([-_.][\w.]+)?")
_FORMAT = re.compile(r"lib|esm?|[cm]js|commonjs|umd|es\d+|types|typings|node|browser|module")
_FORMAT_SUFFIX = re.compile(r"\.(esm?|[cm]js|umd|min|module|modern|common)$")


def is_declaration(path: str) -> bool:
    return path.endswith(_DECLARATIONS)


def without_suffix(path: str) -> str:
    return _SUFFIX.sub("", path)


def source_at(files: Files, path: str) -> str | None:
    """The file that an import of `path` means. TypeScript is imported by its output's name."""
    stem = without_suffix(path)
    suffixes = (*_DECLARATIONS, *SUFFIXES) if is_declaration(path) else (*SUFFIXES, *_DECLARATIONS)
    names = [base + end for base in (stem, posixpath.join(stem, "index")) for end in suffixes]
    found = (name for name in (path, *names) if name in files and name.endswith(SUFFIXES))
    return next(found, None)


class Manifest:
    def __init__(self, files: Files, folder: str, fields: dict[str, Any]) -> None:
        self.folder = folder
        self.name = fields["name"] if isinstance(fields.get("name"), str) else ""
        self._files = files
        self._fields = fields

    @cached_property
    def package(self) -> Package:
        private = self._fields.get("private") in (True, "true") or not self.name
        return Package(self.name, self.folder, private or not self.entries)

    @cached_property
    def entries(self) -> dict[str, list[str]]:
        """The source files behind each name that can be imported, declarations first."""
        entries: dict[str, list[str]] = {}
        hidden = []
        for subpath, targets in self._targets().items():
            name = self.name + subpath.removeprefix(".")
            if not targets:
                hidden.append(re.escape(name).replace(r"\*", ".*"))
            for target in targets:
                for part, path in self._sources(target):
                    entries.setdefault(name.replace("*", part), []).append(path)
        return {
            without_suffix(name) if "/" in name else name: sorted(
                dict.fromkeys(paths), key=lambda path: not is_declaration(path)
            )
            for name, paths in entries.items()
            if not re.fullmatch("|".join(hidden), name)
        }

    def declares(self, name: str) -> bool:
        """Whether it lists this entry point, though its source may not be found."""
        subpath = "." + name.removeprefix(self.name)
        return bool(self.name) and any(
            without_suffix(key) == subpath for key, found in self._targets().items() if found
        )

    def _targets(self) -> dict[str, list[str]]:
        exports = self._fields.get("exports")
        keys = ("source", "types", "typings", "module", "main")
        plain = _strings([self._fields.get(key) for key in keys])
        if not exports:
            # A bare `index.js` beside a `bin` is the program itself.
            return {".": plain or ([] if "bin" in self._fields else ["index.js"])}
        if not (isinstance(exports, dict) and all(key.startswith(".") for key in exports)):
            exports = {".": exports}
        targets = {subpath: _strings(value) for subpath, value in exports.items()}
        return targets | ({".": targets["."] + plain} if targets.get(".") else {})

    def _sources(self, target: str) -> Iterator[tuple[str, str]]:
        """What `*` stands for, and the file."""
        if re.search(r"\.(json|css|scss|wasm|node)$", target):
            return
        for place in self._places(joined("", target)):
            if "*" in place:
                head, _, tail = without_suffix(place).partition("*")
                found = [
                    (stem[len(head) : len(stem) - len(tail)], path)
                    for path in self._files.oids
                    if path.startswith(head) and path.endswith(SUFFIXES) and not is_test(path)
                    if (stem := without_suffix(path)).endswith(tail)
                ]
            else:
                beside = (source_at(self._files, without_suffix(place) + ".d.ts"),)
                found = [("", p) for p in (source_at(self._files, place), *beside) if p]
            if found:
                yield from found
                return

    def _places(self, target: str) -> Iterator[str]:
        """Where the source of a published file may be, most likely first."""
        parts = target.split("/")
        built = len(parts) > 1 and bool(_OUTPUT.fullmatch(parts[0]))
        if not built:
            yield joined(self.folder, target)
        while len(parts) > 1 and (_OUTPUT.fullmatch(parts[0]) or _FORMAT.fullmatch(parts[0])):
            parts = parts[1:]
            yield from self._under_roots("/".join(parts))
        stem = _FORMAT_SUFFIX.sub("", without_suffix("/".join(parts)))
        yield from self._under_roots(stem)
        if stem in (self.name.rpartition("/")[2], "main", "bundle"):
            yield from self._under_roots("index")

    def _under_roots(self, path: str) -> list[str]:
        return [joined(self.folder, root + path) for root in ("src/", "source/", "lib/", "")]


class Manifests:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._read: dict[str, Manifest | None] = {}
        self.broken: set[str] = set()

    def at(self, folder: str) -> Manifest | None:
        if folder not in self._read:
            path = posixpath.join(folder, "package.json")
            try:
                fields = json.loads(self._files.text(path)) if path in self._files else {}
            except (ValueError, RecursionError):
                fields = {}
                self.broken.add(path)
            # One that only sets `type` marks a folder's module format.
            real = isinstance(fields, dict) and fields.keys() - {"type", "sideEffects"}
            self._read[folder] = Manifest(self._files, folder, fields) if real else None
        return self._read[folder]

    def of(self, path: str) -> Manifest:
        found = next(filter(None, map(self.at, folders_above(path))), None)
        return found or Manifest(self._files, "", {})

    @cached_property
    def by_name(self) -> dict[str, Manifest]:
        paths = (p for p in self._files.oids if p.endswith("package.json"))
        found = (self.at(posixpath.dirname(p)) for p in paths if "node_modules/" not in p)
        return {manifest.name: manifest for manifest in found if manifest and manifest.name}


def _strings(value: object) -> list[str]:
    """The targets under any conditions."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [text for item in value for text in _strings(item)]
    return [value] if isinstance(value, str) else []
