"""The model's routing. It has no tools, and sees no tool's result."""

from typing import Annotated

from msgspec import Meta, Struct

from byleave.agents.loop import converse
from byleave.agents.prompting import fenced, prompt
from byleave.ask.agent.ports import Services
from byleave.ask.agent.specialists import SPECIALISTS
from byleave.ask.agent.state import Task, Turn
from byleave.core.identity import now
from byleave.core.text import shorten
from byleave.models.protocol import Message, Request
from byleave.models.schemas import closed_object

_REMEMBERED_TURNS = 4
_REMEMBERED_CHARS = 600


class Delegation(Struct, frozen=True):
    agent: Annotated[str, Meta(pattern=f"^({'|'.join(SPECIALISTS)})$")]
    task: str = ""
    change: str | None = None
    write: bool = False
    compare: bool = False


class Route(Struct, frozen=True):
    delegations: list[Delegation]
    off_topic: bool = False
    reply: str | None = None
    """A clarifying question, or the words that turn a request away."""


_SCHEMA = closed_object(
    off_topic={"type": "boolean"},
    delegations={
        "type": "array",
        "items": closed_object(
            agent={"type": "string", "enum": list(SPECIALISTS)},
            task={"type": "string"},
            change={"type": "string"},
            write={"type": "boolean"},
            compare={"type": "boolean"},
        ),
    },
    reply={"type": "string"},
)


async def route(turn: Turn, services: Services) -> Route:
    agent = services.make_agent("supervisor", await services.tools("supervisor", ()))
    table = "\n".join(f"- {one.name}: {one.description}" for one in SPECIALISTS.values())
    system = Message("system", prompt(__package__, "supervisor", specialists=table))
    request = Request((system, Message("user", briefing(turn))), schema=_SCHEMA)
    async with agent.budget.turn():
        return await converse(agent, "route", "Route the question", request, Route)


def tasks_of(chosen: Route) -> list[Task]:
    return [
        Task(one.agent, one.task, one.change or "", one.write, one.compare)
        for one in dict.fromkeys(chosen.delegations)
    ]


def briefing(turn: Turn) -> str:
    """Earlier answers quote strangers, so they are fenced like a tool's result."""
    lines = [f"Today is {now().date()}."]
    if earlier := turn.history[-_REMEMBERED_TURNS:]:
        talk = "\n".join(
            f"User: {shorten(asked, _REMEMBERED_CHARS)}\nYou: {shorten(said, _REMEMBERED_CHARS)}"
            for asked, said in earlier
        )
        lines.append(f"The conversation so far:\n{fenced(talk)}")
    if turn.focus.change:
        lines.append(f"The change last spoken of: {turn.focus.change}")
    return "\n\n".join([*lines, f"Question: {turn.question}"])
