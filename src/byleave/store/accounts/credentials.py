"""Sign-ins, API tokens, one-time links and failed logins. A scope comes from these."""

from dataclasses import dataclass, fields
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection, bindparam, select

from byleave.core.identity import digest, new_id, now
from byleave.core.scope import Role, Scope
from byleave.store.accounts.users import USER_COLUMNS, User
from byleave.store.rows import add_if_absent, load
from byleave.store.scoped import within
from byleave.store.tables.accounts import (
    api_tokens,
    failed_logins,
    key_checks,
    password_links,
    sign_ins,
    teams,
    users,
)
from byleave.store.tables.connections import connections

TokenKind = Literal["api", "mcp"]


@dataclass(frozen=True)
class SignIn:
    id: str
    org: str
    owner: str
    turn: str
    previous_turn: str | None
    turned_at: datetime


@dataclass(frozen=True)
class Token:
    id: str
    owner: str
    name: str
    kind: TokenKind
    role: Role
    """The most that it may do. Its owner's role limits it too."""
    created_at: datetime
    expires_at: datetime | None
    used_at: datetime | None


@dataclass(frozen=True)
class PasswordLink:
    digest: str
    org: str
    owner: str | None
    expires_at: datetime


_TOKEN_COLUMNS = [api_tokens.c[each.name] for each in fields(Token)]
# Every request runs one of these two, so they are built once.
_SIGNED_IN = select(*USER_COLUMNS).join(sign_ins).where(sign_ins.c.id == bindparam("id"))
_HOLDER = (
    select(*USER_COLUMNS, *_TOKEN_COLUMNS)
    .join_from(users, api_tokens)
    .where(api_tokens.c.digest == bindparam("digest"))
)


def add_sign_in(connection: Connection, sign_in: SignIn, unused_since: datetime) -> None:
    connection.execute(sign_ins.delete().where(sign_ins.c.turned_at < unused_since))
    connection.execute(sign_ins.insert(), vars(sign_in))


def signed_in_user(connection: Connection, sign_in: str) -> User | None:
    row = connection.execute(_SIGNED_IN, {"id": sign_in}).first()
    return User(*row) if row else None


def lock_sign_in(connection: Connection, sign_in: str) -> SignIn | None:
    query = select(sign_ins).where(sign_ins.c.id == sign_in).with_for_update()
    return next(iter(load(connection, SignIn, query)), None)


def save_sign_in(connection: Connection, sign_in: SignIn) -> None:
    connection.execute(sign_ins.update().where(sign_ins.c.id == sign_in.id), vars(sign_in))


def remove_sign_in(connection: Connection, sign_in: str) -> None:
    connection.execute(sign_ins.delete().where(sign_ins.c.id == sign_in))


def sign_out_everywhere(connection: Connection, user: User) -> None:
    """A link that was made for the old password ends too."""
    for table in (sign_ins, password_links):
        connection.execute(table.delete().where(table.c.owner == user.id))


def add_token(connection: Connection, scope: Scope, token: Token, digest: str) -> None:
    connection.execute(api_tokens.insert(), {**vars(token), "org": scope.org, "digest": digest})


def token_holder(connection: Connection, digest: str) -> tuple[User, Token] | None:
    row, split = connection.execute(_HOLDER, {"digest": digest}).first(), len(USER_COLUMNS)
    return (User(*row[:split]), Token(*row[split:])) if row else None


def note_use(connection: Connection, token: str) -> None:
    connection.execute(api_tokens.update().where(api_tokens.c.id == token), {"used_at": now()})


def list_tokens(connection: Connection, scope: Scope) -> list[Token]:
    query = select(*_TOKEN_COLUMNS).where(within(api_tokens, scope))
    return [Token(*row) for row in connection.execute(query)]


def remove_token(connection: Connection, scope: Scope, token: str) -> None:
    own = (within(api_tokens, scope), api_tokens.c.id == token)
    connection.execute(api_tokens.delete().where(*own))


def remove_tokens_of(connection: Connection, user: User) -> int:
    return connection.execute(api_tokens.delete().where(api_tokens.c.owner == user.id)).rowcount


def put_link(connection: Connection, link: PasswordLink) -> None:
    """Ends the earlier link of a user. Several servers may each print one for the first admin."""
    over = password_links.c.expires_at < now()
    earlier = over | (password_links.c.owner == link.owner) if link.owner else over
    connection.execute(password_links.delete().where(earlier))
    connection.execute(password_links.insert(), vars(link))


def find_link(connection: Connection, digest: str) -> PasswordLink | None:
    valid = (password_links.c.digest == digest, password_links.c.expires_at > now())
    return next(iter(load(connection, PasswordLink, select(password_links).where(*valid))), None)


def spend_link(connection: Connection, link: PasswordLink) -> bool:
    spent = password_links.delete().where(password_links.c.digest == link.digest)
    return bool(connection.execute(spent).rowcount)


def spend_invitation(connection: Connection, user: User) -> bool:
    valid = (password_links.c.owner == user.id, password_links.c.expires_at > now())
    return bool(connection.execute(password_links.delete().where(*valid)).rowcount)


def key_fingerprint(connection: Connection) -> str | None:
    fingerprint: str | None = connection.scalar(select(key_checks.c.fingerprint))
    return fingerprint


def adopt_key(connection: Connection, fingerprint: str) -> None:
    """Of servers that start together, the first one's key stays."""
    add_if_absent(connection, key_checks, {"org": "", "fingerprint": fingerprint})


def forget_key(connection: Connection) -> None:
    for table in (key_checks, sign_ins, connections):
        connection.execute(table.delete())
    connection.execute(teams.update().values(sealed=None))


def add_failure(connection: Connection, email: str, address: str, since: datetime) -> None:
    """The email and the address are kept only as digests."""
    connection.execute(failed_logins.delete().where(failed_logins.c.at < since))
    who = {"email": digest(email), "address": digest(address)}
    connection.execute(failed_logins.insert(), {"id": new_id(), "org": "", "at": now(), **who})


def failures(
    connection: Connection, email: str, address: str, since: datetime
) -> list[tuple[datetime, bool, bool]]:
    """Newest first: when each was, and whether it was for that email and from that address."""
    same = (failed_logins.c.email == digest(email), failed_logins.c.address == digest(address))
    query = select(failed_logins.c.at, *same).where(same[0] | same[1], failed_logins.c.at >= since)
    return [
        (at, a, b) for at, a, b in connection.execute(query.order_by(failed_logins.c.at.desc()))
    ]


def clear_failures(connection: Connection, email: str, address: str | None = None) -> None:
    there = [failed_logins.c.address == digest(address)] if address else []
    connection.execute(failed_logins.delete().where(failed_logins.c.email == digest(email), *there))
