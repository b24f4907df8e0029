"""Wires agents to a run: its model, tools, budget and journal."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from dataclasses import replace

import msgspec

from byleave.agents.budget import Budget
from byleave.agents.calls import Agent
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


@asynccontextmanager
async def staff(lease: Lease, pinned: Workspace) -> AsyncIterator[Hire]:
    """Gives `hire(name, allowlist)`. The agents share one budget and see only `pinned`."""
    runtime, journal = lease.runtime, LeasedJournal(lease)
    settings, hide_keys = runtime.settings, key_masker(runtime.settings)
    context, output = settings.model.context_tokens, settings.model.output_tokens
    if output > context // 2:  # The default would leave a small context no room for a prompt.
        output = context // 4
    room, served = context - output, msgspec.structs.replace(settings.model, output_tokens=output)
    session = Session(settings, runtime.scope, runtime.database, pinned=pinned, run=lease.run)
    session = replace(session, page_tokens=min(room // 6, _MOST_PAGE_TOKENS))
    at_a_time = settings.model.requests_at_a_time

    def mask(text: str) -> str:
        return hide_keys(pinned.mask(text))

    async with open_model(served) as model, connect(session) as client:
        budget = Budget(settings.limits, journal, lease.seconds_before, at_a_time)

        async def hire(name: str, allowlist: Collection[str]) -> Agent:
            toolbox = await client.toolbox(name, allowlist)
            return Agent(name, model, toolbox, budget, journal, mask, room, output)

        yield hire


def key_masker(settings: Settings) -> Callable[[str], str]:
    """Masks the operator's own keys, which need not look like secrets."""
    keys = sorted(settings.distinctive_secrets(), key=len)

    def hide(text: str) -> str:
        for key in reversed(keys):
            text = text.replace(key, MASK)
        return text

    return hide
