"""How an agent reaches the tools: one in-process MCP client, and an allowlist for each agent."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import anyio.to_thread
import msgspec
from mcp import Client, types

from byleave.models.protocol import ToolSpec
from byleave.tools.calls import Call, record
from byleave.tools.registry import registry
from byleave.tools.server import build_server, calling_as
from byleave.tools.session import Session

_PINNED = ("repo", "change", "patch")


@dataclass(frozen=True)
class ToolResult:
    text: str
    """For a model to read."""
    data: dict[str, Any] | None = None
    is_error: bool = False


@dataclass(frozen=True)
class Toolbox:
    agent: str
    specs: tuple[ToolSpec, ...]
    _client: Client
    _session: Session

    async def call(self, name: str, arguments: dict[str, Any]) -> ToolResult:
        """A refusal or a failure is a result too, since the model can act on it."""
        allowed = [spec.name for spec in self.specs]
        if name not in allowed:
            refusal = (
                f"That tool is not allowed here; you may call: {', '.join(allowed) or 'none'}."
            )
            call = Call(name, arguments, agent=self.agent)
            await anyio.to_thread.run_sync(record, self._session, call, "refused", refusal)
            return ToolResult(refusal, is_error=True)
        with calling_as(self._session, self.agent):
            result = await self._client.call_tool(name, arguments)
        if result.is_error:
            said = (part.text for part in result.content if isinstance(part, types.TextContent))
            return ToolResult("\n".join(said), is_error=True)
        return ToolResult(_readable(result.structured_content), result.structured_content)


@dataclass(frozen=True)
class ToolClient:
    _client: Client
    _session: Session

    async def toolbox(self, agent: str, allowlist: Collection[str]) -> Toolbox:
        listed = (await self._client.list_tools()).tools
        hidden = _PINNED if self._session.pinned else ()
        specs = tuple(_spec(tool, hidden) for tool in listed if tool.name in allowlist)
        return Toolbox(agent, specs, self._client, self._session)


@asynccontextmanager
async def connect(session: Session) -> AsyncIterator[ToolClient]:
    failure = None
    async with Client(build_server(registry())) as client:
        try:
            yield ToolClient(client, session)
        except Exception as error:  # noqa: BLE001 - the SDK would wrap it in exception groups
            failure = error
    if failure:
        raise failure


def _spec(tool: types.Tool, hidden: Collection[str]) -> ToolSpec:
    """Without defaults and bounds, which the server applies anyway: every prompt pays for them."""
    properties = {
        name: {key: shape[key] for key in shape if key not in ("default", "minimum", "maximum")}
        for name, shape in tool.input_schema["properties"].items()
        if name not in hidden
    }
    schema = {"type": "object", "properties": properties}
    if required := tool.input_schema.get("required"):
        schema["required"] = required
    return ToolSpec(tool.name, tool.description or "", schema)


def _readable(data: dict[str, Any]) -> str:
    """Code goes unescaped, so that a model quotes it as it is in the file."""
    facts = {key: value for key, value in data.items() if key != "text" and value is not None}
    head = msgspec.json.encode(facts).decode()
    return f"{head}\n{data['text']}" if "text" in data else head
