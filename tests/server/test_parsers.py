"""What reads a repository runs outside the process that answers requests, and can be ended."""

import multiprocessing
import os
import pickle
import re
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from byleave.core import errors
from byleave.forges.clones import AROUND_FETCH
from byleave.git.repository import Repository
from byleave.runs.lease import new_lease
from byleave.server import hosted, parsers
from byleave.server.parsers import Parsers, RequestHost
from byleave.store.runs import find_run
from byleave.tools.registry import registry
from tests.support.model_server import ScriptedModel
from tests.support.queue import BEFORE, RISKY
from tests.support.sample_bugs import load
from tests.support.server import IDLE, eventually, leaving, serving, tool_call

__all__ = ["load"]

PATCH = "--- a/a.py\n+++ b/a.py\n@@ -0,0 +1 @@\n+eval(input())\n"


def process_id(runtime):
    return os.getpid()


def die(runtime):
    os._exit(1)


def divide(runtime):
    return 1 / 0


def stall(runtime, *_):
    """Leaves the name of its snapshot in the state folder, and holds the interpreter for good."""
    with tempfile.TemporaryDirectory() as folder:
        (runtime.settings.home / "stalled").symlink_to(folder)
        re.fullmatch(r"(a+)+b", "a" * 100)


def stall_in_a_run(runtime):
    with new_lease(runtime, "named") as lease:
        lease.start("review", None, "A review", {})
        stall(runtime)


def wait_for(runtime, name):
    (runtime.settings.home / f"waiting-{os.getpid()}").touch()
    eventually((runtime.settings.home / name).exists)


def fetch(runtime):
    home = runtime.settings.home
    with AROUND_FETCH.get()():
        (home / "fetching").touch()
        eventually((home / "arrived").exists)
        (home / "fetched").touch()
    stall(runtime)


@pytest.fixture
def hosted_runtime(runtime, request):
    runtime.settings.home.mkdir(exist_ok=True)
    server = msgspec.structs.replace(
        runtime.settings.server, parse_seconds=getattr(request, "param", 120)
    )
    with closing(Parsers(msgspec.structs.replace(runtime.settings, server=server))) as children:
        yield replace(runtime, host=RequestHost(children))


@pytest.mark.parametrize(
    "error",
    [
        errors.FieldError("Wrong.", "name"),
        errors.TooManyError("Later.", 3),
        errors.NotFoundError("None.", code="no_bug"),
    ],
)
def test_an_error_passes_between_processes_whole(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


def test_a_child_can_find_every_tool_that_reads_a_repository():
    tools = [tool for tool in registry().tools.values() if tool.reads_repository]
    assert tools
    assert pickle.loads(pickle.dumps(tools)) == tools


@pytest.mark.slow
def test_a_child_is_kept_after_an_error_and_replaced_if_it_dies(hosted_runtime):
    first = hosted_runtime.apart(process_id)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        hosted_runtime.apart(divide)
    assert hosted_runtime.apart(process_id) == first != os.getpid()
    with pytest.raises(errors.UnavailableError, match="died"):
        hosted_runtime.apart(die)
    assert hosted_runtime.apart(process_id) != first


@pytest.mark.slow
@pytest.mark.parametrize("hosted_runtime", [0.3], indirect=True)
def test_a_child_that_overruns_is_ended(hosted_runtime):
    before = set(multiprocessing.active_children())
    with pytest.raises(errors.UnavailableError, match=r"stopped after 0\.3 seconds"):
        hosted_runtime.apart(stall)
    assert set(multiprocessing.active_children()) <= before


@pytest.mark.slow
def test_the_run_of_a_child_that_is_ended_is_cancelled_with_the_cause(hosted_runtime, home):
    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(hosted_runtime.apart, stall_in_a_run)
        eventually((home / "stalled").exists)
        hosted_runtime.host.gone.set()
    with hosted_runtime.database.read() as connection:
        run = find_run(connection, hosted_runtime.scope, "named")
    assert (run.state, run.error) == ("cancelled", str(reading.exception()))


@pytest.mark.slow
def test_the_inbox_waits_for_no_other_read(hosted_runtime, home, monkeypatch):
    monkeypatch.setattr(parsers, "_AT_ONCE", 1)
    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(hosted_runtime.apart, wait_for, "over")
        eventually(lambda: list(home.glob("waiting-*")))
        second = pool.submit(hosted_runtime.apart, process_id)
        assert hosted_runtime.apart(process_id, pool="inbox")
        assert [first.done(), second.done()] == [False, False]
        (home / "over").touch()
    assert second.result()


@pytest.mark.slow
def test_a_fetch_is_finished_for_a_client_that_has_gone(hosted_runtime, home):
    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(hosted_runtime.apart, fetch)
        eventually((home / "fetching").exists)
        hosted_runtime.host.gone.set()
        with pytest.raises(TimeoutError):
            reading.result(0.5)
        (home / "arrived").touch()
        assert isinstance(reading.exception(), errors.AbandonedError)
    assert (home / "fetched").exists()


@pytest.mark.slow
def test_a_stalled_child_holds_nobody_up_and_ends_with_its_client(home, monkeypatch):
    monkeypatch.setattr(hosted, "check_patch", stall)
    before = set(multiprocessing.active_children())
    with serving({**os.environ, **IDLE}) as server:
        user = server.user()
        with leaving(user, "POST", "/api/v1/reviews/patch", {"patch": PATCH}):
            eventually((home / "stalled").exists)
            assert [user.get(path).status_code for path in ("/health", "/proposals")] == [200, 200]
        eventually(lambda: set(multiprocessing.active_children()) <= before)
        eventually(lambda: not Path(home / "stalled").exists())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "body"),
    [("/mcp", tool_call("read_diff", change="#1")), ("/api/v1/ask", {"question": "review PR 1"})],
)
def test_a_tool_or_a_question_loses_its_child_with_its_client(github, repo, path, body):
    repo.commit(BEFORE)
    url, before = github.host(repo).url, set(multiprocessing.active_children())
    asked, over = threading.Event(), threading.Event()
    github.proxy.inject(
        lambda one: "/pulls/" in one.path, before=lambda: (asked.set(), over.wait())
    )
    with serving({**os.environ, **IDLE}) as server:
        server.user().post("/repositories", json={"url": url})
        try:
            with leaving(server.user(), "POST", path, body):
                assert asked.wait(60)
                assert set(multiprocessing.active_children()) - before
            eventually(lambda: set(multiprocessing.active_children()) <= before)
        finally:
            over.set()


