"""Which files the project's recent commits changed together."""

from byleave.code.workspace import Workspace
from byleave.git.process import decode_path
from byleave.git.repository import Repository

Commit = frozenset[str]
"""The paths that it changed."""

_COMMITS = 500
# A sweep over many files says nothing about any two of them.
_MAX_FILES = 50


def lacks_trees(repository: Repository) -> bool:
    """Such a clone would fetch each commit's folders with a request of its own."""
    query = ("config", "--get-regexp", r"^remote\..*\.partialclonefilter$")
    return repository.is_partial and "tree:" in repository.line(*query, ok=(0, 1))


def recent_commits(workspace: Workspace) -> list[Commit]:
    """The base and its ancestors, newest first. A merge counts as one commit with all its work."""
    base = workspace.change.base
    if base is None or workspace.change.hunks_only or lacks_trees(workspace.repository):
        return []
    repository = workspace.repository
    line = repository.run("rev-list", "--first-parent", "--parents", f"-{_COMMITS}", base)
    pairs = [words[:2] for words in map(bytes.split, line.splitlines()) if len(words) > 1]
    listing = repository.run(
        *("diff-tree", "--stdin", "-r", "-z", "--name-only", "--no-renames"),
        stdin=b"".join(b" ".join(pair) + b"\n" for pair in pairs),
    )
    ids = {pair[0] for pair in pairs}
    commits: list[set[str]] = []
    for entry in listing.split(b"\0"):
        if entry in ids:
            commits.append(set())
        elif entry:
            commits[-1].add(decode_path(entry))
    return [frozenset(paths) for paths in commits if len(paths) <= _MAX_FILES]
