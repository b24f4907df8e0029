"""The application: every module of `routes`, behind one edge."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, AsyncExitStack, ExitStack, asynccontextmanager
from functools import cache

from fastapi import FastAPI
from starlette.middleware import Middleware

from byleave.accounts.site import Site
from byleave.core.discovery import modules_of
from byleave.server.edge import Edge
from byleave.server.errors import EXPLAINED, answer_error
from byleave.server.lanes import open_lanes
from byleave.server.openapi import document
from byleave.server.parsers import Parsers
from byleave.worker.queue.worker import working


def create_app(
    site: Site, work: Callable[[Site], AbstractContextManager[threading.Event | None]] = working
) -> FastAPI:
    """`work` works on the queue while the application runs. Its event says that it is down."""
    modules = modules_of("byleave.server.routes")

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            app.state.lanes = open_lanes(site.settings.server.waiting)
            for lane in app.state.lanes.values():
                stack.callback(lane.close)
            app.state.parsers = Parsers(site.settings)
            stack.push_async_callback(asyncio.to_thread, app.state.parsers.close)
            for module in modules:
                if hasattr(module, "lifespan"):
                    await stack.enter_async_context(module.lifespan(app))
            if site.settings.queue.serve:
                worker = ExitStack()
                app.state.queue_is_down = worker.enter_context(work(site))
                stack.push_async_callback(asyncio.to_thread, worker.close)
            yield

    added = [each for module in modules for each in getattr(module, "middleware", ())]
    app = FastAPI(
        lifespan=lifespan,
        middleware=[*added, Middleware(Edge, site.settings)],
        exception_handlers=dict.fromkeys(EXPLAINED, answer_error),
        openapi_url=None,
        redirect_slashes=False,
        # FastAPI's own spans and logs would export addresses and rejected input unmasked.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.site = site
    app.state.stopping, app.state.queue_is_down = False, None
    app.state.tokens_being_noted = set()
    app.state.document = cache(lambda: document(app))
    for module in modules:
        # One flat table is matched faster than a router for each module.
        app.router.routes.extend(module.router.api.routes)
    return app
