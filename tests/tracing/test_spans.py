import os
import socket
from base64 import b64encode
from dataclasses import replace
from typing import TypedDict

import pytest
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt

from byleave.core.settings import load_settings
from byleave.runs.drive import run_while_held
from byleave.runs.graphs import advance
from byleave.runs.lease import new_lease, take_lease
from tests.support.cli import byleave, byleave_process
from tests.support.collector import Collector
from tests.support.model_server import Answer
from tests.support.reviewing import AFTER, edit, serving
from tests.support.tools import TOKEN

pytestmark = pytest.mark.slow


def reads_then_answers(seen):
    if seen.tool_results or not seen.tools:
        return Answer({"findings": []}, usage=(70, 7))
    return Answer(tool_calls=[("read_file", {"path": "stats.py"}), ("made_up", {})])


def review(repo, *args, run=byleave_process, **settings):
    edit(repo, after={"stats.py": f"{AFTER}# someone@example.com\nKEY = '{TOKEN}'\n"})
    with serving(reads_then_answers, **settings):
        return run("review", "--repo", repo.path, "--format", "json", *args)


def test_a_review_is_one_trace_and_each_collector_gets_only_its_own_key(
    repo, tmp_path, monkeypatch
):
    with Collector() as own, Collector() as langfuse:
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", own.url)
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_HEADERS", "x-key=a%20b")
        (tmp_path / "env").write_text(
            f"LANGFUSE_BASE_URL={langfuse.url}/\n"
            "LANGFUSE_PUBLIC_KEY=public\nLANGFUSE_SECRET_KEY=quite-hidden\n"
        )
        run = review(repo, "--env-file", tmp_path / "env").json["run"]
        (root,) = own.named("invoke_workflow review", 1)
        langfuse.named("invoke_workflow", 1)

    def sent(to):
        return {(r.path, r.headers["x-key"], r.headers["Authorization"]) for r in to.requests}

    basic = f"Basic {b64encode(b'public:quite-hidden').decode()}"
    assert sent(own) == {("/v1/traces", "a b", None)}
    assert sent(langfuse) == {("/api/public/otel/v1/traces", None, basic)}
    assert {(span.trace, span.values["session.id"]) for span in own.spans} == {(root.trace, run)}
    by_id, answer = {span.id: span for span in own.spans}, own.named("chat ")[-1]
    agent = by_id[answer.parent]
    assert (agent.name, by_id[agent.parent].name) == ("invoke_agent reviewer", "node read")
    assert {span.parent for span in own.named("node ")} == {root.id}
    assert answer.values["gen_ai.provider.name"] == "openai"
    assert [answer.values[f"gen_ai.usage.{way}_tokens"] for way in ("input", "output")] == [70, 7]
    tools = {span.values["gen_ai.tool.name"]: span.failed for span in own.named("execute_tool")}
    assert (tools["read_file"], tools["(not allowed)"]) == (False, True)
    assert not any(b"total / count" in request.body for request in own.requests)


def test_prompts_go_only_on_request_and_masked(repo):
    with Collector() as collector:
        (repo.path.parent / "env").write_text(
            f"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT={collector.url}/t"
        )
        review(repo, "--env-file", repo.path.parent / "env", run=byleave, tracing_prompts=True)
        collector.named("invoke_workflow", 1)
    assert "total / count" in collector.named("chat ")[0].values["gen_ai.input.messages"]
    assert (
        "[e-mail]" in collector.named("execute_tool read_file")[0].values["gen_ai.tool.call.result"]
    )
    whole = b"".join(request.body for request in collector.requests)
    assert TOKEN.encode() not in whole
    assert b"someone@" not in whole


def test_a_wait_is_no_failure_and_a_resume_joins_the_trace(runtime, monkeypatch):
    class State(TypedDict):
        woken: bool

    graph = StateGraph(State)
    graph.add_node("route", lambda _: Command(goto="wait"))
    graph.add_node("wait", lambda _: {"woken": interrupt("for a person")})
    graph.add_edge(START, "route")
    with Collector() as collector:
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.url)
        runtime = replace(runtime, settings=load_settings(os.environ))
        with new_lease(runtime) as lease:
            lease.start("test", None, "waits", {})
            run_while_held(lease, advance(lease, graph, {"woken": False}))
            lease.stop("waiting")
        with take_lease(runtime, lease.run) as lease:
            assert run_while_held(lease, advance(lease, graph, {})) == {"woken": True}
        collector.named("invoke_workflow", 2)
    assert [span.name for span in collector.named("node")] == ["node route", *["node wait"] * 2]
    assert {(span.trace, span.failed) for span in collector.spans} == {
        (collector.spans[0].trace, False)
    }


def test_a_run_ends_while_one_collector_hangs_and_another_is_dead(repo, monkeypatch):
    with Collector(hangs=True) as hanging, socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", hanging.url)
        monkeypatch.setenv("LANGFUSE_BASE_URL", f"http://127.0.0.1:{dead.getsockname()[1]}")
        monkeypatch.setenv("LANGFUSE_PUBLIC_KEY", "public")
        monkeypatch.setenv("LANGFUSE_SECRET_KEY", "quite-hidden")
        result = review(repo)
    assert (result.code, result.json["complete"]) == (0, True)
    assert result.err.count("Some spans did not reach") == 2
    assert "Traceback" not in result.err


def test_no_exporter_is_imported_when_tracing_is_off(repo, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = review(repo).err
    assert "byleave.tracing.spans" in imported
    assert not any(name in imported for name in ("tracing.recorder", "opentelemetry.exporter"))
    assert "opentelemetry" not in byleave_process("review", "--repo", repo.path).err
