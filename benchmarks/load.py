"""Many users on one `byleave serve` process, on loopback, while webhooks arrive.

python -m benchmarks.load EXPORT.jsonl.gz [--database-url postgresql://...] [--times 10]
"""

import argparse
import asyncio
import hmac
import json
import random
import re
import subprocess
import sys
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

import pytest

from benchmarks.bug_import import enlarge
from benchmarks.measure import BenchmarkError, bare_environment, measure, scratch
from benchmarks.targets import Target, judge, print_table
from byleave.accounts.people import add_member
from byleave.accounts.signing_in import sign_in
from byleave.accounts.site import Site
from byleave.bugs.answers.metrics import percentile
from byleave.core.identity import new_id
from byleave.core.scope import DEFAULT_ORG, Scope
from byleave.core.settings import load_settings
from byleave.inbox.delivery import Delivery
from byleave.inbox.gate import gate_of
from byleave.review.pulls.review import review_pull
from byleave.review.run import ReviewOptions, Unwatched
from byleave.runs.runtime import Runtime
from byleave.store.database import Database
from byleave.store.proposals import add_proposal
from tests.support.fake_github import FakeGitHub
from tests.support.forge_proxy import Proxy
from tests.support.forges import AUTHOR, MAINTAINER, Forge
from tests.support.repos import GIT_ENV, Repo

_BYLEAVE = (sys.executable, "-m", "byleave")
_CROWD, _PACED, _PAUSE_SECONDS = 200, 1000, 10
_PATIENCE_SECONDS = 60
_PROPOSALS, _FINDINGS = 200, 5
_TYPED = re.compile(rb'"status":"(\w+)"')
_DASHBOARDS = ("stats", "trends", "aging", "reopened", "risk/components")
_QUESTIONS = (
    "How many open bugs are there?",
    "Which components are the riskiest?",
    "What is the trend of bugs by month?",
    "Which bugs have been open the longest?",
    "Show {key}",
    "Find bugs about {words}",
)


class Line:
    """One kept-open connection. A full HTTP client would take the CPU that is being measured."""

    def __init__(self, port: int) -> None:
        self.port, self.headers = port, {"content-type": "application/json"}
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def send(self, path: str, body: object = None) -> tuple[int, bytes]:
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._streams
        data = b"" if body is None else json.dumps(body).encode()
        headers = {"host": "127.0.0.1", "content-length": len(data), **self.headers}
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        writer.write(f"{'POST' if data else 'GET'} {path} HTTP/1.1\r\n{head}\r\n".encode() + data)
        said = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", said)
        return int(said[9:12]), await reader.readexactly(int(length[1]) if length else 0)

    async def json(self, path: str, body: object = None) -> Any:
        status, answer = await self.send(f"/api/v1{path}", body)
        if status >= 300:
            raise BenchmarkError(f"{path} answered {status}: {answer[:200]!r}")
        return json.loads(answer)

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None


@dataclass
class Phase:
    end: float
    times: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: Counter[str] = field(default_factory=Counter)
    declined: int = 0
    """Questions that the rules said they cannot read. That is an answer, and no error."""
    megabytes: list[float] = field(default_factory=list)
    in_time: Counter[str] = field(default_factory=Counter)
    """Good answers that came before the end."""

    async def time(self, kind: str, line: Line, path: str, body: object = None) -> None:
        start = time.perf_counter()
        try:
            status, answer = await asyncio.wait_for(line.send(path, body), _PATIENCE_SECONDS)
            said = found[1] if kind == "question" and (found := _TYPED.search(answer)) else None
            self.declined += said == b"needs_input"
            if status >= 300 or said not in (None, b"answered", b"needs_input"):
                self.errors[f"{kind}: {status} {answer[:150]!r}"] += 1
            elif time.monotonic() < self.end:
                self.in_time[kind] += 1
        except (OSError, EOFError) as error:
            self.errors[f"{kind}: {error!r}"] += 1
            line.close()
        self.times[kind].append((time.perf_counter() - start) * 1000)

    def p95(self, *kinds: str) -> float:
        return percentile(sorted(ms for kind in kinds for ms in self.times[kind]), 0.95) or 0


def figure(chance: random.Random, bugs: list[Any]) -> tuple[str, str, object]:
    """A dashboard between random dates, so that it is new. Two in three have other filters too."""
    bug = chance.choice(bugs)
    filed = date.fromisoformat(bug["created"][:10])
    filters = {
        "component": next(iter(bug["components"]), "(none)"),
        "priority": bug["priority"] or "(none)",
        "assignee": bug["assignee"] or "(none)",
        "status": f"not:{bug['status']}",
        "state": chance.choice(("open", "resolved")),
        "type": "all",
        "dated": chance.choice(("resolved", "updated")),
        "where": f"age_days>{chance.randrange(365)}",
    }
    only: dict[str, object] = dict(chance.sample(list(filters.items()), chance.randrange(3)))
    only["since"] = filed - timedelta(chance.randrange(3650))
    only["until"] = filed + timedelta(chance.randrange(365))
    return "figure", f"/api/v1/bugs/{chance.choice(_DASHBOARDS)}?{urlencode(only)}", None


