"""How an agent reaches the tools: one in-process MCP client, and an allowlist for each agent."""

from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import anyio.to_thread
import msgspec
from mcp import Client, types

from byleave.core.errors import ByleaveError, ErrorCode
from byleave.models.protocol import ToolSpec
from byleave.tools.attached.foreign import ATTACHED, Foreign, discover
from byleave.tools.calls import Call, perform, record
from byleave.tools.registry import FEATURES, registry
from byleave.tools.server import ERROR_CODE, build_server, calling_as
from byleave.tools.session import Session
from byleave.tracing.genai import tool_span

__all__ = ["ATTACHED", "ToolClient", "ToolResult", "Toolbox", "connect"]

_PINNED = ("repo", "change", "patch")


@dataclass(frozen=True)
class ToolResult:
    text: str
    """For a model to read."""
    data: dict[str, Any] | None = None
    is_error: bool = False
    code: ErrorCode | None = None
    proposal: str | None = None
    """The id of the proposal that the call made."""
    untrusted: str | None = None
    """A warning to pass on: the result quotes text that tries to steer a model."""


@dataclass(frozen=True)
class Toolbox:
    agent: str
    specs: tuple[ToolSpec, ...]
    _client: Client
    _session: Session
    _attached: Mapping[str, Foreign] = field(default_factory=dict)
    unavailable: tuple[str, ...] = ()
    """A sentence for each attached server whose tools are absent because it did not start."""

    async def call(self, name: str, arguments: dict[str, Any]) -> ToolResult:
        """A refusal or a failure is a result too, since the model can act on it."""
        is_allowed = any(spec.name == name for spec in self.specs)
        # A name that is not ours is a model's text, which a trace holds only on request.
        with tool_span(self.agent, name if is_allowed else "(not allowed)") as span:
            span.content("gen_ai.tool.call.arguments", lambda: arguments)
            if not is_allowed:
                result = await self._refuse(name, arguments)
            elif name in self._attached:
                result = await self._call_attached(name, arguments)
            else:
                result = await self._call_own(name, arguments)
            span.content("gen_ai.tool.call.result", lambda: result.text)
            span.set({"byleave.proposal": result.proposal, "byleave.untrusted": result.untrusted})
            if result.is_error:
                span.fail("tool_error" if is_allowed else "refused", result.text)
        return result

    def proposes(self, name: str) -> bool:
        """Whether the tool is one of its own, and queues a write."""
        if name in self._attached:
            return not self._attached[name].read_only
        return name.startswith("propose_") and any(spec.name == name for spec in self.specs)

    async def _refuse(self, name: str, arguments: dict[str, Any]) -> ToolResult:
        allowed = ", ".join(spec.name for spec in self.specs)
        refusal = f"That tool is not allowed here; you may call: {allowed or 'none'}."
        call = Call(name, arguments, agent=self.agent)
        await anyio.to_thread.run_sync(record, self._session, call, "refused", refusal)
        return ToolResult(refusal, is_error=True, code="forbidden")

    async def _call_own(self, name: str, arguments: dict[str, Any]) -> ToolResult:
        with calling_as(self._session, self.agent):
            result = await self._client.call_tool(name, arguments)
        if result.is_error:
            said = (part.text for part in result.content if isinstance(part, types.TextContent))
            code = (result.meta or {}).get(ERROR_CODE)
            return ToolResult("\n".join(said), is_error=True, code=code)
        return _success(result.structured_content, proposes=name.startswith("propose_"))

    async def _call_attached(self, name: str, arguments: dict[str, Any]) -> ToolResult:
        tool, call = self._attached[name], Call(name, arguments, agent=self.agent)
        work = partial(tool.call, self._session, arguments)
        try:
            data = await anyio.to_thread.run_sync(
                perform, self._session, call, work, abandon_on_cancel=True
            )
        except ByleaveError as error:
            return ToolResult(str(error), is_error=True, code=error.code)
        return _success(data, proposes=not tool.read_only)


@dataclass(frozen=True)
class ToolClient:
    _client: Client
    _session: Session
    _listed: list[types.Tool] = field(default_factory=list)

    def as_caller(self, session: Session) -> "ToolClient":
        """The same open connection, for another caller or another run."""
        return ToolClient(self._client, session, self._listed)

    async def toolbox(self, agent: str, allowlist: Collection[str]) -> Toolbox:
        """An attached tool is allowed by its name, `SERVER__TOOL`, and all by `ATTACHED`."""
        if not self._listed:
            self._listed[:] = (await self._client.list_tools()).tools
        hidden = _PINNED if self._session.pinned else ()
        specs = tuple(_spec(tool, hidden) for tool in self._listed if tool.name in allowlist)
        if not self._session.settings.servers:
            return Toolbox(agent, specs, self._client, self._session)
        attached, problems = await anyio.to_thread.run_sync(
            discover, self._session, allowlist, abandon_on_cancel=True
        )
        specs += tuple(tool.spec for tool in attached.values())
        return Toolbox(agent, specs, self._client, self._session, attached, tuple(problems))


@asynccontextmanager
async def connect(
    session: Session, features: Collection[str] = FEATURES
) -> AsyncIterator[ToolClient]:
    failure, server = None, build_server(registry(features=features))
    # The schemas are made from the results' own types, and checking one costs more than the call.
    async with Client(server, validate_tool_results=False) as client:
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


def _success(data: dict[str, Any], *, proposes: bool) -> ToolResult:
    proposal = data.get("proposal") if proposes else None
    return ToolResult(_readable(data), data, proposal=proposal, untrusted=data.get("untrusted"))


def _readable(data: dict[str, Any]) -> str:
    """Code goes unescaped, so that a model quotes it as it is in the file."""
    facts = {key: value for key, value in data.items() if key != "text" and value is not None}
    head = msgspec.json.encode(facts).decode()
    return f"{head}\n{data['text']}" if "text" in data else head
