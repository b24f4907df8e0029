"""CSV in which text stays text: no cell is a formula, and none can steer a terminal."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain

from byleave.guard.terminal import printable

_FORMULA = (*"=+-@", *"＝＋－＠")
_REMEMBERED = 10_000


def csv_lines(headers: Sequence[str], rows: Iterable[Mapping[str, object]]) -> Iterator[str]:
    """Each ends with a line feed. An unknown value is an empty cell."""
    line, text_cell = io.StringIO(), lru_cache(_REMEMBERED)(_text_cell)
    # With every text quoted, a program that splits at semicolons finds no cell inside one.
    writer = csv.writer(line, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)

    def cell(value: object) -> object:
        if isinstance(value, bool):
            return str(value).lower()
        if value is None or isinstance(value, (int, float)):
            return value
        return text_cell(", ".join(value) if isinstance(value, (list, tuple)) else str(value))

    for values in chain([headers], (map(row.__getitem__, headers) for row in rows)):
        writer.writerow(map(cell, values))
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def _text_cell(text: str) -> str:
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA) else text
