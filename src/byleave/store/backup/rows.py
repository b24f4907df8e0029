"""Tables as streams of plain values, the same from and into either database."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec
from sqlalchemy import (
    JSON,
    Column,
    Connection,
    DateTime,
    LargeBinary,
    MetaData,
    Table,
    Text,
    cast,
    column,
    func,
    select,
    table,
)
from sqlalchemy.types import NullType, TypeEngine

from byleave.core.progress import counted, stage
from byleave.store.database import Database
from byleave.store.schema import Timestamp, whole_schema

_BATCH_ROWS = 500
_BATCH_BYTES = 4_000_000


@dataclass(frozen=True)
class Part:
    """One table. Its JSON is text, which keeps `null` apart from NULL."""

    table: str
    columns: list[str]
    rows: Iterable[Sequence[Any]]


@contextmanager
def snapshot(database: Database) -> Iterator[Connection]:
    """Every query sees the same moment, and no writer waits."""
    with database.read() as connection:
        repeatable = "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY"
        connection.exec_driver_sql("BEGIN" if database.is_sqlite else repeatable)
        yield connection


def filled_tables(connection: Connection) -> list[Table]:
    """Each comes after those that it refers to."""
    tables = whole_schema().sorted_tables
    return [one for one in tables if connection.execute(select(one.c.org).limit(1)).first()]


def read_parts(connection: Connection, without: Collection[str]) -> Iterator[Part]:
    for source in counted("Copying tables", filled_tables(connection)):
        if source.name in without:
            continue
        values = [cast(c, Text) if isinstance(c.type, JSON) else c for c in source.c]
        is_heavy = any(isinstance(c.type, LargeBinary) for c in source.c)
        query = select(*values).execution_options(yield_per=8 if is_heavy else _BATCH_ROWS)
        with connection.execute(query) as result:
            yield Part(str(source.name), [str(c.name) for c in source.c], map(tuple, result))


def write_parts(connection: Connection, parts: Iterable[Part]) -> dict[str, int]:
    """Returns each table's count. The tables are taken as they are, since they may be older."""
    counts = {}
    for part in parts:
        found = Table(part.table, MetaData(), autoload_with=connection, resolve_fks=False)
        columns = [column(name, _plain_type(found.c[name])) for name in part.columns]
        insert = table(part.table, *columns).insert()
        counts[part.table] = 0
        with stage("Writing") as shown:
            for batch in _batches(part, [c.type for c in columns], connection.dialect.name):
                connection.execute(insert, batch)
                counts[part.table] += len(batch)
                shown.words = f"Writing: {sum(counts.values()):,} rows"
        if connection.dialect.name == "postgresql":
            _reset_sequences(connection, found)
    if connection.dialect.name == "sqlite":
        with stage("Indexing the bugs"):
            _rebuild_search(connection)
    return counts


def _plain_type(source: Column[Any]) -> TypeEngine[Any]:
    if isinstance(source.type, DateTime):
        return Timestamp()
    return LargeBinary() if isinstance(source.type, LargeBinary) else NullType()


def _batches(part: Part, types: list[TypeEngine[Any]], dialect: str) -> Iterator[list[Any]]:
    kinds = {Timestamp: datetime, LargeBinary: bytes}
    typed = [(at, kinds[type(one)]) for at, one in enumerate(types) if type(one) in kinds]
    batch: list[dict[str, Any]] = []
    size = 0
    for row in part.rows:
        values = list(row)
        for at, kind in typed:
            if values[at] is not None:
                values[at] = msgspec.convert(values[at], kind)
        if dialect == "postgresql":
            # SQLite's text may hold a NUL, and PostgreSQL's may not.
            values = [v.replace("\0", "\ufffd") if isinstance(v, str) else v for v in values]
        batch.append(dict(zip(part.columns, values, strict=True)))
        size += sum(len(value) for value in values if isinstance(value, str | bytes))
        if len(batch) >= _BATCH_ROWS or size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _reset_sequences(connection: Connection, filled: Table) -> None:
    """PostgreSQL's sequences and statistics know nothing of rows that came with their ids."""
    name = connection.dialect.identifier_preparer.format_table(filled)
    for each in filled.primary_key:
        if each.autoincrement is True:
            sequence = func.pg_get_serial_sequence(name, each.name)
            connection.execute(select(func.setval(sequence, func.max(each))))
    connection.exec_driver_sql(f"ANALYZE {name}")


def _rebuild_search(connection: Connection) -> None:
    query = "SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL TABLE % USING fts5%'"
    for (name,) in connection.exec_driver_sql(query).all():
        connection.execute(table(name, column(name)).insert().values({name: "rebuild"}))
