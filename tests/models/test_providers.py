import asyncio
import sys
import threading
from dataclasses import replace

import msgspec
import pytest
from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel

from byleave.core.errors import InputError
from byleave.core.usage import Usage
from byleave.models.names import parse_models
from byleave.models.protocol import Message, ModelError, Reply, Request, ToolCall, ToolSpec
from byleave.models.providers import PROVIDERS
from byleave.models.schemas import closed_object
from byleave.models.served import ServedModel
from tests.support.model_client import QUESTION, ask, ask_each, in_one_run, model_settings
from tests.support.model_server import KEY, Answer, Call, ScriptedModel, in_turn

SCHEMA = closed_object(good={"type": "boolean"})
TOOLS = (ToolSpec("read_file", "Reads a file.", {"type": "object", "properties": {}}),)
FULL = replace(QUESTION, tools=TOOLS, schema=SCHEMA)

# Names that the library knows, for the servers whose rules depend on the model.
KNOWN = {
    "deepseek": "deepseek-v4-pro",
    "openrouter": "anthropic/claude-sonnet-4.5",
    "google": "gemini-3-pro-preview",
    "bedrock": "us.anthropic.claude-sonnet-4-5-20250929-v1:0",
}

every_provider = pytest.mark.parametrize("provider", PROVIDERS)
every_format = pytest.mark.parametrize("provider", ["openai", "anthropic", "ollama"])


@every_provider
def test_an_answer_with_the_servers_counts_and_the_configured_price(provider, home):
    home.mkdir()
    name = KNOWN.get(provider, "scripted")
    (home / "config.toml").write_text(f'[model.prices."{provider}:{name}"]\ninput=2\noutput=10')
    with ScriptedModel(in_turn(Answer("Добре", usage=(1000, 50), thinking="Hm."))) as server:
        reply = ask(server.env(provider, name))
    assert (reply.text, reply.model, reply.cut_off) == ("Добре", f"{provider}:{name}", False)
    assert reply.usage == Usage(1, 1000, 50, 0.0025)
    assert server.requests[0].text == "Be brief.\nWhat changed?"


@pytest.mark.parametrize("provider", ["openai", "ollama"])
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


def after_tools(reply, *more):
    results = [Message("tool", f"in {c.arguments['path']}", answers=c) for c in reply.tool_calls]
    return replace(FULL, messages=(*FULL.messages, reply.as_message(), *results, *more))


TWO_CALLS = Answer(
    tool_calls=[Call("read_file", {"path": "a.py"}), Call("read_file", {"path": "b.py"})],
    thinking="Hm.",
)


@every_provider
@pytest.mark.parametrize("may_call", [True, False])
def test_a_turn_goes_back_whole_also_from_another_process(provider, may_call):
    with ScriptedModel(in_turn(TWO_CALLS, "done")) as server:
        environment = server.env(provider, KNOWN.get(provider, "scripted"))
        stored = msgspec.json.encode(ask(environment, FULL))
        request = after_tools(msgspec.json.decode(stored, type=Reply), Message("user", "Decide."))
        assert ask(environment, replace(request, may_call=may_call)).text == "done"
    first, second = server.requests
    assert first.tools == ["read_file"]
    assert all(said in second.text for said in ("in a.py", "in b.py", "Decide."))
    assert len(second.tool_results) == (2 if may_call or provider != "ollama" else 0)
    # Converse has no way to forbid a tool that the conversation has used.
    assert bool(second.tools) == (may_call or provider == "bedrock")


def test_a_fallback_gets_ids_that_it_accepts_and_no_signature_of_another_model():
    with ScriptedModel(in_turn(TWO_CALLS)) as first, ScriptedModel(in_turn("a")) as second:
        reply = ask(first.env("openai-responses"), FULL)
        calls = (ToolCall("fn.read:0", "read_file", {"path": "a.py"}),)
        assert (
            ask(second.env("anthropic"), after_tools(replace(reply, tool_calls=calls))).text == "a"
        )
    assert "sealed" not in second.requests[0].raw


@pytest.mark.parametrize("provider", ["openai", "anthropic", "groq", "ollama", "vllm", "azure"])
def test_the_schema_is_enforced_or_else_shown(provider):
    with ScriptedModel(in_turn("{}")) as server:
        ask_each(server.env(provider), FULL, replace(FULL, tools=()))
    with_tools, without = server.requests
    assert bool(with_tools.schema) == (provider in ("openai", "anthropic", "azure"))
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
    assert bool(replies[1].refused) == (kept != "max_tokens")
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


