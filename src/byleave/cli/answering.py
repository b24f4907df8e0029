"""What the commands that answer about bugs share: their filters and their formats."""

import inspect
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields
from enum import StrEnum
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from byleave.cli.command import Invocation

if TYPE_CHECKING:
    from byleave.cli.render.bugs.blocks import Block

Handler = Callable[..., int | None]


class Shape(StrEnum):
    text = "text"
    json = "json"
    csv = "csv"


ShapeOption = Annotated[Shape, typer.Option("--format", help="How to print the result.")]
Key = Annotated[str, typer.Argument(metavar="KEY")]
Limit = Annotated[int, typer.Option(metavar="N", min=1, max=10_000_000, help="How many to list.")]
Offset = Annotated[int, typer.Option(metavar="N", min=0, help="Skip this many.")]

_NAMES = {
    "project": "Only this project or tracker.",
    "component": "Only this component. Filters by name also take A,B or not:A or (none).",
    "sprint": "Only this sprint.",
    "release": "Only those that affect this release or are to be fixed in it.",
    "type": "bug, all, or a type's name.",
    "status": "Only this status.",
    "resolution": "Only this resolution.",
    "fix_version": "Only those that are fixed in this release, or are to be.",
    "affects_version": "Only those that affect this release.",
    "reporter": "Only those that this person filed.",
    "priority": "Only this priority.",
    "severity": "Only this severity.",
    "label": "Only this label.",
    "assignee": "Only this person's.",
}
_DATES = {
    "since": "From this day on.",
    "until": "Up to and with this day.",
    "as_of": "As things stood at the end of this day. Default: the data's own date.",
}
_OPTIONS: dict[str, tuple[Any, Any]] = {
    **{k: (str | None, typer.Option(metavar="NAME", help=words)) for k, words in _NAMES.items()},
    **{k: (str | None, typer.Option(metavar="DATE", help=words)) for k, words in _DATES.items()},
    "state": (Literal["open", "resolved"] | None, typer.Option(help="Only these.")),
    "dated": (
        Literal["created", "resolved", "updated"] | None,
        typer.Option(help="The date that --since and --until bound. Default: created."),
    ),
}


def filtered(*names: str) -> Callable[[Handler], Handler]:
    """Replaces the handler's second argument, a `Filter`, with an option for each name."""

    def decorate(handler: Handler) -> Handler:
        @wraps(handler)
        def call(invocation: Invocation, **arguments: Any) -> int | None:
            from byleave.bugs.answers.days import parse_day
            from byleave.bugs.answers.selection import Filter

            given = {name: value for name in names if (value := arguments.pop(name))}
            for name in _DATES.keys() & given.keys():
                given[name] = parse_day(f"--{name.replace('_', '-')}", given[name])
            return handler(invocation, Filter(**given), **arguments)

        replace_second(call, {name: _OPTIONS[name] for name in names})
        return call

    return decorate


def replace_second(handler: Handler, options: Mapping[str, tuple[Any, Any]]) -> None:
    """Typer then sees these types and options in place of the handler's second argument."""
    first, _, *own = inspect.signature(handler).parameters.values()
    keyword = inspect.Parameter.KEYWORD_ONLY
    added = [
        inspect.Parameter(name, keyword, default=None, annotation=Annotated[option])
        for name, option in options.items()
    ]
    handler.__signature__ = inspect.Signature([first, *own, *added])  # type: ignore[attr-defined]


def answer(
    output: Shape,
    result: object,
    blocks: Callable[[], Iterable["Block"]],
    headers: Sequence[str],
    rows: Iterable[Mapping[str, object]],
) -> None:
    from byleave.cli.output import print_json, say
    from byleave.cli.render.bugs.blocks import Words, footing

    basis = getattr(result, "basis", None)
    notes = footing(basis) if basis else []
    if output is Shape.json:
        print_json(result)
    elif output is Shape.csv:
        from byleave.guard.spreadsheet import csv_lines

        sys.stdout.writelines(csv_lines(headers, rows))
        for note in notes:
            if isinstance(note, Words):
                say(note.text)
    else:
        from byleave.cli.render.bugs.terminal import draw

        draw([*blocks(), *notes])


def answer_with_list(
    output: Shape,
    result: object,
    blocks: Callable[[], Iterable["Block"]],
    shape: Any,
    items: Iterable[object],
) -> None:
    """The CSV is `items`, which are of the dataclass `shape`."""
    answer(output, result, blocks, [field.name for field in fields(shape)], map(vars, items))
