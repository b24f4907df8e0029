"""Serving one session to outside clients, over stdio or streamable HTTP."""

import asyncio
import hmac
import signal
import socket
from typing import Any

import anyio
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from byleave.tools.server import calling_as
from byleave.tools.session import Session


async def serve_stdio(server: Server[Any], session: Session) -> None:
    """On a signal, running calls finish and remove their snapshots before the process ends."""
    loop, serving = asyncio.get_running_loop(), anyio.CancelScope()
    received: list[int] = []

    def stop(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        received.append(number)
        loop.call_soon_threadsafe(serving.cancel)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    with calling_as(session):
        async with stdio_server() as (reading, writing):
            with serving:
                await server.run(reading, writing, server.create_initialization_options())
            if received:
                # Leaving the block would wait for a read of standard input that may never end.
                signal.raise_signal(received[0])


async def serve_http(server: Server[Any], session: Session, listener: socket.socket) -> None:
    import uvicorn

    # Given a loopback host, the SDK refuses every other Host and Origin.
    app = server.streamable_http_app(
        host=listener.getsockname()[0], stateless_http=True, json_response=True
    )
    config = uvicorn.Config(
        _guarded(app, session), log_config=None, ws="none", timeout_graceful_shutdown=2
    )
    await uvicorn.Server(config).serve([listener])


def _guarded(app: ASGIApp, session: Session) -> ASGIApp:
    expected = session.settings.mcp.token.encode()

    def has_token(scope: Scope) -> bool:
        scheme, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
        given = token.strip().encode("latin-1")
        return scheme.lower() == "bearer" and bool(given) and hmac.compare_digest(given, expected)

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await app(scope, receive, send)
        elif has_token(scope):
            with calling_as(session):
                await app(scope, receive, send)
        else:
            problem = {"error": "Send the server's token as `Authorization: Bearer TOKEN`."}
            await JSONResponse(problem, 401, {"WWW-Authenticate": "Bearer"})(scope, receive, send)

    return guarded
