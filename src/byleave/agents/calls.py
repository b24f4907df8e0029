"""One model or tool call: within the budget, masked, recorded, and never made twice."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from byleave.agents.budget import Budget, BudgetError
from byleave.agents.ports import Journal, Toolbox
from byleave.agents.spans import note_reply, note_request
from byleave.core.identity import now
from byleave.core.step import Step
from byleave.core.text import shorten
from byleave.core.usage import Usage
from byleave.guard.strings import each_string
from byleave.guard.terminal import one_line
from byleave.models.protocol import (
    Model,
    ModelError,
    Reply,
    Request,
    ToolCall,
    ToolSpec,
    estimate_tokens,
)
from byleave.tracing.genai import model_span

_MESSAGE_TOKENS = 8
_MAX_DETAIL = 400
_LEAST_FOR_TOOLS = 6000


def request_tokens(request: Request) -> int:
    calls = [call for message in request.messages for call in message.tool_calls]
    framing = msgspec.json.encode([request.tools, request.schema, calls]).decode()
    texts = (estimate_tokens(message.text) + _MESSAGE_TOKENS for message in request.messages)
    return estimate_tokens(framing) + sum(texts)


@dataclass(frozen=True)
class Agent:
    """A call's `key` names it within the run: a resume gets the recorded answer for that key."""

    name: str
    model: Model
    toolbox: Toolbox
    budget: Budget
    journal: Journal
    mask: Callable[[str], str]
    prompt_tokens: int
    """What the model's context holds besides an answer."""
    output_tokens: int

    @property
    def tools(self) -> tuple[ToolSpec, ...]:
        """None at all in a context so small that they would crowd out the task."""
        return self.toolbox.specs if self.prompt_tokens >= _LEAST_FOR_TOOLS else ()

    async def ask(self, key: str, detail: str, request: Request) -> Reply:
        if key in self.journal.replays:
            return msgspec.convert(self.journal.replays[key]["reply"], Reply)
        size, finish_step = request_tokens(request), None
        try:
            async with self.budget.step(size + self.output_tokens):
                finish_step = self.start_step()
                reply = await self._complete(request)
                # A server that counts nothing must not make the limit void.
                counted = reply.usage.tokens
                guessed = 0 if counted else size + estimate_tokens(reply.text)
                self.budget.charge(counted + guessed)
        except (ModelError, BudgetError) as error:
            if finish_step:
                usage = error.usage if isinstance(error, ModelError) else Usage()
                self.budget.charge(usage.tokens)
                step = finish_step("model", detail, model=self.model.name, usage=usage)
                await self.journal.record(replace(step, error=self._line(str(error))))
            raise
        error_text = "cut off at the output limit" if reply.cut_off else None
        step = finish_step("model", detail, model=reply.model, usage=reply.usage, error=error_text)
        kept = {"reply": msgspec.to_builtins(reply), "guessed_tokens": guessed}
        await self.journal.record(step, key, kept)
        return reply

    async def use(self, key: str, call: ToolCall) -> str:
        if key in self.journal.replays:
            return str(self.journal.replays[key]["text"])
        if not self.budget.can_spare(1):
            return "Not called: the run has no steps to spare."
        async with self.budget.step():
            finish_step = self.start_step()
            result = await self.toolbox.call(call.name, call.arguments)
        text, detail = self.mask(result.text), msgspec.json.encode(call.arguments).decode()
        error = self._line(text) if result.is_error else None
        step = finish_step("tool", detail, tool=self._line(call.name), error=error)
        await self.journal.record(step, key, {"text": text})
        return text

    def start_step(self) -> Callable[..., Step]:
        """Starts timing. The result makes the step, from its kind, detail and other fields."""
        started, clock = now(), time.monotonic()

        def finish(kind: Any, detail: str, **fields: Any) -> Step:
            seconds = round(time.monotonic() - clock, 3)
            return Step(self.name, kind, self._line(detail), started, seconds, **fields)

        return finish

    async def _complete(self, request: Request) -> Reply:
        with model_span(self.name, self.model.name) as span:
            note_request(span, request)
            reply = self._masked_reply(await self.model.complete(request))
            note_reply(span, reply)
        return reply

    def _line(self, text: str) -> str:
        return shorten(one_line(self.mask(text)), _MAX_DETAIL)

    def _masked_reply(self, reply: Reply) -> Reply:
        try:
            # String by string, since a mask over escaped text could break the JSON.
            masked = each_string(msgspec.json.decode(reply.text), self.mask)
            text = msgspec.json.encode(masked).decode()
        except (msgspec.DecodeError, RecursionError):
            text = self.mask(reply.text)
        calls = tuple(
            replace(
                call, name=self.mask(call.name), arguments=each_string(call.arguments, self.mask)
            )
            for call in reply.tool_calls
        )
        return replace(reply, text=text, tool_calls=calls)
