"""Failed logins, counted across machines. Emails and addresses are kept only as digests."""

from datetime import datetime

from sqlalchemy import Connection, select

from byleave.core.identity import digest, new_id, now
from byleave.store.tables.accounts import failed_logins as table


def add_failure(connection: Connection, email: str, address: str, since: datetime) -> None:
    connection.execute(table.delete().where(table.c.at < since))
    who = {"email": digest(email), "address": digest(address)}
    connection.execute(table.insert(), {"id": new_id(), "org": "", "at": now(), **who})


def failures(
    connection: Connection, email: str, address: str, since: datetime
) -> list[tuple[datetime, bool, bool]]:
    """Newest first: when each was, and whether it was for that email and from that address."""
    same = (table.c.email == digest(email), table.c.address == digest(address))
    query = select(table.c.at, *same).where(same[0] | same[1], table.c.at >= since)
    return [(at, a, b) for at, a, b in connection.execute(query.order_by(table.c.at.desc()))]


def clear_failures(connection: Connection, email: str, address: str | None = None) -> None:
    there = [table.c.address == digest(address)] if address else []
    connection.execute(table.delete().where(table.c.email == digest(email), *there))
