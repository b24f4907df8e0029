"""What every command shares: its options, its settings and its exit code."""

import getpass
import inspect
import logging
import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from byleave.cli.output import print_json, print_table
from byleave.cli.status import showing_status
from byleave.core.days import parse_day
from byleave.core.errors import ByleaveError, InputError
from byleave.core.operation import arguments_for, described, parameters_of
from byleave.core.scope import DEFAULT_ORG, Scope
from byleave.core.scratch import clear_orphans

if TYPE_CHECKING:
    from byleave.core.settings import Settings
    from byleave.runs.runtime import Runtime


_FORMAT = typer.Option("--format", help="How to print the result.")
TableFormat = Literal["text", "json", "csv"]
TableFormatOption = Annotated[TableFormat, _FORMAT]
AuditFormatOption = Annotated[Literal["text", "json", "sarif"], _FORMAT]
LimitOption = Annotated[int, typer.Option(metavar="N", min=1, max=10_000, help="How many.")]

_TEXT_OR_JSON = inspect.Parameter(
    "format",
    inspect.Parameter.KEYWORD_ONLY,
    default="text",
    annotation=Annotated[Literal["text", "json"], _FORMAT],
)
_ORG, _ENV_FILE = "The organisation to work in.", "Read settings from it."
_METAVARS = {str: "NAME", int: "N", date: "DATE"}


class Invocation:
    """A handler's first argument. Nothing is loaded until it is asked for."""

    def __init__(self, org: str | None, env_file: Path | None, cleanup: ExitStack) -> None:
        if org is not None and not re.fullmatch(r"[A-Za-z0-9][\w.-]{0,63}", org, re.ASCII):
            raise InputError(
                f"{org!r} cannot name an organisation; use letters, digits, . _ and -."
            )
        self.org = org or DEFAULT_ORG
        self._names_org = org is not None
        self.env_file = env_file
        self._cleanup = cleanup
        self.as_json = False

    def show(self, result: object, text: str) -> None:
        """Prints the result under `--format json`, and otherwise the text."""
        if self.as_json:
            print_json(result)
        else:
            print(text, flush=True)

    def show_table(
        self, result: object, headers: Sequence[str], rows: Iterable[Sequence[object]], empty: str
    ) -> None:
        """Like `show`, with a table for the text. `empty` stands in for one with no rows."""
        if not self.as_json and (listed := list(rows)):
            print_table(headers, listed)
        else:
            self.show(result, empty)

    def refuse_org(self) -> None:
        """For commands on the whole database, where `--org` would promise what is not so."""
        if self._names_org:
            raise InputError("This command covers every organisation; leave out --org.")

    @cached_property
    def settings(self) -> "Settings":
        from byleave.core.settings import load_settings

        settings = load_settings(os.environ, self.env_file)
        # A run that was killed during its checks has left a snapshot that is not masked.
        with suppress(OSError, ByleaveError):
            if any(settings.home.glob("runs/*/snapshot")):
                from byleave.runs.folders import sweep

                sweep(self._runtime(settings))
        return settings

    @cached_property
    def runtime(self) -> "Runtime":
        return self._runtime(self.settings)

    def _runtime(self, settings: "Settings") -> "Runtime":
        from byleave.runs.runtime import Runtime
        from byleave.store.database import Database

        database = Database(settings)
        self._cleanup.callback(database.close)
        return Runtime(settings, Scope(self.org, user_name()), database)


@dataclass(frozen=True)
class Command:
    name: str
    summary: str
    parameters: Sequence[inspect.Parameter]
    run: Callable[[Invocation, dict[str, Any]], int | None]
    """Gets the parameters' values, and returns the exit code or None for 0."""

    def add_to(self, app: typer.Typer, group: str) -> None:
        title = " ".join(dict.fromkeys(("byleave", group, self.name)))

        def call(org: str | None, env_file: Path | None, debug: bool, **values: Any) -> int | None:
            try:
                with showing_status(title), ExitStack() as cleanup:
                    _set_up_logging(debug)
                    clear_orphans()
                    return self.run(Invocation(org, env_file, cleanup), values)
            except KeyboardInterrupt as error:
                raise typer.Abort from error  # Typer would end the command without a word.

        parameters = [*map(_for_typer, self.parameters), *parameters_of(_shared)[1:]]
        call.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        call.__annotations__ = {each.name: each.annotation for each in parameters}
        app.command(self.name, help=self.summary)(call)


def command(
    name: str = "", *, has_result: bool = True
) -> Callable[[Callable[..., int | None]], Command]:
    """Declares `handler(invocation, ...)`. A parameter that is a dataclass gives its fields.

    One with a result gets `--format text|json`, unless it declares its own formats as `output`.
    """

    def declare(handler: Callable[..., int | None]) -> Command:
        def run(invocation: Invocation, values: dict[str, Any]) -> int | None:
            invocation.as_json = values.pop("format", values.get("output")) == "json"
            return handler(invocation, **arguments_for(handler, values))

        parameters = parameters_of(handler)[1:]
        if has_result and all(each.name != "output" for each in parameters):
            parameters.append(_TEXT_OR_JSON)
        return Command(name or handler.__name__, handler.__doc__ or "", parameters, run)

    return declare


def _shared(
    invocation: Invocation,
    org: Annotated[str | None, typer.Option(metavar="NAME", help=_ORG)] = None,
    env_file: Annotated[Path | None, typer.Option(metavar="FILE", help=_ENV_FILE)] = None,
    debug: Annotated[bool, typer.Option("--debug", help="Show logs and tracebacks.")] = False,
) -> None:
    """Its parameters are the options that every command takes."""


def _for_typer(parameter: inspect.Parameter) -> inspect.Parameter:
    """With an `Arg` turned into an option. Typer's own annotations are left as they are."""
    kind, arg = described(parameter)
    if arg not in getattr(parameter.annotation, "__metadata__", ()):
        return parameter
    flag = f"--{parameter.name.replace('_', '-')}"
    option = typer.Option(
        flag,
        help=arg.help,
        metavar=arg.metavar or _METAVARS.get(kind),
        min=arg.least,
        max=arg.most,
        parser=(lambda text: parse_day(flag, text) if text else None) if kind is date else None,
    )
    return parameter.replace(annotation=Annotated[kind | None, option])


def _set_up_logging(debug: bool) -> None:
    # Other libraries' logs stay off even so: they print requests, with their secrets.
    logging.getLogger().addHandler(logging.NullHandler())
    own = logging.getLogger("byleave")
    own.setLevel(logging.DEBUG if debug else logging.WARNING)
    own.handlers = [logging.StreamHandler()]


def user_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):  # A container may run under an id with no name.
        return "unknown"
