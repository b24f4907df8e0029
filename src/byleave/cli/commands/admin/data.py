from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from byleave.cli.command import Invocation, command
from byleave.cli.output import say
from byleave.core.errors import InputError
from byleave.core.text import plural

if TYPE_CHECKING:
    from byleave.admin.backups import CopyResult

File = Annotated[Path, typer.Argument(metavar="FILE")]

_KEY = "the key that decrypts the stored credentials"


@command()
def backup(
    invocation: Invocation,
    file: File,
    with_key: Annotated[
        bool, typer.Option("--with-key", help=f"Put {_KEY} in the file too.")
    ] = False,
) -> None:
    """Write every organisation's data to one file. The server may keep running."""
    from byleave.admin.backups import back_up

    invocation.refuse_org()
    copied = back_up(invocation.runtime, file, with_key=with_key)
    invocation.show(copied, f"Backed up {_rows(copied)} to {file}.")
    if copied.key == "included":
        say(f"The file holds {_KEY} and signs users in; guard it like a password.")
    elif copied.key != "none":
        say(f"The file lacks {_KEY}; keep {_key_source(invocation)} apart, or add --with-key.")


@command()
def restore(invocation: Invocation, file: File) -> None:
    """Fill an empty database, of either kind, from a backup."""
    from byleave.admin import backups

    invocation.refuse_org()
    copied = backups.restore(invocation.runtime, file)
    taken = f"{copied.taken_at:%Y-%m-%d %H:%M} UTC"
    invocation.show(copied, f"Restored {_rows(copied)} from the backup of {taken}.")
    if copied.held:
        say(f"Held back {plural(copied.held, 'proposal')} that may have been sent; see the inbox.")
    if "users" in copied.rows:
        say("Everybody signs in again. Users, passwords and API tokens are as they were then.")
    _tell_of_missing_key(copied, invocation)


@command()
def move(
    invocation: Invocation,
    url: Annotated[str, typer.Argument(metavar="URL", help="postgresql://... or sqlite:///FILE")],
) -> None:
    """Copy everything into another, empty database. Stop every server and worker first."""
    from byleave.admin import backups

    invocation.refuse_org()
    copied = backups.move(invocation.runtime, url)
    invocation.show(copied, f"Copied {_rows(copied)}.")
    say("Set BYLEAVE_DATABASE_URL to that URL, and start again. The old database is still there.")
    if copied.key == "here":
        say(f"Every other machine needs {_KEY}; give it {_key_source(invocation)}.")
    _tell_of_missing_key(copied, invocation)


@command()
def prune(
    invocation: Invocation,
    days: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=36_500, help="Instead of server.retention_days."),
    ] = None,
) -> int:
    """Delete old runs, proposals, jobs, threads and tokens, in every organisation."""
    from byleave.admin import retention

    invocation.refuse_org()
    if not (days := days or invocation.settings.server.retention_days):
        raise InputError("Everything is kept; set BYLEAVE_SERVER_RETENTION_DAYS, or give --days.")
    pruned = retention.prune(invocation.runtime, days, retention.runtimes_like(invocation.runtime))
    counts = [f"{name.replace('_', ' ')}: {n:,}" for name, n in pruned.deleted.items() if n]
    deleted = ", ".join(counts) or "nothing"
    invocation.show(pruned, f"Deleted from before {pruned.before:%Y-%m-%d}: {deleted}.")
    for warning in pruned.warnings:
        say(warning)
    return 3 if pruned.warnings else 0


def _rows(copied: "CopyResult") -> str:
    return plural(sum(copied.rows.values()), "row")


def _key_source(invocation: Invocation) -> str:
    from byleave.accounts.keys import KEY_FILE, KEY_VARIABLE

    settings = invocation.settings
    return KEY_VARIABLE if settings.server.secret_key else str(settings.home / KEY_FILE)


def _tell_of_missing_key(copied: "CopyResult", invocation: Invocation) -> None:
    if copied.key == "missing":
        say(
            f"No server starts without {_KEY}; put the old one in {_key_source(invocation)}, or "
            "run `byleave admin reset-key` if it is lost."
        )
