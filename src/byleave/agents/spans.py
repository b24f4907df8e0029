"""What a model call's span says of its request and its reply."""

from typing import Any

from byleave.models.protocol import Message, Reply, Request, ToolCall
from byleave.tracing.genai import provider_and_name
from byleave.tracing.spans import Span


def note_request(call: Span, request: Request) -> None:
    call.set({"gen_ai.output.type": "json" if request.schema else "text"})
    call.content("gen_ai.input.messages", lambda: [_message(one) for one in request.messages])


def note_reply(call: Span, reply: Reply) -> None:
    provider, name = provider_and_name(reply.model)
    reason = "length" if reply.cut_off else "tool_call" if reply.tool_calls else "stop"
    call.set(
        {
            "gen_ai.provider.name": provider,
            "gen_ai.response.model": name,
            "gen_ai.response.finish_reasons": [reason],
            "gen_ai.usage.input_tokens": reply.usage.input_tokens,
            "gen_ai.usage.output_tokens": reply.usage.output_tokens,
            "gen_ai.usage.cost": reply.usage.cost,
        }
    )
    said = Message("assistant", reply.text, reply.tool_calls)
    call.content("gen_ai.output.messages", lambda: [_message(said) | {"finish_reason": reason}])


def _message(message: Message) -> dict[str, Any]:
    parts: list[dict[str, Any]] = []
    if message.answers:
        parts = [{"type": "tool_call_response", "id": message.answers.id, "response": message.text}]
    elif message.text:
        parts = [{"type": "text", "content": message.text}]
    return {"role": message.role, "parts": [*parts, *map(_call, message.tool_calls)]}


def _call(call: ToolCall) -> dict[str, Any]:
    return {"type": "tool_call", "id": call.id, "name": call.name, "arguments": call.arguments}
