"""An answer about bugs, as text, JSON or CSV."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from byleave.cli.render.bugs.blocks import Block


class TableFormat(StrEnum):
    text = "text"
    json = "json"
    csv = "csv"


TableFormatOption = Annotated[
    TableFormat, typer.Option("--format", help="How to print the result.")
]


def answer(
    output: TableFormat,
    result: object,
    blocks: Callable[[], Iterable["Block"]],
    headers: Sequence[str],
    rows: Iterable[Mapping[str, object]],
) -> None:
    from byleave.cli.output import print_json, say
    from byleave.cli.render.bugs.blocks import Words, footing

    basis = getattr(result, "basis", None)
    notes = footing(basis) if basis else []
    if output is TableFormat.json:
        print_json(result)
    elif output is TableFormat.csv:
        from byleave.guard.spreadsheet import csv_lines

        sys.stdout.writelines(csv_lines(headers, rows))
        for note in notes:
            if isinstance(note, Words):
                say(note.text)
    else:
        from byleave.cli.render.bugs.terminal import draw

        draw([*blocks(), *notes])


def answer_with_list(
    output: TableFormat,
    result: object,
    blocks: Callable[[], Iterable["Block"]],
    shape: Any,
    items: Iterable[object],
) -> None:
    """The CSV is `items`, which are of the dataclass `shape`."""
    answer(output, result, blocks, [field.name for field in fields(shape)], map(vars, items))
