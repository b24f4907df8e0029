"""A review on a running server, from the request to the finished job, beside PR-Agent's.

Each pull request is a real change that the server has not seen, so its commits are fetched and
the model reads it. The forge and the model are the tests' own, on loopback.
Exits 1 if the target is missed, and 2 if something could not be measured.
"""

import argparse
import os
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import httpx2

from benchmarks.changes import Range, clone_of
from benchmarks.load import served
from benchmarks.measure import BenchmarkError, scratch
from benchmarks.reviewers import NO_FINDINGS, PLAIN_INSTALL, PrAgent
from benchmarks.small_changes import DOCS, small_changes
from benchmarks.targets import Target, judge, print_table
from byleave.accounts.people import add_member
from byleave.accounts.signing_in import sign_in
from byleave.accounts.site import Site
from byleave.core.scope import DEFAULT_ORG, Scope
from byleave.core.settings import load_settings
from byleave.store.database import Database
from tests.support.fake_github import FakeGitHub
from tests.support.fake_github.pulls import Pull
from tests.support.fake_github.repositories import Repository
from tests.support.forge_proxy import Proxy
from tests.support.model_server import ScriptedModel
from tests.support.repos import Repo

_OWNER, _NAME = "maintainer", "maintainer/click"
_LOOK_SECONDS = 0.02
_PATIENCE_SECONDS = 300


class Forge:
    """A fake GitHub that borrows a clone's objects."""

    def __init__(self, folder: Path, clone: Path) -> None:
        self.hub = FakeGitHub(folder, [_OWNER])
        store = Repo(folder)
        folder.mkdir()
        store.git("init", "--quiet", "--bare", "--template=", "--initial-branch=main")
        (folder / "objects/info/alternates").write_bytes(bytes(clone / "objects"))
        self._hosted = self.hub.repos[_NAME] = Repository(next(self.hub.ids), _NAME, True, store)

    def open_pull(self, change: Range) -> int:
        """The default branch moves to its base."""
        number = len(self._hosted.pulls) + 1
        self._hosted.store.git("update-ref", "refs/heads/main", change.base)
        self._hosted.store.git("update-ref", f"refs/pull/{number}/head", change.head)
        self._hosted.pulls[number] = Pull(
            *(next(self.hub.ids), number, _OWNER, "A change", None, self.hub.now()),
            *("main", f"topic-{number}", change.base, change.head),
        )
        return number


class Server:
    def __init__(self, api: httpx2.Client, forge: Forge, url: str, model: ScriptedModel) -> None:
        self._api, self._forge, self._url, self._model = api, forge, url, model
        self._call("POST", "/repositories", {"url": url})

    def review(self, change: Range) -> float:
        """The seconds until its proposal waits in the inbox and the job is seen to be done."""
        url = f"{self._url}/pull/{self._forge.open_pull(change)}"
        asked, start = len(self._model.requests), time.perf_counter()
        job = self._call("POST", "/reviews", {"url": url})
        while job["state"] in ("queued", "running"):
            if time.perf_counter() - start > _PATIENCE_SECONDS:
                break
            time.sleep(_LOOK_SECONDS)
            job = self._call("GET", f"/jobs/{job['id']}")
        seconds = time.perf_counter() - start
        if job["state"] != "done" or not job["result"]["complete"]:
            raise BenchmarkError(f"The server did not review {change}: {job}")
        if len(self._model.requests) == asked:
            raise BenchmarkError(f"The review of {change} did not call the model.")
        return seconds

    def _call(self, method: str, path: str, body: object = None) -> Any:
        answer = self._api.request(method, path, json=body)
        if answer.is_error:
            raise BenchmarkError(f"{path} answered {answer.status_code}: {answer.text[:200]}")
        return answer.json()


@contextmanager
def running(folder: Path, clone: Path) -> Iterator[Server]:
    forge = Forge(folder / "forge.git", clone)
    with ExitStack() as stack:
        site = stack.enter_context(Proxy(forge.hub)).url
        model = stack.enter_context(ScriptedModel(lambda seen: NO_FINDINGS))
        variables = {
            "BYLEAVE_HOME": str(folder / "state"),
            "BYLEAVE_GITHUB_URL": site,
            "GITHUB_TOKEN": forge.hub.tokens[_OWNER],
            **PLAIN_INSTALL,
            **model.env(),
        }
        headers = {"authorization": f"Bearer {_admin_token(variables)}"}
        port, _ = stack.enter_context(served(variables, folder))
        api = httpx2.Client(base_url=f"http://127.0.0.1:{port}/api/v1", trust_env=False)
        stack.enter_context(api).headers.update(headers)
        yield Server(api, forge, f"{site}/{_NAME}", model)


def _admin_token(variables: dict[str, str]) -> str:
    settings, scope = load_settings(variables), Scope(DEFAULT_ORG, "benchmark")
    with closing(Database(settings)) as database:
        site = Site.open(settings, database)
        with database.write() as connection:
            admin = add_member(connection, scope, "admin@example.com", "admin")
        return sign_in(site, admin).access_token


def code_changes(clone: Path, count: int) -> list[Range]:
    """Oldest first, so that each brings commits that the one before did not."""
    changes = (change for kind, change in small_changes(clone) if kind != DOCS)
    return list(islice(changes, count))[::-1]


def run(clone: Path, peer: PrAgent, count: int) -> int:
    first, *changes = code_changes(clone, count + 1)
    with scratch() as folder, running(folder, clone) as server:
        cold = server.review(first)
        ours = [server.review(change) for change in changes]
    peer.review(first)  # Untimed, so that it does not pay for a cold disk cache.
    theirs = [peer.review(change).seconds for change in changes]
    _print_results(changes, ours, theirs)
    print(f"The first review, which clones and loads the agent, took {cold:.1f} s.\n")
    return judge([Target("Warm server: time / PR-Agent's", sum(ours) / sum(theirs), 0.08)])


def _print_results(changes: Sequence[Range], ours: list[float], theirs: list[float]) -> None:
    print(f"On {os.cpu_count()} cores, with SQLite. The extras are off.\n")
    rows = [*zip(map(str, changes), ours, theirs, strict=True)]
    rows.append(("mean", statistics.mean(ours), statistics.mean(theirs)))
    print_table(
        ("Change", "Warm server, s", "PR-Agent, s"),
        ((name, f"{one:.2f}", f"{other:.2f}") for name, one, other in rows),
    )


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.warm", description=__doc__)
    parser.add_argument("clones", type=Path, help="folder with a clone named pallets+click")
    parser.add_argument("--peer", required=True, help="the pr-agent program")
    parser.add_argument("--changes", type=int, default=8, help="how many to review")
    options = parser.parse_args()
    if options.changes < 1:
        parser.error("--changes must be at least 1")
    try:
        clone = clone_of(options.clones, "pallets/click")
        return run(clone, PrAgent(options.peer), options.changes)
    except BenchmarkError as error:
        print(error, file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
