"""Results go to standard output, and everything else to standard error."""

import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from byleave.guard.terminal import one_line

if TYPE_CHECKING:
    from rich.console import Console


def print_json(result: object) -> None:
    """Dataclasses and datetimes are welcome."""
    import msgspec

    print(msgspec.json.format(msgspec.json.encode(result), indent=2).decode())


def say(message: str) -> None:
    """A line of progress or advice."""
    print(one_line(message), file=sys.stderr, flush=True)


def console() -> "Console":
    """Takes no markup, so that text stays text. Style with `rich.text.Text`."""
    from rich.console import Console

    width = None if sys.stdout.isatty() else 200
    return Console(markup=False, highlight=False, emoji=False, width=width)


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.table import Table

    table = Table(box=None, pad_edge=False, header_style="bold")
    for header in headers:
        table.add_column(header, overflow="fold")
    for row in rows:
        table.add_row(*("" if cell is None else one_line(str(cell)) for cell in row))
    console().print(table)
