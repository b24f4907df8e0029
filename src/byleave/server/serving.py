"""Listening on a port."""

import os
import socket

import uvicorn
from fastapi import FastAPI

from byleave.core.errors import InputError
from byleave.core.settings import Settings

_BACKLOG = 2048
# Longer than clients and proxies keep an idle connection, so that they are the ones to close it.
_IDLE_SECONDS = 75
_PARTING_SECONDS = 20


class Server(uvicorn.Server):
    def __init__(self, app: FastAPI) -> None:
        settings: Settings = app.state.site.settings
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            server_header=False,
            ws="none",
            lifespan="on",
            backlog=_BACKLOG,
            timeout_keep_alive=_IDLE_SECONDS,
            timeout_graceful_shutdown=_PARTING_SECONDS,
            proxy_headers=bool(settings.server.proxies),
            forwarded_allow_ips=list(settings.server.proxies),
        )
        super().__init__(config)
        self._app = app

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Live streams would otherwise stay open for as long as the server waits for them.
        self._app.state.stopping = True
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        made = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "no such address"
        raise InputError(
            f"Cannot listen on {host}:{port} ({cause}); give another --host or --port."
        ) from error
    # asyncio turns off Nagle's delay, 40 ms an answer, only on a socket that says it is TCP.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, made.detach())


def local_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
