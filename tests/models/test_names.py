import subprocess
import sys

import pytest

from byleave.core.errors import InputError
from byleave.models.names import parse_models
from tests.support.model_client import model_settings


def parse(name, **environment):
    return parse_models(model_settings({"BYLEAVE_MODEL": name, **environment}))


def test_keys_alone_turn_no_model_on():
    assert parse("", OPENAI_API_KEY="one") == ()


def test_the_url_is_for_the_first_model_only():
    models = parse(
        " vLLM:org/coder , groq:fast,ollama:qwen3:8b,",
        BYLEAVE_MODEL_URL="http://gpu.test/v1",
        BYLEAVE_MODEL_OLLAMA_URL="http://desk.test:1",
        GROQ_API_KEY="one",
    )
    assert [(model.name, model.host, model.key) for model in models] == [
        ("vllm:org/coder", "gpu.test", ""),
        ("groq:fast", "api.groq.com", "one"),
        ("ollama:qwen3:8b", "desk.test:1", ""),
    ]


@pytest.mark.parametrize(
    ("name", "environment", "keys"),
    [
        ("openai:a", {}, [""]),
        ("openai:a", {"OPENAI_API_KEY": "vendor"}, ["vendor"]),
        ("openai:a", {"OPENAI_API_KEY": "vendor", "BYLEAVE_MODEL_KEY": "own"}, ["own"]),
        ("openai:a,openai:b", {"OPENAI_API_KEY": "vendor"}, ["", "vendor"]),
        ("vllm:a,openai:b", {"OPENAI_API_KEY": "vendor"}, ["", "vendor"]),
        ("ollama:a,vllm:b", {"BYLEAVE_MODEL_KEY": "own"}, ["own", ""]),
    ],
)
def test_no_key_serves_two_hosts(name, environment, keys):
    models = parse(name, BYLEAVE_MODEL_URL="http://gateway.test/v1", **environment)
    assert [model.key for model in models] == keys
    assert not any(key in repr(models) for key in keys if key)


@pytest.mark.parametrize(
    ("name", "environment", "said"),
    [
        ("gpt-5", {}, "not PROVIDER:NAME"),
        ("qwen3:8b", {}, "openai, anthropic, groq, ollama, vllm"),
        ("ollama:", {}, "not PROVIDER:NAME"),
        (",", {}, "not PROVIDER:NAME"),
        ("openai:a", {}, "set OPENAI_API_KEY"),
        ("ollama:a,anthropic:b", {"OPENAI_API_KEY": "one"}, "set ANTHROPIC_API_KEY"),
        ("groq:a", {"GROQ_API_KEY": "hunter2\nx"}, "GROQ_API_KEY holds"),
        ("groq:a", {"GROQ_API_KEY": "hunter2…"}, "GROQ_API_KEY holds"),
        ("ollama:a", {"BYLEAVE_MODEL_URL": "desk.test:1"}, "BYLEAVE_MODEL_URL is not"),
        ("ollama:a", {"BYLEAVE_MODEL_URL": "http://desk.test:port"}, "BYLEAVE_MODEL_URL is not"),
        ("ollama:a", {"BYLEAVE_MODEL_URL": "http://me:hunter2@desk.test"}, "BYLEAVE_MODEL_KEY"),
        ("vllm:a", {"BYLEAVE_MODEL_VLLM_URL": "ftp://gpu.test"}, "BYLEAVE_MODEL_VLLM_URL"),
        ("vllm:a", {"BYLEAVE_MODEL_CONCURRENCY": "0"}, "BYLEAVE_MODEL_CONCURRENCY"),
        ("vllm:a", {"BYLEAVE_MODEL_PRICES": '{"vllm:a": {"input": 1}}'}, "output"),
    ],
)
def test_bad_settings_name_the_remedy(name, environment, said):
    with pytest.raises(InputError, match=said) as caught:
        parse(name, **environment)
    assert "hunter2" not in str(caught.value)


def test_reading_the_names_imports_no_http_client():
    code = "import sys, byleave.models.names; sys.exit('httpx2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
