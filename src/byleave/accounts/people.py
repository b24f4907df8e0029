"""Adding, changing and removing users, and their API tokens."""

import re
import secrets
from dataclasses import replace
from datetime import timedelta
from typing import Any

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from byleave.accounts.askers import fail_forbidden
from byleave.accounts.callers import TOKEN_PREFIX, Caller
from byleave.accounts.passwords import hash_password
from byleave.accounts.repositories import list_repositories
from byleave.accounts.roles import least, require_role
from byleave.core.errors import ConflictError, InputError, NotFoundError
from byleave.core.identity import digest, new_id, now
from byleave.core.scope import Role, Scope
from byleave.core.stale import require_fresh, version_of
from byleave.core.text import shorten
from byleave.forges.address import is_url, parse_remote_url
from byleave.runs.runtime import Runtime
from byleave.store.accounts import credentials, users
from byleave.store.accounts.credentials import Token, TokenKind, clear_failures, sign_out_everywhere
from byleave.store.accounts.users import User
from byleave.store.audit import Event, record
from byleave.store.threads import disown_threads

_MAX_TOKENS = 100
EMAIL = r"^[^@\s]+@[^@\s]+$"
MAX_EMAIL_CHARS = 254


def add_user(
    runtime: Runtime,
    email: str,
    role: Role,
    password: str | None = None,
    name: str = "",
    repositories: list[str] | None = None,
) -> User:
    """Creates the organisation if it is new. With no password, the user needs a link."""
    keys = _keys(runtime, repositories or [])
    hashed = None if password is None else hash_password(password, runtime.settings.server)
    with runtime.database.write() as connection:
        user = add_member(connection, runtime.scope, email, role, name, hashed)
        if repositories is None:
            return user
        return change_member(connection, runtime.scope, user.id, repositories=keys)


def user_version(user: User) -> str:
    return version_of(user.name, user.role, sorted(user.logins.items()), user.repositories)


def _keys(runtime: Runtime, repositories: list[str]) -> list[str]:
    """From keys, URLs and ids. A repository may be connected later."""
    keys, by_id = set(), {one.id: one.remote.key for one in list_repositories(runtime)}
    for name in repositories:
        key = (
            parse_remote_url(name, runtime.settings).key if is_url(name) else by_id.get(name, name)
        )
        if key.strip("/").count("/") < 2:
            raise InputError(f"{shorten(name, 80)!r} names no repository; give its URL or its id.")
        keys.add(key.strip("/").lower())
    return sorted(keys)


def list_users(runtime: Runtime) -> list[User]:
    with runtime.database.read() as connection:
        return users.list_users(connection, runtime.scope)


def change_user(runtime: Runtime, named: str, version: str | None = None, **changes: Any) -> User:
    if logins := changes.get("logins"):
        changes["logins"] = {forge: login.lstrip("@").lower() for forge, login in logins.items()}
    if reach := changes.get("repositories"):
        changes["repositories"] = _keys(runtime, reach)
    with runtime.database.write() as connection:
        users.lock_organisation(connection, runtime.scope)
        present = users.find_user(connection, runtime.scope, named)
        require_fresh(version, user_version(present), present.email)
        changed = change_member(connection, runtime.scope, named, **changes)
        fail_forbidden(connection, runtime.scope)
    return changed


def remove_user(runtime: Runtime, named: str) -> None:
    with runtime.database.write() as connection:
        users.lock_organisation(connection, runtime.scope)
        user = users.find_user(connection, runtime.scope, named)
        _require_another_admin(connection, runtime.scope, user)
        users.remove_user(connection, runtime.scope, user.id)
        record(connection, runtime.scope, Event("user.remove", user.email))
        fail_forbidden(connection, runtime.scope)


