"""How often a password may be guessed."""

import math
from datetime import timedelta

from byleave.core.errors import TooManyError
from byleave.core.identity import now
from byleave.store.accounts.failures import add_failure, failures
from byleave.store.database import Database

_WINDOW = timedelta(minutes=5)
# The tight limit is on the pair, so that one stranger cannot lock a user out.
_FOR_PAIR, _FOR_EMAIL, _FOR_ADDRESS = 5, 30, 50


def admit_guess(database: Database, email: str, address: str) -> None:
    since = now() - _WINDOW
    with database.read() as connection:
        recent = failures(connection, email, address, since)
    counted = (
        ([at for at, for_them, from_there in recent if for_them and from_there], _FOR_PAIR),
        ([at for at, for_them, _ in recent if for_them], _FOR_EMAIL),
        ([at for at, _, from_there in recent if from_there], _FOR_ADDRESS),
    )
    if oldest := [times[most - 1] for times, most in counted if len(times) >= most]:
        seconds = math.ceil((max(oldest) - since).total_seconds()) or 1
        raise TooManyError(f"Too many wrong passwords; try again in {seconds} seconds.", seconds)


def count_wrong_guess(database: Database, email: str, address: str) -> None:
    with database.write() as connection:
        add_failure(connection, email, address, now() - _WINDOW)
