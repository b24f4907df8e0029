"""The source pull requests whose docs byleave looks after. Their proposals tell the rest."""

from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, Literal

import msgspec
from sqlalchemy import Connection, select

from byleave.core.scope import Scope
from byleave.store.scoped import columns_equal, within
from byleave.store.tables.docs_pulls import docs_pulls, docs_watches

Fate = Literal["following", "accepted", "rejected", "declined", "unneeded", "cancelled"]
"""`declined`: its opening was rejected in the inbox. `unneeded`: it ended with nothing to open."""


@dataclass(frozen=True)
class DocsPull:
    repository: str
    source: int
    source_url: str
    run: str
    created_at: datetime
    state: Fate = "following"
    number: int | None = None
    """Of the docs pull request, once it is open."""
    opening: str | None = None
    """The last proposal that opened one."""
    followed: str = ""
    """Names the state of the source that was last drafted for."""
    ignored: tuple[str, ...] = ()
    """The comments that were read and get no answer."""
    stumbles: int = 0
    """How often in a row the model has failed at a request."""


def list_docs_pulls(connection: Connection, scope: Scope, **equal: object) -> list[DocsPull]:
    """`equal` gives columns' values; None means any."""
    conditions = columns_equal(docs_pulls, equal)
    names = [field.name for field in fields(DocsPull)]
    query = select(*(docs_pulls.c[name] for name in names))
    query = query.where(within(docs_pulls, scope), *conditions).order_by(docs_pulls.c.source)
    rows = (dict(zip(names, row, strict=True)) for row in connection.execute(query))
    return [msgspec.convert(row, DocsPull) for row in rows]


def add_docs_pull(connection: Connection, scope: Scope, pull: DocsPull) -> None:
    """Raises IntegrityError if the source has one."""
    connection.execute(docs_pulls.insert(), {**vars(pull), "org": scope.org})


def change_docs_pull(connection: Connection, scope: Scope, seen: DocsPull, **changes: Any) -> None:
    """Does nothing if another run has taken it over."""
    same = (docs_pulls.c.source == seen.source, docs_pulls.c.run == seen.run)
    connection.execute(docs_pulls.update().where(within(docs_pulls, scope), *same).values(changes))


def newest_at_start(connection: Connection, scope: Scope, repository: str) -> int | None:
    here = docs_watches.c.repository == repository
    newest: int | None = connection.scalar(
        select(docs_watches.c.newest).where(within(docs_watches, scope), here)
    )
    return newest


def start_watching(connection: Connection, scope: Scope, repository: str, newest: int) -> None:
    """Raises IntegrityError if the repository is watched already."""
    row = {"org": scope.org, "repository": repository, "newest": newest}
    connection.execute(docs_watches.insert(), row)
