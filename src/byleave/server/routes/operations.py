"""Health, status, readiness and metrics."""

import asyncio
import hmac
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Literal

from fastapi import FastAPI, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from starlette.middleware import Middleware

from byleave import __version__
from byleave.accounts.site import Site
from byleave.admin.status import ServerStatus, server_status
from byleave.core.errors import ByleaveError, UnavailableError, UnknownCallerError
from byleave.server.callers import Admin, TheSite, bearer, lane
from byleave.server.metrics import Metrics
from byleave.server.observing import Observer
from byleave.server.routing import API, Router
from byleave.store.versions import is_up_to_date

router = Router("operations", prefix="")
middleware = [Middleware(Observer)]

_PATIENCE_SECONDS = 3

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Readiness:
    status: Literal["ready"]


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    site: Site = app.state.site
    app.state.metrics, app.state.probe = Metrics(site.database), None
    yield


@router.get(f"{API}/ready")
async def get_readiness(request: Request, site: TheSite) -> Readiness:
    """503 while the database or the queue's process is down, or the server is stopping."""
    state = request.app.state
    if state.stopping:
        raise UnavailableError("This server is stopping; try another.")
    if state.queue_is_down and state.queue_is_down.is_set():
        raise UnavailableError("The queue's process has ended; another is being started.")
    # Callers share one probe, so a database that hangs holds one thread.
    if state.probe is None or state.probe.done():
        state.probe = lane(request, "slow").start(lambda: _is_usable(site))
    with suppress(TimeoutError):
        if await asyncio.wait_for(asyncio.shield(state.probe), _PATIENCE_SECONDS):
            return Readiness("ready")
    raise UnavailableError("The database cannot be used just now; the server's log has the cause.")


@router.get("/metrics", answer=str, media_type="text/plain")
def get_metrics(request: Request, site: TheSite) -> Response:
    """Totals for Prometheus. Send `server.metrics_token` as a bearer token."""
    expected = site.settings.server.metrics_token
    if not expected:
        raise UnknownCallerError(
            "Metrics are off; the operator can set BYLEAVE_SERVER_METRICS_TOKEN."
        )
    if not hmac.compare_digest(bearer(request).encode(), expected.encode()):
        raise UnknownCallerError("Send the metrics token as `Authorization: Bearer TOKEN`.")
    text = generate_latest(request.app.state.metrics.registry)
    return Response(text, media_type=CONTENT_TYPE_PLAIN_0_0_4)


def _is_usable(site: Site) -> bool:
    try:
        with site.database.read() as connection:
            if is_up_to_date(connection):
                return True
        log.error("Not ready: another byleave has changed the database's format; upgrade this one.")
    except (ByleaveError, PoolTimeoutError) as error:
        log.error("Not ready: %s", error)
    return False


@dataclass(frozen=True)
class Health:
    status: Literal["ok"]
    version: str


@router.get(f"{API}/health")
async def get_health() -> Health:
    """Answers whenever the process does, whatever the database is doing."""
    return Health("ok", __version__)


@router.get(f"{API}/status", lane="slow")
def get_status(runtime: Admin) -> ServerStatus:
    """The version, the organisation's queue, and the checks of `doctor` that are safe to show."""
    return server_status(runtime)