def test_openais_own_address_gets_responses():
    def backend(**environment):
        settings = model_settings(
            {"BYLEAVE_MODEL": "openai:gpt-5.6", "OPENAI_API_KEY": KEY, **environment}
        )
        return ServedModel(parse_models(settings)[0], settings, 1)._backend._model

    assert isinstance(backend(), OpenAIResponsesModel)
    assert isinstance(backend(BYLEAVE_MODEL_URL="http://127.0.0.1:1/v1"), OpenAIChatModel)


@pytest.mark.parametrize(
    ("provider", "name", "sent"),
    [
        ("openai", "scripted", '"reasoning_effort":"high"'),
        ("openai-responses", "gpt-5.6", '"effort":"high"'),
        ("anthropic", "claude-opus-4-6", '"effort":"high"'),
        ("google", KNOWN["google"], '"HIGH"'),
        ("ollama", "scripted", '"think":"high"'),
    ],
)
def test_the_effort_is_sent_in_each_servers_own_words(provider, name, sent):
    with ScriptedModel(in_turn("a")) as server:
        ask(server.env(provider, name))
        ask(server.env(provider, name) | {"BYLEAVE_MODEL_EFFORT": "high"})
    assert [sent in seen.raw.replace(" ", "") for seen in server.requests] == [False, True]


def test_a_refused_effort_is_reported():
    def script(seen):
        refused = Answer("Unsupported parameter: reasoning_effort", status=400)
        return refused if "reasoning_effort" in seen.body else "a"

    with ScriptedModel(script) as server:
        assert ask(server.env() | {"BYLEAVE_MODEL_EFFORT": "low"}).refused == (
            "the reasoning effort",
        )


@pytest.mark.parametrize(
    ("provider", "name", "mark"),
    [
        ("anthropic", "claude-sonnet-4-5", "cache_control"),
        ("openrouter", KNOWN["openrouter"], "cache_control"),
        ("bedrock", KNOWN["bedrock"], "cachePoint"),
    ],
)
def test_caching_is_asked_for_where_it_must_be(provider, name, mark):
    with ScriptedModel(in_turn("a")) as server:
        ask(server.env(provider, name), FULL)
    assert mark in server.requests[0].raw


def test_a_known_models_price_comes_from_the_library_with_cached_tokens_cheaper():
    with ScriptedModel(in_turn(Answer("a", usage=(100_000, 1000), cached=90_000))) as server:
        environment = server.env("anthropic", "claude-sonnet-4-5")
        own = '{"anthropic:claude-sonnet-4-5": {"input": 10, "output": 0, "cached": 1}}'
        listed, set_by_hand = ask(environment), ask(environment | {"BYLEAVE_MODEL_PRICES": own})
    assert listed.usage == Usage(1, 100_000, 1000, pytest.approx(0.03 + 0.027 + 0.015))
    assert set_by_hand.usage.cost == pytest.approx(0.1 + 0.09)


async def limits(model):
    return model.limits.context, model.limits.output


@pytest.mark.parametrize(
    ("provider", "name", "settings", "sizes"),
    [
        ("anthropic", "claude-sonnet-4-5", {}, (200_000, 32_000)),
        ("openai-responses", "gpt-5", {}, (400_000, 32_000)),
        ("groq", "openai/gpt-oss-120b", {}, (131_072, 32_000)),
        ("openai", "scripted", {}, (128_000, 32_000)),
        ("ollama", "scripted", {}, (32_000, 8000)),
        ("ollama", "scripted", {"OUTPUT": "30000"}, (60_000, 30_000)),
        ("openai", "gpt-5", {"CONTEXT": "8000"}, (8000, 2000)),
        ("openai", "gpt-5", {"CONTEXT": "32000", "OUTPUT": "25000"}, (32_000, 25_000)),
    ],
)
def test_sizes_come_from_the_settings_or_the_library(provider, name, settings, sizes):
    given = {f"BYLEAVE_MODEL_{key}_TOKENS": value for key, value in settings.items()}
    with ScriptedModel(in_turn("a")) as server:
        assert in_one_run(server.env(provider, name) | given, limits) == sizes


