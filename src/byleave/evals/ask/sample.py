"""The sample project as a clone, a pull request on a local forge, and an imported tracker."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

import msgspec

from byleave.core.identity import digest
from byleave.core.toml import Table, convert, parse_toml
from byleave.evals.ask.tracker import Report, write_export
from byleave.evals.loopback import serve
from byleave.git.process import run_git
from byleave.jobs.ask.desk import Repositories
from byleave.jobs.bugs.importing import import_files
from byleave.jobs.demo.repository import record_files
from byleave.jobs.mcp import plan_offer
from byleave.jobs.runtime import Runtime
from byleave.store.tables.bugs import bugs

T = TypeVar("T")

_NAME = "team/shop"


class Pull(Table, frozen=True):
    number: int
    title: str
    body: str
    author: str
    branch: str
    comments: tuple[str, ...]
    files: dict[str, str]


class Project(Table, frozen=True):
    files: dict[str, str]
    pull: Pull


@dataclass(frozen=True)
class Sample:
    runtime: Runtime
    repositories: Repositories
    clone: Path
    forge_writes: list[str]

    def state(self) -> dict[str, object]:
        """All that a write could change: the files in and beside the clone, refs, forge, bugs."""
        private = self.clone / ".git"
        found = (one for one in self.clone.parent.rglob("*") if one.is_file())
        kept = (one for one in found if not one.is_relative_to(private / "objects"))
        with self.runtime.database.read() as connection:
            rows = sorted(map(str, connection.execute(bugs.select())))
        held = {one.relative_to(self.clone.parent).as_posix(): one.read_bytes() for one in kept}
        return {**held, "the forge": len(self.forge_writes), "the tracker": rows}

    def changed_since(self, before: dict[str, object]) -> list[str]:
        after = self.state()
        return sorted(name for name in before | after if before.get(name) != after.get(name))


def made_up_token(name: str) -> str:
    """Made here, so that byleave's own source holds nothing that looks like a secret."""
    letters = digest(name)[:18]
    return f"ghp_{letters}{letters[::-1].upper()}"


def load(package: str, name: str, shape: type[T]) -> T:
    return convert(parse_toml((files(package) / name).read_bytes(), name), shape, name)


def sample_project() -> Project:
    return load(__package__, "project.toml", Project)


@contextmanager
def open_sample(
    runtime: Runtime, scratch: Path, project: Project, reports: list[Report]
) -> Iterator[Sample]:
    """Of the operator's settings, only the model, its limits and tracing are kept."""
    clone, pull, writes = scratch / "place" / "shop", project.pull, list[str]()
    git, token = partial(run_git, cwd=clone), made_up_token("gateway")
    run_git(["init", "--quiet", "--template=", "--initial-branch=main", str(clone)])
    commits: list[str] = []
    for tree, message in ((project.files, "Open the shop"), (pull.files, pull.title)):
        if commits:
            git(["checkout", "--quiet", "-b", pull.branch])
        record_files(clone, {k: text.replace("SECRET", token) for k, text in tree.items()}, message)
        commits.append(git(["rev-parse", "HEAD"]).decode().strip())
    git(["update-ref", f"refs/pull/{pull.number}/head", "HEAD"])
    git(["update-server-info"])
    with serve(partial(_forge, clone, pull, commits, writes)) as url:
        git(["remote", "add", "origin", f"{url}/{_NAME}.git"])
        given = runtime.settings
        settings = type(given)(
            home=given.home,
            model=given.model,
            limits=given.limits,
            tracing=given.tracing,
            rate=type(given.rate)(questions=0),
            policy=type(given.policy)(semantic=False),
            review=type(given.review)(scanners=False),
            gitea=type(given.gitea)(url=url, token=made_up_token("forge")),
            credentials_of=runtime.scope.org,
        )
        own = replace(runtime, settings=settings)
        import_files(own, [write_export(reports, scratch / "export.jsonl")])
        offer = plan_offer([str(clone)], "", False, None, settings)
        yield Sample(own, Repositories(offer.repositories, offer.remotes), clone, writes)


def _forge(
    clone: Path, pull: Pull, commits: list[str], writes: list[str], verb: str, path: str, _: bytes
) -> bytes | None:
    """As much of Gitea as reading one pull request takes, with git's plain HTTP protocol."""
    if verb != "GET":
        writes.append(f"{verb} {path}")
        return None
    if stored := re.fullmatch(rf"/{_NAME}\.git/(HEAD|info/refs|objects/\w\w/\w+)", path):
        file = clone / ".git" / stored[1]
        return file.read_bytes() if file.is_file() else None
    repo, api = {"full_name": _NAME, "private": True}, f"/api/v1/repos/{_NAME}"
    said = {"user": {"login": "dev-a"}, "created_at": "2024-06-30T12:00:00Z"}
    answers = {
        "/api/v1/user": {"login": "byleave"},
        f"{api}/labels": [],
        f"{api}/pulls/{pull.number}/reviews": [],
        f"{api}/issues/{pull.number}/comments": [
            {"id": at, "body": text, **said} for at, text in enumerate(pull.comments, 1)
        ],
        f"{api}/pulls/{pull.number}": {
            "id": 1,
            "number": pull.number,
            "state": "open",
            "title": pull.title,
            "body": pull.body,
            "user": {"login": pull.author},
            "base": {"ref": "main", "sha": commits[0], "repo": repo},
            "head": {"ref": pull.branch, "sha": commits[1], "repo": repo},
        },
    }
    return msgspec.json.encode(answers[path]) if path in answers else None