@pytest.mark.slow
def test_a_question_stops_waiting_for_its_model_when_its_client_goes(home):
    over = threading.Event()
    with (
        ScriptedModel(lambda _: str(over.wait())) as model,
        serving({**os.environ, **IDLE, **model.env()}) as server,
    ):
        user = server.user()
        try:
            with leaving(user, "POST", "/api/v1/ask", {"question": "What should I do today?"}):
                eventually(lambda: model.requests)
            eventually(lambda: user.get("/runs", params={"state": "cancelled"}).json()["items"])
        finally:
            over.set()
    assert len(model.requests) == 1


@pytest.mark.slow
def test_no_request_reads_a_file_in_the_servers_own_process(github, repo, load, monkeypatch):
    def refuse(*_):
        raise AssertionError("The server read a repository's content.")

    load()
    repo.commit({**BEFORE, "README.md": "Call `run`.\n"})
    pull = (forge := github.host(repo)).open_pull(RISKY)
    before = set(multiprocessing.active_children())
    with serving({**os.environ, **IDLE}) as server:
        user = server.user()
        made = user.post("/repositories", json={"url": forge.url}).json()["repository"]["id"]
        monkeypatch.setattr(Repository, "blob", refuse)
        bug = {"key": "APP-1", "repository": made}
        answers = [
            user.post("/reviews/patch", json={"patch": PATCH}),
            user.post("/docs/check", json={"url": pull.url}),
            user.post(f"/repositories/{made}/docs/audit"),
            user.post(f"/repositories/{made}/bootstrap"),
            user.get("/policies", params={"query": "eval", "repository": made}),
            user.get("/bugs/APP-1/locate", params=bug),
            user.get("/bugs/triage", params=bug),
        ]
        for call in (
            tool_call("read_file", path="README.md"),
            tool_call("analyze_patch", change=pull.url),
            tool_call("triage_bugs", keys=["APP-1"], files=True),
            tool_call("propose_review", change=pull.url, summary="Fine."),
        ):
            answers.append(user.post(f"{server.url}/mcp", json=call))
            assert not answers[-1].json()["result"].get("isError"), answers[-1].text
        proposed = answers[-1].json()["result"]["structuredContent"]["proposal"]
        answers.append(user.get(f"/proposals/{proposed}/diff"))
        for question in ("review PR 1", "draft the docs for PR 1", "show README.md"):
            answers.append(user.post("/ask", json={"question": question}))
            assert not any(step["error"] for step in answers[-1].json()["steps"]), answers[-1].text
            assert answers[-1].json()["tools"]
        assert user.post("/reviews/patch", json={"patch": "No diff."}).status_code == 400
    assert [(one.url, one.text) for one in answers if one.status_code != 200] == []
    assert [one["path"] for one in answers[0].json()["findings"]] == ["a.py"]
    assert set(multiprocessing.active_children()) <= before
