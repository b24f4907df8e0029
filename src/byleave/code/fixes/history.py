"""What past fixes did to some files."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from weakref import WeakKeyDictionary

from byleave.code.fixes.log import Commit, Log, Tracked, fixes_among, patches, read_log
from byleave.code.patch import parse_patch
from byleave.code.paths import is_auxiliary, is_prose, is_test
from byleave.code.workspace import Workspace
from byleave.core.change import Hunk
from byleave.git.process import GitError
from byleave.git.tree import Tree

_MAX_FILES = 200
_MAX_PATCHES = 1500
# A commit that edits more is a sweep or a release, whatever else it fixes.
MAX_FIX_FILES = 20
_MAX_PATCH_BYTES = 100_000
_DATA = re.compile(
    r"\.(json|toml|ya?ml|cfg|ini|lock|mod|sum|in|csv|svg|pot?|snap|pyi|d\.[cm]?ts)$|(^|/)\.?[^./]*$"
)

# The history check and the model's briefing both ask.
_LOGS: WeakKeyDictionary[Workspace, dict[bool, Log]] = WeakKeyDictionary()
_HISTORIES: WeakKeyDictionary[Workspace, dict[object, "FixHistory"]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Patch:
    """One commit's edits to one file."""

    commit: Commit
    text: bytes

    @cached_property
    def hunks(self) -> tuple[Hunk, ...]:
        return parse_patch(self.text)[0].hunks


@dataclass(frozen=True)
class FixHistory:
    patches: dict[str, list[Patch]] = field(default_factory=dict)
    """By the file's present path, newest first."""
    gaps: list[str] = field(default_factory=list)
    """What was not read, and why."""


@lru_cache(maxsize=20_000)
def holds_behaviour(path: str) -> bool:
    """Whether the file is shipped code in any language, templates and styles included."""
    return not (is_test(path) or is_auxiliary(path) or is_prose(path) or _DATA.search(path))


def fix_history(
    workspace: Workspace, paths: Collection[str], tracked: Tracked | None
) -> FixHistory:
    """The past fixes of the paths, in the base's history. Give the most important paths first."""
    repository, base = workspace.repository, workspace.change.base
    if not (paths and base):
        return FixHistory()
    logs, keyed = _LOGS.setdefault(workspace, {}), tracked is not None
    known, asked = _HISTORIES.setdefault(workspace, {}), (keyed, frozenset(paths))
    try:
        if keyed not in logs:
            logs[keyed] = read_log(repository, base, keyed, workspace.cache)
        if asked not in known:
            known[asked] = _read(workspace.before, logs[keyed], list(paths), tracked)
        return known[asked]
    except GitError:
        if not repository.is_partial:
            raise
        why = "The clone lacks the files of past commits; clone it without `--filter`."
        return FixHistory(gaps=[why])


def _read(tree: Tree, log: Log, paths: list[str], tracked: Tracked | None) -> FixHistory:
    history = FixHistory(gaps=list(log.gaps))
    if len(paths) > _MAX_FILES:
        history.gaps.append(f"Past fixes were read for {_MAX_FILES} of {len(paths):,} files.")
    present = _present_names(paths[:_MAX_FILES], set().union(*log.changed.values()), tree)
    touching = (
        one for one, changed in log.changed.items() if not present.keys().isdisjoint(changed)
    )
    wanted: dict[Commit, set[str]] = {}
    count = 0
    for commit in fixes_among(touching, tracked):
        shared = present.keys() & log.changed[commit]
        if 0 < sum(map(holds_behaviour, log.changed[commit])) <= MAX_FIX_FILES:
            if count >= _MAX_PATCHES:
                history.gaps.append(f"Fixes up to {commit.date} were not read: there are too many.")
                break
            wanted[commit] = shared
            count += len(shared)
    for commit, text in patches(tree.repository, wanted):
        if len(text) <= _MAX_PATCH_BYTES:
            name = parse_patch(text.partition(b"\n")[0])[0].path
            for path in present.get(name, ()):
                history.patches.setdefault(path, []).append(Patch(commit, text))
    return history


def _present_names(paths: list[str], seen: Iterable[str], tree: Tree) -> dict[str, list[str]]:
    """The paths that each name in the history may stand for now.

    A file that is gone may be one that has moved. A wrong guess costs only time, since a
    fix counts only where its lines are.
    """
    by_stem: dict[str, list[str]] = {}
    for path in paths:
        by_stem.setdefault(_stem(path), []).append(path)
    gone = (name for name in sorted(seen) if name not in tree)
    moved = {name: heirs for name in gone if (heirs := by_stem.get(_stem(name)))}
    return {path: [path] for path in paths} | moved


def _stem(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0].strip("_").lower()
