"""The packages of a repository, from pyproject.toml (or setup.*), package.json and go.mod."""

import posixpath
import re
from weakref import WeakKeyDictionary

from byleave.code.api.files import Files, folders_above
from byleave.code.api.go.modules import module_at
from byleave.code.api.javascript.manifest import Manifests
from byleave.code.api.model import Package
from byleave.code.api.python.packages import Packages
from byleave.code.languages import GO, JAVASCRIPT, PYTHON, language_of
from byleave.code.paths import is_auxiliary, is_test
from byleave.git.tree import Tree

_MANIFEST = re.compile(r"(^|/)(pyproject\.toml|setup\.(cfg|py)|package\.json|go\.mod)$")
_COPIES = re.compile(r"(^|/)(node_modules|vendor|third_party)/")


class _Finder:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._python = Packages(files.__contains__, files.text)
        self._manifests = Manifests(files)

    def at(self, folder: str) -> dict[str, Package]:
        """The folder's packages by their language's API reader, the published ones first."""
        inside = f"{folder}/"
        if is_test(inside) or is_auxiliary(inside) or _COPIES.search(inside):
            return {}
        manifest = self._manifests.at(folder)
        found = {
            PYTHON.api: self._python.declared_at(folder),
            GO.api: module_at(self._files, folder),
            JAVASCRIPT.api: manifest.package if manifest else None,
        }
        known = [(ecosystem, package) for ecosystem, package in found.items() if package]
        return dict(sorted(known, key=lambda pair: pair[1].private))


_FINDERS: WeakKeyDictionary[Tree, _Finder] = WeakKeyDictionary()


def packages(tree: Tree) -> list[Package]:
    """The packages in the order of their folders, without those of tests, examples and docs."""
    folders = {posixpath.dirname(path) for path in tree.files if _MANIFEST.search(path)}
    return [one for folder in sorted(folders) for one in _finder(tree).at(folder).values()]


def package_of(tree: Tree, path: str) -> Package | None:
    """The nearest package above any file. Where a folder has several, that of its language."""
    language = language_of(path)
    for folder in folders_above(path):
        if found := _finder(tree).at(folder):
            return found.get(language.api if language else "") or next(iter(found.values()))
    return None


def _finder(tree: Tree) -> _Finder:
    if tree not in _FINDERS:
        _FINDERS[tree] = _Finder(Files(tree))
    return _FINDERS[tree]
