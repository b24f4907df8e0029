"""The steps of `flow.py` as a graph. It holds nothing of a question, so one copy serves all."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypedDict

import msgspec
from langgraph.graph import StateGraph
from langgraph.runtime import Runtime
from langgraph.types import interrupt

from byleave.ask.agent.flow import START, STEPS, WAIT, step_after
from byleave.ask.agent.ports import Services
from byleave.ask.agent.state import Turn


class State(TypedDict):
    turn: dict[str, Any]


@dataclass(frozen=True)
class Context:
    services: Services


def ask_graph() -> StateGraph[Any, Any]:
    graph = StateGraph(State, Context)
    for name, step in STEPS.items():
        graph.add_node(name, _node(step))
    graph.add_node(WAIT, _wait)
    for name in (START, *STEPS, WAIT):
        graph.add_conditional_edges(name, partial(_edge, name))
    return graph


def _node(step: Callable[[Turn, Services], Awaitable[None]]) -> Any:
    async def run(state: State, runtime: Runtime[Context]) -> State:
        turn = msgspec.convert(state["turn"], Turn)
        await step(turn, runtime.context.services)
        return {"turn": msgspec.to_builtins(turn)}

    return run


async def _edge(source: str, state: State) -> str:
    return step_after(source, msgspec.convert(state["turn"], Turn))


async def _wait(state: State) -> None:
    interrupt(state["turn"]["proposal"])
