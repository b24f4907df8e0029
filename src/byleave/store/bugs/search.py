"""Full-text search over titles, descriptions and comments."""

import re
from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    Connection,
    Float,
    Select,
    Text,
    column,
    func,
    literal,
    literal_column,
    select,
    table,
)

from byleave.core.scope import Scope
from byleave.store.bugs.trackers import visible
from byleave.store.scoped import within
from byleave.store.tables.bugs import bug_texts, bugs

_MAX_WORDS = 64
_TEXTS = ("title", "description", "discussion")
INDEX = table("bug_search", *map(column, ("bug_search", "rowid", *_TEXTS)))
"""SQLite's full-text table."""
# The sum keeps SQLite from running the search once for each bug.
INDEXED_BUGS = INDEX.join(bugs, bugs.c.id == INDEX.c.rowid + 0)


def matching(
    connection: Connection, scope: Scope, text: str, *, every_word: bool = True
) -> Select[Any, Any]:
    """Selects `id` and `score`. Every word is quoted, so no text is query syntax."""
    words = list(dict.fromkeys(re.findall(r"[^\W_]+", text.lower())))[:_MAX_WORDS]
    if not words:
        return select(bugs.c.id, literal(0.0).label("score")).where(literal(False))
    if connection.dialect.name == "sqlite":
        wanted = (" AND " if every_word else " OR ").join(f'"{word}"' for word in words)
        score = literal_column("-bm25(bug_search, 4.0, 1.0, 0.4)", Float)
        matches = INDEX.c.bug_search.op("MATCH")(wanted)
        query = select(bugs.c.id, score.label("score")).select_from(INDEXED_BUGS)
        return query.where(matches, visible(scope))
    quoted = (" & " if every_word else " | ").join(f"'{word}'" for word in words)
    asked, vector = func.to_tsquery("english", quoted), column("words", Text)
    ranked = select(bug_texts.c.bug.label("id"), func.ts_rank(vector, asked, 1).label("score"))
    ranked = ranked.where(vector.op("@@")(asked), within(bug_texts, scope))
    # For a common word the join reads every bug, so it is only for a scope that needs it.
    return ranked if scope.repositories is None else ranked.join(bugs).where(visible(scope))


def add_to_index(connection: Connection, ids: Sequence[int]) -> None:
    if connection.dialect.name == "sqlite":
        connection.execute(INDEX.insert().from_select(("rowid", *_TEXTS), _indexed(ids)))


def drop_from_index(connection: Connection, scope: Scope, ids: Sequence[int]) -> None:
    """The index keeps no copy of the text, so this must come before the text changes."""
    if connection.dialect.name == "sqlite":
        old = _indexed(ids).add_columns(literal("delete")).where(within(bug_texts, scope))
        connection.execute(INDEX.insert().from_select(("rowid", *_TEXTS, "bug_search"), old))


def _indexed(ids: Sequence[int]) -> Select[*tuple[Any, ...]]:
    texts = (bug_texts.c[name] for name in _TEXTS)
    return select(bug_texts.c.bug, *texts).where(bug_texts.c.bug.in_(ids))
