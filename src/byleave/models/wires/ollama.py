"""Ollama's own API. Its OpenAI-compatible one drops the start of a long prompt without a word."""

import msgspec

from byleave.core.settings.model import ModelSettings
from byleave.models.abilities import Fitted
from byleave.models.names import Endpoint
from byleave.models.protocol import Message
from byleave.models.wires.wire import Completion, FunctionCall, Json, bearer, function_tool, route


class _Message(msgspec.Struct):
    content: str | None = None
    tool_calls: list[FunctionCall] | None = None


class _Answer(msgspec.Struct):
    message: _Message
    done: bool = True
    done_reason: str | None = None
    prompt_eval_count: int | None = None
    eval_count: int | None = None


class OllamaChat:
    def __init__(self, endpoint: Endpoint, settings: ModelSettings) -> None:
        self.url = route(endpoint.url, "/api/chat", "/api", "/v1")
        self.headers = bearer(endpoint.key)
        self._model = endpoint.model
        self._options = {"num_ctx": settings.context_tokens, "num_predict": settings.output_tokens}

    def encode(self, fitted: Fitted) -> Json:
        request = fitted.request
        body: Json = {
            "model": self._model,
            "messages": [_message(message) for message in request.messages],
            "stream": False,
            # With these two off, a prompt that does not fit is refused instead of shortened.
            "truncate": False,
            "shift": False,
            "options": self._options,
        }
        if request.tools:
            body["tools"] = [function_tool(tool) for tool in request.tools]
        if request.schema:
            body["format"] = request.schema
        return body

    def decode(self, body: bytes) -> Completion:
        answer = msgspec.json.decode(body, type=_Answer, strict=False)
        return Completion(
            answer.message.content or "",
            tuple(call.read() for call in answer.message.tool_calls or ()),
            answer.prompt_eval_count,
            answer.eval_count,
            # Ollama abandons a model that keeps repeating itself, and then never says it is done.
            cut_off=answer.done_reason == "length" or not answer.done,
        )


def _message(message: Message) -> Json:
    encoded: Json = {"role": message.role, "content": message.text}
    if message.answers:
        encoded |= {"tool_name": message.answers.name, "tool_call_id": message.answers.id}
    if message.tool_calls:
        encoded["tool_calls"] = [
            {"id": call.id, "function": {"name": call.name, "arguments": call.arguments}}
            for call in message.tool_calls
        ]
    return encoded
