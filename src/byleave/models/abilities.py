"""A request rewritten to ask for no more than its server can do."""

import json
from dataclasses import dataclass, replace

from byleave.models.protocol import Message, Request
from byleave.models.providers import Ability

_OF_EVERY_REQUEST = {
    Ability.COMPLETION_LIMIT,
    Ability.SEALED_THINKING,
    Ability.EFFORT,
    Ability.CACHE,
}


@dataclass(frozen=True)
class Fitted:
    request: Request
    uses: frozenset[Ability]
    output_tokens: int


def fit(
    request: Request, abilities: frozenset[Ability], output_tokens: int, shows_schema: bool
) -> Fitted:
    """`shows_schema` is for servers whose grammar holds a model to a schema that it never sees."""
    has_calls = any(message.tool_calls for message in request.messages)
    # With no call to explain, a final request gains more from an enforced schema than from tools.
    keeps_tools = Ability.TOOL_CHOICE in abilities and (
        has_calls or Ability.SCHEMA_WITH_TOOLS in abilities
    )
    tools = (
        request.tools if Ability.TOOLS in abilities and (request.may_call or keeps_tools) else ()
    )
    needed = {Ability.SCHEMA, Ability.SCHEMA_WITH_TOOLS} if tools else {Ability.SCHEMA}
    schema = request.schema if needed <= abilities else None
    # Servers refuse earlier tool calls in a request that offers no tools, or try to make more.
    messages = request.messages if tools else tuple(map(_as_text, request.messages))
    if request.schema and (schema is None or shows_schema):
        wanted = json.dumps(request.schema, separators=(",", ":"), ensure_ascii=False)
        messages = _instructed(messages, f"Give your final answer as JSON of this schema: {wanted}")
    uses = abilities & _OF_EVERY_REQUEST
    uses |= {Ability.TOOLS} if tools else set()
    uses |= {Ability.TOOL_CHOICE} if tools and not request.may_call else set()
    uses |= needed if schema else set()
    fitted = Request(_joined(messages), tools, schema, request.may_call)
    return Fitted(fitted, uses, output_tokens)


def _as_text(message: Message) -> Message:
    if message.role == "tool":
        name = message.answers.name if message.answers else "the tool"
        return Message("user", f"Result of {name}:\n{message.text}")
    calls = [
        f"I called {call.name} with {json.dumps(call.arguments)}." for call in message.tool_calls
    ]
    return Message(message.role, "\n".join(filter(None, [message.text, *calls])))


def _instructed(messages: tuple[Message, ...], instruction: str) -> tuple[Message, ...]:
    at = next((i for i, message in enumerate(messages) if message.role != "system"), 0)
    return (*messages[:at], Message("system", instruction), *messages[at:])


def _joined(messages: tuple[Message, ...]) -> tuple[Message, ...]:
    """Many chat templates insist that roles alternate, and Anthropic that no turn is blank."""
    joined: list[Message] = []
    for message in messages:
        # A file's name may hold bytes that are no text, and JSON cannot carry those.
        message = replace(message, text=message.text.encode("utf-8", "replace").decode())
        if message.role == "tool" or message.tool_calls:
            joined.append(message)
        elif not message.text.strip():
            continue
        elif joined and joined[-1].role == message.role:
            joined[-1] = replace(joined[-1], text=f"{joined[-1].text}\n\n{message.text}", turn=None)
        else:
            joined.append(message)
    return tuple(joined)
