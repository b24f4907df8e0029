"""What the graph is handed for one question."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from byleave.agents.ports import Journal, Toolbox
from byleave.ask.agent.state import Offer
from byleave.core.tool_result import ToolResult
from byleave.models.protocol import ToolSpec

if TYPE_CHECKING:
    from byleave.agents.calls import Agent


class Tools(Protocol):
    @property
    def specs(self) -> tuple[ToolSpec, ...]: ...

    @property
    def unavailable(self) -> tuple[str, ...]:
        """Why some tools of the allowlist are missing."""

    def proposes(self, name: str) -> bool: ...

    async def call(self, name: str, arguments: dict[str, Any]) -> ToolResult: ...


@dataclass(frozen=True)
class ProposalText:
    """A proposal's row, in words."""

    waits: bool
    went_well: bool
    text: str
    offer: Offer | None = None
    """While it waits for a decision."""


class Services(Protocol):
    """The methods that are not async may block, so the graph calls them in a thread."""

    @property
    def journal(self) -> Journal: ...

    @property
    def may_write(self) -> bool: ...

    def mask(self, text: str) -> str: ...

    async def tools(self, agent: str, allowlist: Collection[str]) -> Tools: ...

    def make_agent(self, agent: str, toolbox: Toolbox) -> "Agent":
        """Only if there is a model."""

    def admit(self) -> int:
        """Counts a question for a model, or gives the seconds to wait."""

    def require_private(self, tool: str, arguments: dict[str, Any]) -> None:
        """Raises ForbiddenError if what that call proposes could be read by the public."""

    def review(self, repo: str, change: str, post: bool, by_model: bool) -> dict[str, Any]:
        """Runs the reviewer's own graph. The result has `proposal`, as a propose tool's does."""

    def draft_docs(self, repo: str, change: str, by_model: bool) -> dict[str, Any]:
        """Runs the docs writer's own graph, and proposes its draft."""

    def repositories(self) -> list[str]:
        """The names of those in reach."""

    def file_url(self, repo: str, change: str, path: str, line: int | None) -> str | None:
        """Where the forge shows a file that a tool read, if it was read from a forge."""

    def describe_proposal(self, proposal: str) -> ProposalText: ...
