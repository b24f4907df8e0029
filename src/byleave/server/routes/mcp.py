"""The tools over streamable HTTP, as the caller."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from fastapi import FastAPI, Request, Response
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from starlette.types import Message, Receive, Scope, Send

from byleave.server.bodies import parse_json
from byleave.server.callers import authenticate, lane
from byleave.server.hosted import session_of
from byleave.server.routing import Router, turn_in
from byleave.tools.registry import registry
from byleave.tools.server import build_server, calling_as

router = Router("mcp", "", documented=False)


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    # The SDK's check of host names guards servers that trust their network. This one asks every
    # request for a bearer token, which a page that was rebound to it does not have.
    any_host = TransportSecuritySettings(enable_dns_rebinding_protection=False)
    app.state.mcp = {
        read_only: StreamableHTTPSessionManager(
            build_server(registry(read_only=read_only)),
            json_response=True,
            # Any machine can answer any request, and each is authenticated afresh.
            stateless=True,
            security_settings=any_host,
        )
        for read_only in (True, False)
    }
    async with AsyncExitStack() as stack:
        for manager in app.state.mcp.values():
            await stack.enter_async_context(manager.run())
        yield


@router.post("/mcp", lane="questions")
async def call_mcp(request: Request) -> Response:
    caller, runtime = await authenticate(request)
    body = await request.body()
    parse_json(body)
    manager = request.app.state.mcp[caller.scope.role == "viewer"]
    answer = _Answer(body, request.receive)
    async with turn_in(request, "questions"):
        with calling_as(await lane(request, "questions").start(lambda: session_of(runtime))):
            await manager.handle_request(request.scope, answer.receive, answer.keep)
    return answer


class _Answer(Response):
    """Gives the SDK the body that was read already, and holds its reply until it is sent."""

    def __init__(self, body: bytes, receive: Receive) -> None:
        super().__init__()
        self._unread: list[Message] = [{"type": "http.request", "body": body}]
        self._receive = receive
        self._messages: list[Message] = []

    async def receive(self) -> Message:
        return self._unread.pop() if self._unread else await self._receive()

    async def keep(self, message: Message) -> None:
        self._messages.append(message)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        for message in self._messages:
            await send(message)
