"""Which files the project's recent commits changed together."""

from byleave.code.diff import compare_commits
from byleave.code.workspace import Workspace
from byleave.git.repository import Repository

CommitPaths = frozenset[str]
"""The paths that one commit changed."""

_COMMITS = 500
# A sweep over many files says nothing about any two of them.
_MAX_FILES = 50


def lacks_trees(repository: Repository) -> bool:
    """Such a clone would fetch each commit's folders with a request of its own."""
    query = ("config", "--get-regexp", r"^remote\..*\.partialclonefilter$")
    return repository.is_partial and "tree:" in repository.line(*query, ok=(0, 1))


def recent_commits(workspace: Workspace) -> list[CommitPaths]:
    """The base and its ancestors, newest first. A merge counts as one commit with all its work."""
    base = workspace.change.base
    if base is None or workspace.change.hunks_only or lacks_trees(workspace.repository):
        return []
    repository = workspace.repository
    listing = repository.line("rev-list", "--first-parent", "--parents", f"-{_COMMITS}", base)
    pairs = [" ".join(ids[:2]) for ids in map(str.split, listing.splitlines()) if len(ids) > 1]
    changed = compare_commits(repository, pairs).values()
    return [frozenset(paths) for paths in changed if 0 < len(paths) <= _MAX_FILES]
