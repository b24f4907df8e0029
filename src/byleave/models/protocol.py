"""What an agent needs from a model, whoever serves it."""

from dataclasses import dataclass
from typing import Any, Literal, Protocol

from byleave.core.errors import UnavailableError
from byleave.core.usage import Usage


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    schema: dict[str, Any]


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: dict[str, Any]


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant", "tool"]
    text: str
    tool_calls: tuple[ToolCall, ...] = ()
    answers: ToolCall | None = None
    """The call that a tool message is the result of."""


@dataclass(frozen=True)
class Request:
    messages: tuple[Message, ...]
    tools: tuple[ToolSpec, ...] = ()
    schema: dict[str, Any] | None = None
    """The JSON schema of the final answer. Not every server enforces it, so check the reply."""


@dataclass(frozen=True)
class Reply:
    text: str
    tool_calls: tuple[ToolCall, ...]
    model: str
    """`PROVIDER:NAME` of the model that answered, which may be a fallback."""
    usage: Usage
    cut_off: bool = False
    """It stopped at the output limit."""


class ModelError(UnavailableError):
    """No model answered, after the retries and the fallbacks."""

    usage: Usage = Usage()
    """What was consumed all the same, as when a model declines to answer."""


class PromptTooLongError(ModelError):
    """The server refused the prompt for its size. A smaller one may pass."""


class Model(Protocol):
    @property
    def name(self) -> str: ...

    async def complete(self, request: Request) -> Reply: ...


def estimate_tokens(text: str) -> int:
    """On the high side for code. Tokenizers would have to be downloaded, so none is used."""
    return len(text.encode("utf-8", "replace")) // 3 + 1
