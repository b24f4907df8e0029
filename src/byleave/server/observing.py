"""Gives each request an id, a line in the log and its count."""

import logging
import os
import re
import time
from http import HTTPMethod

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from byleave.server.logs import REQUEST_ID
from byleave.server.metrics import Metrics

_HEADER = "x-request-id"
# What proxies make: a UUID, with or without its hyphens.
_GIVEN_ID = re.compile(r"[0-9a-fA-F]{8}(-?[0-9a-fA-F]{4}){3}-?[0-9a-fA-F]{12}")
_HUNG_UP = 499

log = logging.getLogger("byleave.requests")


class Observer:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        metrics: Metrics = scope["app"].state.metrics
        given = Headers(scope=scope).get(_HEADER, "")
        request_id = given if _GIVEN_ID.fullmatch(given) else os.urandom(16).hex()
        started, status, answered = time.perf_counter(), _HUNG_UP, 0.0

        async def send_with_id(message: Message) -> None:
            nonlocal status, answered
            if message["type"] == "http.response.start":
                status, answered = message["status"], time.perf_counter()
                MutableHeaders(scope=message)[_HEADER] = request_id
            await send(message)

        token = REQUEST_ID.set(request_id)
        try:
            with metrics.open.track_inprogress():
                await self.app(scope, receive, send_with_id)
        finally:
            _note(scope, metrics, status, (answered or time.perf_counter()) - started)
            REQUEST_ID.reset(token)


def _note(scope: Scope, metrics: Metrics, status: int, seconds: float) -> None:
    # Only the route's template: a path or a query may hold a secret, and has no end of values.
    route = getattr(scope.get("route"), "path", "unmatched")
    method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "OTHER"
    metrics.requests.labels(method, route, status).inc()
    metrics.seconds.labels(method, route).observe(seconds)
    fields = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
    fields["client"] = (scope.get("client") or [None])[0]
    if caller := scope.get("state", {}).get("caller"):
        fields |= {"org": caller.scope.org, "user": caller.user.id}
    log.log(logging.ERROR if status >= 500 else logging.INFO, "request", extra={"fields": fields})
