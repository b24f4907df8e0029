"""What a package needs in order to run: its dependencies, and its language's versions."""

import json
import posixpath
import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from byleave.code.paths import is_example, is_test
from byleave.code.workspace import Workspace
from byleave.core.change import SIDES, ChangedFile
from byleave.docs.library import Library
from byleave.docs.result import Reason
from byleave.docs.triggers.dependencies import Audience

_REQUIREMENT = re.compile(r"\s*([A-Za-z0-9][\w.-]*)(?:\[[^\]]*\])?\s*([^;#]*)")
_FOR_DEVELOPERS = re.compile(
    r"(dev|develop(ment)?|tests?|testing|docs?|lint(ing)?|typing|types|mypy|ci|bench\w*|build)",
    re.IGNORECASE,
)
_PYTHON_CLASSIFIER = re.compile(r"Programming Language :: Python :: (\d\.\d+)")
_MALFORMED = (ValueError, TypeError, AttributeError, RecursionError)


@dataclass(frozen=True)
class _Needs:
    dependencies: dict[str, str] = field(default_factory=dict)
    """The versions allowed, by name."""
    runtimes: dict[str, str] = field(default_factory=dict)
    commands: frozenset[str] = frozenset()
    optional: dict[str, frozenset[str]] = field(default_factory=dict)
    """What each extra brings."""
    peers: frozenset[str] = frozenset()


def manifest_reasons(
    workspace: Workspace, files: Sequence[ChangedFile]
) -> tuple[list[Reason], dict[str, str]]:
    """Also why each manifest that does not parse could not be read."""
    reasons: list[Reason] = []
    unparsed = {}
    library = cache(lambda: Library(workspace))
    for file in files:
        read = _READERS.get(file.path.rpartition("/")[2])
        if not read or file.kind != "modified" or is_test(file.path) or is_example(file.path):
            continue
        if re.search(r"(^|/)(\.[^/]+|scripts|tools|website)/", file.path):
            continue
        if read is _requirements_file and _has_own_manifest(workspace, file.path):
            continue
        try:
            old, new = read(workspace.text(file, "old")), read(workspace.text(file))
        except _MALFORMED:
            unparsed[file.path] = "does not parse as a package manifest"
            continue
        found = list(_differences(file, old, new))
        moved = _moved(workspace, file, files) if found else set()
        found = [one for one in found if (one.action, one.subject) not in moved]
        if any(one.kind == "dependency" for one in found):
            had = {*old.dependencies, *(name for action, name in moved if action == "added")}
            audience = Audience(library(), workspace, file.path, had, _chosen(old, new))
            found = [one for one in found if one.kind != "dependency" or audience.notices(one)]
        reasons += found
    return reasons, unparsed


def _chosen(old: _Needs, new: _Needs) -> frozenset[str]:
    """What users ask for themselves: peers, and the content of an extra that comes or goes."""
    extras = old.optional | new.optional
    news = (extras[name] for name in old.optional.keys() ^ new.optional.keys())
    return old.peers.union(new.peers, *news)


def _moved(
    workspace: Workspace, file: ChangedFile, files: Sequence[ChangedFile]
) -> set[tuple[str, str]]:
    """What only passes between a package's manifests, as from setup.py to pyproject.toml."""
    moved: set[tuple[str, str]] = set()
    for other in files:
        folder, name = posixpath.split(other.path)
        if other is file or folder != posixpath.dirname(file.path) or name not in _READERS:
            continue
        with suppress(*_MALFORMED):
            old, new = (_READERS[name](workspace.text(other, side)) for side in SIDES)
            had, has = {*old.dependencies, *old.commands}, {*new.dependencies, *new.commands}
            moved |= {("added", one) for one in had - has} | {("removed", one) for one in has - had}
    return moved


def _has_own_manifest(workspace: Workspace, path: str) -> bool:
    """Beside a package's manifest, a requirements file lists what its developers use."""
    folder = path.removesuffix("requirements.txt")
    return any(folder + name in workspace.after for name in ("pyproject.toml", "setup.py"))


