import shutil
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta
from typing import TypedDict

import pytest
from langgraph.graph import START, StateGraph
from langgraph.types import interrupt

from byleave.core.errors import ConflictError, NotFoundError
from byleave.core.identity import now
from byleave.core.scope import Scope
from byleave.core.step import Step
from byleave.runs.drive import drive, run_while_held
from byleave.runs.graphs import advance
from byleave.runs.history import cancel_run, list_runs, show_run
from byleave.runs.lease import LeaseLostError, new_lease, take_lease
from byleave.store.tables.runs import runs
from tests.support.cli import byleave
from tests.support.model_server import Answer
from tests.support.reviewing import (
    CLAIM,
    CLEAN,
    Stall,
    edit,
    in_background,
    json_of,
    modules,
    run_folders,
    serving,
    stored,
)

pytestmark = pytest.mark.slow


def left_open(runtime, run=None):
    with new_lease(runtime, run) as lease:
        lease.start("review", "somewhere", "a title", {})
        lease.stop("interrupted")
    return lease.run


def test_a_killed_run_resumes_without_repeating_a_finished_call(each_database, runtime, repo, home):
    edit(repo)
    repo.write(modules(3, lines=600))
    stall, stalled, resumed = Stall(), [], threading.Event()

    # One portion stalls after its tool call, and with it the slot that the rest pass through.
    def script(seen):
        if "## stats.py" not in seen.text:
            return CLEAN
        if not seen.tool_results:
            return Answer(tool_calls=[("read_file", {"path": "stats.py"})])
        if resumed.is_set():
            return Answer({"findings": [CLAIM]})
        stalled.append(seen)
        return stall(seen)

    with serving(script, model_context_tokens=16_000, model_concurrency=2) as server:
        with in_background("review", "--repo", repo.path) as process:
            total = int(process.stderr.readline().split()[-2])
            for _ in range(total - 1):
                assert process.stderr.readline().endswith("read.\n")
            assert stall.reached.wait(60)
            (run,) = json_of("runs", "list")["runs"]
            assert "another process" in byleave("runs", "resume", run["id"]).err
            process.kill()
        assert [run["state"], list_runs(runtime, 1)[0].state] == ["running", "interrupted"]
        repo.write({"stats.py": "edited since\n"})
        before = len(server.requests)
        resumed.set()
        report = json_of("runs", "resume", run["id"][:5])
    assert total > 2
    assert [seen.messages for seen in server.requests[before:]] == [stalled[0].messages]
    assert (report["complete"], report["run"]) == (True, run["id"])
    assert report["usage"]["calls"] == total + 1
    assert "model.edge-case" in [finding["rule"] for finding in report["findings"]]
    assert [step.tool for step in show_run(runtime, run["id"]).steps].count("read_file") == 1
    rows = stored(runtime)
    assert rows["checkpoints"] == rows["checkpoint_writes"] == rows["replays"] == []
    assert run_folders(home) == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_says_how_to_resume(repo, home):
    edit(repo)
    stall = Stall()
    with serving(stall), in_background("review", "--repo", repo.path) as process:
        assert stall.reached.wait(60)
        process.send_signal(signal.SIGINT)
        said = process.communicate()[1]
    (run,) = json_of("runs", "list")["runs"]
    assert (process.returncode, run["state"]) == (130, "interrupted")
    assert f"`byleave runs resume {run['id']}`" in said
    assert "Traceback" not in said
    assert "set BYLEAVE_MODEL" in byleave("runs", "resume", run["id"]).err
    shutil.rmtree(run_folders(home)[0] / "snapshot")
    with serving(CLEAN):
        assert "review again" in byleave("runs", "resume", run["id"]).err


def test_cancelling_stops_a_run_in_the_middle_of_a_call(runtime, repo, home):
    edit(repo)

    def script(seen):
        cancel_run(runtime, list_runs(runtime, 1)[0].id)
        return Answer(delay=200)

    with serving(script):
        result = byleave("review", "--repo", repo.path)
    assert (result.code, list_runs(runtime, 1)[0].state) == (3, "cancelled")
    assert "cancelled" in result.err
    assert (run_folders(home), stored(runtime)["checkpoints"]) == ([], [])


