"""The tools that one agent may call, whether over MCP or directly."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

import msgspec

from byleave.core.errors import ByleaveError
from byleave.core.tool_result import ToolResult
from byleave.models.protocol import ToolSpec
from byleave.tools.calls import Call, perform, record
from byleave.tools.registry import tools_named
from byleave.tools.session import Session
from byleave.tracing.genai import tool_span

if TYPE_CHECKING:
    from byleave.tools.attached.foreign import Foreign

_PINNED = ("repo", "change", "patch")


class Connection(Protocol):
    async def specs(self, names: Collection[str]) -> Iterable[ToolSpec]: ...

    async def call(self, session: Session, call: Call) -> dict[str, Any]:
        """Raises the tool's error."""


@dataclass(frozen=True)
class DirectConnection:
    """For rules, which need no protocol. A call is masked and audited as one over MCP is."""

    likeliest: str

    async def specs(self, names: Collection[str]) -> Iterable[ToolSpec]:
        tools = tools_named(names, self.likeliest)
        return [ToolSpec(one.name, one.description, one.input_schema) for one in tools]

    async def call(self, session: Session, call: Call) -> dict[str, Any]:
        (tool,) = tools_named([call.subject], self.likeliest)
        work = partial(tool.call, session, dict(call.arguments))
        data: dict[str, Any] = await asyncio.to_thread(perform, session, call, work)
        return data


@dataclass(frozen=True)
class Toolbox:
    agent: str
    specs: tuple[ToolSpec, ...]
    _connection: Connection
    _session: Session
    _attached: Mapping[str, "Foreign"] = field(default_factory=dict)
    unavailable: tuple[str, ...] = ()
    """A sentence for each attached server whose tools are absent because it did not start."""

    async def call(self, name: str, arguments: dict[str, Any]) -> ToolResult:
        """A refusal or a failure is a result too, since the model can act on it."""
        is_allowed = any(spec.name == name for spec in self.specs)
        # A name that is not ours is a model's text, which a trace holds only on request.
        with tool_span(self.agent, name if is_allowed else "(not allowed)") as span:
            span.content("gen_ai.tool.call.arguments", lambda: arguments)
            call = Call(name, arguments, agent=self.agent)
            result = await (self._result_of(call) if is_allowed else self._refuse(call))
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

    async def _refuse(self, call: Call) -> ToolResult:
        allowed = ", ".join(spec.name for spec in self.specs)
        refusal = f"That tool is not allowed here; you may call: {allowed or 'none'}."
        await asyncio.to_thread(record, self._session, call, "refused", refusal)
        return ToolResult(refusal, is_error=True, code="forbidden")

    async def _result_of(self, call: Call) -> ToolResult:
        try:
            if foreign := self._attached.get(call.subject):
                work = partial(foreign.call, self._session, dict(call.arguments))
                data = await _abandonable(perform, self._session, call, work)
            else:
                data = await self._connection.call(self._session, call)
        except ByleaveError as error:
            return ToolResult(str(error), is_error=True, code=error.code)
        proposal = data.get("proposal") if self.proposes(call.subject) else None
        return ToolResult(_readable(data), data, proposal=proposal, untrusted=data.get("untrusted"))


@dataclass(frozen=True)
class ToolClient:
    connection: Connection
    session: Session

    async def toolbox(self, agent: str, allowlist: Collection[str]) -> Toolbox:
        """An attached tool is allowed by its name, `SERVER__TOOL`, and all by `ATTACHED`."""
        session, hidden = self.session, _PINNED if self.session.pinned else ()
        specs = tuple(_trimmed(spec, hidden) for spec in await self.connection.specs(allowlist))
        if not (session.settings.servers and any("__" in name for name in allowlist)):
            return Toolbox(agent, specs, self.connection, session)
        from byleave.tools.attached.foreign import discover

        attached, problems = await _abandonable(discover, session, allowlist)
        specs += tuple(tool.spec for tool in attached.values())
        return Toolbox(agent, specs, self.connection, session, attached, tuple(problems))


async def _abandonable(work: Callable[..., Any], *arguments: object) -> Any:
    """In a thread that nothing waits for once cancelled, since an attached server may hang."""
    import anyio.to_thread

    return await anyio.to_thread.run_sync(work, *arguments, abandon_on_cancel=True)


def _trimmed(spec: ToolSpec, hidden: Collection[str]) -> ToolSpec:
    """Without defaults and bounds, which the server applies anyway: every prompt pays for them."""
    properties = {
        name: {key: shape[key] for key in shape if key not in ("default", "minimum", "maximum")}
        for name, shape in spec.schema["properties"].items()
        if name not in hidden
    }
    schema = {"type": "object", "properties": properties}
    if required := spec.schema.get("required"):
        schema["required"] = required
    return replace(spec, schema=schema)


def _readable(data: dict[str, Any]) -> str:
    """Code goes unescaped, so that a model quotes it as it is in the file."""
    facts = {key: value for key, value in data.items() if key != "text" and value is not None}
    head = msgspec.json.encode(facts).decode()
    return f"{head}\n{data['text']}" if "text" in data else head
