"""The commands of `byleave NAME`: those of `commands/NAME`, and the feature's operations."""

import importlib

import typer

from byleave.cli.command import Command
from byleave.cli.commands import COMMANDS
from byleave.cli.operations import as_command
from byleave.core.discovery import modules_of
from byleave.core.errors import InputError
from byleave.core.operation import operations_in

_OPERATIONS = {"bugs": "byleave.bugs.answers"}
_HELP = ["-h", "--help"]


def invoke(name: str, args: list[str]) -> int:
    app = app_of(name, args[0] if args else "--help")
    if not args and app.registered_callback:
        args = ["--help"]
    try:
        return app(args, prog_name=f"byleave {name}", standalone_mode=False) or 0
    except typer.Abort as error:
        raise KeyboardInterrupt from error
    except typer.TyperException as error:
        cause = error.format_message().rstrip(".")
        raise InputError(f"{cause}; see `byleave {name} --help`.") from error


def app_of(name: str, wanted: str = "") -> typer.Typer:
    """With only the subcommand `wanted`, if there is one, since each takes time to set up."""
    commands = _written(f"byleave.cli.commands.{name}")
    if name in _OPERATIONS and wanted in _HELP:
        listed = importlib.import_module(f"byleave.cli.commands.{name}").LISTED
        commands |= {each: Command(each, listed[each], (), lambda *_: None) for each in listed}
    elif name in _OPERATIONS and wanted not in commands:
        declared = operations_in(_OPERATIONS[name])
        commands |= {each.command: as_command(each) for each in declared if each.command}
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": _HELP, "max_content_width": 100},
    )
    if name not in commands:
        app.callback(help=COMMANDS[name])(lambda: None)  # This makes it a group.
    for each in [wanted] if wanted in commands else sorted(commands):
        commands[each].add_to(app, name)
    return app


def _written(name: str) -> dict[str, Command]:
    values = (value for each in modules_of(name) for value in vars(each).values())
    return {value.name: value for value in values if isinstance(value, Command)}