def test_of_racing_resumes_one_wins(each_database, runtime):
    run, together = left_open(runtime), threading.Barrier(8, timeout=60)

    def race(_):
        with ExitStack() as stack:
            together.wait()
            try:
                lease = stack.enter_context(take_lease(runtime, run))
            except ConflictError:
                lease = None
            together.wait()
            return lease is not None

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(race, range(8))) == 1


def test_a_silent_holder_is_replaced_and_then_writes_nothing(each_database, runtime):
    with take_lease(runtime, left_open(runtime)) as old:
        with runtime.database.write() as connection:
            connection.execute(runs.update().values(heartbeat_at=now() - timedelta(minutes=2)))
        with take_lease(runtime, old.run):
            with pytest.raises(LeaseLostError):
                old.record(Step("late", "code", "", now(), 0))
            with pytest.raises(LeaseLostError):
                old.stop("done")
            shown = show_run(runtime, old.run)
    assert (shown.state, shown.steps) == ("running", [])


def test_a_waiting_graph_goes_on_from_its_checkpoint(each_database, runtime):
    class State(TypedDict):
        note: str

    drafts = []
    graph = StateGraph(State)
    graph.add_node("draft", lambda _: drafts.append(1) or {"note": "drafted"})
    graph.add_node("wait", lambda state: interrupt("leave") and {"note": state["note"] + ", woken"})
    graph.add_edge(START, "draft").add_edge("draft", "wait")
    with new_lease(runtime) as lease:
        lease.start("test", None, "waits", {})
        assert "__interrupt__" in run_while_held(lease, advance(lease, graph, {"note": ""}))
        lease.stop("waiting")
    with take_lease(runtime, lease.run) as again:
        state = run_while_held(again, advance(again, graph, {"note": ""}))
    assert (state, drafts) == ({"note": "drafted, woken"}, [1])


def test_an_unexpected_error_fails_the_run(runtime, home):
    with take_lease(runtime, left_open(runtime)) as lease, pytest.raises(ZeroDivisionError):
        drive(lease, lambda: 1 / 0)
    shown = show_run(runtime, lease.run)
    assert (shown.state, shown.error) == ("failed", "ZeroDivisionError: division by zero")
    assert run_folders(home) == []


def test_a_sweep_takes_only_orphans(runtime, home):
    kept = left_open(runtime)
    (home / "runs" / "orphan" / "snapshot").mkdir(parents=True)
    with new_lease(runtime) as starting:
        list_runs(replace(runtime, scope=Scope("other", "stranger")), 1)
        assert {folder.name for folder in run_folders(home)} == {kept, starting.run}


@pytest.mark.parametrize(
    "scope", [Scope("other", "stranger"), Scope("default", "guest", repositories=frozenset("x"))]
)
def test_a_run_is_hidden_outside_its_scope(runtime, scope):
    run, outsider = left_open(runtime), replace(runtime, scope=scope)
    assert list_runs(outsider, 10) == []
    for attempt in (show_run, cancel_run, lambda *given: take_lease(*given).__enter__()):
        with pytest.raises(NotFoundError):
            attempt(outsider, run)


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["list"], 0, "interrupted"),
        (["show", "ab1"], 0, "byleave runs resume ab11"),
        (["show", "ab"], 2, "give more of the id"),
        (["show", "%"], 2, "There is no run"),
        (["show", ""], 2, "There is no run"),
        (["cancel", "ab1"], 0, "ab11 is cancelled"),
        (["cancel", "ab2"], 2, "already ended (cancelled)"),
        (["resume", "ab2"], 2, "already ended (cancelled)"),
    ],
)
def test_commands(runtime, arguments, code, said):
    left_open(runtime, "ab11")
    cancel_run(runtime, left_open(runtime, "ab22"))
    result = byleave("runs", *arguments)
    assert result.code == code
    assert said in result.out + result.err
