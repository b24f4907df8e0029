"""Rules and findings that a person has silenced."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, select

from byleave.core.globs import matches
from byleave.core.repo_config import rule_matches
from byleave.core.scope import Scope
from byleave.store.rows import load
from byleave.store.scoped import within
from byleave.store.tables.proposals import mutes


@dataclass(frozen=True)
class Mute:
    id: str
    selector: str
    """A rule, a family or a fingerprint."""
    path: str | None
    repository: str | None
    """None means all of them."""
    actor: str
    created_at: datetime

    def covers(self, rule: str, path: str, fingerprint: str) -> bool:
        named = self.selector == fingerprint or rule_matches(rule, self.selector)
        return named and (not self.path or matches(path, (self.path,)))


def add_mute(connection: Connection, scope: Scope, mute: Mute) -> None:
    connection.execute(mutes.insert(), {**vars(mute), "org": scope.org})


def list_mutes(connection: Connection, scope: Scope, *, shared: bool = False) -> list[Mute]:
    query = select(mutes).where(within(mutes, scope, shared=shared))
    return load(connection, Mute, query.order_by(mutes.c.created_at))


def remove_mute(connection: Connection, scope: Scope, mute: str) -> None:
    connection.execute(mutes.delete().where(within(mutes, scope), mutes.c.id == mute))
