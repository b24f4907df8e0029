"""Running an agent's graph under a lease."""

import copy
import os
from dataclasses import replace
from typing import Any

from langchain_core.runnables import Runnable, RunnableConfig, RunnableLambda
from langgraph.errors import GraphBubbleUp
from langgraph.graph import StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, Durability
from langsmith import tracing_context

from byleave.runs.lease import Lease
from byleave.runs.saver import LeasedSaver
from byleave.tracing.spans import is_tracing, span, traced_run


async def advance(lease: Lease, graph: StateGraph[Any], start: dict[str, Any]) -> dict[str, Any]:
    """Goes on from the checkpoint, or from `start` if there is none, and returns the state.

    The state has `__interrupt__` if the graph waits. The next call wakes the node that waits,
    which must look up for itself whether what it waited for has happened.
    """
    with traced_run(lease.runtime.settings, lease.runtime.scope.org, lease.run, lease.kind):
        return await _advance(lease, with_spans(graph).compile(), start)


class PrecompiledGraph:
    """A graph for short runs, compiled once. What differs between them is their `context`."""

    def __init__(self, graph: StateGraph[Any, Any]) -> None:
        self._graph, self._compiled = graph, graph.compile()

    async def advance(self, lease: Lease, start: dict[str, Any], context: object) -> dict[str, Any]:
        """It is saved only when it stops. After a crash, the journal replays the model's part."""
        with traced_run(lease.runtime.settings, lease.runtime.scope.org, lease.run, lease.kind):
            compiled = with_spans(self._graph).compile() if is_tracing() else self._compiled
            return await _advance(lease, compiled, start, context, "exit")


def with_spans(graph: StateGraph[Any]) -> StateGraph[Any]:
    """Within a traced run, a copy in which every node has a span."""
    if not is_tracing():
        return graph

    def spanned(name: str, inner: Runnable[Any, Any]) -> Any:
        async def node(state: Any, config: RunnableConfig) -> Any:
            # A wait for a person is raised as an exception, but is no failure.
            with span(f"node {name}", {"byleave.node": name}, harmless=(GraphBubbleUp,)):
                return await inner.ainvoke(state, config)

        return RunnableLambda(node, name=name)

    traced = copy.copy(graph)
    nodes: dict[str, Any] = graph.nodes
    traced.nodes = {n: replace(one, runnable=spanned(n, one.runnable)) for n, one in nodes.items()}
    return traced


async def _advance(
    lease: Lease,
    graph: CompiledStateGraph[Any, Any],
    start: dict[str, Any],
    context: Any = None,
    durability: Durability = "sync",
) -> dict[str, Any]:
    compiled = graph.copy({"checkpointer": LeasedSaver(lease)})
    config: RunnableConfig = {"configurable": {"thread_id": lease.run}}
    # With tracing off, LangChain refuses to run while these are set.
    for variable in ("LANGCHAIN_TRACING", "LANGCHAIN_HANDLER"):
        os.environ.pop(variable, None)
    # LangSmith would otherwise upload the state whenever the environment asks for it.
    with tracing_context(enabled=False):
        saved = await compiled.aget_state(config)
        given: Any = None if saved.created_at else start
        if saved.interrupts:
            given = Command(resume={waiting.id: True for waiting in saved.interrupts})
        state: dict[str, Any] = await compiled.ainvoke(
            given, config, context=context, durability=durability
        )
    return state
