"""Which files the project's recent commits changed together."""

import re
from collections.abc import Sequence

from byleave.code.diff import compare_commits
from byleave.code.workspace import Workspace
from byleave.git.process import OFFLINE, GitError
from byleave.git.repository import Repository

CommitPaths = frozenset[str]
"""The paths that one commit changed."""
History = dict[str, CommitPaths]
"""By `COMMIT PARENT`, newest first."""

_COMMITS = 500
# A sweep over many files says nothing about any two of them.
_MAX_FILES = 50
_DATES_A_VERSION = re.compile(
    r"^\+(?:(?:#+ *)?(?:\[|v|version |release )*\d+\.\d+|[*_]*released\b).*\b(?:19|20)\d\d\b",
    re.IGNORECASE | re.MULTILINE,
)


def lacks_trees(repository: Repository) -> bool:
    """Such a clone would fetch each commit's folders with a request of its own."""
    query = ("config", "--get-regexp", r"^remote\..*\.partialclonefilter$")
    return repository.is_partial and "tree:" in repository.line(*query, ok=(0, 1))


def recent_commits(workspace: Workspace) -> History:
    """The base and its ancestors. A merge counts as one commit with all its work."""
    base = workspace.change.base
    if base is None or workspace.change.hunks_only or lacks_trees(workspace.repository):
        return {}
    repository = workspace.repository
    listing = repository.line("rev-list", "--first-parent", "--parents", f"-{_COMMITS}", base)
    pairs = [" ".join(ids[:2]) for ids in map(str.split, listing.splitlines()) if len(ids) > 1]
    changed = compare_commits(repository, pairs).items()
    return {pair: frozenset(paths) for pair, paths in changed if 0 < len(paths) <= _MAX_FILES}


def releases_among(repository: Repository, pairs: Sequence[str], changelog: str) -> set[str]:
    """Those of the commits that give a version its date in the changelog."""
    if not pairs:
        return set()
    try:
        patches = repository.run(
            *("diff-tree", "--stdin", "-r", "-p", "--unified=0", "--no-renames", "--no-color"),
            *("--no-ext-diff", "--no-textconv", "--", f":(top,literal){changelog}"),
            stdin="".join(f"{pair}\n" for pair in pairs).encode(),
            env=OFFLINE,
        ).decode("utf-8", "replace")
    except GitError:  # A partial clone lacks the old versions, and they are not worth a download.
        return set()
    _, *parts = re.split(r"(?m)^([0-9a-f]{40,64})$", patches)
    by_commit = dict(zip(parts[::2], parts[1::2], strict=True))
    return {pair for pair in pairs if _DATES_A_VERSION.search(by_commit.get(pair.split()[0], ""))}
