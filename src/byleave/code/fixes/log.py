"""The commits that fix something, among a revision and its ancestors."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from byleave.code.diff import changed_paths
from byleave.code.fixes.messages import (
    FIX_WORDS,
    KEYS,
    is_chore,
    references,
    tells_of_a_fix,
    title_of,
)
from byleave.git.cache import ObjectCache
from byleave.git.process import OFFLINE
from byleave.git.repository import Repository

Tracked = Callable[[Collection[str]], Collection[str]]
"""Picks, from the keys that commits name, those of the tracker's bugs."""

_MAX_COMMITS = 5000
# Git tries every path that it was given on every entry of each tree that it opens.
_PATHS_AT_ONCE = 40


@dataclass(frozen=True)
class Commit:
    """Its words are a stranger's text. A merge counts as one commit with all its work."""

    id: str
    parent: str
    date: str
    message: str

    @property
    def pair(self) -> str:
        """How git is asked for its changes."""
        return f"{self.id} {self.parent}"

    @cached_property
    def title(self) -> str:
        return title_of(self.message)

    @cached_property
    def issues(self) -> list[str]:
        """The keys of what it is about. One that the body only mentions is background."""
        heading = self.message.lstrip().partition("\n")[0] + "\n" + self.title
        named = {each.key for each in references(heading)}
        return [each.key for each in references(self.message) if each.closes or each.key in named]


@dataclass(frozen=True)
class Log:
    changed: dict[Commit, list[str]]
    """The paths of each commit whose message hints at a fix, newest first."""
    gaps: list[str]
    """What was not read, and why."""


def read_log(
    repository: Repository, revision: str, keyed: bool, cache: ObjectCache | None = None
) -> Log:
    """The commits that may be fixes: with `keyed`, also any that name an issue."""
    if repository.is_shallow:
        why = "The clone is shallow, so past fixes are unknown; run `git fetch --unshallow`."
        return Log({}, [why])
    commits = _matching(repository, revision, f"{FIX_WORDS}|{KEYS}" if keyed else FIX_WORDS)
    gaps = []
    if len(commits) == _MAX_COMMITS:
        gaps = [f"The history is long, so fixes from before {commits[-1].date} may be missed."]
        if keyed:  # Where every commit names an issue, those would crowd out older fixes.
            commits = list(dict.fromkeys(commits + _matching(repository, revision, FIX_WORDS)))
    if not keyed:  # With no tracker to ask, the rest cannot turn out to be fixes.
        commits = [one for one in commits if tells_of_a_fix(one.title, one.message)]
    changed = changed_paths(repository, [commit.pair for commit in commits], cache)
    return Log({commit: changed[commit.pair] for commit in commits}, gaps)


def fixes_among(commits: Iterable[Commit], tracked: Tracked | None) -> list[Commit]:
    """The commits that fix a bug: those that say so, or that name a tracked one."""
    titled = [commit for commit in commits if commit.title]
    known = tracked({key for commit in titled for key in commit.issues}) if tracked else ()

    def is_fix(commit: Commit) -> bool:
        named = bool(known) and any(key in known for key in commit.issues)
        return named or tells_of_a_fix(commit.title, commit.message)

    return [commit for commit in titled if is_fix(commit) and not is_chore(commit.title)]


def patches(
    repository: Repository, wanted: Mapping[Commit, Collection[str]]
) -> Iterator[tuple[Commit, bytes]]:
    """Each commit, in order, with its patch to each of its paths."""
    paths = sorted(set[str]().union(*wanted.values()))
    found: dict[str, list[bytes]] = {commit.id: [] for commit in wanted}
    for at in range(0, len(paths), _PATHS_AT_ONCE):
        group = set(paths[at : at + _PATHS_AT_ONCE])
        pairs = (one.pair for one, own in wanted.items() if not group.isdisjoint(own))
        output = repository.run(
            "diff-tree", "--stdin", "-r", "--no-renames", "-p", "--unified=4", "--no-ext-diff",
            "--no-textconv", "--no-color", "--src-prefix=a/", "--dst-prefix=b/",
            "--diff-filter=AM", "--", *(f":(literal){path}" for path in group),
            stdin="".join(f"{pair}\n" for pair in pairs).encode(),
            env=OFFLINE,
        )  # fmt: skip
        commit = ""
        for part in re.split(rb"\n(?=diff --git |[0-9a-f]{40,64}\n)", output.removesuffix(b"\n")):
            if part.startswith(b"diff"):
                found[commit].append(part + b"\n")
            else:
                commit = part.decode()
    return ((commit, text) for commit in wanted for text in found[commit.id])


def _matching(repository: Repository, revision: str, pattern: str) -> list[Commit]:
    listing = repository.run(
        "rev-list", f"--max-count={_MAX_COMMITS}", "--min-parents=1", "--encoding=UTF-8",
        "--date=short", "--format=%P%n%ad%n%B%x00", "-i", "-E", f"--grep={pattern}", revision,
        "--",
    )  # fmt: skip
    return [*map(_commit, listing.decode("utf-8", "replace").split("\0\n")[:-1])]


def _commit(entry: str) -> Commit:
    header, parents, date, message = entry.split("\n", 3)
    return Commit(header.split()[1], parents.split()[0], date, message)
