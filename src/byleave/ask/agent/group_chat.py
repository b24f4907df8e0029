"""The second engine: the same specialists as an AutoGen `SelectorGroupChat`. It only reads.

AutoGen chooses who speaks and when the talk ends. Every model and tool call is still made by an
`Agent`, so the masks, the allowlists, the budget and the journal are those of the graph.
"""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from typing import Any

from autogen_agentchat.agents import BaseChatAgent
from autogen_agentchat.base import Response
from autogen_agentchat.conditions import SourceMatchTermination
from autogen_agentchat.messages import BaseAgentEvent, BaseChatMessage, TextMessage
from autogen_agentchat.teams import SelectorGroupChat
from autogen_core import CancellationToken, SingleThreadedAgentRuntime
from autogen_core.models import ChatCompletionClient, CreateResult, LLMMessage, RequestUsage
from msgspec import Struct

from byleave.agents.calls import Agent
from byleave.agents.loop import clipped, converse
from byleave.agents.prompting import fenced, prompt
from byleave.ask.agent import analyst, guards, nodes
from byleave.ask.agent.ports import Services
from byleave.ask.agent.specialists import ATTACHED, SPECIALISTS
from byleave.ask.agent.state import Part, Task, Turn
from byleave.ask.agent.supervisor import briefing
from byleave.ask.agent.tool_runner import ToolRunner, status_of
from byleave.ask.rules.routing import OFF_TOPIC
from byleave.core.errors import ByleaveError
from byleave.models.protocol import Message, Request, estimate_tokens
from byleave.models.schemas import closed_object

_CLOSERS = {
    "done": "every part of the question has been answered",
    "off_topic": "the subject is none of the above; its language never makes it so",
    "writer": "the user asks to change something: a file, a bug, or a posted review",
}
_REFUSALS = {
    "off_topic": OFF_TOPIC,
    "writer": "The autogen engine only reads; ask for a change without --engine.",
}
_HEARD_TOKENS = 200


class _Choice(Struct, frozen=True):
    speaker: str
    change: str | None = None


async def answer(turn: Turn, services: Services) -> Turn:
    for step in (guards.rate_limit, guards.input_guard, _talk):
        if not turn.parts:
            await step(turn, services)
    await nodes.reflect(turn, services)
    await guards.output_guard(turn, services)
    return turn


async def _talk(turn: Turn, services: Services) -> None:
    selector = _Selector(
        services.make_agent("supervisor", await services.tools("supervisor", ())), turn
    )
    roles = {name: one.description for name, one in SPECIALISTS.items()} | _CLOSERS

    def candidates(thread: Sequence[BaseAgentEvent | BaseChatMessage]) -> list[str]:
        spoken = {message.source for message in thread}
        left = [name for name in SPECIALISTS if name not in spoken]
        if not turn.parts:
            selector.candidates = [*left, *_REFUSALS]
        elif turn.parts[-1].status != "answered" or turn.delegations >= nodes.MAX_DELEGATIONS:
            selector.candidates = ["done"]
        else:
            selector.candidates = ["done", *left]
        return selector.candidates

    # With a runtime of its own, a cancelled chat would wait for the model to finish.
    runtime = SingleThreadedAgentRuntime()
    chat = SelectorGroupChat(
        [_Speaker(name, role, selector, services) for name, role in roles.items()],
        selector,
        runtime=runtime,
        termination_condition=SourceMatchTermination(list(_CLOSERS)),
        selector_prompt=prompt(__package__, "selector"),
        candidate_func=candidates,
    )
    runtime.start()
    token = CancellationToken()
    selector.token = token
    try:
        await chat.run(task=briefing(turn), cancellation_token=token)
    finally:
        token.cancel()
        with suppress(asyncio.CancelledError):
            await runtime.stop()


class _Speaker(BaseChatAgent):
    produced_message_types = (TextMessage,)

    def __init__(self, name: str, role: str, selector: "_Selector", services: Services) -> None:
        super().__init__(name, role)
        self._selector, self._services = selector, services

    async def on_messages(
        self, messages: Sequence[BaseChatMessage], cancellation_token: CancellationToken
    ) -> Response:
        parts, heard = self._selector.turn.parts, ""
        if self.name in _REFUSALS:
            parts.append(Part("supervisor", _REFUSALS[self.name], "refused"))
        elif self.name in SPECIALISTS:
            work = asyncio.ensure_future(self._work())
            parts.append(await self._selector.token.link_future(work))
            heard = fenced(clipped(parts[-1].text, _HEARD_TOKENS))
        return Response(chat_message=TextMessage(content=heard, source=self.name))

    async def on_reset(self, cancellation_token: CancellationToken) -> None:
        """The turn holds all the state."""

    async def _work(self) -> Part:
        turn, services = self._selector.turn, self._services
        turn.delegations += 1
        reads = [name for name in SPECIALISTS[self.name].reads if name != ATTACHED]
        try:
            runner = ToolRunner(self.name, turn, services, await services.tools(self.name, reads))
            return await analyst.work(runner, Task(self.name, change=self._selector.change))
        except ByleaveError as error:
            return Part(self.name, str(error), status_of(error))


class _Selector(ChatCompletionClient):
    """Our model, as the client that AutoGen asks for the next speaker."""

    token: CancellationToken

    def __init__(self, agent: Agent, turn: Turn) -> None:
        self._agent, self.turn, self.change = agent, turn, ""
        self.candidates: list[str] = []

    async def create(self, messages: Sequence[LLMMessage], **_: Any) -> CreateResult:
        work = asyncio.ensure_future(self._choose(_text(messages)))
        speaker = await self.token.link_future(work)
        usage = self.total_usage()
        return CreateResult(finish_reason="stop", content=speaker, usage=usage, cached=False)

    async def _choose(self, text: str) -> str:
        speakers = {"type": "string", "enum": self.candidates}
        schema = closed_object(speaker=speakers, change={"type": "string"})
        request, key = Request((Message("user", text),), (), schema), f"pick{self.turn.delegations}"
        try:
            async with self._agent.budget.turn():
                choice = await converse(self._agent, key, "Choose a speaker", request, _Choice)
        except ByleaveError as error:
            problem = str(error)
        else:
            if choice.speaker in self.candidates:
                self.change = choice.change or ""
                return choice.speaker
            if self.turn.parts:
                return "done"
            problem = "The model chose no specialist; ask again without --engine."
        self.turn.parts.append(Part("supervisor", problem, "incomplete"))
        return "done"

    async def create_stream(
        self, messages: Sequence[LLMMessage], **_: Any
    ) -> AsyncGenerator[str | CreateResult, None]:
        yield await self.create(messages)

    async def close(self) -> None:
        """The run owns the model."""

    def total_usage(self) -> RequestUsage:
        used = [step.usage for step in self._agent.journal.steps]
        return RequestUsage(sum(u.input_tokens for u in used), sum(u.output_tokens for u in used))

    def actual_usage(self) -> RequestUsage:
        return self.total_usage()

    def count_tokens(self, messages: Sequence[LLMMessage], **_: Any) -> int:
        return estimate_tokens(_text(messages))

    def remaining_tokens(self, messages: Sequence[LLMMessage], **_: Any) -> int:
        return self._agent.prompt_tokens - self.count_tokens(messages)

    @property
    def model_info(self) -> Any:
        return {
            "family": "unknown",
            "vision": False,
            "function_calling": False,
            "json_output": True,
        }

    capabilities = model_info


def _text(messages: Sequence[LLMMessage]) -> str:
    return "\n\n".join(str(message.content) for message in messages)
