"""One stretch of a question's run, and the row that it leaves in its thread."""

from functools import cache
from typing import TYPE_CHECKING, Any

import msgspec

from byleave.ask.agent.flow import walk
from byleave.ask.agent.state import Turn
from byleave.ask.answer import Answer
from byleave.ask.services import RunServices
from byleave.ask.threads import Details
from byleave.core.identity import now
from byleave.core.loading import loading_libraries
from byleave.core.usage import Usage
from byleave.guard.personal import mask_personal
from byleave.runs.lease import Lease
from byleave.store import runs, threads
from byleave.tracing.spans import traced_run

if TYPE_CHECKING:
    from byleave.runs.graphs import PrecompiledGraph


@cache
def _graph() -> "PrecompiledGraph":
    with loading_libraries():
        from byleave.ask.agent.graph import ask_graph
        from byleave.runs.graphs import PrecompiledGraph

    return PrecompiledGraph(ask_graph())


async def advance_turn(lease: Lease, services: RunServices, turn: Turn) -> Turn:
    if not turn.by_model:
        with traced_run(lease.runtime.settings, lease.runtime.scope.org, lease.run, lease.kind):
            await walk(turn, services)
        return turn
    graph = _graph()
    from byleave.ask.agent.graph import Context

    state = await graph.advance(lease, {"turn": msgspec.to_builtins(turn)}, Context(services))
    return msgspec.convert(state["turn"], Turn)


def conclude(
    lease: Lease, services: RunServices, thread: str, question: str, turn: Turn, keep_focus: bool
) -> Answer:
    """The exchange is stored and the run is left in one transaction."""
    steps = list(services.journal.steps)
    agents = list(dict.fromkeys(part.agent for part in turn.parts)) or ["supervisor"]
    answer = Answer(
        status=turn.status,
        answer=turn.answer,
        choices=turn.choices,
        agent=agents[0],
        agents=agents,
        tools=list(dict.fromkeys(fact.tool for fact in turn.facts)),
        evidence=turn.evidence,
        run=lease.run,
        thread=thread,
        proposal=turn.proposal,
        usage=sum((step.usage for step in steps), Usage()),
        steps=steps,
        data=turn.facts,
        query=next(
            (f.data for f in reversed(turn.facts) if f.tool == "query_bugs" and f.data), None
        ),
        removed_claims=len(turn.removed),
        retry_after=turn.retry_after,
    )
    exchange = threads.Exchange(
        thread,
        lease.run,
        mask_personal(question),
        turn.status,
        turn.answer,
        turn.proposal,
        services.shown_digest,
        now(),
    )
    details = msgspec.to_builtins(
        Details(answer.agent, turn.evidence, turn.facts, turn.choices, turn.offer, turn.news)
    )
    focus: dict[str, Any] | None = msgspec.to_builtins(turn.focus) if keep_focus else None
    states: dict[str, runs.State] = {"awaiting_approval": "waiting", "incomplete": "incomplete"}
    # Others in the organisation can see a run, so its result leaves the words out.
    result = {"status": turn.status, "thread": thread, "proposal": turn.proposal}
    scope = lease.runtime.scope
    with lease.write() as connection:
        threads.add_exchange(connection, scope, exchange, details, focus)
        runs.stop(connection, scope, lease.run, states.get(turn.status, "done"), result)
    return answer
