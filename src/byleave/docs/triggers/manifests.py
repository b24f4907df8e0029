"""What a package needs in order to run: its dependencies, and its language's versions."""

import posixpath
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from byleave.code.manifests.formats import format_at
from byleave.code.manifests.reader import Manifest, read_manifest
from byleave.code.paths import is_example, is_test
from byleave.code.workspace import Workspace
from byleave.core.change import SIDES, ChangedFile
from byleave.docs.library import Library
from byleave.docs.result import Reason
from byleave.docs.triggers.dependencies import Audience


def manifest_reasons(
    workspace: Workspace, files: Sequence[ChangedFile], library: Library
) -> tuple[list[Reason], dict[str, str]]:
    """Also why each manifest that does not parse could not be read."""
    reasons: list[Reason] = []
    unparsed = {}
    folders: dict[str, list[ChangedFile]] = {}
    for file in files:
        folders.setdefault(posixpath.dirname(file.path), []).append(file)
    for file in files:
        if file.kind != "modified" or not _describes_a_package(workspace, file.path):
            continue
        old, new = (read_manifest(file.path, workspace.text(file, side)) for side in SIDES)
        if old is None or new is None:
            unparsed[file.path] = "does not parse as a package manifest"
            continue
        found = list(_differences(file, old, new))
        moved = _moved(workspace, file, folders[posixpath.dirname(file.path)]) if found else set()
        found = [one for one in found if (one.action, one.subject) not in moved]
        if any(one.kind == "dependency" for one in found):
            had = {*_needs(old), *(name for action, name in moved if action == "added")}
            audience = Audience(library, workspace, file.path, had, _chosen(old, new))
            found = [one for one in found if one.kind != "dependency" or audience.notices(one)]
        reasons += found
    return reasons, unparsed


def _describes_a_package(workspace: Workspace, path: str) -> bool:
    kind = format_at(path)
    if not kind or kind.locks or is_test(path) or is_example(path):
        return False
    # Beside a package's manifest, a requirements file lists what its developers use.
    folder, found, _ = path.rpartition("requirements")
    if found and any(folder + name in workspace.after for name in ("pyproject.toml", "setup.py")):
        return False
    return not re.search(r"(^|/)(\.[^/]+|scripts|tools|website)/", path)


def _needs(manifest: Manifest) -> dict[str, str]:
    """The versions allowed of what users install, by name."""
    return {one.name: one.version for one in manifest.dependencies if one.reaches_users}


def _chosen(old: Manifest, new: Manifest) -> frozenset[str]:
    """What users ask for themselves: peers, and the content of an extra that comes or goes."""
    had, has = ({one.group for one in side.dependencies} for side in (old, new))
    groups = (had ^ has | {"peer"}) - {""}
    return frozenset(one.name for one in old.dependencies + new.dependencies if one.group in groups)


def _moved(
    workspace: Workspace, file: ChangedFile, beside: Sequence[ChangedFile]
) -> set[tuple[str, str]]:
    """What only passes between a package's manifests, as from setup.py to pyproject.toml."""
    moved: set[tuple[str, str]] = set()
    for other in beside:
        kind = format_at(other.path)
        if other is file or not kind or kind.locks:
            continue
        old, new = (read_manifest(other.path, workspace.text(other, side)) for side in SIDES)
        if old and new:
            had, has = {*_needs(old), *old.commands}, {*_needs(new), *new.commands}
            moved |= {("added", one) for one in had - has} | {("removed", one) for one in has - had}
    return moved


def _differences(file: ChangedFile, old: Manifest, new: Manifest) -> Iterator[Reason]:
    lines = [text.lower() for text in file.added.values()]
    numbers, added = [*file.added], "\n".join(lines)
    ends = [*accumulate(len(text) + 1 for text in lines)]

    def line(word: str) -> int | None:
        at = added.find(word.lower())
        return numbers[bisect_right(ends, at)] if at >= 0 and numbers else None

    for name, now in new.runtimes.items():
        was = old.runtimes.get(name)
        # A patch release of the toolchain is no news.
        if was and _minors(was) != _minors(now):
            message = f"The supported {name} versions are now `{now}` instead of `{was}`."
            yield Reason("support", message, name, file.path, line(now) or line(name))
    had, has = _needs(old), _needs(new)
    for name in sorted(has.keys() - had.keys()):
        message = f"`{name}` is a new dependency."
        yield Reason("dependency", message, name, file.path, line(name), "added")
    for name in sorted(had.keys() - has.keys()):
        message = f"`{name}` is no longer a dependency."
        yield Reason("dependency", message, name, file.path, None, "removed")
    for name in sorted(had.keys() & has.keys()):
        was, now = had[name], has[name]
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
