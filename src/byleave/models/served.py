"""One model on one server: its queue, its retries, and what has been learnt about it."""

import asyncio
import random
from collections.abc import Callable

import msgspec

from byleave.core.settings.model import ModelSettings
from byleave.core.usage import Usage
from byleave.models.abilities import PRESUMED, fit
from byleave.models.failures import AttemptError, Kind, diagnose, quoted, unreadable
from byleave.models.names import Endpoint
from byleave.models.protocol import ModelError, PromptTooLongError, Reply, Request
from byleave.models.structured import without_thinking
from byleave.models.transport import Transport
from byleave.models.wires.anthropic import AnthropicMessages
from byleave.models.wires.chat_completions import ChatCompletions
from byleave.models.wires.ollama import OllamaChat
from byleave.models.wires.wire import Completion, Wire

MAX_WAIT_SECONDS = 60

_WIRES: dict[str, Callable[[Endpoint, ModelSettings], Wire]] = {
    "openai": ChatCompletions,
    "anthropic": AnthropicMessages,
    "groq": ChatCompletions,
    "ollama": OllamaChat,
    "vllm": ChatCompletions,
}


class ServedModel:
    """It counts as down once `down_after` requests in a row have run out of retries."""

    def __init__(self, endpoint: Endpoint, settings: ModelSettings, down_after: int) -> None:
        self._endpoint, self._settings, self._down_after = endpoint, settings, down_after
        self._wire = _WIRES[endpoint.provider](endpoint, settings)
        self._transport = Transport(endpoint, self._wire, settings.timeout_seconds)
        self._turns = asyncio.Semaphore(settings.concurrency_of(endpoint.provider))
        self._abilities = PRESUMED[endpoint.provider]
        self._failures_in_a_row = 0
        self._down: AttemptError | None = None

    @property
    def name(self) -> str:
        return self._endpoint.name

    async def complete(self, request: Request) -> Reply:
        try:
            # The turn is held through the waits, so that a busy server gets no extra requests.
            async with self._turns:
                completion = await self._with_retries(request)
        except AttemptError as failure:
            kind = PromptTooLongError if failure.kind is Kind.TOO_LONG else ModelError
            raise kind(f"{self.name} {failure.cause}; {failure.remedy}.") from None
        usage = self._usage(completion)
        if completion.declined:
            reason = quoted(completion.text, self._endpoint)
            error = ModelError(f"{self.name} declined to answer{reason}; try another model.")
            error.usage = usage
            raise error
        # The arguments of a call that was cut off cannot be trusted to be whole.
        calls = () if completion.cut_off else completion.tool_calls
        return Reply(without_thinking(completion.text), calls, self.name, usage, completion.cut_off)

    async def close(self) -> None:
        await self._transport.close()

    async def _with_retries(self, request: Request) -> Completion:
        retries = 0
        while not self._down:
            try:
                completion = await self._within_abilities(request)
            except AttemptError as failure:
                wait = self._wait_after(failure, retries)
                if wait is None:
                    self._give_up(failure)
                    raise
                retries += 1
                await asyncio.sleep(wait)
            else:
                self._failures_in_a_row = 0
                return completion
        raise AttemptError(Kind.LASTING, self._down.cause, self._down.remedy)

    async def _within_abilities(self, request: Request) -> Completion:
        """Asks for less each time the server says that it lacks something, and remembers it."""
        abilities = self._abilities
        while True:
            fitted = fit(request, self._endpoint.provider, abilities)
            status, headers, body = await self._transport.post(self._wire.encode(fitted))
            if 200 <= status < 300:
                # Only an answer shows that the server's complaint was read rightly.
                self._abilities &= abilities
                return self._decode(body)
            failure = diagnose(self._endpoint, status, headers, body, fitted.uses)
            if failure.lacks is None:
                raise failure
            abilities -= {failure.lacks}

    def _decode(self, body: bytes) -> Completion:
        try:
            return self._wire.decode(body.decode("utf-8-sig", "replace").encode())
        except (msgspec.DecodeError, RecursionError):
            raise unreadable(self._endpoint, body) from None

    def _wait_after(self, failure: AttemptError, retries: int) -> float | None:
        allowed = {
            Kind.PASSING: self._settings.retries,
            Kind.TIMEOUT: min(self._settings.retries, 1),
        }
        if retries >= allowed.get(failure.kind, 0) or _wait_is_too_long(failure):
            return None
        back_off = self._settings.retry_seconds * 2.0**retries * random.uniform(0.75, 1.25)
        return max(failure.wait or 0, min(back_off, MAX_WAIT_SECONDS))

    def _give_up(self, failure: AttemptError) -> None:
        if failure.kind in (Kind.REJECTED, Kind.TOO_LONG):
            return
        self._failures_in_a_row += 1
        lasting = failure.kind is Kind.LASTING or _wait_is_too_long(failure)
        if lasting or self._failures_in_a_row >= self._down_after:
            self._down = failure

    def _usage(self, completion: Completion) -> Usage:
        read, written = completion.input_tokens, completion.output_tokens
        price = self._settings.prices.get(self.name)
        cost = None
        if price is not None and read is not None and written is not None:
            cost = (read * price.input + written * price.output) / 1_000_000
        return Usage(1, read or 0, written or 0, cost)


def _wait_is_too_long(failure: AttemptError) -> bool:
    """A retry sooner than the server asks would only be refused again."""
    return (failure.wait or 0) > MAX_WAIT_SECONDS
