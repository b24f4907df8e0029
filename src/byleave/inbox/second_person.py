"""An organisation may rule that nobody drops an error on their own change."""

from collections.abc import Iterable

import msgspec

from byleave.core.errors import NotFoundError, SecondPersonError
from byleave.core.proposal import Proposal
from byleave.core.pull import ReviewedPull
from byleave.core.scope import is_user
from byleave.inbox.gate import Gate
from byleave.inbox.kind import Item
from byleave.store.accounts.users import find_user
from byleave.store.teams import rules_of


def require_someone_else(gate: Gate, seen: Proposal, verb: str, silenced: Iterable[Item]) -> None:
    """`silenced` are the items that would be dropped, muted, reworded or overruled."""
    if not any(item.goes and item.severity == "error" for item in silenced):
        return
    if (pull := pull_of(seen)) and (why := objection(gate, gate.scope.actor, pull)):
        raise SecondPersonError(why) from gate.refuse(seen, f"proposal.{verb}", why)


def pull_of(seen: Proposal) -> ReviewedPull | None:
    pull = seen.draft.get("pull") if seen.kind in ("review", "reply") else None
    return msgspec.convert(pull, ReviewedPull) if pull else None


def objection(gate: Gate, actor: str, pull: ReviewedPull) -> str | None:
    """Why that person may not silence an error on the pull request."""
    if not (is_user(actor) and has_second_person_rule(gate)):
        return None
    try:
        with gate.database.read() as connection:
            logins = find_user(connection, gate.scope, actor).logins
    except NotFoundError:  # Removed since, so nothing shows that they are not the author.
        logins = {}
    forge = pull.remote.forge
    if forge not in logins:
        return f"Dropping an error needs a linked {forge} login; ask an admin to link yours."
    if logins[forge] == pull.author.lower():
        return "This would drop an error on your own change; ask someone else to decide it."
    return None


def has_second_person_rule(gate: Gate) -> bool:
    with gate.database.read() as connection:
        return rules_of(connection, gate.scope).second_person
