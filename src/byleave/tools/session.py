"""Who is calling the tools, and what is within their reach. No argument can widen it."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from byleave.code.request import ChangeRequest, one_commit, resolve_change
from byleave.code.workspace import Workspace
from byleave.core.change import Change
from byleave.core.errors import ForbiddenError, InputError, NotFoundError
from byleave.core.scope import Scope
from byleave.core.settings import Settings
from byleave.git.repository import Repository
from byleave.store.database import Database


@dataclass(frozen=True)
class Session:
    settings: Settings
    scope: Scope
    database: Database
    repositories: Mapping[str, Path] = field(default_factory=dict)
    """The local repositories being served, by name."""
    pinned: Workspace | None = None
    """A run's own change. When it is set, no other can be named."""
    run: str | None = None

    @contextmanager
    def open(self, repo: str = "", change: str = "", patch: str = "") -> Iterator[Workspace]:
        """The change that a tool's `repo` and `change` arguments name, or a patch to `repo`."""
        if self.pinned:
            if repo not in ("", self.pinned.change.repository) or change or patch:
                raise ForbiddenError("This run is tied to one change; omit repo and change.")
            yield self.pinned
            return
        with (
            tempfile.TemporaryDirectory(prefix="byleave-") as scratch,
            Workspace(_resolve(self._folder(repo), change, patch, Path(scratch))) as workspace,
        ):
            yield workspace

    def _folder(self, repo: str) -> Path:
        reach = {name: path for name, path in self.repositories.items() if self.scope.allows(name)}
        found = [path for name, path in reach.items() if repo in ("", name, path.name)]
        if len(found) == 1:
            return found[0]
        if not reach:
            raise NotFoundError("No repository is served; start the server with --repo DIR.")
        raise NotFoundError(f"Give repo as one of: {', '.join(reach)}.")


def _resolve(folder: Path, change: str, patch: str, scratch: Path) -> Change:
    if patch:
        if change:
            raise InputError("Give either change or patch, not both.")
        return resolve_change(ChangeRequest(folder, patch=patch.encode()), scratch)
    if change in ("", "staged"):
        return resolve_change(ChangeRequest(folder, staged=bool(change)), scratch)
    if ".." in change:
        return resolve_change(ChangeRequest(folder, base=change), scratch)
    with Repository.discover(folder) as repository:
        return one_commit(repository, change)
