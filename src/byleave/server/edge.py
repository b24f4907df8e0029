"""What every request passes first: limits on its size and its pace, and the safety headers."""

import logging
import traceback
from urllib.parse import unquote_to_bytes

import anyio
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from byleave.core.settings import Settings
from byleave.server.errors import masked, problem, respond

_MAX_URL_BYTES = 8192
_MAX_REQUESTS = 4000
_MAX_HELD_BYTES = 100_000_000
_SILENCE_SECONDS = 20
_HEADERS = {
    "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
}

log = logging.getLogger(__name__)


def allow_body(request: Request, size: int, *, streamed: bool = False) -> None:
    """For a route that takes more than `server.body_kib`, before it reads."""
    request.state.body_limit, request.state.streamed = size, streamed


class Edge:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app, self.settings = app, settings
        self.requests = 0
        self.held_bytes = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        limited = _LimitedRequest(self, scope, receive, send)
        self.requests += 1
        try:
            await (self._refusal(scope) or self.app)(scope, limited.receive, limited.send)
        except ClientDisconnect:
            pass
        except Exception:  # noqa: BLE001 - the caller is told, and the log has it
            told = masked(Request(scope), traceback.format_exc())
            log.error("%s %r failed: %s", scope["method"], scope["path"], told)
            if not limited.answered:
                said = problem(500, "byleave failed; the server's log has the cause.")
                await respond(500, said)(scope, receive, limited.send)
        finally:
            self.requests -= 1
            self.held_bytes -= limited.held

    def _refusal(self, scope: Scope) -> ASGIApp | None:
        if len(scope["path"]) + len(scope["query_string"]) > _MAX_URL_BYTES:
            status, cause = 414, f"The address is over {_MAX_URL_BYTES:,} bytes; shorten it."
        elif "\0" in scope["path"] or b"\0" in unquote_to_bytes(scope["query_string"]):
            status, cause = 400, "The address holds a NUL character; remove it."
        elif self.requests > _MAX_REQUESTS:
            status, cause = 503, "The server is full; try again shortly."
        else:
            return None
        return respond(status, problem(status, cause))


class _LimitedRequest:
    """Wraps one request's `receive` and `send`, to limit its body and add the headers."""

    def __init__(self, edge: Edge, scope: Scope, receive: Receive, send: Send) -> None:
        self._edge, self._scope, self._receive, self._send = edge, scope, receive, send
        self._size, self._reading = 0, True
        self.held, self.answered = 0, False

    async def receive(self) -> Message:
        if not self._reading or self.answered:
            return await self._receive()
        declared = Headers(scope=self._scope).get("content-length", "")
        self._require_within(int(declared) if declared.isdecimal() else 0)
        try:
            with anyio.fail_after(_SILENCE_SECONDS):
                message = await self._receive()
        except TimeoutError:
            raise HTTPException(408, "The body stopped coming; send it again.") from None
        size = len(message.get("body", b""))
        self._size += size
        self._reading = message.get("more_body", False)
        self._require_within(self._size)
        if not self._scope.get("state", {}).get("streamed"):
            self.held += size
            self._edge.held_bytes += size
            if self._reading and self._edge.held_bytes > _MAX_HELD_BYTES:
                raise HTTPException(503, "The server is taking in too much; try again shortly.")
        return message

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.answered = True
            headers = MutableHeaders(scope=message)
            for name, value in _HEADERS.items():
                headers.setdefault(name, value)
        await self._send(message)

    def _require_within(self, size: int) -> None:
        usual = self._edge.settings.server.body_kib * 1024
        if size > (limit := self._scope.get("state", {}).get("body_limit", usual)):
            raise HTTPException(413, f"The body is over the limit of {limit:,} bytes; send less.")
