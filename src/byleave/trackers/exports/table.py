"""Records from rows under a header, from CSV or a sheet."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from byleave.core.bug import Record
from byleave.core.errors import InputError
from byleave.core.text import shorten
from byleave.trackers.exports.columns import Layout, layout_of, missing_columns
from byleave.trackers.exports.dates import AmbiguousDateError, order_shown_by
from byleave.trackers.exports.reading import DateOrder, Reading
from byleave.trackers.exports.row import DATES, RowReader
from byleave.trackers.values import BadRecordError

Row = tuple[int, list[str]]
"""With the line on which it starts."""
Rows = Callable[[], Iterator[Row]]
"""Starts from the top at each call."""

HEADER_WITHIN = 30
MAX_COLUMNS = 16_384

_LOOK_AHEAD = 200
_NEEDED = ("title", "status", "created")
_FOOTER = re.compile(
    r"\W*(?:generated|exported|printed|généré|erstellt|erzeugt|generado|gerado|(?:grand |sub)?total"
    r"|source:|notes?:|end of|page \d|count\b|confidential|\d+ (?:rows|records|issues|bugs)|$)",
    re.IGNORECASE,
)


def is_footer(cells: Sequence[str]) -> bool:
    return bool(_FOOTER.match(next((cell for cell in cells if cell.strip()), "")))


def read_tables(name: str, tables: Sequence[Rows], reading: Reading) -> Iterator[Record]:
    """A sheet with no header, such as a cover, is passed over."""
    headed = [(rows, found) for rows in tables if (found := _header(name, rows, reading))]
    if not headed:
        tops = (cells for rows in tables for _, cells in islice(rows(), HEADER_WITHIN))
        widest = max(tops, key=len, default=[])
        columns = shorten(", ".join(filter(None, widest)), 200)
        raise InputError(
            f"{name} has no header with a column of keys (it starts {columns!r}); give an export "
            "from Jira, GitHub or Bugzilla, or name the columns with --map COLUMN=key."
        )
    for rows, (header, layout) in headed:
        yield from _records(name, rows, header, layout, reading)


def _header(name: str, rows: Rows, reading: Reading) -> tuple[Row, Layout] | None:
    best: tuple[Row, Layout] | None = None
    for line, cells in islice(rows(), HEADER_WITHIN):
        if len(cells) > MAX_COLUMNS:
            raise InputError(f"{name} has over {MAX_COLUMNS:,} columns; export fewer fields.")
        layout = layout_of(cells, reading.mapping)
        if "key" in layout.fields and len(layout.fields) > (len(best[1].fields) if best else 1):
            best = (line, cells), layout
    return best


def _records(
    name: str, rows: Rows, header: Row, layout: Layout, reading: Reading
) -> Iterator[Record]:
    top, titles = header
    if missing := missing_columns(titles, reading.mapping):
        reading.warn(f"--map names a column that it does not have: {', '.join(missing)}")
    # Many exports have no date of resolution, which is worth a word only if a column went unread.
    needed = (*_NEEDED, "resolved") if layout.unread else _NEEDED
    if absent := [field for field in needed if field not in layout.fields]:
        unread = shorten(", ".join(layout.unread), 200)
        hint = f"; if it is one of {unread}, use --map COLUMN={absent[0]}" if unread else ""
        reading.warn(f"no column gives {' or '.join(absent)}, which stays unknown{hint}")

    def body() -> Iterator[Row]:
        for line, cells in rows():
            if line > top and cells != titles and "".join(cells).strip():
                yield line, cells

    reader = RowReader(layout, len(titles), reading.date_order or _date_order(body(), layout))
    for line, cells in body():
        try:
            record = reader.record(cells)
        except BadRecordError as error:
            if reader.has_key(cells) or not is_footer(cells) or sum(map(bool, cells)) > 4:
                reading.skip(f"line {line}: {error}")
        except AmbiguousDateError as error:
            raise InputError(
                f"{name}, line {line}: {error} could have the day or the month first, and no "
                "other date tells; add --date-order day-first or --date-order month-first."
            ) from None
        else:
            record.where = f"line {line}"
            yield record


def _date_order(rows: Iterator[Row], layout: Layout) -> DateOrder | None:
    """From the dates that can be read only one way. Few rows are read unless it matters."""
    columns = [at for field in DATES for at in layout.fields.get(field, ())]
    votes: Counter[DateOrder] = Counter()
    matters = False
    for count, (_, cells) in enumerate(rows):
        if count > _LOOK_AHEAD and (votes or not matters):
            break
        for at in columns:
            try:
                with suppress(IndexError):
                    votes.update(filter(None, [order_shown_by(cells[at])]))
            except AmbiguousDateError:
                matters = True
    # With evidence for both, each clear date is read its own way and an unclear one stops.
    return next(iter(votes)) if len(votes) == 1 else None
