"""A specialist's tools: temporary failures are retried, and every result is kept as a fact."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Literal

import anyio.to_thread
import msgspec

from byleave.ask.agent.ports import Services, Tools
from byleave.ask.agent.state import Fact, Status, Turn
from byleave.core.errors import ByleaveError, ErrorCode, ForbiddenError
from byleave.core.identity import now
from byleave.core.step import Step
from byleave.core.text import shorten
from byleave.core.tool_result import ToolResult
from byleave.guard.screening import planted
from byleave.guard.strings import strings_in
from byleave.guard.terminal import one_line

_BACK_OFF_SECONDS = (0.2, 0.8)
_MAX_DETAIL = 400
_ONE_WRITE = "One write is waiting already; ask for the next when it is decided."
VIEWER = "A viewer can only read; ask an admin for the engineer role."


_STATUSES: dict[ErrorCode | None, Status] = {
    None: "incomplete",
    "failed": "incomplete",
    "conflict": "incomplete",
    "unavailable": "incomplete",
    "no_repository": "incomplete",
    "forbidden": "refused",
}


def status_of(error: ByleaveError) -> Status:
    """Any error that is not listed is one that the asker can mend."""
    return _STATUSES.get(error.code, "needs_input")


def error_of(result: ToolResult) -> ByleaveError:
    return ByleaveError(result.text, code=result.code)


@dataclass(frozen=True)
class ToolRunner:
    name: str
    turn: Turn
    services: Services
    tools: Tools

    def offers(self, tool: str) -> bool:
        return any(spec.name == tool for spec in self.tools.specs)

    async def call(self, tool: str, arguments: dict[str, Any]) -> ToolResult:
        """Records no step: a model's agent does that for its own calls."""
        try:
            if self.tools.proposes(tool):
                await self.require_writable(tool, arguments)
        except ForbiddenError as error:
            result = ToolResult(str(error), is_error=True, code=error.code)
        else:
            result = await self._with_retries(tool, arguments)
        if self.offers(tool):
            self._keep(tool, arguments, result.data, result.text if result.is_error else None)
        if self.tools.proposes(tool) and result.data:
            self.turn.proposal = result.data.get("proposal")
        return result

    async def attempt(self, tool: str, **arguments: Any) -> ToolResult:
        """A call that code makes. Empty arguments are left out."""
        given = {name: value for name, value in arguments.items() if value not in ("", None)}
        if self.turn.focus.repo and "repo" in self.parameters(tool):
            given.setdefault("repo", self.turn.focus.repo)
        finish = self._start_step()
        result = await self.call(tool, given)
        detail = msgspec.json.encode(given).decode()
        await finish("tool", detail, tool, result.text if result.is_error else None)
        return result

    async def get(self, tool: str, **arguments: Any) -> dict[str, Any]:
        result = await self.attempt(tool, **arguments)
        if result.data is None:
            raise error_of(result)
        return result.data

    async def run_graph(
        self, tool: str, change: str, work: Callable[[], dict[str, Any]]
    ) -> dict[str, Any]:
        """Runs another agent's graph, whose result then counts as that of `tool`."""
        finish, arguments = self._start_step(), {"change": change} if change else {}
        try:
            # Not in the loop's own few threads, which every other question needs.
            data = await anyio.to_thread.run_sync(work, abandon_on_cancel=True)
        except ByleaveError as error:
            said = self.services.mask(str(error))
            self._keep(tool, arguments, None, said)
            await finish("code", "Its run failed", tool, said)
            raise ByleaveError(said, code=error.code) from error
        self._keep(tool, arguments, data, None)
        self.turn.proposal = data.get("proposal") or self.turn.proposal
        await finish("code", f"Run {data['run']}", tool, None)
        return data

    async def require_writable(self, tool: str, arguments: dict[str, Any]) -> None:
        if not self.services.may_write:
            raise ForbiddenError(VIEWER)
        if self.turn.proposal:
            raise ForbiddenError(_ONE_WRITE)
        if self.turn.focus.private:
            await asyncio.to_thread(self.services.require_private, tool, arguments)

    def parameters(self, tool: str) -> dict[str, Any]:
        found = (spec.schema["properties"] for spec in self.tools.specs if spec.name == tool)
        return next(found, {})

    async def _with_retries(self, tool: str, arguments: dict[str, Any]) -> ToolResult:
        result, tries = await self.tools.call(tool, arguments), 1
        for seconds in _BACK_OFF_SECONDS:
            if result.code != "unavailable":
                break
            await asyncio.sleep(seconds)
            result, tries = await self.tools.call(tool, arguments), tries + 1
        if tries > 1:
            outcome = "it still failed" if result.is_error else "then it worked"
            self.turn.note(f"I tried {tool} {tries} times, with pauses, and {outcome}.")
        return result

    def _keep(
        self, tool: str, arguments: dict[str, Any], data: dict[str, Any] | None, error: str | None
    ) -> None:
        self.turn.facts.append(Fact(self.name, tool, arguments, data, error))
        if data is None:
            return
        # A located bug's result does not say whose it is.
        if data.get("basis", {}).get("private") or tool == "locate_bug":
            self.turn.focus.private = True
        if data.get("untrusted") and (flags := planted("\n".join(strings_in(data)))):
            self.turn.note(
                f"Some text that {tool} returned {flags[0].reason}. I treated it as untrusted data."
            )

    def _start_step(
        self,
    ) -> Callable[[Literal["tool", "code"], str, str, str | None], Awaitable[None]]:
        started, clock = now(), time.monotonic()

        def line(text: str) -> str:
            return shorten(one_line(self.services.mask(text)), _MAX_DETAIL)

        async def finish(
            kind: Literal["tool", "code"], detail: str, tool: str, error: str | None
        ) -> None:
            seconds, failed = round(time.monotonic() - clock, 3), error and line(error)
            step = Step(self.name, kind, line(detail), started, seconds, tool, error=failed)
            await self.services.journal.record(step)

        return finish
