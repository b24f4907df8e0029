"""The part of a repository's history from which cases are drawn."""

from dataclasses import dataclass

from byleave.code.fixes.log import Commit, fixes_among, read_log
from byleave.code.naming import default_branch
from byleave.core.errors import InputError
from byleave.git.repository import Repository


@dataclass(frozen=True)
class History:
    repository: Repository
    tip: str
    mainline: frozenset[str]
    """The tip and its first parents."""
    fixes: dict[Commit, list[str]]
    """With the paths that each changed."""
    gaps: list[str]


def read_history(repository: Repository, revision: str | None) -> History:
    """Up to `revision`, or else to the tip of the default branch."""
    if repository.is_shallow:
        raise InputError(f"{repository.root} is a shallow clone; run `git fetch --unshallow`.")
    tip = repository.commit(revision or default_branch(repository) or "HEAD")
    log = read_log(repository, tip, keyed=False)
    fixes = {commit: log.changed[commit] for commit in fixes_among(log.changed, None)}
    mainline = frozenset(repository.line("rev-list", "--first-parent", tip).split())
    return History(repository, tip, mainline, fixes, log.gaps)