def request(chance: random.Random, bugs: list[Any]) -> tuple[str, str, object]:
    """Half are figures, and a tenth are questions."""
    bug, roll = chance.choice(bugs), chance.random()
    words = " ".join(re.findall(r"[A-Za-z]{5,}", bug["title"])[:2]) or "crash"
    if roll < 0.5:
        return figure(chance, bugs)
    if roll < 0.8:
        return "search", f"/api/v1/bugs?{urlencode({'query': words, 'limit': 20})}", None
    if roll < 0.9:
        return "search", f"/api/v1/bugs/{bug['key']}", None
    question = chance.choice(_QUESTIONS).format(key=bug["key"], words=words)
    return "question", "/api/v1/ask", {"question": question}


async def browse(phase: Phase, line: Line, bugs: list[Any], pause: float, seed: str) -> None:
    chance = random.Random(seed)
    await asyncio.sleep(chance.random() * pause)
    while time.monotonic() < phase.end:
        kind, path, body = (request if pause else figure)(chance, bugs)
        await phase.time(kind, line, path, body)
        await asyncio.sleep(min(pause, phase.end - time.monotonic()))


async def watch_inbox(phase: Phase, line: Line) -> None:
    while time.monotonic() < phase.end:
        await phase.time("inbox", line, "/api/v1/proposals")
        await asyncio.sleep(0.1)


async def deliver(phase: Phase, port: int, connected: Any) -> None:
    line, url = Line(port), connected["repository"]["url"]
    while time.monotonic() < phase.end:
        number = len(phase.times["webhook"]) % 20 + 1
        pull = {"number": number, "head": {"sha": new_id()}, "html_url": f"{url}/pulls/{number}"}
        repository = {"html_url": url, "full_name": "load/sample"}
        event = {"action": "synchronized", "number": number, "pull_request": pull}
        event |= {"repository": repository, "sender": {"login": "someone"}}
        signed = hmac.digest(
            connected["webhook_secret"].encode(), json.dumps(event).encode(), "sha256"
        )
        line.headers |= {"x-gitea-event": "pull_request", "x-gitea-delivery": new_id()}
        line.headers["x-gitea-signature"] = signed.hex()
        await phase.time("webhook", line, "/webhooks/gitea", event)
        await asyncio.sleep(0.2)
    line.close()


async def weigh(phase: Phase, pid: int) -> None:
    command = ["ps", "-o", "rss=", "-p", str(pid), "--ppid", str(pid)]
    while time.monotonic() < phase.end:
        await asyncio.sleep(1)
        sizes = await asyncio.to_thread(subprocess.check_output, command)
        phase.megabytes.append(sum(map(int, sizes.split())) / 1e3)


async def drive(
    port: int, pid: int, tokens: list[str], forge: str, seconds: float
) -> dict[str, Phase]:
    lines = [Line(port) for _ in tokens]
    for line, token in zip(lines, tokens, strict=True):
        line.headers["authorization"] = f"Bearer {token}"
    connected = await lines[0].json("/repositories", {"url": f"{forge}/load/sample"})
    bugs = (await lines[0].json("/bugs?type=bug&sort=updated&limit=200"))["results"]
    if not (await lines[0].json("/proposals"))["next_cursor"]:
        raise BenchmarkError("The inbox has less than a full page.")
    await lines[0].json("/ask", {"question": _QUESTIONS[0]})
    plan = {f"{_CROWD} users": (_CROWD, 0), f"{_PACED} users, paced": (_PACED, _PAUSE_SECONDS)}
    phases = {}
    for name, (users, pause) in plan.items():
        print(name, file=sys.stderr)
        phase = phases[name] = Phase(time.monotonic() + seconds)
        crowd = (browse(phase, lines[n + 1], bugs, pause, f"{name} {n}") for n in range(users))
        beside = watch_inbox(phase, lines[0]), deliver(phase, port, connected), weigh(phase, pid)
        await asyncio.gather(*crowd, *beside)
        # The server closes a connection that idles through a long phase.
        for line in lines:
            line.close()
    return phases


class _EmptyForge(BaseHTTPRequestHandler):
    """The jobs that webhooks start find no pull request here, so no review takes the CPU."""

    def do_GET(self) -> None:
        self.send_error(404)

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def served(variables: dict[str, str], folder: Path) -> Iterator[tuple[int, int]]:
    """The server's port and its process id."""
    log, command = folder / "server.log", [*_BYLEAVE, "serve", "--port", "0"]
    environment = bare_environment(folder, variables)
    with log.open("wb") as file, subprocess.Popen(command, env=environment, stderr=file) as server:
        try:
            while not (port := re.search(r"Serving at \S+:(\d+)", log.read_text("utf-8"))):
                if server.poll() is not None:
                    raise BenchmarkError(f"The server did not start: {log.read_text('utf-8')}")
                time.sleep(0.1)
            yield int(port[1]), server.pid
        finally:
            server.terminate()


