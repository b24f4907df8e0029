import asyncio
import threading
from dataclasses import replace

import msgspec
import pytest

from byleave.core.usage import Usage
from byleave.models.names import PROVIDERS
from byleave.models.protocol import Message, ModelError, Request, ToolCall, ToolSpec
from tests.support.model_client import QUESTION, ask, ask_each, in_one_run
from tests.support.model_server import KEY, Answer, Call, ScriptedModel, in_turn


class Verdict(msgspec.Struct):
    good: bool = True


SCHEMA = msgspec.json.schema(Verdict)
TOOLS = (ToolSpec("read_file", "Reads a file.", {"type": "object", "properties": {}}),)
FULL = replace(QUESTION, tools=TOOLS, schema=SCHEMA)

every_provider = pytest.mark.parametrize("provider", PROVIDERS)
every_format = pytest.mark.parametrize("provider", ["openai", "anthropic", "ollama"])


@every_provider
def test_an_answer_with_the_servers_counts_and_the_configured_price(provider, home):
    home.mkdir()
    (home / "config.toml").write_text(f'[model.prices."{provider}:scripted"]\ninput=2\noutput=10')
    with ScriptedModel(in_turn(Answer("Добре", usage=(1000, 50), thinking="Hm."))) as server:
        reply = ask(server.env(provider))
    assert (reply.text, reply.model, reply.cut_off) == ("Добре", f"{provider}:scripted", False)
    assert reply.usage == Usage(1, 1000, 50, 0.0025)
    assert server.requests[0].text == "Be brief.\nWhat changed?"


@every_format
def test_the_cost_is_unknown_without_a_price_or_a_count(provider):
    prices = {"BYLEAVE_MODEL_PRICES": f'{{"{provider}:scripted": {{"input": 1, "output": 1}}}}'}
    with ScriptedModel(in_turn(Answer("a", usage=(5, 1)), Answer("a", usage=False))) as server:
        assert ask(server.env(provider)).usage == Usage(1, 5, 1, None)
        assert ask(server.env(provider) | prices).usage == Usage(1, 0, 0, None)


@pytest.mark.parametrize(
    ("provider", "fields", "headers"),
    [
        ("openai", {"max_completion_tokens": 500}, {"authorization": f"Bearer {KEY}"}),
        ("groq", {"max_completion_tokens": 500}, {"authorization": f"Bearer {KEY}"}),
        ("vllm", {"max_tokens": 500}, {"authorization": f"Bearer {KEY}"}),
        ("anthropic", {"max_tokens": 500}, {"x-api-key": KEY, "authorization": None}),
        ("ollama", {"options": {"num_ctx": 9000, "num_predict": 500}}, {"authorization": None}),
    ],
)
def test_limits_and_keys_go_where_each_server_reads_them(provider, fields, headers):
    limits = {"BYLEAVE_MODEL_OUTPUT_TOKENS": "500", "BYLEAVE_MODEL_CONTEXT_TOKENS": "9000"}
    with ScriptedModel(in_turn("a")) as server:
        ask(server.env(provider) | limits)
    (seen,) = server.requests
    assert fields.items() <= seen.body.items()
    assert {name: seen.headers.get(name) for name in headers} == headers


@pytest.mark.parametrize(
    ("provider", "ending", "path"),
    [
        ("openai", "/v1/", "/v1/chat/completions"),
        ("openai", "/v1/chat/completions", "/v1/chat/completions"),
        ("openai", "/v1?api-version=2", "/v1/chat/completions?api-version=2"),
        ("vllm", "", "/v1/chat/completions"),
        ("anthropic", "/v1", "/v1/messages"),
        ("ollama", "/v1", "/api/chat"),
        ("ollama", "/api/", "/api/chat"),
    ],
)
def test_urls_as_people_write_them(provider, ending, path):
    with ScriptedModel(in_turn("a")) as server:
        ask(server.env(provider) | {"BYLEAVE_MODEL_URL": server.url + ending})
    assert server.requests[0].path == path


@every_provider
@pytest.mark.parametrize("tools_at_the_end", [TOOLS, ()])
def test_a_round_of_tool_calls(provider, tools_at_the_end):
    async def converse(model):
        first = await model.complete(FULL)
        results = [
            Message("tool", f"in {c.arguments['path']}", answers=c) for c in first.tool_calls
        ]
        turns = (Message("assistant", "", first.tool_calls), *results, Message("user", "Decide."))
        return await model.complete(Request(FULL.messages + turns, tools_at_the_end, SCHEMA))

    calls = [Call("read_file", {"path": "a.py"}), Call("read_file", {"path": "b.py"})]
    with ScriptedModel(in_turn(Answer(tool_calls=calls), "done")) as server:
        assert in_one_run(server.env(provider), converse).text == "done"
    first, second = server.requests
    assert first.tools == ["read_file"]
    assert all(said in second.text for said in ("in a.py", "in b.py", "Decide."))
    assert len(second.tool_results) == (2 if tools_at_the_end else 0)


