"""What reports said when they were filed: their titles and descriptions, without comments."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    and_,
    column,
    func,
    literal_column,
    or_,
    select,
    tuple_,
)

from byleave.core.scope import Scope
from byleave.store.bugs.search import INDEX, INDEXED_BUGS
from byleave.store.bugs.trackers import visible
from byleave.store.scoped import within
from byleave.store.tables.bugs import bug_tags, bug_texts, bugs

OPENING = 2500
"""How much of a description is compared. The rest is mostly logs."""
_BATCH = 500
_HEAD = ("id", "key", "created", "title", "status", "open", "resolution")


class Filed(NamedTuple):
    id: int
    key: str
    created: Any
    title: str
    status: str | None
    open: bool | None
    resolution: str | None
    opening: str


def filed(connection: Connection, scope: Scope, ids: Collection[int]) -> list[Filed]:
    opening = func.substr(bug_texts.c.description, 1, OPENING)
    query = select(*(bugs.c[name] for name in _HEAD), opening, visible(scope))
    rows = connection.execute(query.join_from(bugs, bug_texts).where(bugs.c.id.in_(ids)))
    return [Filed(*values) for *values, seen in rows if seen]


def before(report: Filed) -> ColumnElement[bool]:
    """Where the dates are the same or missing, the lower number is the earlier."""
    lower = tuple_(func.length(bugs.c.key), bugs.c.key) < (len(report.key), report.key)
    tied = and_(bugs.c.created == report.created, lower)
    return tied if report.created is None else or_(bugs.c.created < report.created, tied)


def components_of(
    connection: Connection, scope: Scope, ids: Collection[int]
) -> dict[int, set[str]]:
    c = bug_tags.c
    # The sum keeps SQLite from walking every component's bugs.
    mine = (within(bug_tags, scope), c.bug.in_(ids), c.field + "" == "components")
    found: dict[int, set[str]] = defaultdict(set)
    for bug, value in connection.execute(select(c.bug, c.value).where(*mine)).all():
        found[bug].add(value)
    return found


def spread_of_ids(connection: Connection, scope: Scope, count: int) -> list[int]:
    """At most `count` reports, evenly spread from the first to the last."""
    ids = sorted(connection.scalars(select(bugs.c.id).where(visible(scope))).all())
    count = min(count, len(ids))
    return [ids[at * len(ids) // count] for at in range(count)]


def sharing_words(
    connection: Connection,
    scope: Scope,
    words: Collection[str],
    *where: ColumnElement[bool],
    limit: int | None,
    needed: Collection[str] = (),
) -> Iterable[Any]:
    """The id, creation time and rank of those that hold any of the words. Lowest is best.

    Ranking costs ten times as much as finding, so SQLite ranks only those with a `needed` word.
    """
    query, score = _holding(connection, scope, words)
    if needed and connection.dialect.name == "sqlite":
        having = select(INDEX.c.rowid).where(_matching(_split(needed))).correlate(None)
        query = query.where((INDEX.c.rowid + 0).in_(having))
    rank = score.label("place")
    ranked = query.add_columns(bugs.c.created, rank).where(*where).order_by(rank, bugs.c.id)
    return connection.execute(ranked.limit(limit)).all()


def with_phrases(
    connection: Connection, scope: Scope, tracker: int, phrases: Iterable[str]
) -> set[int]:
    """The ids of the tracker's reports that hold any of the phrases."""
    query, _ = _holding(connection, scope, phrases, "- discussion : ")
    return set(connection.scalars(query.where(bugs.c.tracker + 0 == tracker)))


def reports(connection: Connection, scope: Scope, ids: Collection[int]) -> Iterator[Any]:
    """The id of each, with its title and its whole description."""
    c, wanted = bug_texts.c, list(ids)
    query = select(c.bug, c.title + "\n" + c.description).where(within(bug_texts, scope))
    for start in range(0, len(wanted), _BATCH):
        yield from connection.execute(query.where(c.bug.in_(wanted[start : start + _BATCH])))


def environments(
    connection: Connection, scope: Scope, tracker: int, parts: Iterable[str]
) -> list[tuple[int, str]]:
    """The environments that hold any of `parts`."""
    text = bug_texts.c.environment
    query = select(bugs.c.id, text).join_from(bugs, bug_texts)
    query = query.where(visible(scope), bugs.c.tracker == tracker, or_(*map(text.icontains, parts)))
    return [(bug, environment) for bug, environment in connection.execute(query)]


def _split(phrases: Iterable[str]) -> list[list[str]]:
    return [words for phrase in phrases if (words := re.findall(r"[^\W_]+", phrase))]


def _matching(split: list[list[str]], columns: str = "") -> ColumnElement[Any]:
    wanted = " OR ".join(f'"{" ".join(words)}"' for words in split)
    return INDEX.c.bug_search.op("MATCH")(f"{columns}({wanted})")


def _holding(
    connection: Connection, scope: Scope, phrases: Iterable[str], columns: str = ""
) -> tuple[Select[Any], ColumnElement[Any]]:
    """Only letters and digits are kept, so no text is query syntax.

    Comments add nothing to the rank, and on SQLite it is quicker not to rule them out by `columns`.
    """
    split = _split(phrases)
    if connection.dialect.name == "sqlite":
        matches = _matching(split, columns)
        query = select(bugs.c.id).select_from(INDEXED_BUGS).where(matches, visible(scope))
        return query, literal_column("bm25(bug_search, 4.0, 1.0, 0.0)")
    wanted = " | ".join(" <-> ".join(f"'{word}':AB" for word in words) for words in split)
    asked = func.to_tsquery("english", wanted)
    vector: ColumnElement[Any] = column("words")
    query = select(bugs.c.id).join_from(bugs, bug_texts)
    return query.where(vector.op("@@")(asked), visible(scope)), -func.ts_rank(vector, asked, 1)
