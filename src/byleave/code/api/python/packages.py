"""Which package a Python file belongs to, and the name by which it is imported."""

import configparser
import posixpath
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from byleave.code.api.files import folders_above
from byleave.code.api.model import Package
from byleave.code.paths import is_source
from byleave.core.errors import InputError
from byleave.core.toml import parse_toml

_TOOLING = ("tools", "tasks", "utils", "ci", "bin", "build", "testing")
_NOT_OFFERED = re.compile(r"(^|\.)(_(?!_init__)|(vendor|vendored|migrations|internal)(\.|$))")
_ROOT_KEYS = (
    "tool.setuptools.packages.find.where",
    "tool.setuptools.package-dir.",
    "tool.poetry.packages.from",
    "tool.pdm.build.package-dir",
    "tool.maturin.python-source",
    "tool.uv.build-backend.module-root",
)
_MODULE_KEYS = (
    "tool.setuptools.py-modules",
    "tool.setuptools.packages",
    "tool.setuptools.packages.find.include",
    "tool.poetry.packages.include",
    "tool.flit.module.name",
    "tool.flit.metadata.module",
    "tool.uv.build-backend.module-name",
)


class Location(NamedTuple):
    package: Package
    root: str
    """The folder that `module` is counted from."""
    module: str
    is_api: bool
    """False for tests, examples, docs and scripts."""

    @property
    def public(self) -> bool:
        return self.is_api and not _NOT_OFFERED.search(self.module)


@dataclass
class _Metadata:
    name: str = ""
    built: bool = False
    private: bool = False
    roots: list[str] = field(default_factory=list)
    modules: list[str] = field(default_factory=list)


class Packages:
    """Looks only at the folders above a file, so the size of the repository does not matter."""

    def __init__(self, exists: Callable[[str], bool], text: Callable[[str], str]) -> None:
        self._exists = exists
        self._text = text
        self._metadata: dict[str, _Metadata | None] = {}
        self._locations: dict[str, Location] = {}

    def locate(self, path: str) -> Location:
        if path not in self._locations:
            self._locations[path] = self._locate(path)
        return self._locations[path]

    def declared_at(self, folder: str) -> Package | None:
        metadata = self._read(folder)
        private = not metadata or metadata.private or not metadata.built
        return Package(metadata.name, folder, private) if metadata else None

    def _locate(self, path: str) -> Location:
        found = ((folder, self._read(folder)) for folder in folders_above(path))
        home, metadata = next(((f, m) for f, m in found if m), ("", _Metadata()))
        declared = (posixpath.normpath(posixpath.join(home, r)) for r in (*metadata.roots, "src"))
        root = next((one for one in declared if path.startswith(f"{one}/")), None)
        shipped = metadata.built and (root is not None or self._ships(path, home, metadata))
        if root is None and not shipped:
            packages = [
                f for f in folders_above(path) if len(f) > len(home) and self._is_package(f)
            ]
            root = posixpath.dirname(packages[-1]) if packages else home
        root = home if root is None else root
        inside = posixpath.splitext(path[len(root) :].lstrip("/"))[0]
        module = inside.removesuffix("/__init__").replace("/", ".").replace("-stubs", "")
        # Inside a shipped package, `docs` is a subpackage like any other.
        judged = posixpath.join(root, re.sub(r"/docs?/", "/", inside) + ".py") if shipped else path
        judged = re.sub(r"/(setup|conf)\.py$", "/_.py", judged) if "." in module else judged
        private = metadata.private or not shipped
        name = metadata.name or module.partition(".")[0]
        package = Package(name, home if metadata.name or shipped else root, private)
        return Location(package, root, module, is_source(judged))

    def _ships(self, path: str, home: str, metadata: _Metadata) -> bool:
        """Whether the file is installed with the package, in a layout with no `src` folder."""
        top = re.split(r"[/.]", path[len(home) :].lstrip("/"))[0]
        if listed := {re.split(r"[/.*]", name)[0] for name in metadata.modules} - {""}:
            return top in listed
        name = re.sub(r"[-.]", "_", metadata.name.lower())
        if f"{name}_".startswith(f"{top.lower()}_"):
            return True
        return top not in _TOOLING and self._is_package(posixpath.join(home, top))

    def _is_package(self, folder: str) -> bool:
        return self._exists(f"{folder}/__init__.py") or self._exists(f"{folder}/__init__.pyi")

    def _read(self, folder: str) -> _Metadata | None:
        if folder not in self._metadata:
            metadata = _Metadata()
            readers = {"pyproject.toml": _pyproject, "setup.cfg": _setup_cfg, "setup.py": _setup_py}
            for name, reader in readers.items():
                if self._exists(path := posixpath.join(folder, name)):
                    reader(self._text(path), metadata)
            self._metadata[folder] = metadata if metadata.name or metadata.built else None
        return self._metadata[folder]