@pytest.mark.parametrize("sizes", [{"OUTPUT": "90000"}, {"CONTEXT": "4096", "OUTPUT": "4000"}])
def test_an_output_limit_that_cannot_hold_is_refused_and_never_lowered(sizes):
    given = {f"BYLEAVE_MODEL_{key}_TOKENS": value for key, value in sizes.items()}
    with ScriptedModel(in_turn("a")) as server, pytest.raises(InputError, match="OUTPUT_TOKENS"):
        ask(server.env("anthropic", "claude-sonnet-4-5") | given)


@pytest.mark.parametrize(
    ("status", "complaint", "most"),
    [
        (
            400,
            "max_tokens is too large: 32000. This model supports at most 16384 completion tokens",
            16_000,
        ),
        (413, "Request too large on tokens per minute (TPM): Limit 8000", 4000),
    ],
)
def test_only_a_guessed_output_limit_gives_way_to_the_server(status, complaint, most):
    def script(seen):
        return (
            Answer(complaint, status=status) if seen.body["max_completion_tokens"] > most else "a"
        )

    with ScriptedModel(script) as server:
        assert [one.text for one in ask_each(server.env("groq"), QUESTION, QUESTION)] == ["a", "a"]
        sent = [seen.body["max_completion_tokens"] for seen in server.requests]
        # Only a limit of the model itself holds for the next request too.
        assert sent[sent.index(most) + 1] == (most if status == 400 else 32_000)
        refused = ask(server.env("groq") | {"BYLEAVE_MODEL_OUTPUT_TOKENS": "32000"})
    assert isinstance(refused, ModelError)


def test_an_answer_that_groq_took_for_a_call_is_an_answer():
    generated = '{"name": "json", "arguments": {"good": true}}'
    error = {
        "message": "Tool call validation failed",
        "code": "tool_use_failed",
        "failed_generation": generated,
    }
    with ScriptedModel(in_turn(Answer(status=400, body={"error": error}))) as server:
        assert ask(server.env("groq"), FULL).text == '{"good": true}'


def test_a_failed_schema_enforcement_is_no_answer():
    body = {"id": "m", "type": "message", "role": "assistant", "model": "scripted"}
    body |= {
        "content": [{"type": "text", "text": "{}"}],
        "stop_reason": "schema_enforcement_failed",
    }
    body["usage"] = {"input_tokens": 1, "output_tokens": 1}
    with ScriptedModel(in_turn(Answer(body=body))) as server:
        assert "schema_enforcement_failed" in str(ask(server.env("anthropic"), FULL))


def test_a_missing_sdk_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "pydantic_ai.models.google", None)
    with (
        ScriptedModel(in_turn("a")) as server,
        pytest.raises(InputError, match=r"pip install '.\[google"),
    ):
        ask(server.env("google"))


def test_bedrock_signs_with_aws_credentials_when_it_has_no_key(monkeypatch):
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.setenv(name, "made-up")
    with ScriptedModel(in_turn("a")) as server:
        ask(server.env("bedrock", KNOWN["bedrock"]) | {"AWS_BEARER_TOKEN_BEDROCK": ""})
    assert (
        server.requests[0]
        .headers["authorization"]
        .startswith("AWS4-HMAC-SHA256 Credential=made-up/")
    )


def test_a_complaint_about_tools_that_have_worked_holds_for_one_request():
    refusal = Answer("Invalid tool_call_id: string too long", status=400)
    with ScriptedModel(in_turn("a", refusal, "b", "c")) as server:
        replies = ask_each(server.env(), FULL, FULL, FULL)
    assert [reply.refused for reply in replies] == [(), ("tools",), ()]
    assert server.requests[-1].tools


@pytest.mark.parametrize(
    ("provider", "body"),
    [
        ("openai", {"choices": [{"message": {"content": "a"}}], "usage": {"prompt_tokens": 3}}),
        ("vllm", {"choices": [{"message": {"content": "a"}, "finish_reason": "eos"}], "usage": {}}),
        (
            "groq",
            {
                "choices": [
                    {
                        "message": {
                            "content": "a",
                            "tool_calls": [{"function": {"name": "f", "arguments": {}}}],
                        }
                    }
                ]
            },
        ),
        (
            "anthropic",
            {
                "content": [{"type": "text", "text": "a"}],
                "usage": {"input_tokens": 3, "output_tokens": 1},
            },
        ),
    ],
)
def test_an_answer_needs_only_the_fields_that_carry_something(provider, body):
    with ScriptedModel(
        in_turn(
            Answer(body=body, headers={"content-type": "text/plain"} if provider == "vllm" else {})
        )
    ) as server:
        assert ask(server.env(provider)).text == "a"
