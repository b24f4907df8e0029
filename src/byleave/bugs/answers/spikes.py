"""Counts that stand far above their neighbours."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import floor, sqrt
from statistics import median
from typing import Any

from byleave.bugs.answers.selection import Selection
from byleave.bugs.answers.sheet import Row
from byleave.core.days import date_of

NEIGHBOURS = 6
_FEWEST = 8
_DEVIATIONS = 4
# A median absolute deviation times this estimates a standard one.
_NORMAL = 1.4826
_BULK_FEWEST, _BULK_TIMES = 50, 25
_MAX_NOTED = 2
_shared: Callable[[int], int] = lru_cache(20_000)(int)
"""One object for each day, so that a column of days is quick to count."""


def usual_if_spike(counts: Sequence[int], at: int) -> float | None:
    """The median of the periods around it, if this one is at least twice that and past chance."""
    around = [*counts[max(0, at - NEIGHBOURS) : at], *counts[at + 1 : at + 1 + NEIGHBOURS]]
    if counts[at] < _FEWEST or len(around) < 3:
        return None
    if counts[at] < 2 * (usual := median(around)):
        return None
    spread = max(_NORMAL * median(abs(count - usual) for count in around), sqrt(usual))
    return usual if counts[at] >= usual + _DEVIATIONS * spread else None


def bulk_days(days: Iterable[int | None]) -> list[tuple[int, int]]:
    """Days with so many that a program must have done it, and their counts, largest first."""
    counts: Counter[Any] = Counter(days)
    del counts[None]
    if len(counts) < 3 or max(counts.values()) < _BULK_FEWEST:
        return []
    least = max(_BULK_FEWEST, _BULK_TIMES * median(counts.values()))
    return sorted(((day, n) for day, n in counts.items() if n >= least), key=lambda d: (-d[1], d))


def _day_created(row: Row) -> int | None:
    return None if row.created is None else _shared(floor(row.created))


def _day_resolved(row: Row) -> int | None:
    return _shared(floor(row.resolved)) if row.open is False and row.resolved else None


def note_bulk_days(chosen: Selection) -> None:
    for verb, day_of in (("created", _day_created), ("resolved", _day_resolved)):
        if days := bulk_days(chosen.bugs.values(day_of))[:_MAX_NOTED]:
            listed = " and ".join(f"{count:,} on {date_of(day)}" for day, count in days)
            chosen.note(
                "bulk_days", f"Many were {verb} at once, as in a migration or a clean-up: {listed}."
            )
