"""rate limit -> input guard -> supervisor -> specialists -> reflection -> output guard

A proposal then waits in `wait`, and `report` reads the decision from its row. With a model these
steps are a graph. Rules just `walk` them, since LangGraph takes longer to load than they take.
"""

import asyncio
from collections.abc import Awaitable, Callable

from byleave.ask.agent import guards, nodes
from byleave.ask.agent.ports import Services
from byleave.ask.agent.specialists import SPECIALISTS
from byleave.ask.agent.state import Status, Turn
from byleave.tracing.spans import span

START, WAIT, END = "__start__", "wait", "__end__"


async def _report(turn: Turn, services: Services) -> None:
    """Whatever woke the run, only the row says what was decided."""
    described = await asyncio.to_thread(services.describe_proposal, turn.proposal or "")
    ended: Status = "answered" if described.went_well else "incomplete"
    turn.status = "awaiting_approval" if described.waits else ended
    turn.answer, turn.offer = described.text, described.offer
    turn.facts, turn.evidence, turn.choices = [], [], []


STEPS: dict[str, Callable[[Turn, Services], Awaitable[None]]] = {
    "rate_limit": guards.rate_limit,
    "input_guard": guards.input_guard,
    "supervisor": nodes.supervise,
    **dict.fromkeys(SPECIALISTS, nodes.specialise),
    "reflection": nodes.reflect,
    "output_guard": guards.output_guard,
    "report": _report,
}


def step_after(name: str, turn: Turn) -> str:
    match name:
        case "__start__":  # A waiting run with no checkpoint starts from its proposal.
            return "report" if turn.proposal else "rate_limit"
        case "rate_limit":
            return "output_guard" if turn.parts else "input_guard"
        case "input_guard":
            return "output_guard" if turn.parts else "supervisor"
        case "supervisor":
            return turn.tasks[0].agent if turn.tasks else "reflection"
        case "reflection":
            return "output_guard"
        case "output_guard" | "report":
            return WAIT if turn.status == "awaiting_approval" else END
        case "wait":
            return "report"
    return "supervisor"


async def walk(turn: Turn, services: Services) -> None:
    """To the end, or to the wait."""
    name = START
    while (name := step_after(name, turn)) in STEPS:
        with span(f"node {name}", {"byleave.node": name}):
            await STEPS[name](turn, services)
