"""Lanes: a thread pool for each kind of request. An organisation waits only behind its own."""

import asyncio
import contextvars
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Literal, TypeVar

from byleave.core.errors import TooManyError

Result = TypeVar("Result")
LaneName = Literal[
    "identify", "quick", "slow", "password", "webhook", "diffs",
    "identify_heavy", "figures", "questions", "parsing",
]  # fmt: skip
"""`identify` finds out who is calling. `slow` waits on a forge, a tracker or a model."""
HEAVY: tuple[LaneName, ...] = ("figures", "questions", "parsing")
"""Their callers are identified apart too, so they share no queue with the other requests."""
WATCHED: tuple[LaneName, ...] = ("questions", "parsing", "diffs")
"""A read in these can last, so it is told when its client leaves."""

# Threads in all, and for one organisation or stranger. More of the quick ones would only fight
# over the interpreter. Each password thread holds Argon2's memory and a core.
_WIDTHS: dict[LaneName, tuple[int, int]] = {
    "identify": (2, 2),
    "quick": (6, 2),
    "slow": (48, 12),
    "password": (2, 1),
    "webhook": (4, 2),
    "diffs": (12, 4),
    "identify_heavy": (1, 1),
    "figures": (3, 2),
    "questions": (48, 12),
    "parsing": (12, 4),
}
_RETRY_SECONDS = 2


class Lane:
    def __init__(self, name: LaneName, waiting: int) -> None:
        threads, each = _WIDTHS[name]
        self._pool = ThreadPoolExecutor(threads, f"byleave-{name}")
        self._most = each + waiting
        self._present: Counter[str] = Counter()
        self._turns: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(each))

    @asynccontextmanager
    async def turn(self, who: str) -> AsyncIterator[None]:
        if self._present[who] >= self._most:
            raise TooManyError("Too many of your requests are waiting; slow down.", _RETRY_SECONDS)
        self._present[who] += 1
        try:
            async with self._turns[who]:
                yield
        finally:
            self._present[who] -= 1
            if not self._present[who]:
                del self._present[who], self._turns[who]

    async def run(self, who: str, work: Callable[[], Result]) -> Result:
        async with self.turn(who):
            return await self.start(work)

    def start(self, work: Callable[[], Result]) -> "asyncio.Future[Result]":
        """Starts the work without waiting for its organisation's turn."""
        context = contextvars.copy_context()
        return asyncio.get_running_loop().run_in_executor(self._pool, context.run, work)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


def open_lanes(waiting: int) -> dict[LaneName, Lane]:
    return {name: Lane(name, waiting) for name in _WIDTHS}