def _at(value: Any, key: str) -> list[Any]:
    """The values at a dotted key, through any lists on the way."""
    values = [value]
    for part in key.split("."):
        values = [one[part] for one in values if isinstance(one, dict) and part in one]
        values = [item for one in values for item in (one if isinstance(one, list) else [one])]
    return values


def _pyproject(text: str, metadata: _Metadata) -> None:
    try:
        table = parse_toml(text.encode(), "pyproject.toml")
    except InputError:
        # A slip in the metadata must not turn a library into an application.
        metadata.built = "[build-system]" in text
        return

    def words(*keys: str) -> list[str]:
        return [one for key in keys for one in _at(table, key) if isinstance(one, str)]

    names = words("project.name", "tool.poetry.name", "tool.flit.metadata.module")
    metadata.name = next(iter(names), "")
    metadata.built = "build-system" in table or True in _at(table, "tool.uv.package")
    classifiers = words("project.classifiers", "tool.poetry.classifiers")
    switches = _at(table, "tool.uv.package") + _at(table, "tool.poetry.package-mode")
    metadata.private = False in switches or any(c.startswith("Private ::") for c in classifiers)
    wheel = words("tool.hatch.build.targets.wheel.packages", "tool.hatch.build.packages")
    metadata.roots += words(*_ROOT_KEYS) + [posixpath.dirname(one) for one in wheel if "/" in one]
    metadata.modules += words(*_MODULE_KEYS) + wheel
    metadata.roots = [root for root in metadata.roots if root.strip("./")]


def _setup_cfg(text: str, metadata: _Metadata) -> None:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    with suppress(configparser.Error):
        parser.read_string(text)
    if not parser.has_option("metadata", "name"):
        return
    metadata.name, metadata.built = metadata.name or parser["metadata"]["name"], True
    metadata.private |= "Private ::" in text
    folders = parser.get("options", "package_dir", fallback="")
    metadata.roots += re.findall(r"^[ \t]*=\s*(\w\S*)", folders, re.MULTILINE)
    listed = (parser.get("options", key, fallback="") for key in ("py_modules", "packages"))
    names = [name for value in listed for name in re.findall(r"[\w.:]+", value)]
    metadata.modules += [] if any(name.endswith(":") for name in names) else names


def _setup_py(text: str, metadata: _Metadata) -> None:
    """Reads the metadata by pattern, since the file is a program and is never run."""
    if not re.search(r"setuptools|distutils|skbuild", text):
        return
    name = re.search(r"""\bname\s*=\s*["']([\w.-]+)["']""", text)
    metadata.name, metadata.built = metadata.name or (name[1] if name else ""), True
    metadata.private |= "Private ::" in text
    metadata.roots += re.findall(r"""package_dir\s*=\s*\{\s*["']{2}\s*:\s*["'](\w[^"']*)""", text)
    if "find_" not in text:
        for listed in re.findall(r"\b(?:py_modules|packages)\s*=\s*[\[(]([^\])]*)", text):
            metadata.modules += re.findall(r"""["']([\w.]+)["']""", listed)
