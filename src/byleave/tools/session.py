"""Who is calling the tools, and what is within their reach. No argument can widen it."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from byleave.code.naming import default_branch
from byleave.code.request import ChangeRequest, one_commit, resolve_change
from byleave.code.workspace import Workspace
from byleave.core.change import Change
from byleave.core.errors import ForbiddenError, InputError, NotFoundError
from byleave.core.scope import Scope
from byleave.core.settings import Settings
from byleave.git.repository import Repository
from byleave.git.tree import Tree
from byleave.guard.secrets import mask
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
    page_tokens: int = 8000
    """The size of one result. A model with a small context needs less."""

    @contextmanager
    def open(self, repo: str = "", change: str = "", patch: str = "") -> Iterator[Workspace]:
        """The change that a tool's `repo` and `change` arguments name, or a patch to `repo`."""
        if self.pinned:
            if not self.scope.allows(self.pinned.change.repository):
                raise ForbiddenError("This run's repository is out of your reach; ask an admin.")
            if repo not in ("", self.pinned.change.repository) or change or patch:
                raise ForbiddenError("This run is tied to one change; omit repo and change.")
            yield self.pinned
            return
        if patch and change:
            raise InputError("Give either change or patch, not both.")
        with tempfile.TemporaryDirectory(prefix="byleave-") as folder:
            scratch = Path(folder)
            if not patch:
                named = _named_change(self._folder(repo), change, scratch)
            else:
                # With nothing to apply it to, a patch is read from its hunks. Naming no folder
                # would take the server's current one, which may be out of the caller's reach.
                onto = self._folder(repo) if repo or self.reach() else _empty(scratch / "empty")
                request = ChangeRequest(onto, patch=patch.encode("utf-8", "replace"))
                named = resolve_change(request, scratch / "snapshot")
            with Workspace(named) as workspace:
                yield workspace

    @contextmanager
    def target(self, repo: str = "", change: str = "") -> Iterator[Tree]:
        """The tip that `change` is measured against, or else that of the default branch."""
        if self.pinned or change:
            with self.open(repo, change) as workspace:
                yield workspace.target
            return
        with Repository.discover(self._folder(repo)) as repository:
            yield Tree(repository, repository.find_commit(default_branch(repository) or "HEAD"))

    def mask(self, text: str) -> str:
        """Masks what looks like a secret, those of the pinned change, and the operator's keys."""
        return self.mask_own(self.pinned.mask(text) if self.pinned else mask(text))

    def mask_own(self, text: str) -> str:
        """Masks only the operator's keys, for text that its workspace has masked already."""
        present = any(value in text for value in self._secrets)
        return mask(text, known=self._secrets) if present else text

    def reach(self, repo: str = "") -> list[str]:
        """The names of the repositories in reach that `repo` could mean."""
        if self.pinned:
            return [self.pinned.change.repository]
        served = self.repositories.items()
        named = (name for name, path in served if repo in ("", name, path.name))
        return [name for name in named if self.scope.allows(name)]

    @cached_property
    def _secrets(self) -> frozenset[str]:
        return frozenset(self.settings.secrets())

    def _folder(self, repo: str) -> Path:
        if len(found := self.reach(repo)) == 1:
            return self.repositories[found[0]]
        if not self.reach():
            raise NotFoundError("No repository is served; start the server with --repo DIR.")
        raise NotFoundError(f"Give repo as one of: {', '.join(self.reach())}.")


def _named_change(folder: Path, change: str, scratch: Path) -> Change:
    if ".." in change:
        return resolve_change(ChangeRequest(folder, base=change), scratch)
    with Repository.discover(folder) as repository:
        if change not in ("", "staged"):
            return one_commit(repository, change)
        if not repository.work_tree and (change or not repository.find_commit("HEAD")):
            raise InputError(f"{folder} has no work tree; give change as a commit or BASE..HEAD.")
    return resolve_change(ChangeRequest(folder, staged=bool(change)), scratch)


def _empty(folder: Path) -> Path:
    with Repository.create(folder):
        return folder
