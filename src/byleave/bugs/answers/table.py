"""Bugs as columns and indexes, which are worked out once and serve every filter."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import accumulate, compress
from operator import attrgetter, itemgetter, or_
from typing import Any, TypeVar

from byleave.bugs.answers.cache import RevisionCache
from byleave.bugs.answers.sheet import Row, Sheet
from byleave.runs.runtime import Runtime

Value = TypeVar("Value")
Reading = str | Callable[[Row], Any]
"""An attribute of a row, or a module's own function: its results are kept under it."""

_MAX_ROWS = 600_000
_STEPS = 24
"""An index keeps the rows below so many of its numbers, so a range marks only its two ends."""


class Table:
    """Rows in a fixed order. A row's place in it is its place in each column."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self._kept: dict[Hashable, tuple[Hashable, Any]] = {}
        self._all = int.from_bytes(b"\1" * len(rows), "little")

    def all(self) -> "Subset":
        return Subset(self, self._all)

    def kept(self, key: Hashable, build: Callable[[], Value], version: Hashable = None) -> Value:
        """What `build` gives, which is asked again only for another `version`."""
        found = self._kept.get(key)
        if found is None or found[0] != version:
            found = self._kept[key] = (version, build())
        value: Value = found[1]
        return value

    def column(self, reading: Reading) -> list[Any]:
        read = attrgetter(reading) if isinstance(reading, str) else reading
        return self.kept(reading, lambda: list(map(read, self.rows)))

    def at(self, places: Iterable[int]) -> "Subset":
        flags = bytearray(len(self.rows))
        for place in places:
            flags[place] = 1
        return Subset(self, int.from_bytes(flags, "little"))


class Subset:
    """Some of a table's rows, as one number with a byte for each, so `&`, `|` and `-` are quick."""

    def __init__(self, table: Table, mask: int) -> None:
        self.table, self._mask = table, mask
        self._flags = b""
        self._rows: list[Row] | None = None
        self._getter: Callable[[Sequence[Any]], tuple[Any, ...]] | None = None

    def __len__(self) -> int:
        return self._mask.bit_count()

    def __bool__(self) -> bool:
        return bool(self._mask)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __and__(self, other: "Subset") -> "Subset":
        return Subset(self.table, self._mask & other._mask)

    def __or__(self, other: "Subset") -> "Subset":
        return Subset(self.table, self._mask | other._mask)

    def __sub__(self, other: "Subset") -> "Subset":
        return Subset(self.table, self._mask ^ (self._mask & other._mask))

    @property
    def flags(self) -> bytes:
        """By place, 1 for a row that is in it. There is always one more, which is 0."""
        self._flags = self._flags or self._mask.to_bytes(len(self.table.rows) + 1, "little")
        return self._flags

    @property
    def rows(self) -> list[Row]:
        if self._rows is None:
            self._rows = self.pick(self.table.rows)
        return self._rows

    def pick(self, column: Sequence[Value]) -> list[Value]:
        """Its own part of one of the table's columns."""
        if not self._mask:
            return []
        if self._getter is None:
            places = self.table.kept("range", lambda: list(range(len(self.table.rows))))
            self._getter = _getter_of(compress(places, self.flags))
        return list(self._getter(column)[:-2])

    def values(self, reading: Reading) -> list[Any]:
        return self.pick(self.table.column(reading))

    def having(self, reading: Reading) -> "Subset":
        """Those for which it is true."""
        return self._marked(reading, bool)

    def lacking(self, reading: Reading) -> "Subset":
        """Those for which it is None."""
        return self._marked(reading, _is_none)

    def meeting(self, test: Callable[[Row], object]) -> "Subset":
        """For a test that is made for one query. It is given only these rows."""
        places = self.pick(range(len(self.table.rows)))
        return self.table.at(compress(places, map(test, self.rows)))

    def with_ids(self, ids: Iterable[int]) -> "Subset":
        table = self.table
        places = table.kept("places", lambda: {row.id: at for at, row in enumerate(table.rows)})
        return self & table.at(places[bug] for bug in ids if bug in places)

    def _marked(self, reading: Reading, test: Callable[[Any], bool]) -> "Subset":
        def build() -> int:
            read = attrgetter(reading) if isinstance(reading, str) else reading
            return int.from_bytes(bytes(map(test, map(read, self.table.rows))), "little")

        return Subset(self.table, self._mask & self.table.kept((reading, test), build))


class NumberIndex:
    """Numbers in rising order, each with the place of its row. A row may have several, or none."""

    def __init__(self, numbers: Sequence[float | None], places: Sequence[int] | None = None):
        """With no `places`, `numbers` is a column."""
        known: Any = numbers
        order = sorted(
            (at for at, one in enumerate(known) if one is not None), key=known.__getitem__
        )
        # Copies, which lie side by side in memory and so are walked twice as fast.
        self._numbers = array("d", map(known.__getitem__, order)).tolist()
        self._places = array("I", order if places is None else map(places.__getitem__, order))
        self._in_order = _getter_of(self._places)
        self._step = len(order) // _STEPS + 1
        self._lowest: list[Subset] = []

    def between(self, table: Table, low: float, high: float) -> Subset:
        """For the index of a column: from `low`, up to but without `high`."""
        if not self._lowest:
            starts = range(0, len(self._places), self._step)
            parts = (table.at(self._places[at : at + self._step]) for at in starts)
            self._lowest = list(accumulate(parts, or_, initial=table.at(())))

        def below(number: float) -> Subset:
            count = bisect_left(self._numbers, number)
            whole = count // self._step
            return self._lowest[whole] | table.at(self._places[whole * self._step : count])

        return below(high) - below(low)

    def sorted_of(self, some: Subset) -> list[float]:
        return list(compress(self._numbers, self._in_order(some.flags)))


def places_by_name(
    column: Iterable[Hashable], names_of: Callable[[Any], Iterable[str]]
) -> dict[str, Sequence[int]]:
    held: dict[Hashable, list[int]] = defaultdict(list)
    for place, value in enumerate(column):
        held[value].append(place)
    named: dict[str, array[int]] = defaultdict(lambda: array("I"))
    for value, places in held.items():
        for name in names_of(value):
            named[name].extend(places)
    return dict(named)


_tables: RevisionCache[Table] = RevisionCache(_MAX_ROWS, lambda table: len(table.rows))


def table_of(runtime: Runtime, sheets: Sequence[Sheet]) -> Table:
    return _tables.get(
        runtime,
        tuple(sheet.tracker.id for sheet in sheets),
        tuple(sheet.edition for sheet in sheets),
        lambda: Table([row for sheet in sheets for row in sheet.rows.values()]),
    )


def _getter_of(places: Iterable[int]) -> Callable[[Sequence[Any]], tuple[Any, ...]]:
    """It gives the last item twice more, since with fewer than two it would give no tuple."""
    return itemgetter(*places, -1, -1)


def _is_none(value: object) -> bool:
    return value is None
