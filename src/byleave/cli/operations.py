"""An operation as a command."""

import inspect
from typing import Annotated, Any

import typer

from byleave.cli.command import Command, Invocation, TableFormatOption
from byleave.core.operation import Operation, arguments_for, parameters_of

_FORMAT = inspect.Parameter(
    "output", inspect.Parameter.KEYWORD_ONLY, default="text", annotation=TableFormatOption
)


def as_command(operation: Operation) -> Command:
    def run(invocation: Invocation, values: dict[str, Any]) -> None:
        from byleave.cli.render.bugs.answers import print_answer

        output = values.pop("output")
        if isinstance(words := values.get(operation.positional), list):
            values[operation.positional] = " ".join(words)
        result = operation.handler(invocation.runtime, **arguments_for(operation.handler, values))
        print_answer(result, output)

    parameters = [
        _as_argument(one) if one.name == operation.positional else one
        for one in parameters_of(operation.handler)[1:]
    ]
    return Command(operation.command, operation.description, [*parameters, _FORMAT], run)


def _as_argument(parameter: inspect.Parameter) -> inspect.Parameter:
    """An optional one is a text, which may be typed as several words."""
    if parameter.default is parameter.empty:
        one = typer.Argument(metavar=parameter.name.upper())
        return parameter.replace(annotation=Annotated[str, one])
    words = typer.Argument(metavar="[WORD]...")
    return parameter.replace(annotation=Annotated[list[str] | None, words])
