"""One-time links that set a password: the first admin's, invitations and resets."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import Connection

from byleave.accounts.callers import require_open, require_passwords
from byleave.accounts.passwords import hash_password
from byleave.accounts.people import add_member, admins, set_password
from byleave.accounts.site import Site
from byleave.core.errors import InputError, NotFoundError
from byleave.core.identity import digest, now
from byleave.core.scope import Scope
from byleave.runs.runtime import Runtime
from byleave.store.accounts import credentials, users
from byleave.store.accounts.credentials import PasswordLink
from byleave.store.accounts.users import User
from byleave.store.audit import Event, record

PAGE = "/welcome"
_INVITATION, _OTHER = timedelta(days=7), timedelta(days=1)
# Begins a token that was made at the command line. It is part of the digest, so nobody can add it.
_OPERATOR = "operator_"
_SPENT = "This link is used, replaced or expired; ask an admin for a new one."


@dataclass(frozen=True)
class Link:
    url: str
    expires_at: datetime


@dataclass(frozen=True)
class LinkPurpose:
    purpose: Literal["setup", "invitation", "reset"]
    org: str
    email: str | None
    sso: bool
    """Whether single sign-on serves the organisation."""
    password: bool
    """Whether this link can set a password."""


def first_admin_link(runtime: Runtime, base_url: str) -> Link | None:
    """None once the organisation has an admin."""
    with runtime.database.write() as connection:
        if admins(connection, runtime.scope):
            return None
        return _make(connection, runtime.scope, None, base_url, _OPERATOR)


def password_link(runtime: Runtime, named: str, base_url: str, *, operator: bool = False) -> Link:
    """The operator's link works even where passwords are off."""
    with runtime.database.write() as connection:
        user = users.find_user(connection, runtime.scope, named)
        record(connection, runtime.scope, Event("user.link", user.email))
        _revoke_tokens(connection, runtime.scope, user)
        return _make(connection, runtime.scope, user, base_url, _OPERATOR if operator else "")


def purpose_of(site: Site, token: str) -> LinkPurpose:
    with site.database.read() as connection:
        link, user = _open(connection, token)
    sso = site.settings.sso
    password = sso.allows_passwords(link.org) or token.startswith(_OPERATOR)
    if user is None:
        return LinkPurpose("setup", link.org, None, False, password)
    purpose: Literal["reset", "invitation"] = "reset" if user.has_joined else "invitation"
    served = bool(sso.issuer) and sso.org == link.org
    return LinkPurpose(purpose, link.org, user.email, served, password)


def redeem(site: Site, token: str, password: str, email: str | None, name: str) -> User:
    """A refused password or email leaves the link unspent."""
    meant = purpose_of(site, token)
    require_open(site, meant.org)
    if not meant.password:
        require_passwords(site, meant.org)
    if meant.purpose == "setup" and not email:
        raise InputError("The first admin needs an email address; give one.")
    hashed = hash_password(password, site.settings.server)
    with site.database.write() as connection:
        link, _ = _open(connection, token)
        scope = Scope(link.org, (email or "").strip().lower())
        users.ensure_organisation(connection, link.org)
        users.lock_organisation(connection, scope)
        link, user = _open(connection, token)
        if not credentials.spend_link(connection, link):
            raise NotFoundError(_SPENT)
        if user is None:
            return add_member(connection, scope, scope.actor, "admin", name, hashed)
        if name:
            users.change_user(connection, scope, user.id, name=name)
        _revoke_tokens(connection, user.scope, user)
        return set_password(connection, user, hashed)


def _revoke_tokens(connection: Connection, scope: Scope, user: User) -> None:
    """When a link is made, and again when it is used: the old password can make one till then."""
    if count := credentials.remove_tokens_of(connection, user):
        record(connection, scope, Event("token.revoke", user.email, details={"tokens": count}))


def _make(
    connection: Connection, scope: Scope, user: User | None, base_url: str, mark: str
) -> Link:
    token = mark + secrets.token_urlsafe(32)
    expires_at = now() + (_INVITATION if user and not user.has_joined else _OTHER)
    link = PasswordLink(digest(token), scope.org, user.id if user else None, expires_at)
    credentials.put_link(connection, link)
    # A browser sends no fragment to a server, so the token stays out of every log.
    return Link(f"{base_url.rstrip('/')}{PAGE}#{token}", expires_at)


def _open(connection: Connection, token: str) -> tuple[PasswordLink, User | None]:
    link = credentials.find_link(connection, digest(token))
    if link is None or (link.owner is None and admins(connection, Scope(link.org, ""))):
        raise NotFoundError(_SPENT)
    scope = Scope(link.org, "")
    return link, users.find_user(connection, scope, link.owner) if link.owner else None
