"""The `[model]` settings."""

from typing import Annotated

import msgspec

from byleave.core.settings.section import Section, about
from byleave.core.toml import Table


class Price(Table, frozen=True):
    """For a million tokens."""

    input: Annotated[float, msgspec.Meta(ge=0)]
    output: Annotated[float, msgspec.Meta(ge=0)]


class ModelSettings(Section, frozen=True):
    name: Annotated[
        str, about("`PROVIDER:NAME`; a comma list falls back in order", env="BYLEAVE_MODEL")
    ] = ""
    url: Annotated[str, about("Base URL of the first model")] = ""
    key: Annotated[
        str, about("Key for the first model, in place of its provider's", secret=True)
    ] = ""
    openai_key: Annotated[str, about("OpenAI's key", env="OPENAI_API_KEY", secret=True)] = ""
    anthropic_key: Annotated[
        str, about("Anthropic's key", env="ANTHROPIC_API_KEY", secret=True)
    ] = ""
    groq_key: Annotated[str, about("Groq's key", env="GROQ_API_KEY", secret=True)] = ""
    vllm_key: Annotated[
        str, about("The vLLM server's key, if it has one", env="VLLM_API_KEY", secret=True)
    ] = ""
    ollama_url: Annotated[str, about("Where Ollama listens")] = "http://127.0.0.1:11434"
    vllm_url: Annotated[str, about("Where vLLM listens")] = "http://127.0.0.1:8000/v1"
    context_tokens: Annotated[int, about("The model's context size", ge=2048)] = 32_000
    output_tokens: Annotated[int, about("Limit on one answer", ge=128)] = 4000
    concurrency: Annotated[
        Annotated[int, msgspec.Meta(ge=1)] | None,
        about("Requests at a time to each model; unset means 1 for Ollama and 4 otherwise"),
    ] = None
    timeout_seconds: Annotated[float, about("Time that one request may take", gt=0)] = 600
    retries: Annotated[int, about("Further tries after a passing failure", ge=0, le=10)] = 3
    retry_seconds: Annotated[
        float, about("Wait before the first retry; it doubles each time", ge=0)
    ] = 0.5
    prices: Annotated[
        dict[str, Price], about("`input` and `output` price of a million tokens, by model")
    ] = msgspec.field(default_factory=dict)

    @property
    def requests_at_a_time(self) -> int:
        """For the first model."""
        return self.concurrency_of(self.name.partition(":")[0].strip().lower())

    def concurrency_of(self, provider: str) -> int:
        return self.concurrency or (1 if provider == "ollama" else 4)