def test_anthropic_gets_its_thinking_back_and_ids_that_it_accepts():
    async def converse(model):
        calls = (*(await model.complete(FULL)).tool_calls, ToolCall("fn.read:0", "read_file", {}))
        turns = (Message("assistant", "", calls), *(Message("tool", "", answers=c) for c in calls))
        await model.complete(replace(FULL, messages=FULL.messages + turns))

    with ScriptedModel(in_turn(Answer(tool_calls=[Call("read_file")], thinking="Hm."))) as server:
        in_one_run(server.env("anthropic"), converse)
    thinking = server.requests[1].body["messages"][1]["content"][0]
    assert thinking == {"type": "thinking", "thinking": "Hm.", "signature": "signed"}


@every_provider
def test_the_schema_is_enforced_or_else_shown(provider):
    with ScriptedModel(in_turn("{}")) as server:
        ask_each(server.env(provider), FULL, replace(FULL, tools=()))
    with_tools, without = server.requests
    assert bool(with_tools.schema) == (provider in ("openai", "anthropic"))
    assert bool(with_tools.schema) != ('"good"' in with_tools.text)
    assert without.schema["required"] == ["good"]


@every_format
@pytest.mark.parametrize(
    ("sent", "read"), [('{"a": ', {}), ("", {}), ("[1]", {}), ('"{\\"a\\": 1}"', {"a": 1})]
)
def test_malformed_tool_arguments(provider, sent, read):
    with ScriptedModel(in_turn(Answer(tool_calls=[Call("read_file", sent)]))) as server:
        (call,) = ask(server.env(provider), FULL).tool_calls
    assert (call.name, call.arguments) == ("read_file", read)


@every_format
def test_a_cut_off_answer_says_so_and_calls_nothing(provider):
    with ScriptedModel(in_turn(Answer('{"go', [Call("read_file")], cut_off=True))) as server:
        reply = ask(server.env(provider), FULL)
    assert (reply.text, reply.tool_calls, reply.cut_off) == ('{"go', (), True)


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_refusal_is_an_error_for_that_request_only(provider):
    with ScriptedModel(in_turn(Answer("I will not.", refusal=True, usage=(7, 3)), "a")) as server:
        error, reply = ask_each(server.env(provider), QUESTION, QUESTION)
    assert isinstance(error, ModelError)
    assert "declined to answer (I will not)" in str(error)
    assert (error.usage, reply.text) == (Usage(1, 7, 3, None), "a")


def test_thinking_in_the_text_is_left_out():
    with ScriptedModel(in_turn("<think>\nHm.\n</think>\n\nUse <think> less.")) as server:
        assert ask(server.env("groq")).text == "Use <think> less."


def test_content_in_parts():
    parts = [{"type": "thinking", "thinking": []}, {"type": "text", "text": "a"}]
    with ScriptedModel(
        in_turn(Answer(body={"choices": [{"message": {"content": parts}}]}))
    ) as server:
        assert ask(server.env()).text == "a"


@every_format
def test_blank_turns_and_undecodable_file_names_can_be_sent(provider):
    turns = (Message("user", "caf\udce9.py"), Message("assistant", " "), Message("user", "Again."))
    with ScriptedModel(in_turn("a")) as server:
        ask(server.env(provider), Request(turns))
    assert server.requests[0].messages == [{"role": "user", "content": "caf?.py\n\nAgain."}]


@pytest.mark.parametrize(
    ("provider", "setting", "at_once"), [("ollama", "", 1), ("openai", "", 4), ("ollama", "2", 2)]
)
def test_requests_at_a_time(provider, setting, at_once):
    together = threading.Barrier(at_once, timeout=30)

    def script(seen):
        together.wait()
        return Answer("a", delay=0.02)

    async def burst(model):
        await asyncio.gather(*(model.complete(QUESTION) for _ in range(8)))

    with ScriptedModel(script) as server:
        in_one_run(server.env(provider) | {"BYLEAVE_MODEL_CONCURRENCY": setting}, burst)
    assert server.most_at_once == at_once


@pytest.mark.parametrize(
    ("status", "complaint", "refused", "kept"),
    [
        (400, "scripted does not support tools", {"tools"}, "response_format"),
        (500, "tools param requires --jinja flag", {"tools"}, "response_format"),
        (400, "tool choice requires --enable-auto-tool-choice", {"tools"}, "response_format"),
        (400, "No response format `json_schema` on this model", {"response_format"}, "tools"),
        (400, "json mode cannot be combined with tools", {"tools", "response_format"}, "tools"),
        (422, "Unknown field max_completion_tokens", {"max_completion_tokens"}, "max_tokens"),
    ],
)
def test_what_a_server_lacks_is_asked_for_once(status, complaint, refused, kept):
    def script(seen):
        return Answer(complaint, status=status) if refused <= set(seen.body) else "a"

    with ScriptedModel(script) as server:
        replies = ask_each(server.env() | {"BYLEAVE_MODEL_RETRIES": "0"}, FULL, FULL)
    assert [reply.text for reply in replies] == ["a", "a"]
    assert len(server.requests) == 3
    last = server.requests[-1]
    assert kept in last.body
    assert last.schema or '"good"' in last.text


def test_a_complaint_that_asking_for_less_does_not_cure_teaches_nothing():
    def script(seen):
        return Answer("bad format of tool", status=400) if "changed" in seen.text else "a"

    with ScriptedModel(script) as server:
        error, _ = ask_each(server.env(), FULL, replace(FULL, messages=(Message("user", "Hi"),)))
    assert "400 (bad format of tool)" in str(error)
    assert server.requests[-1].tools
    assert server.requests[-1].schema
