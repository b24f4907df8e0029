"""Organisations and their users."""

from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, select

from byleave.core.errors import NotFoundError
from byleave.core.identity import now
from byleave.core.scope import Role, Scope
from byleave.store.rows import add_if_absent
from byleave.store.scoped import within
from byleave.store.tables.accounts import organisations, users


@dataclass(frozen=True)
class User:
    id: str
    org: str
    email: str
    """Also the actor of all that the user does."""
    name: str
    role: Role
    logins: dict[str, str]
    """The user's login on each forge, in lower case."""
    repositories: list[str] | None
    """The only ones in the user's reach. None means all."""
    password: str | None = field(repr=False)
    """Its hash, if the user has chosen one."""
    created_at: datetime
    identity: str | None = None
    """`ISSUER SUBJECT` at the single sign-on provider."""

    @property
    def has_joined(self) -> bool:
        return bool(self.password or self.identity)

    @property
    def scope(self) -> Scope:
        reach = None if self.repositories is None else frozenset(self.repositories)
        return Scope(self.org, self.email, self.role, reach)


USER_COLUMNS = [users.c[each.name] for each in fields(User)]


def ensure_organisation(connection: Connection, org: str) -> None:
    add_if_absent(connection, organisations, {"org": org, "created_at": now()})


def lock_organisation(connection: Connection, scope: Scope) -> None:
    """Until the transaction ends, so that two admins cannot remove each other at once."""
    connection.execute(select(organisations).where(within(organisations, scope)).with_for_update())


def list_organisations(connection: Connection) -> list[str]:
    return list(connection.scalars(select(organisations.c.org).order_by(organisations.c.org)))


def add_user(connection: Connection, user: User) -> None:
    """Raises IntegrityError if the organisation has a user with that email."""
    connection.execute(users.insert(), vars(user))


def list_users(connection: Connection, scope: Scope) -> list[User]:
    return _select(connection, within(users, scope))


def find_user(connection: Connection, scope: Scope, user: str) -> User:
    """By id or by email."""
    named = (users.c.id == user) | (users.c.email == user.lower())
    if found := _select(connection, within(users, scope), named):
        return found[0]
    raise NotFoundError(f"There is no user {user!r} in {scope.org}; list the users to see them.")


def user_with_login(connection: Connection, scope: Scope, forge: str, login: str) -> User | None:
    linked = (each for each in list_users(connection, scope) if forge in each.logins)
    return next((each for each in linked if each.logins[forge] == login.lower()), None)


def user_with_identity(connection: Connection, scope: Scope, identity: str) -> User | None:
    return next(iter(_select(connection, within(users, scope), users.c.identity == identity)), None)


def users_with_email(connection: Connection, email: str) -> list[User]:
    """In every organisation: someone who is signing in has no scope yet."""
    return _select(connection, users.c.email == email)


def change_user(connection: Connection, scope: Scope, user: str, **changes: Any) -> None:
    connection.execute(users.update().where(within(users, scope), users.c.id == user), changes)


def remove_user(connection: Connection, scope: Scope, user: str) -> None:
    """The user's sign-ins, tokens and links go too."""
    connection.execute(users.delete().where(within(users, scope), users.c.id == user))


def _select(connection: Connection, *conditions: ColumnElement[bool]) -> list[User]:
    query = select(*USER_COLUMNS).where(*conditions).order_by(users.c.email, users.c.created_at)
    return [User(*row) for row in connection.execute(query)]
