"""How a model's agent reaches the tools: one in-process MCP client."""

from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from mcp import Client, types

from byleave.core.errors import ByleaveError
from byleave.models.protocol import ToolSpec
from byleave.tools.calls import Call
from byleave.tools.registry import FEATURES, registry
from byleave.tools.server import ERROR_CODE, build_server, calling_as
from byleave.tools.session import Session
from byleave.tools.toolbox import ToolClient


@dataclass(frozen=True)
class _McpConnection:
    _client: Client
    _listed: list[types.Tool] = field(default_factory=list)

    async def specs(self, names: Collection[str]) -> Iterable[ToolSpec]:
        if not self._listed:
            self._listed[:] = (await self._client.list_tools()).tools
        tools = (one for one in self._listed if one.name in names)
        return [ToolSpec(one.name, one.description or "", one.input_schema) for one in tools]

    async def call(self, session: Session, call: Call) -> dict[str, Any]:
        with calling_as(session, call.agent):
            result = await self._client.call_tool(call.subject, dict(call.arguments))
        if result.is_error:
            said = (part.text for part in result.content if isinstance(part, types.TextContent))
            raise ByleaveError("\n".join(said), code=(result.meta or {}).get(ERROR_CODE))
        data: dict[str, Any] = result.structured_content
        return data


@asynccontextmanager
async def connect(
    session: Session, features: Collection[str] = FEATURES
) -> AsyncIterator[ToolClient]:
    failure, server = None, build_server(registry(features=features))
    # The schemas are made from the results' own types, and checking one costs more than the call.
    async with Client(server, validate_tool_results=False) as client:
        try:
            yield ToolClient(_McpConnection(client), session)
        except Exception as error:  # noqa: BLE001 - the SDK would wrap it in exception groups
            failure = error
    if failure:
        raise failure