def make_token(
    runtime: Runtime, owner: User, name: str, kind: TokenKind, role: Role | None, days: int | None
) -> tuple[Token, str]:
    """The token, and its secret, of which only a digest is kept."""
    role = role or least(owner.role, "engineer")
    require_role(runtime.scope, role)
    expires_at = now() + timedelta(days=days) if days else None
    token = Token(new_id(), owner.id, name, kind, role, now(), expires_at, None)
    secret = TOKEN_PREFIX + secrets.token_hex(32)
    with runtime.database.write() as connection:
        held = credentials.list_tokens(connection, runtime.scope)
        if sum(each.owner == owner.id for each in held) >= _MAX_TOKENS:
            raise ConflictError(f"You have {_MAX_TOKENS} tokens; revoke one first.")
        credentials.add_token(connection, runtime.scope, token, digest(secret))
        details = {"name": name, "owner": owner.email, "kind": kind, "role": role}
        record(connection, runtime.scope, Event("token.add", token.id, details=details))
    return token, secret


def list_tokens(runtime: Runtime, caller: Caller) -> list[Token]:
    """The caller's own. An admin sees everybody's."""
    with runtime.database.read() as connection:
        held = credentials.list_tokens(connection, runtime.scope)
    return [each for each in held if caller.scope.role == "admin" or each.owner == caller.user.id]


def revoke_token(runtime: Runtime, caller: Caller, token: str) -> None:
    found = next((each for each in list_tokens(runtime, caller) if each.id == token), None)
    if found is None:
        raise NotFoundError(f"You have no token {token!r}; list the tokens to see their ids.")
    with runtime.database.write() as connection:
        credentials.remove_token(connection, runtime.scope, token)
        details = {
            "name": found.name,
            "owner": users.find_user(connection, runtime.scope, found.owner).email,
        }
        record(connection, runtime.scope, Event("token.revoke", token, details=details))


def add_member(
    connection: Connection,
    scope: Scope,
    email: str,
    role: Role,
    name: str = "",
    hashed: str | None = None,
) -> User:
    email = email.strip().lower()
    if len(email) > MAX_EMAIL_CHARS or not email.isprintable() or not re.match(EMAIL, email):
        shown = shorten(email, 60)
        raise InputError(f"{shown!r} is not an email address; give one like NAME@HOST.")
    user = User(new_id(), scope.org, email, name, role, {}, None, hashed, now())
    users.ensure_organisation(connection, scope.org)
    try:
        users.add_user(connection, user)
    except IntegrityError:
        raise ConflictError(
            f"{email} is a user of {scope.org} already; a password link lets them in."
        ) from None
    disown_threads(connection, user.scope)
    record(connection, scope, Event("user.add", email, details={"role": role}))
    return user


def change_member(connection: Connection, scope: Scope, named: str, **changes: Any) -> User:
    users.lock_organisation(connection, scope)
    user = users.find_user(connection, scope, named)
    changed = replace(user, **changes)
    if changed.role == "admin" and changed.repositories is not None:
        raise InputError("An admin reaches every repository; set repositories to null.")
    if changed.role != "admin":
        _require_another_admin(connection, scope, user)
    for forge, login in changed.logins.items():
        if (other := users.user_with_login(connection, scope, forge, login)) and other != user:
            raise ConflictError(f"{login} is linked to {other.email}; unlink it there first.")
    if changes:
        users.change_user(connection, scope, user.id, **changes)
        record(connection, scope, Event("user.change", user.email, details=changes))
    return changed


def set_password(connection: Connection, user: User, hashed: str) -> User:
    users.change_user(connection, user.scope, user.id, password=hashed)
    sign_out_everywhere(connection, user)
    # Otherwise an account elsewhere with this email could wipe the count of guesses.
    if len(users.users_with_email(connection, user.email)) == 1:
        clear_failures(connection, user.email)
    record(connection, user.scope, Event("user.password", user.email))
    return replace(user, password=hashed)


def admins(connection: Connection, scope: Scope) -> list[User]:
    """The admins who can sign in."""
    everyone = users.list_users(connection, scope)
    return [user for user in everyone if user.role == "admin" and user.has_joined]


def _require_another_admin(connection: Connection, scope: Scope, leaving: User) -> None:
    if admins(connection, scope) == [leaving]:
        raise ConflictError(f"{leaving.email} is the only admin; make someone else one first.")
