"""What this server offers: tools, agents, written rules and its settings."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import Query, Request

from byleave import __version__
from byleave.core.settings.limits import LimitSettings
from byleave.core.settings.rate import RateSettings
from byleave.models.names import parse_models
from byleave.review.tools.checks import Passages
from byleave.server import hosted
from byleave.server.callers import Viewer, base_url
from byleave.server.paging import Page, Paged
from byleave.server.routing import Router
from byleave.tools.client_settings import remote_configs
from byleave.tools.registry import registry

router = Router("registry")


@dataclass(frozen=True)
class AgentEntry:
    name: str
    works_in: Literal["review", "docs", "ask"]
    description: str
    tools: tuple[str, ...]


@dataclass(frozen=True)
class ToolEntry:
    name: str
    toolset: str
    description: str
    read_only: bool
    input_schema: dict[str, Any]


@dataclass(frozen=True)
class McpClient:
    name: str
    config: str
    advice: str


@dataclass(frozen=True)
class ServerFacts:
    version: str
    url: str
    models: list[str]
    limits: LimitSettings
    rate: RateSettings
    upload_megabytes: int


@router.get("/tools")
def list_tools(_: Viewer, paging: Paged) -> Page[ToolEntry]:
    """The tools that agents and MCP clients use."""
    tools = (
        ToolEntry(one.name, one.toolset, one.description, one.read_only, one.input_schema)
        for one in registry().tools.values()
    )
    return paging.of(tools, lambda one: f"{one.toolset} {one.name}")


@router.get("/agents", lane="slow")
def list_agents(_: Viewer) -> Page[AgentEntry]:
    """Each agent, with the only tools that it may call."""
    return Page(roster(), None)


@router.get("/mcp-clients")
def list_mcp_clients(request: Request, _: Viewer) -> Page[McpClient]:
    """Settings to paste into each MCP client. They hold no token."""
    configs = remote_configs(f"{base_url(request)}/mcp")
    return Page([McpClient(name, *config) for name, config in configs.items()], None)


@router.get("/policies", lane="parsing")
def search_policies(
    runtime: Viewer,
    query: Annotated[str, Query(min_length=1, max_length=1000)],
    repository: str | None = None,
    path: str = "",
) -> Passages:
    """Searches the review handbook, and the written rules of a connected repository."""
    return runtime.apart(hosted.search_policies, query, repository, path)


@router.get("/settings")
def get_settings(request: Request, runtime: Viewer) -> ServerFacts:
    """The operator's settings that bear on what users can do. Only the operator changes them."""
    settings = runtime.settings
    return ServerFacts(
        __version__,
        base_url(request),
        [one.name for one in parse_models(settings.model)],
        settings.limits,
        settings.rate,
        settings.server.upload_megabytes,
    )


def roster() -> list[AgentEntry]:
    from byleave.ask.agent.specialists import SPECIALISTS
    from byleave.docs.agent.writer import TOOLS as WRITER
    from byleave.review.agent.graph import TOOLS as REVIEWER

    return [
        AgentEntry("reviewer", "review", "reads each changed hunk for defects", REVIEWER),
        AgentEntry("docs_writer", "docs", "writes the prose that rules cannot", WRITER),
        *(AgentEntry(a.name, "ask", a.description, a.allowlist) for a in SPECIALISTS.values()),
    ]
