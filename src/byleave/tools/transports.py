"""Serving one session to outside clients, over stdio or streamable HTTP."""

import hmac
import socket
from typing import Any

from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from byleave.tools.server import calling_as
from byleave.tools.session import Session


async def serve_stdio(server: Server[Any], session: Session) -> None:
    with calling_as(session):
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())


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
