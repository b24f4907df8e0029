"""A repository as it stands, for work that concerns no particular change."""

from pathlib import Path

from byleave.code.naming import name_change
from byleave.code.request import add_unstaged
from byleave.core.change import Change
from byleave.git.repository import Repository
from byleave.git.snapshot import Snapshot


def as_it_stands(folder: Path, scratch: Path) -> Change:
    """Its head has the uncommitted work, and its base is the last commit."""
    with Repository.discover(folder) as repository:
        description = "the repository as it stands"
        if repository.work_tree is None:
            tip = repository.commit("HEAD")
            return name_change(repository, tip, tip, tip, description)
        snapshot = Snapshot(repository, scratch)
        with snapshot.repository:
            snapshot.start_from_index()
            notes = add_unstaged(snapshot)
            last = repository.find_commit("HEAD")
            return name_change(
                snapshot.repository, last, snapshot.commit(last), last, description, notes
            )
