"""CSV in which text stays text: no cell is a formula, and none can steer a terminal."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence

from byleave.guard.terminal import printable

_FORMULA = (*"=+-@", *"＝＋－＠")


def csv_lines(headers: Sequence[str], rows: Iterable[Mapping[str, object]]) -> Iterator[str]:
    """Each ends with a line feed. An unknown value is an empty cell."""
    yield _line(headers)
    for row in rows:
        yield _line(row[header] for header in headers)


def _line(values: Iterable[object]) -> str:
    line = io.StringIO()
    # With every text quoted, a program that splits at semicolons finds no cell inside one.
    csv.writer(line, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC).writerow(map(_cell, values))
    return line.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if value is None or isinstance(value, int | float):
        return value
    text = printable(", ".join(value) if isinstance(value, list | tuple) else str(value))
    return f"'{text}" if text.lstrip().startswith(_FORMULA) else text
