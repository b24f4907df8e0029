"""What the wire formats have in common."""

import secrets
from dataclasses import dataclass
from typing import Any, Protocol
from urllib.parse import urlsplit

import msgspec

from byleave.models.abilities import Fitted
from byleave.models.protocol import ToolCall, ToolSpec

Json = dict[str, Any]


@dataclass(frozen=True)
class Completion:
    text: str
    tool_calls: tuple[ToolCall, ...]
    input_tokens: int | None
    output_tokens: int | None
    cut_off: bool
    declined: bool = False


class _Function(msgspec.Struct):
    name: str
    arguments: Any = None


class FunctionCall(msgspec.Struct):
    """A tool call as Chat Completions and Ollama send it."""

    function: _Function
    id: str | None = None

    def read(self) -> ToolCall:
        return tool_call(self.id, self.function.name, self.function.arguments)


class Wire(Protocol):
    url: str
    headers: dict[str, str]

    def encode(self, fitted: Fitted) -> Json: ...

    def decode(self, body: bytes) -> Completion:
        """Raises `msgspec.DecodeError` for a body that is not an answer."""


def route(base: str, path: str, *redundant: str) -> str:
    """`path` under `base`, which people write with or without it, or with a `redundant` ending."""
    parts = urlsplit(base)
    prefix = parts.path.rstrip("/")
    for ending in (path, *redundant):
        prefix = prefix.removesuffix(ending)
    return parts._replace(path=prefix + path, fragment="").geturl()


def bearer(key: str) -> dict[str, str]:
    return {"authorization": f"Bearer {key}"} if key else {}


def function_tool(tool: ToolSpec) -> Json:
    function = {"name": tool.name, "description": tool.description, "parameters": tool.schema}
    return {"type": "function", "function": function}


def tool_call(identifier: str | None, name: str, arguments: object) -> ToolCall:
    """Unreadable arguments become none, so that the tool's error tells the model what to fix."""
    # Some models encode their arguments twice.
    for _ in range(2):
        if isinstance(arguments, str):
            try:
                arguments = msgspec.json.decode(arguments)
            except (msgspec.DecodeError, RecursionError):
                break
    # Nine letters and digits is the one form of id that every chat template takes.
    identifier = identifier or secrets.token_hex(5)[:9]
    return ToolCall(identifier, name, arguments if isinstance(arguments, dict) else {})
