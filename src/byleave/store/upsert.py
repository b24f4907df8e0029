"""Insert or update, the same on both databases."""

from typing import Any

from sqlalchemy import Connection, Table
from sqlalchemy.exc import IntegrityError


def put(connection: Connection, table: Table, key: dict[str, Any], values: dict[str, Any]) -> None:
    same = (table.c[name] == value for name, value in key.items())
    update = table.update().where(*same).values(values)
    if connection.execute(update).rowcount:
        return
    try:
        with connection.begin_nested():
            connection.execute(table.insert(), key | values)
    except IntegrityError:
        connection.execute(update)
