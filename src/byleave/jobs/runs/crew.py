"""Wires agents to a run: its model, tools, budget and journal."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

import msgspec

from byleave.agents.budget import Budget
from byleave.agents.calls import Agent
from byleave.agents.ports import Journal, Toolbox
from byleave.code.workspace import Workspace
from byleave.core.settings import Settings
from byleave.guard.secrets import MASK
from byleave.jobs.runs.journal import LeasedJournal
from byleave.jobs.runs.lease import Lease
from byleave.models.connect import open_model
from byleave.tools.client import connect
from byleave.tools.session import Session

Hire = Callable[[str, Collection[str]], Awaitable[Agent]]

_MOST_PAGE_TOKENS = 4000


@dataclass(frozen=True)
class Crew:
    """A model and one budget, for all the agents of a run."""

    hire: Callable[[str, Toolbox], Agent]
    page_tokens: int
    """The size of a tool's result that the model's context can take."""


@asynccontextmanager
async def staff(lease: Lease, pinned: Workspace) -> AsyncIterator[Hire]:
    """Gives `hire(name, allowlist)`. The agents share one budget and see only `pinned`."""
    runtime, hide_keys = lease.runtime, key_masker(lease.runtime.settings)
    session = Session(
        runtime.settings, runtime.scope, runtime.database, pinned=pinned, run=lease.run
    )

    def mask(text: str) -> str:
        return hide_keys(pinned.mask(text))

    async with (
        open_crew(lease, LeasedJournal(lease), mask) as crew,
        connect(replace(session, page_tokens=crew.page_tokens)) as client,
    ):

        async def hire(name: str, allowlist: Collection[str]) -> Agent:
            return crew.hire(name, await client.toolbox(name, allowlist))

        yield hire


@asynccontextmanager
async def open_crew(
    lease: Lease, journal: Journal, mask: Callable[[str], str]
) -> AsyncIterator[Crew]:
    settings = lease.runtime.settings
    context, output = settings.model.context_tokens, settings.model.output_tokens
    if output > context // 2:  # The default would leave a small context no room for a prompt.
        output = context // 4
    room, served = context - output, msgspec.structs.replace(settings.model, output_tokens=output)
    at_a_time = settings.model.requests_at_a_time
    async with open_model(served) as model:
        budget = Budget(settings.limits, journal, lease.seconds_before, at_a_time)

        def hire(name: str, toolbox: Toolbox) -> Agent:
            return Agent(name, model, toolbox, budget, journal, mask, room, output)

        yield Crew(hire, min(room // 6, _MOST_PAGE_TOKENS))


def key_masker(settings: Settings) -> Callable[[str], str]:
    """Masks the operator's own keys, which need not look like secrets."""
    keys = sorted(settings.distinctive_secrets(), key=len)

    def hide(text: str) -> str:
        for key in reversed(keys):
            text = text.replace(key, MASK)
        return text

    return hide
