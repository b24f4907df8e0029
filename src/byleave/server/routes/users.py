"""Users and their API tokens."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

import msgspec
from fastapi import Request
from msgspec import UNSET, Meta, UnsetType

from byleave.accounts import people
from byleave.accounts.links import Link, password_link
from byleave.accounts.people import EMAIL, MAX_EMAIL_CHARS
from byleave.core.scope import Role
from byleave.core.services import ForgeName
from byleave.server.bodies import Body, Line, Version
from byleave.server.callers import Admin, Me, Person, Viewer, base_url
from byleave.server.paging import Page, Paged
from byleave.server.routing import Router
from byleave.store.accounts.credentials import Token, TokenKind
from byleave.store.accounts.users import User

router = Router("users")

ForgeLogin = Annotated[str, Meta(pattern=r"^@?[A-Za-z0-9_.-]+$", max_length=100)]


@dataclass(frozen=True)
class Member:
    id: str
    org: str
    email: str
    name: str
    role: Role
    logins: dict[str, str]
    repositories: list[str] | None
    invited: bool
    has_password: bool
    created_at: datetime
    version: str


@dataclass(frozen=True)
class Invitation:
    user: Member
    link: Link


@dataclass(frozen=True)
class MadeToken:
    token: Token
    secret: str
    mcp_url: str


class NewUser(Body, frozen=True):
    email: Annotated[str, Meta(pattern=EMAIL, max_length=MAX_EMAIL_CHARS)]
    role: Role
    name: Line = ""
    repositories: Annotated[list[Line], Meta(max_length=1000)] | None = None


class UserChange(Body, frozen=True):
    """`repositories` limits the user to those keys; null lifts the limit."""

    version: Version | UnsetType = UNSET
    name: Line | UnsetType = UNSET
    role: Role | UnsetType = UNSET
    logins: dict[ForgeName, ForgeLogin] | UnsetType = UNSET
    repositories: Annotated[list[Line], Meta(max_length=1000)] | UnsetType | None = UNSET


class NewToken(Body, frozen=True):
    """An `mcp` token works only at /mcp. The default role is the caller's, up to engineer."""

    name: Line
    kind: TokenKind = "api"
    role: Role | None = None
    days: Annotated[int, Meta(ge=1, le=3650)] | None = 90


@router.get("/me")
async def get_me(me: Me) -> Member:
    """The caller, with the role in which this token acts."""
    return _member(me.user, me.scope.role)


@router.get("/users")
def list_users(runtime: Admin, paging: Paged) -> Page[Member]:
    """The organisation's users."""
    return paging.of(map(_member, people.list_users(runtime)), lambda user: user.email)


@router.post("/users", status=201)
def invite_user(request: Request, runtime: Admin, _: Person, body: NewUser) -> Invitation:
    """Adds a user. byleave sends no mail, so pass the link on."""
    user = people.add_user(
        runtime, body.email, body.role, name=body.name, repositories=body.repositories
    )
    return Invitation(_member(user), password_link(runtime, user.id, base_url(request)))


@router.patch("/users/{user}")
def change_user(runtime: Admin, user: str, body: UserChange) -> Member:
    """Takes effect on the user's next request."""
    return _member(people.change_user(runtime, user, **msgspec.to_builtins(body)))


@router.delete("/users/{user}")
def remove_user(runtime: Admin, user: str) -> None:
    """Ends the user's sign-ins, tokens and links too."""
    people.remove_user(runtime, user)


@router.post("/users/{user}/link", status=201)
def make_password_link(request: Request, runtime: Admin, _: Person, user: str) -> Link:
    """A link with which the user sets a new password. Their tokens and last link end."""
    return password_link(runtime, user, base_url(request))


@router.get("/tokens")
def list_tokens(runtime: Viewer, me: Me, paging: Paged) -> Page[Token]:
    """The caller's tokens. An admin sees everybody's."""
    tokens = people.list_tokens(runtime, me)
    return paging.of(tokens, lambda token: f"{token.created_at} {token.id}")


@router.post("/tokens", status=201)
def make_token(request: Request, runtime: Viewer, me: Person, body: NewToken) -> MadeToken:
    """The secret is shown only here."""
    token, secret = people.make_token(runtime, me.user, body.name, body.kind, body.role, body.days)
    return MadeToken(token, secret, f"{base_url(request)}/mcp")


@router.delete("/tokens/{token}")
def revoke_token(runtime: Viewer, me: Me, token: str) -> None:
    """One's own, or as an admin anybody's."""
    people.revoke_token(runtime, me, token)


def _member(user: User, role: Role | None = None) -> Member:
    hidden = ("password", "identity")
    shown = {name: value for name, value in vars(user).items() if name not in hidden}
    return Member(
        **{**shown, "role": role or user.role},
        has_password=user.password is not None,
        invited=not user.has_joined,
        version=people.user_version(user),
    )
