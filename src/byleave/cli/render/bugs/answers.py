"""An answer about bugs, as text, JSON or CSV."""

import sys
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any, get_args, get_origin

from byleave.bugs.answers.aging import Aging, Reopened
from byleave.bugs.answers.detail import Detail, History, Related
from byleave.bugs.answers.digest import Digest
from byleave.bugs.answers.listing import Listing
from byleave.bugs.answers.metrics import Metrics
from byleave.bugs.answers.query import QueryResult
from byleave.bugs.answers.risk import ComponentRisks, ReleaseRisk
from byleave.bugs.answers.similar import Similar
from byleave.bugs.answers.trends import Trends
from byleave.cli.command import TableFormat
from byleave.cli.output import print_json, say
from byleave.cli.render.bugs import detail, figures, lists, risks
from byleave.cli.render.bugs.blocks import Block, Facts, Paragraph, Sheet, Table, basis_notes
from byleave.guard.spreadsheet import csv_lines

# A result that is in neither table is shown field by field, and its first list is its CSV.
_BLOCKS: dict[type, Callable[[Any], list[Block]]] = {
    Aging: figures.aging_blocks,
    ComponentRisks: risks.components_blocks,
    Detail: detail.detail_blocks,
    Digest: figures.digest_blocks,
    History: detail.history_blocks,
    Listing: lists.listing_blocks,
    Metrics: figures.metrics_blocks,
    QueryResult: lists.query_blocks,
    Related: detail.related_blocks,
    ReleaseRisk: risks.release_blocks,
    Reopened: figures.reopened_blocks,
    Similar: lambda similar: lists.matches_table(similar.results),
    Trends: figures.trends_blocks,
}
_SHEETS: dict[type, Callable[[Any], Sheet]] = {
    Aging: lambda aging: sheet_of(aging, "results"),
    ComponentRisks: lambda ranked: sheet_of(ranked, "components", without="factors"),
    Detail: detail.detail_sheet,
    Digest: figures.digest_sheet,
    Metrics: figures.metrics_sheet,
    QueryResult: lambda found: (list(found.columns), found.rows),
    Related: detail.related_sheet,
    ReleaseRisk: risks.release_sheet,
}


def print_answer(
    result: Any, output: TableFormat, blocks: list[Block] | None = None, sheet: Sheet | None = None
) -> None:
    notes = basis_notes(result.basis)
    if output == "json":
        print_json(result)
    elif output == "csv":
        sys.stdout.writelines(csv_lines(*sheet or _SHEETS.get(type(result), sheet_of)(result)))
        for note in notes:
            say(note.text)
    else:
        from byleave.cli.render.bugs.terminal import draw

        draw([*(blocks or _BLOCKS.get(type(result), _field_by_field)(result)), *notes])


def sheet_of(result: Any, name: str = "", without: str = "") -> Sheet:
    """The list `name`, or else the first one. With no list, the result is the only row."""
    shapes = _lists_in(result)
    if not (name := name or next(iter(shapes), "")):
        return [one.name for one in fields(result) if one.name != "basis"], [vars(result)]
    headers = [one.name for one in fields(shapes[name]) if one.name != without]
    return headers, map(vars, getattr(result, name))


def _field_by_field(result: Any) -> list[Block]:
    tables = _lists_in(result)
    plain = [
        (name, value) for name, value in vars(result).items() if name not in {"basis", *tables}
    ]
    blocks: list[Block] = [Facts([(_label(name), value) for name, value in plain])]
    for name in tables:
        headers, rows = sheet_of(result, name)
        cells = [[row[header] for header in headers] for row in rows]
        blocks.append(Table([*map(_label, headers)], cells) if cells else Paragraph(f"No {name}."))
    return blocks


def _lists_in(result: Any) -> dict[str, Any]:
    """The dataclass of each field that is a list of them."""
    lists = {
        one.name: get_args(one.type)[0] for one in fields(result) if get_origin(one.type) is list
    }
    return {name: shape for name, shape in lists.items() if is_dataclass(shape)}


def _label(name: str) -> str:
    return name.replace("_", " ").capitalize()
