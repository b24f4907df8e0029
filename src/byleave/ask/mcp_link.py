"""The MCP client that a model's questions share, with the event loop that it lives in."""

from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from anyio.from_thread import BlockingPortal, start_blocking_portal

from byleave.ask.agent.state import Turn
from byleave.runs.lease import Lease
from byleave.runs.runtime import Runtime
from byleave.tools.client import connect
from byleave.tools.session import Session
from byleave.tools.toolbox import Connection

_LOOK_SECONDS = 0.2


@dataclass(frozen=True)
class Link:
    connection: Connection
    _portal: BlockingPortal

    def run_while_held(self, lease: Lease, work: Callable[[], Coroutine[Any, Any, Turn]]) -> Turn:
        future = self._portal.start_task_soon(work)
        try:
            while not wait([future], _LOOK_SECONDS).done:
                lease.require_wanted()
        finally:
            future.cancel()
        turn: Turn = future.result()
        return turn


@contextmanager
def open_link(runtime: Runtime) -> Iterator[Link]:
    """`runtime` only opens it. Each call is made as the user who asks."""
    session = Session(runtime.settings, runtime.scope, runtime.database)
    with start_blocking_portal() as portal:
        held = portal.wrap_async_context_manager(connect(session))
        client = held.__enter__()
        try:
            yield Link(client.connection, portal)
        finally:
            # Not told of an error, which the SDK would wrap in exception groups.
            held.__exit__(None, None, None)
