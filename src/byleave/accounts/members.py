"""The rules of an organisation's list of users."""

import re
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from byleave.core.errors import ConflictError, InputError
from byleave.core.identity import new_id, now
from byleave.core.scope import Role, Scope
from byleave.core.text import shorten
from byleave.store.accounts import users
from byleave.store.accounts.credentials import sign_out_everywhere
from byleave.store.accounts.failures import clear_failures
from byleave.store.accounts.users import User
from byleave.store.audit import Event, record

EMAIL = r"^[^@\s]+@[^@\s]+$"
MAX_EMAIL_CHARS = 254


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


def remove_member(connection: Connection, scope: Scope, named: str) -> None:
    users.lock_organisation(connection, scope)
    user = users.find_user(connection, scope, named)
    _require_another_admin(connection, scope, user)
    users.remove_user(connection, scope, user.id)
    record(connection, scope, Event("user.remove", user.email))


def set_password(connection: Connection, user: User, hashed: str) -> User:
    users.change_user(connection, user.scope, user.id, password=hashed)
    sign_out_everywhere(connection, user)
    clear_failures(connection, user.email)
    record(connection, user.scope, Event("user.password", user.email))
    return replace(user, password=hashed)


def admins(connection: Connection, scope: Scope) -> list[User]:
    """Those who can sign in."""
    everyone = users.list_users(connection, scope)
    return [user for user in everyone if user.role == "admin" and user.password]


def _require_another_admin(connection: Connection, scope: Scope, leaving: User) -> None:
    if admins(connection, scope) == [leaving]:
        raise ConflictError(f"{leaving.email} is the only admin; make someone else one first.")
