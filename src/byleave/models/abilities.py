"""What a server can be asked for, and a request rewritten to ask for no more than that."""

import json
from dataclasses import dataclass, replace
from enum import Enum, auto

from byleave.models.protocol import Message, Request
from byleave.models.schemas import strict_schema


class Ability(Enum):
    TOOLS = auto()
    SCHEMA = auto()
    SCHEMA_WITH_TOOLS = auto()
    """Most open servers enforce a schema by a grammar, which leaves no way to call a tool."""
    COMPLETION_LIMIT = auto()
    """`max_completion_tokens`, which older Chat Completions servers know as `max_tokens`."""


_OPEN = frozenset({Ability.TOOLS, Ability.SCHEMA})
PRESUMED = {
    "openai": frozenset(Ability),
    "anthropic": _OPEN | {Ability.SCHEMA_WITH_TOOLS},
    "groq": _OPEN | {Ability.COMPLETION_LIMIT},
    "ollama": _OPEN,
    "vllm": _OPEN,
}


@dataclass(frozen=True)
class Fitted:
    request: Request
    uses: frozenset[Ability]


def fit(request: Request, provider: str, abilities: frozenset[Ability]) -> Fitted:
    tools = request.tools if Ability.TOOLS in abilities else ()
    needed = {Ability.SCHEMA, Ability.SCHEMA_WITH_TOOLS} if tools else {Ability.SCHEMA}
    strict = strict_schema(request.schema) if request.schema else None
    schema = strict if needed <= abilities else None
    # Servers refuse earlier tool calls in a request that offers no tools, or try to make more.
    messages = request.messages if tools else tuple(map(_as_text, request.messages))
    # A grammar holds a model to the schema without showing it what the fields mean.
    if request.schema and (schema is None or provider in ("ollama", "vllm")):
        wanted = json.dumps(strict or request.schema, separators=(",", ":"), ensure_ascii=False)
        messages = _instructed(messages, f"Give your final answer as JSON of this schema: {wanted}")
    uses = abilities & {Ability.COMPLETION_LIMIT}
    uses |= {Ability.TOOLS} if tools else set()
    uses |= needed if schema else set()
    return Fitted(Request(_joined(messages), tools, schema), uses)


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
        if message.role == "tool" or message.tool_calls:
            joined.append(message)
        elif not message.text.strip():
            continue
        elif joined and joined[-1].role == message.role:
            joined[-1] = replace(joined[-1], text=f"{joined[-1].text}\n\n{message.text}")
        else:
            joined.append(message)
    return tuple(joined)
