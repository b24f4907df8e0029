"""Hands the graph of a question its tools, its model, the limiter and the other agents' graphs."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

import msgspec

from byleave.agents.ports import Toolbox
from byleave.ask import delegating
from byleave.ask.agent.ports import ProposalText, Tools
from byleave.ask.agent.specialists import SPECIALISTS
from byleave.ask.answer import Listener
from byleave.core.errors import ByleaveError
from byleave.core.pull import Remote
from byleave.core.step import Step
from byleave.guard.personal import mask_personal
from byleave.guard.secrets import mask
from byleave.inbox.gate import gate_of
from byleave.runs.journal import LeasedJournal
from byleave.runs.lease import Lease
from byleave.store import rates
from byleave.tools.remotes import names_a_pull
from byleave.tools.session import Session
from byleave.tools.toolbox import Connection, DirectConnection, ToolClient

if TYPE_CHECKING:
    from byleave.agents.calls import Agent
    from byleave.agents.wiring import AgentFactory


class ReportingJournal(LeasedJournal):
    """Masks personal data in each step, and passes the step on to the listener."""

    def __init__(self, lease: Lease, listener: Listener) -> None:
        super().__init__(lease)
        self._listener = listener

    async def record(self, step: Step, key: str = "", value: object = None) -> None:
        error = step.error and mask_personal(step.error)
        step = replace(step, detail=mask_personal(step.detail), error=error)
        # A resumed question calls its tools again, since reflection needs their results whole.
        await super().record(step, key if step.kind == "model" else "", value)
        self._listener.step(step)


class RunServices:
    """Until it is given a session, it can only report on a proposal."""

    session: Session
    connection: Connection | None = None
    """That of a model. Rules call their tools directly."""
    factory: "AgentFactory"

    def __init__(self, lease: Lease, listener: Listener) -> None:
        self._runtime = lease.runtime
        self.journal = ReportingJournal(lease, listener)
        self.may_write = lease.runtime.scope.role != "viewer"
        self.shown_digest: str | None = None
        self._source = cache(self._find_source)

    def mask(self, text: str) -> str:
        return mask(text, known=self._runtime.settings.secrets())

    async def tools(self, agent: str, allowlist: Collection[str]) -> Tools:
        connection = self.connection or DirectConnection(SPECIALISTS[agent].tools_in)
        return await ToolClient(connection, self.session).toolbox(agent, allowlist)

    def make_agent(self, agent: str, toolbox: Toolbox) -> "Agent":
        return self.factory.make_agent(agent, toolbox)

    def admit(self) -> int:
        runtime = self._runtime
        return rates.admit(runtime.database, runtime.scope, runtime.settings.rate)

    def require_private(self, tool: str, arguments: dict[str, Any]) -> None:
        from byleave.ask.privacy import require_private

        require_private(self.session, tool, arguments)

    def repositories(self) -> list[str]:
        return self.session.reach()

    def file_url(self, repo: str, change: str, path: str, line: int | None) -> str | None:
        if source := self._source(repo, change):
            remote, commit = source
            return remote.file_url(commit, path, line)
        return None

    def describe_proposal(self, proposal: str) -> ProposalText:
        from byleave.ask.proposal_text import describe_proposal

        found = gate_of(self._runtime).find(proposal)
        self.shown_digest = found.digest
        return describe_proposal(self._runtime, found)

    def review(self, repo: str, change: str, post: bool, by_model: bool) -> dict[str, Any]:
        session = self._session_for(by_model)
        return session.apart(delegating.review, repo, change, post, by_model=True)

    def draft_docs(self, repo: str, change: str, by_model: bool) -> dict[str, Any]:
        return self._session_for(by_model).apart(delegating.draft_docs, repo, change, by_model=True)

    def _find_source(self, repo: str, change: str) -> tuple[Remote, str] | None:
        try:
            if names_a_pull(change):
                pull = self.session.pull(repo, change)
                return pull.remote, pull.head
            if not change and (remote := self.session.hosted(repo)):
                with self.session.open_files(repo) as files:
                    return remote, files.change.head
        except ByleaveError:
            pass  # The answer stands without its links.
        return None

    def _session_for(self, by_model: bool) -> Session:
        settings = self._runtime.settings
        if not by_model:
            none = msgspec.structs.replace(settings.model, name="", url="", key="")
            settings = msgspec.structs.replace(settings, model=none)
        return replace(self.session, settings=settings, notes=self._runtime.notes)
