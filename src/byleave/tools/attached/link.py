"""One kept-open connection to an attached server.

It has a thread and an event loop of its own, so it outlives a run's loop and serves the publisher,
which has none.
"""

import atexit
import logging
import os
import tempfile
import threading
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TextIO, TypeVar

import anyio
from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError, types

from byleave.core.errors import InputError, NotFoundError, UnavailableError
from byleave.core.identity import digest
from byleave.core.settings import Settings
from byleave.core.settings.attached import Server
from byleave.core.text import shorten
from byleave.guard.secrets import mask
from byleave.guard.terminal import one_line
from byleave.tools.attached.transport import listed_tools, opened

T = TypeVar("T")

_REST_SECONDS = 60
_NOT_RUN = (types.INVALID_PARAMS, types.METHOD_NOT_FOUND)

_log = logging.getLogger(__name__)
_links: dict[tuple[str, str, Path], "Link"] = {}
_links_lock = threading.Lock()


class NoAnswerError(UnavailableError):
    """The request may have been carried out."""

    timed_out = False


class _Connection:
    def __init__(self, server: Server, folder: Path, errors: TextIO) -> None:
        self._seconds = server.timeout_seconds
        with ExitStack() as stack:
            self._portal = stack.enter_context(start_blocking_portal())
            held = self._portal.wrap_async_context_manager(opened(server, folder, errors))
            self._client = stack.enter_context(held)
            self._stack = stack.pop_all()

    def run(self, request: Callable[[Client], Awaitable[T]]) -> T:
        async def limited() -> T:
            with anyio.fail_after(self._seconds):
                return await request(self._client)

        return self._portal.call(limited)

    def close(self) -> None:
        try:
            self._stack.close()
        except Exception as error:  # noqa: BLE001 - it is being given up, and the log has why
            _log.debug("An attached server closed badly: %s", type(error).__name__)


class Link:
    def __init__(self, name: str, server: Server, folder: Path, secrets: list[str]) -> None:
        self.name, self.server = name, server
        self._folder, self._secrets = folder, secrets
        self._lock = threading.Lock()
        self._connection: _Connection | None = None
        self._errors: TextIO | None = None
        self._tools: list[types.Tool] = []
        self._in_doubt = False
        self._resting: tuple[float, str] = (0, "")

    def tools(self, *, afresh: bool = False) -> list[types.Tool]:
        """With `afresh`, the server has just proved to be alive, or has been restarted."""
        self._ready(afresh)
        return self._tools

    def read(self, tool: str, arguments: dict[str, Any]) -> types.CallToolResult:
        """For a call that may be repeated, as it is once if the server turns out to be dead."""
        try:
            return self.call_once(tool, arguments)
        except NoAnswerError as error:
            if error.timed_out:
                raise
        return self.call_once(tool, arguments)

    def call_once(self, tool: str, arguments: dict[str, Any]) -> types.CallToolResult:
        """Any error but NoAnswerError means that the tool was not run."""
        connection = self._ready(False)
        try:
            # The session's call, since the client's own may send a request again.
            result = connection.run(lambda client: client.session.call_tool(tool, arguments))
        except Exception as error:
            said = f"{tool} on the MCP server {self.name}"
            if isinstance(error, MCPError) and error.code in _NOT_RUN:
                cause = self._cause(error)
                raise InputError(f"{said} was refused ({cause}); check the arguments.") from error
            self._in_doubt = True
            failure = NoAnswerError(f"{said} gave no answer ({self._cause(error)}).")
            failure.timed_out = isinstance(error, TimeoutError)
            raise failure from error
        return result

    def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()
        if self._errors:
            self._errors.close()

    def _ready(self, check: bool) -> _Connection:
        with self._lock:
            if self._connection and (check or self._in_doubt):
                try:
                    self._tools = self._connection.run(listed_tools)
                except Exception as error:  # noqa: BLE001 - logged, and mended by a restart
                    _log.debug("Restarting the MCP server %s (%s)", self.name, self._cause(error))
                    self.close()
            self._in_doubt = False
            return self._connection or self._start()

    def _start(self) -> _Connection:
        if time.monotonic() < self._resting[0]:
            raise UnavailableError(self._resting[1])
        self._errors = tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace")  # noqa: SIM115
        began = time.monotonic()
        try:
            self._connection = _Connection(self.server, self._folder, self._errors)
            self._tools = self._connection.run(listed_tools)
        except Exception as error:
            cause = self._cause(error, self._last_words(self._errors))
            self.close()
            problem = (
                f"The MCP server {self.name} is not available ({cause}); "
                "check its entry in mcpServers."
            )
            # One that hangs at its start must not cost every question its whole time limit.
            if time.monotonic() - began >= self.server.timeout_seconds:
                self._resting = (time.monotonic() + _REST_SECONDS, problem)
            raise UnavailableError(problem) from error
        return self._connection

    def _last_words(self, errors: TextIO) -> str:
        errors.seek(max(os.fstat(errors.fileno()).st_size - 8000, 0))
        lines = [line for line in mask(errors.read(), known=self._secrets).split("\n") if line]
        return next(
            (line for line in reversed(lines) if "error" in line.lower()), "".join(lines[-1:])
        )

    def _cause(self, error: BaseException, logged: str = "") -> str:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        if isinstance(error, TimeoutError):
            return f"it took more than {self.server.timeout_seconds:g} s"
        said = ": ".join(filter(None, (str(error) or type(error).__name__, logged)))
        # A gateway's key can be anywhere in its URL.
        said = said.replace(self.server.url, "its URL") if self.server.url else said
        return shorten(one_line(mask(said, known=self._secrets)), 300)


def servers_for(settings: Settings, org: str) -> list[str]:
    return [name for name, one in settings.servers.items() if org in one.orgs and not one.disabled]


def link_to(settings: Settings, org: str, name: str) -> Link:
    """The process has one for each server and organisation, so they share no server's memory."""
    if name not in servers_for(settings, org):
        raise NotFoundError(f"No MCP server {name!r} is attached here; add it to mcpServers.")
    server, key = settings.servers[name], (org, name, settings.home)
    with _links_lock:
        if key in _links and _links[key].server != server:
            _links.pop(key).close()
        if key not in _links:
            folder = settings.home / "attached" / digest(org, name)[:12]
            _links[key] = Link(name, server, folder, settings.secrets())
        return _links[key]


@atexit.register
def close_links() -> None:
    with _links_lock:
        while _links:
            _links.popitem()[1].close()
