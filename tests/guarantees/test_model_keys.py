"""A model's key goes only to the host that it was configured for, and into no message."""

import traceback

import pytest

from tests.support.model_client import ask, falling_back
from tests.support.model_server import KEY, Answer, ScriptedModel, in_turn


@pytest.mark.parametrize("status", [301, 302, 307, 308])
@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_redirects_are_not_followed(provider, status):
    with ScriptedModel(in_turn("a")) as elsewhere:

        def redirect(seen):
            return Answer(status=status, headers={"Location": elsewhere.url + seen.path})

        with ScriptedModel(redirect) as server:
            assert "redirect" in str(ask(server.env(provider)))
    assert elsewhere.requests == []


@pytest.mark.parametrize("provider", ["openai", "anthropic", "groq", "vllm"])
def test_a_fallback_never_sees_the_first_models_key(provider):
    with ScriptedModel(in_turn(Answer(status=401))) as first, ScriptedModel(in_turn("a")) as second:
        ask(falling_back(first, second, provider))
    assert KEY in repr(first.requests)
    assert second.requests
    assert KEY not in repr(second.requests)


def test_a_local_server_is_not_reached_through_a_proxy(monkeypatch):
    with ScriptedModel(in_turn("proxy")) as proxy, ScriptedModel(in_turn("direct")) as server:
        for name in ("http_proxy", "HTTP_PROXY"):
            monkeypatch.setenv(name, proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert ask(server.env()).text == "direct"


@pytest.mark.parametrize(
    "answer",
    [
        Answer(f"Incorrect key: {KEY}", status=401),
        Answer(f"Incorrect key: {KEY[:14]}****{KEY[-2:]}", status=401),
        Answer(f"{'x' * 184} {KEY}", status=400),
        Answer(f"{' ' * 1985}{KEY}", status=400),
        Answer(status=500, body=f"\x1b[2J\nBearer {KEY}"),
        Answer(body=f"You sent {KEY}"),
        Answer(f"Not with {KEY}", refusal=True),
    ],
)
def test_an_echoed_key_stays_out_of_errors(answer):
    with ScriptedModel(in_turn(answer)) as server:
        error = ask(server.env())
    assert str(error).isprintable()
    assert KEY[:12] not in "".join(traceback.format_exception(error))
