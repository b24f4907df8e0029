import getpass
import sys
from typing import Annotated

import typer

from byleave.cli.command import Invocation, command
from byleave.cli.status import no_status
from byleave.core.errors import InputError
from byleave.core.scope import Role

_USUAL_URL = "http://127.0.0.1:8000"
_MAX_BYTES = 16_384

Email = Annotated[str, typer.Argument(metavar="EMAIL")]


@command("add-user")
def add_user(
    invocation: Invocation,
    email: Email,
    role: Annotated[Role, typer.Option(help="What the user may do.")] = "viewer",
    password_stdin: Annotated[
        bool,
        typer.Option("--password-stdin", help="Read the password, instead of printing a link."),
    ] = False,
) -> None:
    """Add a user, and the organisation if it is new."""
    from byleave.accounts import people

    password = _read_password() if password_stdin else None
    user = people.add_user(invocation.runtime, email, role, password)
    link = None if password_stdin else _link(invocation, user.id)
    added = {"id": user.id, "email": user.email, "org": user.org, "role": role, "link": link}
    advice = f"\nThey choose a password at this one-time link: {link}" if link else ""
    invocation.show(added, f"Added {user.email} to {user.org} as {role}.{advice}")


@command("password-link")
def password_link(invocation: Invocation, email: Email) -> None:
    """Print a one-time link at which a user chooses a new password."""
    link = _link(invocation, email)
    invocation.show({"link": link}, link)


@command("reset-key")
def reset_key(
    invocation: Invocation,
    yes: Annotated[bool, typer.Option("--yes", help="Go ahead.")] = False,
) -> None:
    """Give up a lost secret key. Stop every server and worker first."""
    from byleave.store.accounts.credentials import forget_key

    invocation.refuse_org()
    loss = "everybody signs in again, and admins set connections and webhook secrets again"
    if not yes:
        raise InputError(f"Without the old key, {loss}; add --yes to go ahead.")
    with invocation.runtime.database.write() as connection:
        forget_key(connection)
    invocation.show({"reset": True}, f"The next server to start sets the key; {loss}.")


def _link(invocation: Invocation, user: str) -> str:
    from byleave.accounts import links

    base = invocation.settings.server.url or _USUAL_URL
    return links.password_link(invocation.runtime, user, base, operator=True).url


def _read_password() -> str:
    from byleave.core.file_text import decode

    if sys.stdin.isatty():
        with no_status():
            return getpass.getpass()
    return decode(sys.stdin.buffer.read(_MAX_BYTES)).rstrip("\r\n")
