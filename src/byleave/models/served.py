"""One model on one server: its queue, its retries, and what has been learnt about it."""

import asyncio
import pkgutil
import random
from dataclasses import replace

from byleave.core.errors import InputError
from byleave.core.loading import loading_libraries
from byleave.core.settings.model import ModelSettings
from byleave.guard.secrets import MASK
from byleave.guard.strings import map_strings
from byleave.models.abilities import fit
from byleave.models.backend import Backend, Completion
from byleave.models.connection import Connection
from byleave.models.failures import AttemptError, Kind, quoted
from byleave.models.limits import limits_of, usage_of
from byleave.models.names import Endpoint
from byleave.models.protocol import ModelError, PromptTooLongError, Reply, Request
from byleave.models.providers import Ability
from byleave.models.structured import without_thinking

MAX_WAIT_SECONDS = 60
RATE_WINDOW_SECONDS = 60
"""Vendors count requests by the minute, so a limit that names no wait is over after this."""

_SHORT_ANSWER_TOKENS = 4000
# Doing without these costs the user nothing.
_HARMLESS = {Ability.TOOL_CHOICE, Ability.COMPLETION_LIMIT, Ability.SEALED_THINKING}

_Answered = tuple[Completion, frozenset[Ability]]
"""An answer, and the abilities that were left when it came."""


class ServedModel:
    """It counts as down once `down_after` requests in a row have run out of retries."""

    def __init__(self, endpoint: Endpoint, settings: ModelSettings, down_after: int) -> None:
        self._endpoint, self._settings, self._down_after = endpoint, settings, down_after
        self._connection = Connection(endpoint, settings.timeout_seconds)
        self._backend = _open_backend(endpoint, settings, self._connection)
        self.limits = limits_of(endpoint, settings, self._backend.known)
        self._turns = asyncio.Semaphore(settings.concurrency_of(endpoint.provider))
        unwanted = self._backend.known.lacks | (set() if settings.effort else {Ability.EFFORT})
        self._presumed = self._abilities = endpoint.record.abilities - unwanted
        self._most_output = self.limits.most_output
        self._proven: frozenset[Ability] = frozenset()
        self._failures_in_a_row = 0
        self._down: AttemptError | None = None

    @property
    def name(self) -> str:
        return self._endpoint.name

    async def complete(self, request: Request) -> Reply:
        try:
            # The turn is held through the waits, so that a busy server gets no extra requests.
            async with self._turns:
                completion, abilities = await self._with_retries(request)
        except AttemptError as failure:
            kind = PromptTooLongError if failure.kind is Kind.TOO_LONG else ModelError
            raise kind(f"{self.name} {failure.cause}; {failure.remedy}.") from None
        usage = usage_of(self._endpoint, self._settings, completion.tokens)
        if completion.declined:
            reason = quoted(completion.text, self._endpoint)
            error = ModelError(f"{self.name} declined to answer{reason}; try another model.")
            error.usage = usage
            raise error
        # Neither the arguments of a call nor a signature can be trusted once they are cut off.
        calls, turn = ((), None) if completion.cut_off else (completion.tool_calls, completion.turn)
        if turn and (key := self._endpoint.key) and len(key) >= 8:
            turn = replace(turn, parts=map_strings(turn.parts, lambda t: t.replace(key, MASK)))
        lost = self._presumed - abilities - _HARMLESS
        refused = tuple(ability.value for ability in Ability if ability in lost)
        text = without_thinking(completion.text)
        return Reply(text, calls, self.name, usage, completion.cut_off, turn, refused)

    async def close(self) -> None:
        await self._connection.client.aclose()

    async def _with_retries(self, request: Request) -> _Answered:
        retries, waited = 0, 0.0
        while not self._down:
            try:
                answered = await self._within_abilities(request)
            except AttemptError as failure:
                wait = self._wait_after(failure, retries, waited)
                if wait is None:
                    self._give_up(failure)
                    raise
                retries, waited = retries + 1, waited + wait
                await asyncio.sleep(wait)
            else:
                self._failures_in_a_row = 0
                return answered
        raise AttemptError(Kind.LASTING, self._down.cause, self._down.remedy)

    async def _within_abilities(self, request: Request) -> _Answered:
        """Asks for less each time the server says that it lacks something, and remembers it."""
        abilities, most = self._abilities, self._most_output
        output = min(request.output_tokens or self.limits.output, most)
        while True:
            fitted = fit(request, abilities, output, self._backend.known.shows_schema)
            try:
                completion = await self._connection.attempt(self._backend, fitted)
            except AttemptError as failure:
                # A limit that we guessed gives way. Groq and vLLM count it as part of the prompt.
                may_shorten = output > _SHORT_ANSWER_TOKENS and not self._settings.output_tokens
                if failure.lacks:
                    abilities -= {failure.lacks}
                elif may_shorten and failure.kind is Kind.ANSWER_TOO_LONG:
                    output = most = max(output // 2, _SHORT_ANSWER_TOKENS)
                elif may_shorten and failure.kind is Kind.TOO_LONG:
                    output = max(output // 3, _SHORT_ANSWER_TOKENS)
                else:
                    raise
            else:
                # Only an answer shows that the server's complaint was read rightly. One about
                # something that it has done before was about that request alone.
                self._proven |= fitted.uses
                self._abilities &= abilities | self._proven
                self._most_output = min(self._most_output, most)
                return completion, abilities

    def _wait_after(self, failure: AttemptError, retries: int, waited: float) -> float | None:
        most = self._settings.retries
        back_off = (
            self._settings.retry_seconds * 2.0 ** min(retries, 30) * random.uniform(0.75, 1.25)
        )
        if most and failure.kind is Kind.RATE_LIMIT and failure.wait is None:
            pause = min(max(back_off, RATE_WINDOW_SECONDS / 120), RATE_WINDOW_SECONDS / 4)
            return pause if waited < RATE_WINDOW_SECONDS else None
        allowed = {Kind.PASSING: most, Kind.RATE_LIMIT: most, Kind.TIMEOUT: min(most, 1)}
        if retries >= allowed.get(failure.kind, 0) or _wait_is_too_long(failure):
            return None
        return max(failure.wait or 0, min(back_off, MAX_WAIT_SECONDS))

    def _give_up(self, failure: AttemptError) -> None:
        if failure.kind in (Kind.REJECTED, Kind.TOO_LONG):
            return
        self._failures_in_a_row += 1
        lasting = failure.kind in (Kind.LASTING, Kind.ANSWER_TOO_LONG) or _wait_is_too_long(failure)
        if lasting or self._failures_in_a_row >= self._down_after:
            self._down = failure


def _open_backend(endpoint: Endpoint, settings: ModelSettings, connection: Connection) -> Backend:
    record = endpoint.record
    try:
        with loading_libraries():
            make = pkgutil.resolve_name(f"byleave.models.{record.backend}")
            backend: Backend = make(endpoint, settings, connection)
    except ImportError:
        if not record.extra:
            raise
        raise InputError(
            f"{endpoint.name} needs the `{record.extra}` extra; in byleave's folder, run "
            f"`pip install '.[{record.extra}]'`, or `pipx install --force '.[{record.extra}]'`."
        ) from None
    return backend


def _wait_is_too_long(failure: AttemptError) -> bool:
    """A retry sooner than the server asks would only be refused again."""
    return (failure.wait or 0) > MAX_WAIT_SECONDS