def _differences(file: ChangedFile, old: _Needs, new: _Needs) -> Iterator[Reason]:
    def line(word: str) -> int | None:
        naming = (n for n, text in file.added.items() if word.lower() in text.lower())
        return next(naming, None)

    for name, now in new.runtimes.items():
        was = old.runtimes.get(name)
        # A patch release of the toolchain is no news.
        if was and _minors(was) != _minors(now):
            message = f"The supported {name} versions are now `{now}` instead of `{was}`."
            yield Reason("support", message, name, file.path, line(now) or line(name))
    for name in sorted(new.dependencies.keys() - old.dependencies.keys()):
        message = f"`{name}` is a new dependency."
        yield Reason("dependency", message, name, file.path, line(name), "added")
    for name in sorted(old.dependencies.keys() - new.dependencies.keys()):
        message = f"`{name}` is no longer a dependency."
        yield Reason("dependency", message, name, file.path, None, "removed")
    for name in sorted(old.dependencies.keys() & new.dependencies.keys()):
        was, now = old.dependencies[name], new.dependencies[name]
        if was and now and _lowest_major(was) != _lowest_major(now):
            message = f"`{name}` must now be `{now}` instead of `{was}`."
            yield Reason("dependency", message, name, file.path, line(name))
    for name in sorted(new.commands - old.commands):
        yield Reason(
            "flag", f"The command `{name}` was added.", name, file.path, line(name), "added"
        )
    for name in sorted(old.commands - new.commands):
        yield Reason("flag", f"The command `{name}` was removed.", name, file.path, None, "removed")


def _minors(versions: str) -> list[str]:
    return [
        f"{major}.{minor or 0}" for major, minor in re.findall(r"(\d+)(?:\.(\d+))?[.\d]*", versions)
    ]


def _lowest_major(versions: str) -> list[str]:
    floors = (part for part in versions.split(",") if not part.strip().startswith(("<", "!")))
    return re.findall(r"\d+", ",".join(floors))[:1]


def _requirements(lines: Sequence[str]) -> dict[str, str]:
    found = filter(None, map(_REQUIREMENT.match, lines))
    return {one[1].lower().replace("_", "-"): one[2].strip() for one in found}


def _python(text: str, required: str | None) -> dict[str, str]:
    versions = required or ", ".join(_PYTHON_CLASSIFIER.findall(text))
    return {"Python": versions} if versions else {}


def _pyproject(text: str) -> _Needs:
    data = tomllib.loads(text)
    project, poetry = data.get("project", {}), data.get("tool", {}).get("poetry", {})
    listed = list(project.get("dependencies", []))
    extras = {}
    for extra, more in project.get("optional-dependencies", {}).items():
        if not _FOR_DEVELOPERS.fullmatch(extra):
            listed += more
            extras[extra] = frozenset(_requirements(more))
    for extra, more in poetry.get("extras", {}).items():
        if not _FOR_DEVELOPERS.fullmatch(extra):
            extras[extra] = frozenset(map(str.lower, more))
    pinned: dict[str, Any] = poetry.get("dependencies", {})
    needs = {name.lower(): to if isinstance(to, str) else "" for name, to in pinned.items()}
    required = project.get("requires-python") or needs.pop("python", None)
    commands = frozenset((*project.get("scripts", {}), *poetry.get("scripts", {})))
    return _Needs(needs | _requirements(listed), _python(text, required), commands, extras)


def _setup(text: str) -> _Needs:
    """setup.py and setup.cfg, as far as they can be read without being run."""
    required = re.search(r"""python_requires\s*=\s*["']?([<>=~!][^"'\n]*)""", text)
    if listed := re.search(r"install_requires\s*=\s*\[(.*?[\s\"',])\]", text, re.DOTALL):
        lines = [one[2] for one in re.finditer(r"""(["'])(.*?)\1""", listed[1])]
    else:
        block = re.search(r"^install_requires *=(.*(?:\n[ \t]+.*)*)", text, re.MULTILINE)
        lines = block[1].splitlines() if block else []
    return _Needs(_requirements(lines), _python(text, required[1].strip() if required else None))


def _requirements_file(text: str) -> _Needs:
    return _Needs(_requirements([line for line in text.splitlines() if "://" not in line]))


def _package_json(text: str) -> _Needs:
    data = json.loads(text)
    needs = data.get("dependencies", {}) | data.get("peerDependencies", {})
    node, commands = data.get("engines", {}).get("node"), data.get("bin")
    return _Needs(
        {name: str(versions) for name, versions in needs.items()},
        {"Node.js": str(node)} if node else {},
        frozenset(commands if isinstance(commands, dict) else ()),
        peers=frozenset(data.get("peerDependencies", ())),
    )


def _go_mod(text: str) -> _Needs:
    direct = re.findall(r"^(?:require |\t)([\w.~/-]+) (v\S+)[ \t\r]*$", text, re.MULTILINE)
    version = re.search(r"^go (\S+)", text, re.MULTILINE)
    return _Needs(dict(direct), {"Go": version[1]} if version else {})


_READERS: dict[str, Callable[[str], _Needs]] = {
    "pyproject.toml": _pyproject,
    "setup.py": _setup,
    "setup.cfg": _setup,
    "requirements.txt": _requirements_file,
    "package.json": _package_json,
    "go.mod": _go_mod,
}