def signed_in_users(variables: dict[str, str]) -> list[str]:
    """Their access tokens. The first is an admin's."""
    settings, scope = load_settings(variables), Scope(DEFAULT_ORG, "load")
    with closing(Database(settings)) as database:
        site = Site.open(settings, database)
        with database.write() as connection:
            users = [
                add_member(connection, scope, f"{n}@load.test", "viewer" if n else "admin")
                for n in range(_PACED + 1)
            ]
        return [sign_in(site, user).access_token for user in users]


def fill_inbox(variables: dict[str, str], folder: Path) -> None:
    """With copies of a real review's proposal, each for a pull request of its own."""
    github = FakeGitHub(folder / "github", [MAINTAINER, AUTHOR])
    risky = "".join(f"def run{n}(text{n}):\n    return eval(text{n})\n" for n in range(_FINDINGS))
    with pytest.MonkeyPatch.context() as patch, Proxy(github) as proxy, Proxy(github) as backstage:
        for name, value in GIT_ENV.items():
            patch.setenv(name, value)
        forge = Forge("github", github, proxy, backstage, patch)
        pull = forge.pull_of(Repo.create(folder / "repo"), {"a.py": "\n"}, {"a.py": risky})
        own = {"BYLEAVE_GITHUB_URL": forge.url, "GITHUB_TOKEN": forge.token}
        settings = load_settings({**variables, **own, "BYLEAVE_REVIEW_SCANNERS": "false"})
        with closing(Database(settings)) as database:
            runtime = Runtime(settings, Scope(DEFAULT_ORG, "load"), database)
            review_pull(runtime, pull.url, ReviewOptions(delivery=Delivery()), Unwatched())
            (made,) = gate_of(runtime).listed()
            with database.write() as connection:
                for number in range(2, _PROPOSALS + 1):
                    copy = replace(made, id=new_id(), target=pull.remote.pull_url(number))
                    add_proposal(connection, runtime.scope, copy)


def report(phases: dict[str, Phase], seconds: int, times: int) -> int:
    """For an enlarged export, only the inbox and the webhooks have targets."""
    rows = [
        (name, kind, f"{len(ms):,}", f"{percentile(sorted(ms), 0.5):.0f}", f"{phase.p95(kind):.0f}")
        for name, phase in phases.items()
        for kind, ms in sorted(phase.times.items())
    ]
    print_table(("Load", "Request", "Count", "Median, ms", "p95, ms"), rows)
    errors = sum((phase.errors for phase in phases.values()), Counter[str]())
    for error, count in errors.most_common(5):
        print(f"{count} times: {error}", file=sys.stderr)
    crowd, paced = phases.values()
    print(f"Questions that were declined, which is no error: {paced.declined}\n")
    always = [
        Target("Inbox among the crowd, p95, ms", crowd.p95("inbox"), 300),
        Target("Inbox among paced users, p95, ms", paced.p95("inbox"), 300),
        Target("Webhooks among the crowd, p95, ms", crowd.p95("webhook"), 500),
        Target("Webhooks among paced users, p95, ms", paced.p95("webhook"), 500),
    ]
    at_its_size = [
        Target("Errors", errors.total(), 0),
        Target("Figures a second", crowd.in_time["figure"] / seconds, 150, at_least=True),
        Target("Paced users, p95, ms", paced.p95("figure", "search", "question"), 500),
        Target("Memory, MB", max(mb for one in phases.values() for mb in one.megabytes), 500),
    ]
    if times > 1:
        print(", ".join(f"{one.name}: {one.measured:.0f}" for one in at_its_size), end="\n\n")
    return judge(always if times > 1 else at_its_size + always)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("export", type=Path, help="A tracker's export")
    parser.add_argument("--database-url", default="", help="An empty database on this machine")
    parser.add_argument("--seconds", type=int, default=20, help="Of each of the two loads")
    parser.add_argument("--times", type=int, default=1, help="Enlarges the export")
    arguments = parser.parse_args()
    if urlsplit(arguments.database_url).hostname not in (None, "localhost", "127.0.0.1", "::1"):
        raise BenchmarkError("The load stays on this machine; give a database that is here.")
    seconds = max(arguments.seconds, 1)
    with scratch() as folder, ThreadingHTTPServer(("127.0.0.1", 0), _EmptyForge) as forge:
        threading.Thread(target=forge.serve_forever, daemon=True).start()
        forge_url = f"http://127.0.0.1:{forge.server_port}"
        variables = {
            "BYLEAVE_HOME": str(folder / "home"),
            "BYLEAVE_DATABASE_URL": arguments.database_url,
            "BYLEAVE_GITEA_URL": forge_url,
        }
        export = arguments.export.resolve()
        if arguments.times > 1:
            enlarge(arguments.export, export := folder / "large.jsonl.gz", arguments.times)
        measure([*_BYLEAVE, "bugs", "import", export], variables, folder)
        fill_inbox(variables, folder)
        tokens = signed_in_users(variables)
        with served(variables, folder) as (port, pid):
            phases = asyncio.run(drive(port, pid, tokens, forge_url, seconds))
        forge.shutdown()
    return report(phases, seconds, arguments.times)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (BenchmarkError, OSError) as error:
        sys.exit(str(error))
