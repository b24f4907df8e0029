"""The web app, from the bundle that `make web` builds. It loads nothing from elsewhere."""

import gzip
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import lru_cache
from importlib.resources import files
from pathlib import PurePosixPath

from fastapi import FastAPI, Request, Response
from starlette.convertors import PathConvertor, register_url_convertor
from starlette.types import Receive, Scope, Send

from byleave.core.errors import NotFoundError
from byleave.server.routing import Router

router = Router("web", "", documented=False)

_BUNDLE = files("byleave.server") / "web"
_PAGE_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "cache-control": "no-cache",
    "cross-origin-opener-policy": "same-origin",
    "permissions-policy": "camera=(), geolocation=(), microphone=()",
    "x-frame-options": "DENY",
}
# Not from `mimetypes`: the Windows registry may call a script text/plain, which browsers refuse.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}
_FILE_NAME = re.compile(r"\w[\w.-]{0,200}", re.ASCII)


class _AppPage(PathConvertor):
    regex = "(?:(?:ask|bugs|inbox|repositories|runs|settings|welcome)(?:/.*)?)?"


register_url_convertor("app_page", _AppPage())


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    """A person who mistypes an address gets the app's not-found page, and a program gets JSON."""

    async def not_found(scope: Scope, receive: Receive, send: Send) -> None:
        is_browsing = scope.get("method") == "GET" and not scope["path"].startswith("/api/")
        if is_browsing and "text/html" in Request(scope).headers.get("accept", ""):
            await _index(404)(scope, receive, send)
        else:
            await app.router.not_found(scope, receive, send)

    app.router.default = not_found
    yield


@router.get("/{page:app_page}")
def get_app_page() -> Response:
    return _index(200)


@router.get("/assets/{name}")
def get_app_asset(request: Request, name: str) -> Response:
    """Each name holds a hash of the content."""
    return _file(request, "assets", name, "public, max-age=31536000, immutable")


@router.get("/static/{name}")
def get_app_file(request: Request, name: str) -> Response:
    return _file(request, "static", name, "public, max-age=3600")


def _index(status: int) -> Response:
    return Response((_BUNDLE / "index.html").read_bytes(), status, _PAGE_HEADERS, "text/html")


def _file(request: Request, folder: str, name: str, caching: str) -> Response:
    media_type = _MEDIA_TYPES.get(PurePosixPath(name).suffix)
    if not (media_type and _FILE_NAME.fullmatch(name) and (_BUNDLE / folder / name).is_file()):
        raise NotFoundError("There is no such file; reload the page.")
    headers = {"cache-control": caching, "vary": "accept-encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers["content-encoding"] = "gzip"
        return Response(_gzipped(folder, name), 200, headers, media_type)
    return Response((_BUNDLE / folder / name).read_bytes(), 200, headers, media_type)


@lru_cache(maxsize=256)
def _gzipped(folder: str, name: str) -> bytes:
    return gzip.compress((_BUNDLE / folder / name).read_bytes(), mtime=0)
