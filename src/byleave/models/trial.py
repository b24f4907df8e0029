"""Trying a model as an agent would use it: a round of tools, and then a structured answer."""

import secrets
from dataclasses import dataclass, replace

from byleave.models.protocol import Message, Model, Request, ToolSpec
from byleave.models.schemas import closed_object
from byleave.models.structured import MalformedReplyError, parse_reply

_TASK = Message("user", "Call get_word if you can. Then answer with the word that it gave you.")
_TOOL = ToolSpec("get_word", "Gives the word.", {"type": "object", "properties": {}})
_SCHEMA = closed_object(word={"type": "string"})


@dataclass(frozen=True)
class _Answer:
    word: str


@dataclass(frozen=True)
class Trial:
    used_tool: bool
    """It called the tool, and its answer shows that it read the result."""
    answered: bool
    refused: tuple[str, ...]


async def try_model(model: Model) -> Trial:
    word, request = secrets.token_hex(3), Request((_TASK,), (_TOOL,), _SCHEMA)
    reply = await model.complete(request)
    results = [Message("tool", word, answers=call) for call in reply.tool_calls]
    earlier = (reply.as_message(), *results) if results else ()
    reply = await model.complete(replace(request, messages=(_TASK, *earlier), may_call=False))
    try:
        answer = parse_reply(reply.text, _Answer)
    except MalformedReplyError:
        return Trial(bool(results), False, reply.refused)
    return Trial(word in answer.word, True, reply.refused)
