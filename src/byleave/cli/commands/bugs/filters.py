"""The options that narrow an answer about bugs."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from byleave.cli.option_groups import Decorator, option_group

if TYPE_CHECKING:
    from byleave.bugs.answers.selection import Filter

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
_OPTIONS: dict[str, Any] = {
    **{
        name: Annotated[str | None, typer.Option(metavar=metavar, help=words)]
        for metavar, group in (("NAME", _NAMES), ("DATE", _DATES))
        for name, words in group.items()
    },
    "state": Annotated[Literal["open", "resolved"] | None, typer.Option(help="Only these.")],
    "dated": Annotated[
        Literal["created", "resolved", "updated"] | None,
        typer.Option(help="The date that --since and --until bound. Default: created."),
    ],
}


def filtered(*names: str) -> Decorator:
    """Replaces the handler's second argument, a `Filter`, with an option for each name."""
    return option_group({name: _OPTIONS[name] for name in names}, _filter)


def _filter(**options: Any) -> "Filter":
    from byleave.bugs.answers.days import parse_day
    from byleave.bugs.answers.selection import Filter

    given = {name: value for name, value in options.items() if value}
    for name in _DATES.keys() & given.keys():
        given[name] = parse_day(f"--{name.replace('_', '-')}", given[name])
    return Filter(**given)
