"""Wires agents to a run: its model, tools, budget and journal."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from byleave.agents.budget import Budget
from byleave.agents.calls import Agent
from byleave.agents.ports import Journal, Toolbox
from byleave.code.workspace import Workspace
from byleave.guard.secrets import key_masker
from byleave.models.connect import open_model
from byleave.runs.journal import LeasedJournal
from byleave.runs.lease import Lease
from byleave.tools.client import connect
from byleave.tools.session import Session

MakeAgent = Callable[[str, Collection[str]], Awaitable[Agent]]

_MAX_PAGE_TOKENS = 4000


@dataclass(frozen=True)
class AgentFactory:
    """A model and one budget, for all the agents of a run."""

    make_agent: Callable[[str, Toolbox], Agent]
    page_tokens: int
    """The size of a tool's result that the model's context can take."""


@asynccontextmanager
async def open_agents(lease: Lease, pinned: Workspace, feature: str) -> AsyncIterator[MakeAgent]:
    """Gives `make_agent(name, allowlist)`.

    The agents share one budget, see only `pinned`, and have the catalog's and `feature`'s tools.
    """
    runtime, hide_keys = lease.runtime, key_masker(lease.runtime.settings.distinctive_secrets())
    session = Session(
        runtime.settings, runtime.scope, runtime.database, pinned=pinned, run=lease.run
    )

    def mask(text: str) -> str:
        return hide_keys(pinned.mask(text))

    async with (
        open_agent_factory(lease, LeasedJournal(lease), mask) as factory,
        connect(replace(session, page_tokens=factory.page_tokens), [feature]) as client,
    ):

        async def make_agent(name: str, allowlist: Collection[str]) -> Agent:
            return factory.make_agent(name, await client.toolbox(name, allowlist))

        yield make_agent


@asynccontextmanager
async def open_agent_factory(
    lease: Lease, journal: Journal, mask: Callable[[str], str]
) -> AsyncIterator[AgentFactory]:
    settings = lease.runtime.settings
    at_a_time = settings.model.requests_at_a_time
    async with open_model(settings.model) as model:
        budget = Budget(settings.limits, journal, lease.seconds_before, at_a_time)

        def make_agent(name: str, toolbox: Toolbox) -> Agent:
            return Agent(name, model, toolbox, budget, journal, mask)

        room = model.limits.context - model.limits.output
        yield AgentFactory(make_agent, min(room // 6, _MAX_PAGE_TOKENS))
