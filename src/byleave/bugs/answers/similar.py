"""Reports that read alike. A close match may be a clone or a sibling, so it only suggests."""

from collections.abc import Container
from dataclasses import dataclass
from datetime import date, datetime
from itertools import islice

from byleave.bugs.answers.caller import Caller, Memory
from byleave.bugs.answers.days import days_of
from byleave.bugs.answers.selection import Basis, Filter, basis_of, select, trackers_of
from byleave.bugs.answers.terms import Rarity, terms_of, words_of
from byleave.bugs.keys import find_id
from byleave.core.errors import InputError
from byleave.store.bugs import wording
from byleave.store.bugs.wording import Filed
from byleave.store.tables.bugs import bugs

MOST_RESULTS = 100
_SAMPLE = 1000
_FOUND, _CANDIDATES = 400, 60
_RARE_WORDS = 20
_TITLE_WORDS = 20
# Searching for words that more reports than this hold takes long, and finds little.
_COMMON, _COMMON_FEWEST = 0.25, 50
_DECAY, _DECAY_DAYS = 0.15, 30
_SHARED_WORDS = 6
_rarities: Memory[Rarity] = Memory(300_000, lambda rarity: len(rarity.counts))


@dataclass(frozen=True)
class Match:
    key: str
    score: float
    """From 0 to 1."""
    title: str
    status: str | None
    open: bool | None
    resolution: str | None
    created: date | None
    shared_words: list[str]


@dataclass(frozen=True)
class Similar:
    results: list[Match]
    basis: Basis


def similar_to_bug(
    caller: Caller, key: str, only: Filter, earlier: bool = False, limit: int = 10
) -> Similar:
    with caller.database.read() as connection:
        bug = find_id(connection, caller.scope, key)
        (report,) = wording.filed(connection, caller.scope, [bug])
    if earlier and report.created is None:
        raise InputError(f"{report.key} has no creation date; leave --earlier out.")
    return _similar(caller, report, only, earlier, limit)


def similar_to_text(
    caller: Caller, title: str, description: str, only: Filter, limit: int = 10
) -> Similar:
    """For a report that is not filed yet. Too little text gives no results, and no error."""
    return _similar(
        caller, Filed(0, "", None, title, None, None, None, description), only, False, limit
    )


def _similar(caller: Caller, report: Filed, only: Filter, earlier: bool, limit: int) -> Similar:
    trackers = trackers_of(caller)
    revisions = tuple((one.id, one.revision) for one in trackers)
    rarity = _rarities.get(caller, caller.scope.repositories, revisions, lambda: _sample(caller))
    # Most calls have no filter, and need not read the whole tracker.
    chosen = None if only == Filter() else select(caller, only, "all")
    rows = {row.id: row for row in chosen.rows} if chosen else None
    limit = min(limit, MOST_RESULTS)
    candidates = _candidates(caller, report, rarity, earlier, rows, max(_CANDIDATES, limit))
    own = rarity.vector(report.title, report.opening)
    scored = []
    for other in candidates:
        theirs = rarity.vector(other.title, other.opening)
        shared = {term: own[term] * theirs[term] for term in own.keys() & theirs.keys()}
        scored.append(
            (sum(shared.values()) * _nearness(report.created, other.created), other, shared)
        )
    scored.sort(key=lambda entry: (-round(entry[0], 9), entry[1].id))
    spelled = {
        term: word.lower()
        for word in reversed(words_of(report.title) + words_of(report.opening))
        for term in terms_of(word)[:1]
    }
    results = []
    for score, other, shared in scored[:limit]:
        state = rows[other.id] if rows else other
        best = sorted(shared.keys() & spelled.keys(), key=lambda term: (-shared[term], term))
        words = [spelled[term] for term in best[:_SHARED_WORDS]]
        day = other.created and other.created.date()
        results.append(
            Match(
                other.key,
                round(score, 4),
                other.title,
                state.status,
                state.open,
                state.resolution,
                day,
                words,
            )
        )
    return Similar(
        results, chosen.basis if chosen else basis_of(caller, trackers, None, "every type")
    )


def _sample(caller: Caller) -> Rarity:
    with caller.database.read() as connection:
        ids = wording.spread_of_ids(connection, caller.scope, _SAMPLE)
        sample = wording.filed(connection, caller.scope, ids)
    return Rarity([f"{one.title} {one.opening}" for one in sample])


def _candidates(
    caller: Caller,
    report: Filed,
    rarity: Rarity,
    earlier: bool,
    allowed: Container[int] | None,
    count: int,
) -> list[Filed]:
    words = _telling_words(report, rarity)
    if not words:
        return []
    where = [bugs.c.id != report.id, *([bugs.c.created < report.created] if earlier else [])]
    with caller.database.read() as connection:
        most = _FOUND if allowed is None else None
        ranked = wording.sharing_words(connection, caller.scope, words, *where, limit=most)
        found = list(
            islice((one for one in ranked if allowed is None or one.id in allowed), _FOUND)
        )
        found.sort(key=lambda one: one.place * _nearness(report.created, one.created))
        return wording.filed(connection, caller.scope, [one.id for one in found[:count]])


def _telling_words(report: Filed, rarity: Rarity) -> list[str]:
    def by_rarity(text: str) -> list[tuple[int, str]]:
        found = {terms[0]: word.lower() for word in words_of(text) if (terms := terms_of(word))}
        counted = ((rarity.counts[term], word) for term, word in found.items())
        return sorted(counted, key=lambda entry: entry[0])

    title = by_rarity(report.title)[:_TITLE_WORDS]
    body = [entry for entry in by_rarity(report.opening) if entry[1].isalpha()][:_RARE_WORDS]
    most = max(_COMMON * rarity.size, _COMMON_FEWEST)
    rare = [word for count, word in title + body if count <= most]
    return list(dict.fromkeys(rare or (word for _, word in (title + body)[:3])))


def _nearness(first: datetime | None, second: datetime | None) -> float:
    """Duplicates are mostly filed close together, so the score fades slowly with the gap."""
    if not (first and second):
        return 1.0
    return float((1 + abs(days_of(first) - days_of(second)) / _DECAY_DAYS) ** -_DECAY)
