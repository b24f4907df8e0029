"""Who is calling. A handler asks for the role that it needs by its parameter's type."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Annotated

from fastapi import Depends, Request

from byleave.accounts.callers import Caller, identify, note_use
from byleave.accounts.roles import require_role
from byleave.accounts.site import Site
from byleave.core.errors import ForbiddenError, UnknownCallerError
from byleave.core.scope import Role
from byleave.runs.runtime import Runtime
from byleave.server.lanes import HEAVY, Lane, LaneName
from byleave.server.parsers import RequestHost

NEEDS = "byleave_needs"
"""The attribute of a dependency that names the role which it requires."""


async def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def lane(request: Request, name: LaneName) -> Lane:
    found: Lane = request.app.state.lanes[name]
    return found


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def bearer(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def authenticate(request: Request) -> tuple[Caller, Runtime]:
    """Takes any kind of token."""
    site, token = await site_of(request), bearer(request)
    if not token:
        raise UnknownCallerError("Sign in, and send the token as `Authorization: Bearer TOKEN`.")

    host = request.state.host = RequestHost(request.app.state.parsers)

    def look_up() -> tuple[Caller, Runtime]:
        caller = identify(site, token)
        return caller, replace(site.runtime(caller.scope), host=host)

    is_heavy = getattr(request.scope["endpoint"], "lane", None) in HEAVY
    queue = lane(request, "identify_heavy" if is_heavy else "identify")
    caller, runtime = await queue.start(look_up)
    request.state.caller, request.state.settings = caller, runtime.settings
    if caller.use_is_unrecorded:
        _note_use_later(request, site, caller)
    return caller, runtime


def _note_use_later(request: Request, site: Site, caller: Caller) -> None:
    """The request does not wait for the write, and each token has one at a time."""
    under_way: set[str] = request.app.state.tokens_being_noted
    if caller.credential not in under_way:
        under_way.add(caller.credential)
        noted = lane(request, "slow").start(lambda: note_use(site, caller))
        noted.add_done_callback(lambda _: under_way.discard(caller.credential))


def _needing(role: Role) -> Callable[[Request], Awaitable[Runtime]]:
    async def runtime_of(request: Request) -> Runtime:
        caller, runtime = await authenticate(request)
        if caller.via == "mcp":
            raise ForbiddenError("A token for an MCP client works only at /mcp; use an API token.")
        require_role(caller.scope, role)
        return runtime

    setattr(runtime_of, NEEDS, role)
    return runtime_of


Viewer = Annotated[Runtime, Depends(_needing("viewer"))]
Engineer = Annotated[Runtime, Depends(_needing("engineer"))]
Admin = Annotated[Runtime, Depends(_needing("admin"))]
TheSite = Annotated[Site, Depends(site_of)]


async def _caller(request: Request, _: Viewer) -> Caller:
    caller: Caller = request.state.caller
    return caller


Me = Annotated[Caller, Depends(_caller)]


async def _person(caller: Me) -> Caller:
    if caller.via != "sign-in":
        raise ForbiddenError("A token cannot make or change credentials; sign in as yourself.")
    return caller


Person = Annotated[Caller, Depends(_person)]
"""Someone who signed in, so that a leaked token cannot outlive its revocation."""


def base_url(request: Request) -> str:
    """The server's address, for links. A false Host misleads only the caller who sent it."""
    configured: str = request.app.state.site.settings.server.url
    return (configured or str(request.base_url)).rstrip("/")
