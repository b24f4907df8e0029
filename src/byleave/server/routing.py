"""How a route is declared.

    router = Router("inbox")

    @router.post("/proposals/{id}/reject")
    def reject_proposal(runtime: Engineer, id: str, body: Rejection) -> Proposal: ...

The handler's name is the operation's id. A plain function runs in a thread of its lane, and an
`async` one on the event loop. Bodies and answers go through msgspec, as the commands' JSON does.
"""

import asyncio
import inspect
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

import msgspec
from fastapi import APIRouter, Query, Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import StreamingResponse

from byleave.core.errors import AbandonedError
from byleave.core.operation import arguments_for, described, parameters_of
from byleave.server.bodies import Body, parse_json
from byleave.server.callers import address_of, lane
from byleave.server.lanes import HEAVY, WATCHED, LaneName
from byleave.server.wording import encode

API = "/api/v1"
_MAX_CHARS = 10_000
Handler = TypeVar("Handler", bound=Callable[..., Any])
EVENT_STREAM = "text/event-stream"
PULSE_SECONDS = 15


@dataclass(frozen=True)
class Shapes:
    """For the OpenAPI document."""

    body: Any
    answer: Any
    media_type: str


class Router:
    def __init__(self, tag: str, prefix: str = API, *, documented: bool = True) -> None:
        self.api = APIRouter(prefix=prefix, tags=[tag], include_in_schema=documented)
        self.get, self.post = _Method(self.api, "GET"), _Method(self.api, "POST")
        self.put, self.patch = _Method(self.api, "PUT"), _Method(self.api, "PATCH")
        self.delete = _Method(self.api, "DELETE")


@dataclass(frozen=True)
class _Method:
    api: APIRouter
    name: str

    def __call__(
        self,
        path: str,
        *,
        status: int = 200,
        lane: LaneName = "quick",
        answer: Any = None,
        media_type: str = "application/json",
        extra: dict[str, Any] | None = None,
    ) -> Callable[[Handler], Handler]:
        """`answer` and `media_type` describe the content of a returned `Response`."""

        def register(handler: Handler) -> Handler:
            returned = inspect.signature(handler).return_annotation
            code = 204 if returned is None else status
            endpoint, body = _endpoint(handler, code, lane)
            is_raw = inspect.isclass(returned) and issubclass(returned, Response)
            endpoint.shapes = Shapes(body, answer if is_raw else returned, media_type)
            endpoint.lane = lane
            self.api.add_api_route(
                path,
                endpoint,
                methods=[self.name],
                status_code=code,
                name=handler.__name__,
                operation_id=handler.__name__,
                description=inspect.getdoc(handler) or "",
                response_class=Response,
                response_model=None,
                openapi_extra=extra,
            )
            return handler

        return register


def json_response(value: object, status: int = 200) -> Response:
    return Response(encode(value), status, media_type="application/json")


def _endpoint(handler: Callable[..., Any], status: int, name: LaneName) -> tuple[Any, Any]:
    parameters = {each.name: each for each in parameters_of(handler)}
    body = parameters.pop("body").annotation if "body" in parameters else None
    assert body is None or issubclass(body, Body)
    takes_request = "request" in parameters
    parameters["request"] = inspect.Parameter(
        "request", inspect.Parameter.KEYWORD_ONLY, annotation=Request
    )
    is_async = inspect.iscoroutinefunction(handler)

    def finish(request: Request, result: object) -> Response:
        if status == 202:
            request.app.state.site.queued.set()
        if isinstance(result, Response):
            return result
        return Response(status_code=status) if status == 204 else json_response(result, status)

    async def endpoint(request: Request, **given: Any) -> Response:
        # The caller has been checked by now, so a stranger's body is never read.
        data = await request.body() if body else b""

        def call() -> Any:
            if takes_request:
                given["request"] = request
            if body:
                given["body"] = msgspec.convert(parse_json(data), body)
            return handler(**arguments_for(handler, given))

        if is_async:
            return finish(request, await call())
        # A change is still made for a client that has gone; an answer alone is of no use.
        is_read = name in HEAVY or request.method == "GET"
        async with turn_in(request, name, droppable=is_read, watched=is_read and name in WATCHED):
            return await lane(request, name).start(lambda: finish(request, call()))

    named = [_for_fastapi(each) for each in parameters.values()]
    endpoint.__signature__ = inspect.Signature(named)  # type: ignore[attr-defined]
    return endpoint, body


@asynccontextmanager
async def turn_in(
    request: Request, name: LaneName, *, droppable: bool = True, watched: bool = True
) -> AsyncIterator[None]:
    """`droppable` work does not begin for a client that has gone, and `watched` work is told."""
    caller = getattr(request.state, "caller", None)
    async with lane(request, name).turn(caller.scope.org if caller else f"@{address_of(request)}"):
        if droppable and await request.is_disconnected():
            raise ClientDisconnect
        watching = asyncio.create_task(_tell_when_gone(request)) if watched and caller else None
        try:
            yield
        except AbandonedError:
            raise ClientDisconnect from None
        finally:
            if watching:
                watching.cancel()


async def _tell_when_gone(request: Request) -> None:
    with suppress(HTTPException):  # A body that nobody asked for is too slow or too large.
        while (await request.receive())["type"] != "http.disconnect":
            pass
        request.state.host.gone.set()


def event_stream(events: AsyncIterator[object | None]) -> StreamingResponse:
    """Each event is one line of JSON. None is a pulse, which keeps proxies from hanging up."""

    async def lines() -> AsyncIterator[bytes]:
        async for event in events:
            yield b":\n\n" if event is None else b"data: %b\n\n" % encode(event)

    return StreamingResponse(lines(), media_type=EVENT_STREAM, headers={"x-accel-buffering": "no"})


def _for_fastapi(parameter: inspect.Parameter) -> inspect.Parameter:
    """With an `Arg` turned into a parameter of the query string."""
    (kind, arg), annotation = described(parameter), parameter.annotation
    if arg in getattr(annotation, "__metadata__", ()):
        most_chars = _MAX_CHARS if kind is str else None
        query = Query(description=arg.help, ge=arg.least, le=arg.most, max_length=most_chars)
        annotation = Annotated[annotation.__origin__, query]
    return parameter.replace(kind=parameter.KEYWORD_ONLY, annotation=annotation)
