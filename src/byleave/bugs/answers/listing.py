"""The bugs behind any figure: filtered, searched, sorted and paged."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from byleave.bugs.answers.cache import throttled
from byleave.bugs.answers.selection import Basis, Selection, alternatives_in, select
from byleave.bugs.answers.sheet import Row
from byleave.bugs.answers.summary import Summary, summaries
from byleave.bugs.filters import Filter
from byleave.bugs.keys import find_id
from byleave.bugs.query.fields import FIELDS
from byleave.bugs.query.measures import first_by, sorted_rows
from byleave.core.errors import InputError
from byleave.core.operation import Arg, Limit, Offset, Paging, operation
from byleave.runs.runtime import Runtime
from byleave.store.bugs.search import matching

Order = Literal[
    "relevance", "created", "updated", "resolved", "priority", "risk", "reopens", "key",
    "age_days", "days_to_resolve", "idle_days", "comments",
]  # fmt: skip
_SORTED_BY = {"relevance": "created", "priority": "rank"}


@dataclass(frozen=True)
class Listing:
    total: int
    results: list[Summary]
    basis: Basis


@operation(
    "search_bugs",
    command="search",
    route="/bugs",
    tool=True,
    paging=Paging("results", "total"),
    positional="query",
)
@throttled
def search_bugs(
    runtime: Runtime,
    only: Filter,
    sort: Annotated[Order, Arg("The best, newest or gravest first.")] = "relevance",
    reverse: Annotated[bool, Arg("The other way round.")] = False,
    offset: Offset = 0,
    limit: Limit = 20,
) -> Listing:
    """Reports of every type that the words find and the filters select, each with its risk.

    A filter by name also takes High,Critical or not:Low or (none). A day is YYYY-MM-DD, a type is
    bug, all or a name, and `where` is as in a query.
    """
    chosen, text = select(runtime, replace(only, query=None), "all"), only.query or ""
    rows, scores = _found(runtime, chosen, text) if text.strip() else (chosen.rows, None)
    if sort == "relevance" and scores is not None:
        shown = first_by(rows, [scores[row.id] for row in rows], not reverse, offset + limit)
    else:
        key = FIELDS[_SORTED_BY.get(sort, sort)], reverse == (sort in ("key", "priority"))
        shown = sorted_rows(rows, [key], chosen.snapshot, offset + limit)
    shown = shown[offset : offset + limit]
    return Listing(len(rows), summaries(runtime, chosen, shown), chosen.basis)


def _found(runtime: Runtime, chosen: Selection, text: str) -> tuple[list[Row], dict[int, float]]:
    scores: dict[int, float] = {}
    with runtime.database.read() as connection:
        for words in alternatives_in(text):
            scores.update(connection.execute(matching(connection, runtime.scope, words)).all())
        if len(text.split()) == 1:
            # A word that is no bug's key is just a word.
            with suppress(InputError):
                scores[find_id(connection, runtime.scope, text)] = float("inf")
        rows = chosen.bugs.with_ids(scores).rows
        if rows or len(text.split()) == 1 or " OR " in text:
            return rows, scores
        query = matching(connection, runtime.scope, text, every_word=False)
        scores = dict(connection.execute(query).all())
    if rows := chosen.bugs.with_ids(scores).rows:
        chosen.note("some_words", "No report has every word, so these have only some of them.")
    return rows, scores
