"""The bare clones that pull requests are read from, one for each organisation and repository."""

import base64
import hashlib
import logging
import os
import re
import shutil
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from pathlib import Path

from byleave.core.errors import ByleaveError, ForbiddenError, UnavailableError
from byleave.core.progress import stage
from byleave.core.pull import PullRequest, Remote
from byleave.core.scope import Scope
from byleave.core.settings import Settings
from byleave.forges.access import account_for
from byleave.forges.idle_clones import drop_idle_clones
from byleave.git.process import GitError, run_git
from byleave.git.repository import Repository
from byleave.guard.secrets import mask
from byleave.guard.terminal import one_line
from byleave.http.network import git_trust, git_trust_config, is_local

_log = logging.getLogger(__name__)

# A commit gets a ref here once all that it needs has arrived. That it exists proves nothing,
# since a fetch may have been killed halfway.
_WHOLE = "refs/whole"
_HEAD, _BASE = "refs/fetched/head", "refs/fetched/base"
_LOCK_SECONDS = 3600
_STALLED_SECONDS = 300
_MAX_PACKS = 50
_LEFT_BY_A_KILLED_GIT = ("*.lock", "refs/**/*.lock", "objects/pack/tmp_*", "objects/pack/*.keep")
_GONE = ("couldn't find remote ref", "not our ref", "unadvertised object", "invalid refspec")
_OTHER_HASH = re.compile(r"mismatched algorithms: client \w+; server (sha1|sha256)")
_DENIED = ("could not read Username", "Authentication failed", "error: 401", "error: 403")

AROUND_FETCH: ContextVar[Callable[[], AbstractContextManager[None]]] = ContextVar(
    "around_fetch", default=nullcontext
)
"""For a process that may be ended, to say when that would waste a download."""


def clone_folder(remote: Remote, settings: Settings, scope: Scope) -> Path:
    """The digests keep apart names that a file system would confuse."""
    org, key = (hashlib.sha256(name.encode()).hexdigest()[:16] for name in (scope.org, remote.key))
    return settings.home / "clones" / org / f"{remote.name[:40]}-{key}.git"


