"""Who is calling the tools, and what is within their reach. No argument can widen it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from byleave.code.naming import default_branch
from byleave.code.pull import pull_change
from byleave.code.request import ChangeRequest, one_commit, resolve_change
from byleave.code.workspace import Workspace
from byleave.core.change import Change
from byleave.core.errors import ForbiddenError, InputError, NotFoundError
from byleave.core.proposal import Origin
from byleave.core.pull import Comment, PullRequest, Remote
from byleave.core.scratch import scratch_folder
from byleave.forges.address import parse_pull_url
from byleave.forges.clones import Clone
from byleave.forges.connect import open_reader
from byleave.git.repository import Repository
from byleave.git.tree import Tree
from byleave.guard.secrets import mask
from byleave.inbox.gate import Gate, gate_of
from byleave.runs.runtime import Runtime
from byleave.tools.remotes import NONE_CONNECTED, find_pull, names_a_pull, only_remote, remotes_of


@dataclass(frozen=True)
class Session(Runtime):
    repositories: Mapping[str, Path] = field(default_factory=dict)
    """The local repositories being served, by name."""
    pinned: Workspace | None = None
    """A run's own change. When it is set, no other can be named."""
    run: str | None = None
    page_tokens: int = 8000
    """The size of one result. A model with a small context needs less."""
    remotes: tuple[Remote, ...] = ()
    """Repositories on a forge whose pull requests are served with no local clone."""
    origin: Origin = "mcp"
    """Where its proposals come from."""
    on_server: bool = False
    """The caller is a team server's user, for whom only an admin can add a repository."""

    @property
    def gate(self) -> Gate:
        return gate_of(self)

    @contextmanager
    def open(self, repo: str = "", change: str = "", patch: str = "") -> Iterator[Workspace]:
        """The change that a tool's `repo` and `change` arguments name, or a patch to `repo`."""
        if self.pinned:
            self._require_own(self.pinned.change, repo, change or patch)
            yield self.pinned
            return
        if patch and change:
            raise InputError("Give either change or patch, not both.")
        with scratch_folder() as scratch:
            if names_a_pull(change):
                named = pull_change(self.pull(repo, change), self.settings, self.scope)
            elif not patch:
                named = _named_change(self._folder(repo), change, scratch)
            else:
                # With nothing to apply it to, a patch is read from its hunks. Naming no folder
                # would take the server's current one, which may be out of the caller's reach.
                local = repo or self._local()
                onto = self._folder(repo) if local else _empty(scratch / "empty")
                request = ChangeRequest(onto, patch=patch.encode("utf-8", "replace"))
                named = resolve_change(request, scratch / "snapshot")
            with Workspace(named) as workspace:
                yield workspace

    @contextmanager
    def open_files(self, repo: str = "", change: str = "") -> Iterator[Workspace]:
        """As `open`, for a tool that needs no diff: on a forge, no change is the default branch."""
        if change or not (remote := self.hosted(repo)):
            with self.open(repo, change) as workspace:
                yield workspace
            return
        clone = Clone(remote, self.settings, self.scope)
        if (tip := clone.default_tip()) is None:
            raise InputError(f"{remote.key} has no commit yet; push one first.")
        described = f"the default branch at {tip[:8]}"
        with Workspace(Change(remote.key, str(clone.folder), tip, tip, tip, described)) as files:
            yield files

    def hosted(self, repo: str = "") -> Remote | None:
        """The repository that `repo` means, if it is on a forge with no local clone."""
        if self.pinned or self._local(repo) or not (found := self._hosted(repo)):
            return None
        if len(found) > 1:
            raise self._which()
        return found[0]

    @contextmanager
    def target(self, repo: str = "", change: str = "") -> Iterator[Tree]:
        """The tip that `change` is measured against, or else that of the default branch."""
        if self.pinned or change:
            with self.open(repo, change) as workspace:
                yield workspace.target
            return
        if not self._local(repo) and len(hosted := self._hosted(repo)) == 1:
            clone = Clone(hosted[0], self.settings, self.scope)
            tip = clone.default_tip()
            with Repository(clone.folder) as repository:
                yield Tree(repository, tip)
            return
        with Repository.discover(self._folder(repo)) as repository:
            yield Tree(repository, repository.find_commit(default_branch(repository) or "HEAD"))

    def pull(self, repo: str = "", change: str = "") -> PullRequest:
        """The pull request that `repo` and `change` name, as it is now."""
        remote, number = self._locate(repo, change)
        with open_reader(remote, self.settings, self.scope) as reader:
            return reader.pull(number)

    def pull_url(self, repo: str = "", change: str = "") -> str:
        """The one address of the pull request that they name. The forge is not asked."""
        remote, number = self._locate(repo, change)
        return remote.pull_url(number)

    def comments(self, repo: str = "", change: str = "") -> list[Comment]:
        remote, number = self._locate(repo, change)
        with open_reader(remote, self.settings, self.scope) as reader:
            return reader.comments(number)

    def open_pulls(self, repo: str = "") -> list[PullRequest]:
        if self.pinned:
            raise ForbiddenError("This run is tied to one change; use get_pr_info.")
        remote = only_remote(self._served(repo), self.on_server, "give repo as one of them")
        with open_reader(remote, self.settings, self.scope) as reader:
            return reader.open_pulls()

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
        return [*self._local(repo), *(remote.key for remote in self._hosted(repo))]

    @cached_property
    def _secrets(self) -> frozenset[str]:
        return frozenset(self.settings.secrets())

    def _require_own(self, pinned: Change, repo: str, change: str) -> None:
        if not self.scope.allows(pinned.repository):
            raise ForbiddenError("This run's repository is out of your reach; ask an admin.")
        if repo not in ("", pinned.repository) or change not in ("", pinned.pull):
            raise ForbiddenError("This run is tied to one change; omit repo and change.")

    def _locate(self, repo: str, change: str) -> tuple[Remote, int]:
        if self.pinned:
            self._require_own(self.pinned.change, repo, change)
            if not self.pinned.change.pull:
                raise InputError("This run's change is not a pull request; use read_diff.")
            return parse_pull_url(self.pinned.change.pull, self.settings)
        return find_pull(change, self._served(repo), self.settings, self.on_server)

    def _served(self, repo: str) -> list[list[Remote]]:
        if repo and not self.reach(repo):
            raise self._which()
        cloned = [remotes_of(self.repositories[name], self.settings) for name in self._local(repo)]
        return cloned + [[remote] for remote in self._hosted(repo)]

    def _local(self, repo: str = "") -> list[str]:
        served = self.repositories.items()
        named = (name for name, path in served if repo in ("", name, path.name))
        return [name for name in named if self.scope.allows(name)]

    def _hosted(self, repo: str) -> list[Remote]:
        return [
            remote
            for remote in self.remotes
            if self.scope.allows(remote.key)
            and repo.lower()
            in ("", remote.key, remote.url.lower(), f"{remote.owner}/{remote.name}", remote.name)
        ]

    def _folder(self, repo: str) -> Path:
        found = self._local(repo)
        if len(found) == 1:
            return self.repositories[found[0]]
        if not found and self._hosted(repo):
            raise InputError(
                "Only pull requests are served; give change as a URL, or like #12.",
                code="needs_pull",
            )
        raise self._which()

    def _which(self) -> NotFoundError:
        if not self.reach() and self.on_server:
            return NotFoundError(NONE_CONNECTED, code="no_repository")
        if not self.reach():
            return NotFoundError(
                "No repository is served; run byleave with --repo DIR.", code="no_repository"
            )
        return NotFoundError(
            f"Give repo as one of: {', '.join(self.reach())}.", code="which_repository"
        )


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
