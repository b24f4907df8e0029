"""OpenAI's Chat Completions, which Groq, vLLM and many other servers speak too."""

import json
from typing import Annotated
from urllib.parse import urlsplit

import msgspec

from byleave.core.settings.model import ModelSettings
from byleave.models.abilities import Ability, Fitted
from byleave.models.names import Endpoint
from byleave.models.protocol import Message
from byleave.models.wires.wire import Completion, FunctionCall, Json, bearer, function_tool, route


class _Part(msgspec.Struct):
    type: str = "text"
    text: str = ""


class _Message(msgspec.Struct):
    content: str | list[_Part] | None = None
    refusal: str | None = None
    tool_calls: list[FunctionCall] | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Usage(msgspec.Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Answer(msgspec.Struct):
    choices: Annotated[list[_Choice], msgspec.Meta(min_length=1)]
    usage: _Usage | None = None


class ChatCompletions:
    def __init__(self, endpoint: Endpoint, settings: ModelSettings) -> None:
        bare_vllm = endpoint.provider == "vllm" and not urlsplit(endpoint.url).path.strip("/")
        self.url = route(endpoint.url, "/v1/chat/completions" if bare_vllm else "/chat/completions")
        self.headers = bearer(endpoint.key)
        self._model = endpoint.model
        self._limit = settings.output_tokens

    def encode(self, fitted: Fitted) -> Json:
        request = fitted.request
        limit = "max_completion_tokens" if Ability.COMPLETION_LIMIT in fitted.uses else "max_tokens"
        body: Json = {
            "model": self._model,
            "messages": [_message(message) for message in request.messages],
            limit: self._limit,
        }
        if request.tools:
            body["tools"] = [function_tool(tool) for tool in request.tools]
        if request.schema:
            body["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "answer", "strict": True, "schema": request.schema},
            }
        return body

    def decode(self, body: bytes) -> Completion:
        answer = msgspec.json.decode(body, type=_Answer, strict=False)
        choice, usage = answer.choices[0], answer.usage or _Usage()
        content = choice.message.content or ""
        if not isinstance(content, str):
            content = "".join(part.text for part in content if part.type == "text")
        return Completion(
            choice.message.refusal or content,
            tuple(call.read() for call in choice.message.tool_calls or ()),
            usage.prompt_tokens,
            usage.completion_tokens,
            cut_off=choice.finish_reason == "length",
            declined=bool(choice.message.refusal) or choice.finish_reason == "content_filter",
        )


def _message(message: Message) -> Json:
    encoded: Json = {"role": message.role, "content": message.text}
    if message.answers:
        encoded["tool_call_id"] = message.answers.id
    if message.tool_calls:
        encoded["tool_calls"] = [
            {
                "id": call.id,
                "type": "function",
                "function": {"name": call.name, "arguments": json.dumps(call.arguments)},
            }
            for call in message.tool_calls
        ]
    return encoded
