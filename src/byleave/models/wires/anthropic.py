"""Anthropic's Messages API. Its OpenAI-compatible one ignores schemas."""

import re
from typing import Any

import msgspec

from byleave.core.settings.model import ModelSettings
from byleave.models.abilities import Fitted
from byleave.models.names import Endpoint
from byleave.models.protocol import Message
from byleave.models.wires.wire import Completion, Json, route, tool_call


class _Block(msgspec.Struct):
    type: str
    text: str = ""
    id: str = ""
    name: str = ""
    input: Any = None


class _Usage(msgspec.Struct):
    input_tokens: int | None = None
    output_tokens: int | None = None
    cache_creation_input_tokens: int | None = None
    cache_read_input_tokens: int | None = None

    @property
    def prompt_tokens(self) -> int | None:
        cached = (self.cache_creation_input_tokens or 0) + (self.cache_read_input_tokens or 0)
        return None if self.input_tokens is None else self.input_tokens + cached


class _Answer(msgspec.Struct):
    content: list[Json]
    stop_reason: str | None = None
    usage: _Usage | None = None


class AnthropicMessages:
    def __init__(self, endpoint: Endpoint, settings: ModelSettings) -> None:
        self.url = route(endpoint.url, "/v1/messages", "/v1")
        self.headers = {"anthropic-version": "2023-06-01"}
        if endpoint.key:
            self.headers["x-api-key"] = endpoint.key
        self._model = endpoint.model
        self._limit = settings.output_tokens
        # By tool call: the signed thinking that led to it, which must come back with its result.
        self._thinking: dict[str, list[Json]] = {}

    def encode(self, fitted: Fitted) -> Json:
        request = fitted.request
        turns: list[Json] = []
        for message in request.messages:
            if message.role == "system":
                continue
            role = "assistant" if message.role == "assistant" else "user"
            # All the results of one turn's calls have to be in one message.
            if not turns or turns[-1]["role"] != role:
                turns.append({"role": role, "content": []})
            turns[-1]["content"] += self._blocks(message)
        body: Json = {"model": self._model, "max_tokens": self._limit, "messages": turns}
        if system := [message.text for message in request.messages if message.role == "system"]:
            body["system"] = "\n\n".join(system)
        if request.tools:
            body["tools"] = [
                {"name": tool.name, "description": tool.description, "input_schema": tool.schema}
                for tool in request.tools
            ]
        if request.schema:
            body["output_config"] = {"format": {"type": "json_schema", "schema": request.schema}}
        return body

    def decode(self, body: bytes) -> Completion:
        answer = msgspec.json.decode(body, type=_Answer, strict=False)
        blocks, usage = msgspec.convert(answer.content, list[_Block]), answer.usage or _Usage()
        calls = tuple(tool_call(b.id, b.name, b.input) for b in blocks if b.type == "tool_use")
        thinking = [block for block in answer.content if block["type"].endswith("thinking")]
        if calls and thinking:
            self._thinking[calls[0].id] = thinking
        return Completion(
            "".join(block.text for block in blocks if block.type == "text"),
            calls,
            usage.prompt_tokens,
            usage.output_tokens,
            cut_off=answer.stop_reason in ("max_tokens", "model_context_window_exceeded"),
            declined=answer.stop_reason == "refusal",
        )

    def _blocks(self, message: Message) -> list[Json]:
        if message.answers:
            identifier = _safe_id(message.answers.id)
            return [{"type": "tool_result", "tool_use_id": identifier, "content": message.text}]
        calls = message.tool_calls
        return [
            *(self._thinking.get(calls[0].id, ()) if calls else ()),
            *([{"type": "text", "text": message.text}] if message.text.strip() else ()),
            *(
                {"type": "tool_use", "id": _safe_id(c.id), "name": c.name, "input": c.arguments}
                for c in calls
            ),
        ]


def _safe_id(identifier: str) -> str:
    """After a fallback, the conversation holds ids that another server made."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", identifier)
