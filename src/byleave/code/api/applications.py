"""Telling an application, whose code only it calls, from a package that other projects import."""

import re
from collections.abc import Iterable

from byleave.code.api.model import Package
from byleave.git.tree import Tree

_MANIFESTS = ("pyproject.toml", "setup.cfg", "setup.py", "package.json")
# Signs in the paths inside the package's folder, and in the text of its manifests.
_RUN_PATH = re.compile(
    r"(?:(?:docker/)?(?:Dockerfile|(?:docker-)?compose\.)[^/]*|Procfile|(?:\w+/)?manage\.py"
    r"|(?!_?examples?/|internal/|tools/|scripts/)(?:[^/]+/){1,2}main\.go)"
)
_RUN_FIELD = re.compile(
    r'^\[(?:project|tool\.poetry)\.(?:gui-)?scripts\]|console_scripts|"(?:bin|start|vscode)"\s*:',
    re.MULTILINE,
)
_OFFER_PATH = re.compile(r"(?:src/)?\w+/py\.typed|\w+(?<!_test)\.go")
_OFFER_FIELD = re.compile(r':: Libraries|"(?:exports|types|typings|peerDependencies)"\s*:')
_MIN_PAGES = 3


def is_application(package: Package, module: str, tree: Tree) -> bool:
    """Whether it is made to be run, and nothing shows that it is also made to be imported.

    `module` is the first part of the names by which users would reach its symbols.
    """
    folder = f"{package.path}/" if package.path else ""
    paths = [path.removeprefix(folder) for path in tree.files if path.startswith(folder)]
    manifests = "\n".join(tree.text(folder + name) or "" for name in _MANIFESTS)
    if not (_RUN_FIELD.search(manifests) or any(map(_RUN_PATH.fullmatch, paths))):
        return False
    if _OFFER_FIELD.search(manifests) or any(map(_OFFER_PATH.fullmatch, paths)):
        return False
    return not _docs_import((package.name, module), folder, tree)


def _docs_import(names: Iterable[str], folder: str, tree: Tree) -> bool:
    """Whether its README shows an import of it, or several pages do."""
    names = {name for name in names if name}
    name = "|".join(map(re.escape, names))
    imports = re.compile(
        rf"""^[^\w\n]*(?:from|import) (?:{name})\b"""
        rf"""|\b(?:from |import |require\()["'](?:{name})["'/]"""
        rf"""|\bgo get .{{0,200}}(?:{name})\b|^[ \t]*(?:\w+ )?"(?:{name})/[\w/-]+"$""",
        re.MULTILINE,
    )
    readmes = (path for path in tree.files if path.lower().startswith(f"{folder.lower()}readme"))
    if any(imports.search(tree.text(path) or "") for path in readmes):
        return True
    if tree.repository.is_partial:  # A search would fetch every page.
        return False
    found = tree.grep(names, globs=("*.md", "*.mdx", "*.rst", "*.txt"), whole_words=False)
    pages = {one.path for one in found if imports.search(one.text)}
    return sum(not page.startswith(".") for page in pages) >= _MIN_PAGES
