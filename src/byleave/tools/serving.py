"""Serving the tools to someone's own MCP client."""

import os
import socket
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from byleave.code.naming import repository_name
from byleave.core.errors import InputError
from byleave.core.file_text import decode
from byleave.core.files import read_file
from byleave.core.loading import loading_libraries
from byleave.core.pull import Remote
from byleave.core.secret_file import create_secret_file
from byleave.core.settings import Settings
from byleave.forges.address import is_url, parse_remote_url
from byleave.git.repository import Repository
from byleave.runs.runtime import Runtime
from byleave.tools.registry import registry
from byleave.tools.session import Session

LOOPBACK = "127.0.0.1"
TOKEN_VARIABLE = "BYLEAVE_MCP_TOKEN"


@dataclass(frozen=True)
class Offer:
    repositories: dict[str, Path]
    toolsets: tuple[str, ...]
    read_only: bool
    port: int | None
    """None means stdio."""
    remotes: tuple[Remote, ...] = ()


def plan_offer(
    given: Sequence[str], toolsets: str, read_only: bool, port: int | None, settings: Settings
) -> Offer:
    """`given` holds folders, and URLs of repositories on a forge."""
    remotes = dict.fromkeys(parse_remote_url(url, settings) for url in given if is_url(url))
    folders = [Path(folder) for folder in given if not is_url(folder)]
    chosen = tuple(toolsets.replace(",", " ").split())
    if chosen:
        registry(chosen)  # It refuses a name that it does not know.
    try:
        repositories = dict(_served(folder) for folder in (folders if given else [Path()]))
    except InputError:
        if folders:
            raise
        # Clients start their servers anywhere, and patches and the handbook need no repository.
        repositories = {}
    return Offer(repositories, chosen, read_only, port, tuple(remotes))


def serve(runtime: Runtime, offer: Offer, say: Callable[[str], None]) -> None:
    """Returns when the client leaves, or on a signal."""
    import anyio

    with loading_libraries():
        from byleave.tools.server import build_server
        from byleave.tools.transports import serve_http, serve_stdio

    # Every call is audited, so a database that cannot be used should stop the start.
    with runtime.database.read():
        pass
    server = build_server(registry(offer.toolsets, offer.read_only))
    session = Session(
        runtime.settings, runtime.scope, runtime.database, offer.repositories, remotes=offer.remotes
    )
    served = ", ".join(session.reach()) or "no repository (give --repo DIR)"
    if offer.port is None:
        say(f"Serving {served} over stdio; --print-config CLIENT shows how to connect.")
        anyio.run(serve_stdio, server, session)
        return
    with _listen(offer.port) as listener:
        token, source = bearer_token(runtime.settings)
        own = msgspec.structs.replace(runtime.settings.mcp, token=token)
        session = replace(session, settings=msgspec.structs.replace(runtime.settings, mcp=own))
        url = address(listener.getsockname()[1])
        say(f"Serving {served} at {url} with the bearer token in {source}.")
        anyio.run(serve_http, server, session, listener)


def address(port: int) -> str:
    return f"http://{LOOPBACK}:{port}/mcp"


def bearer_token(settings: Settings) -> tuple[str, str]:
    """The token and where it is kept. A generated one lasts, so that clients keep working."""
    if settings.mcp.token:
        return settings.mcp.token, f"the mcp.token setting ({TOKEN_VARIABLE})"
    path = settings.home / "mcp-token"
    if not path.exists():
        create_secret_file(path, TOKEN_VARIABLE)
    token = decode(read_file(path, "token file", 4096)).strip()
    if not token:
        raise InputError(f"The token file {path} is empty; delete it to get a new token.")
    return token, str(path)


def _served(folder: Path) -> tuple[str, Path]:
    with Repository.discover(folder.expanduser()) as repository:
        return repository_name(repository), repository.root


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise InputError(f"Cannot listen on port {port} ({cause}); give --http another.") from error