class Clone:
    def __init__(self, remote: Remote, settings: Settings, scope: Scope) -> None:
        self._remote, self._account = remote, account_for(remote, settings, scope)
        self._url = f"{remote.url}.git"
        if not remote.kind.is_hosted:
            self._url = str(Path(settings.forge(remote.forge).url, remote.name))
        self.folder = clone_folder(remote, settings, scope)
        self._git = Repository(self.folder)
        with suppress(OSError):  # Marks it as in use, if it is there yet.
            os.utime(self.folder)

    def fetch_pull(self, pull: PullRequest) -> tuple[str, str]:
        """The base and head commits: the ones named, or their successors if the forge lost them."""
        wanted = [commit for commit in (pull.base, pull.head) if commit]
        if {pull.base, pull.head} <= self._whole(wanted):
            return pull.base, pull.head
        with self._locked():
            self._prepare("sha256" if len(pull.head) == 64 else "sha1")
            if {pull.base, pull.head} <= self._whole(wanted):
                return pull.base, pull.head
            refspecs = [
                f"+{self._remote.kind.pull_ref.format(pull.number)}:{_HEAD}",
                f"+refs/heads/{pull.base_branch}:{_BASE}",
            ]
            # The base branch may have been deleted.
            got_base = self._fetch(*refspecs)
            got_head = got_base or self._fetch(refspecs[0])
            arrived = wanted if self._mark_whole(*wanted) else [*filter(self._obtain, wanted)]
            base = pull.base if pull.base in arrived else got_base and self._keep(_BASE)
            head = pull.head if pull.head in arrived else got_head and self._keep(_HEAD)
            self._compact()
        drop_idle_clones(self.folder)
        if not (base and head):
            raise UnavailableError(
                f"{self._remote.host} no longer has the commits of pull request {pull.number}; "
                "review them from a local clone with --base and --head."
            )
        return base, head

    def tips(self, *branches: str) -> list[str]:
        """Where the branches are now, fetched. Empty for one that the forge does not have."""
        with self._locked():
            self._prepare("sha1")
            refs = [f"refs/heads/{branch}" for branch in branches]
            rows = (line.split("\t") for line in self._listing(*refs).splitlines())
            found = {ref: commit for commit, ref in rows if not commit.startswith("ref: ")}
            tips = [found.get(ref, "") for ref in refs]
            whole = self._whole([tip for tip in tips if tip])
            for at, ref in enumerate(refs):
                if tips[at] and tips[at] not in whole:
                    tips[at] = (self._fetch(f"+{ref}:{_HEAD}") and self._keep(_HEAD)) or ""
            return tips

    def default_tip(self) -> str | None:
        """Where the default branch is now, fetched. None for a repository with no commit."""
        with self._locked():
            self._prepare("sha1")
            return self._keep(_HEAD) if self._fetch(f"+HEAD:{_HEAD}") else None

    def default_branch(self) -> str | None:
        """Its name. None for a repository with no commit."""
        with self._locked():
            self._prepare("sha1")
            found = re.search(r"^ref: refs/heads/(\S+)\tHEAD$", self._listing("HEAD"), re.MULTILINE)
            return found[1] if found else None

    def has(self, commit: str) -> bool:
        """Fetches it if need be."""
        if self._whole([commit]):
            return True
        with self._locked():
            self._prepare("sha256" if len(commit) == 64 else "sha1")
            return bool(self._obtain(commit))

    def _listing(self, *refs: str) -> str:
        query = ("ls-remote", "--symref", "--end-of-options", self._url, *refs)
        try:
            return self._git.run(*query, env=self._environment()).decode(errors="replace")
        except GitError as error:
            raise self._failure(error) from None

    def _whole(self, commits: Collection[str]) -> set[str]:
        if not (commits and self.folder.is_dir()):
            return set()
        refs = (f"{_WHOLE}/{commit}" for commit in commits)
        try:
            return set(self._git.line("for-each-ref", "--format=%(objectname)", *refs).split())
        except GitError as error:
            raise self._failure(error) from None

    def _obtain(self, commit: str) -> str | None:
        """By its id if the branch has moved off it."""
        if not commit:
            return None
        if kept := self._keep(commit):
            return kept
        return commit if self._fetch(f"+{commit}:{_WHOLE}/{commit}") else None

    def _keep(self, revision: str) -> str | None:
        """Its commit, marked as whole. None if any of it has not arrived."""
        commit = self._git.find_commit(revision)
        return commit if commit and self._mark_whole(commit) else None

    def _mark_whole(self, *commits: str) -> bool:
        """False, and none is marked, if any part of them has not arrived."""
        revisions = "".join(f"{commit}^{{commit}}\n" for commit in commits).encode()
        try:
            self._git.run(
                "rev-list", "--quiet", "--objects", "--stdin", "--not", "--all", stdin=revisions
            )
        except GitError:
            return False
        updates = "".join(f"update {_WHOLE}/{commit} {commit}\n" for commit in set(commits))
        self._git.run("update-ref", "--stdin", stdin=updates.encode())
        return True

    def _fetch(self, *refspecs: str, renewed: bool = False) -> bool:
        """False if the forge does not have something that was asked for."""
        options = ("--quiet", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no")
        try:
            with stage(f"Fetching {self._remote.key}"), AROUND_FETCH.get()():
                wanted = ("--end-of-options", self._url, *refspecs)
                self._git.run("fetch", *options, *wanted, env=self._environment())
        except GitError as error:
            if any(sign in error.cause for sign in _GONE):
                return False
            if not renewed and (other := _OTHER_HASH.search(error.cause)):
                self._create(other[1])
                return self._fetch(*refspecs, renewed=True)
            if _is_denial(error) and not renewed and self._account.credentials.renew():
                return self._fetch(*refspecs, renewed=True)
            raise self._failure(error) from None
        return True

    def _environment(self) -> dict[str, str]:
        """Configuration given this way is neither on disk nor in a list of processes."""
        if not self._remote.kind.is_hosted:
            return {"GIT_ALLOW_PROTOCOL": "file"}
        http = f"http.{self._url}"
        config = [
            # The longest match wins, so the user's own rewrites cannot send this elsewhere.
            (f"url.{self._url}.insteadOf", self._url),
            (f"url.{self._url}.pushInsteadOf", self._url),
            ("credential.helper", ""),
            (f"{http}.followRedirects", "false"),
            (f"{http}.lowSpeedLimit", "1"),
            (f"{http}.lowSpeedTime", str(_STALLED_SECONDS)),
            (f"{http}.extraHeader", ""),
            *git_trust_config(),
        ]
        if is_local(self._url):
            config.append((f"{http}.proxy", ""))
        if token := self._account.credentials.token():
            pair = base64.b64encode(f"x-access-token:{token}".encode()).decode()
            config.append((f"{http}.extraHeader", f"Authorization: Basic {pair}"))
        first = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
        environment = {
            "GIT_CONFIG_COUNT": str(first + len(config)),
            "GIT_ASKPASS": "",
            "GIT_ALLOW_PROTOCOL": "http:https",
            "GIT_TRACE_REDACT": "1",
            **git_trust(),
        }
        for number, (key, value) in enumerate(config, first):
            environment |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
        return environment

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """The system frees this lock when its holder dies."""
        from filelock import FileLock, Timeout

        try:
            for folder in reversed(self.folder.parents[:3]):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.folder.with_suffix(".lock"), timeout=_LOCK_SECONDS):
                yield
        except Timeout as error:
            raise UnavailableError(
                f"Another byleave has been fetching {self._url} for an hour; stop it and try again."
            ) from error
        except OSError as error:
            raise UnavailableError(
                f"Cannot write {self.folder} ({error.strerror}); check BYLEAVE_HOME."
            ) from error

    def _prepare(self, object_format: str) -> None:
        if self.folder.is_dir():
            for pattern in _LEFT_BY_A_KILLED_GIT:
                for leftover in self.folder.glob(pattern):
                    with suppress(OSError):
                        leftover.unlink()
            return
        _log.info("Cloning %s; later reviews fetch only what is new.", self._url)
        self._create(object_format)

    def _create(self, object_format: str) -> None:
        draft = self.folder.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        options = ["--quiet", "--bare", "--template=", f"--object-format={object_format}"]
        run_git(["init", *options, str(draft)])
        shutil.rmtree(self.folder, ignore_errors=True)
        draft.rename(self.folder)

    def _compact(self) -> None:
        """No commit is dropped, since a waiting run may name a commit that was pushed over."""
        objects = self.folder / "objects"
        # One of the 256 folders of loose objects stands for all.
        if len([*objects.glob("pack/*.pack"), *objects.glob("17/*")]) > _MAX_PACKS:
            self._git.run("repack", "-a", "-d", "--quiet", "--keep-unreachable")
            self._git.run("pack-refs", "--all")

    def _failure(self, error: GitError) -> ByleaveError:
        if _is_denial(error):
            host, remedy = self._remote.host, self._account.remedy
            return ForbiddenError(f"{host} would not let git fetch it; {remedy}.")
        remedy = f"delete {self.folder} if that is damaged, and try again"
        if "unable to access" in error.cause or "RPC failed" in error.cause:
            remedy = f"check the network and {self._account.address_setting}"
        return UnavailableError(
            f"Cannot fetch {self._url} ({one_line(mask(error.cause))}); {remedy}."
        )


def _is_denial(error: GitError) -> bool:
    return any(sign in error.cause for sign in _DENIED)
