"""An organisation may rule that nobody drops an error on their own change."""

from collections.abc import Iterable

from byleave.approvals.gate import Gate
from byleave.approvals.kind import Item
from byleave.core.errors import NotFoundError
from byleave.core.proposal import Proposal
from byleave.store.accounts.users import find_user
from byleave.store.teams import rules_of


def require_someone_else(gate: Gate, seen: Proposal, verb: str, silenced: Iterable[Item]) -> None:
    """`silenced` are the items that would be dropped, muted, reworded or overruled."""
    pull = seen.draft.get("pull") if seen.kind == "review" else None
    if not (pull and any(item.goes and item.severity == "error" for item in silenced)):
        return
    with gate.database.read() as connection:
        if not rules_of(connection, gate.scope).second_person:
            return
        try:
            user = find_user(connection, gate.scope, gate.scope.actor)
        except NotFoundError:  # The operator, at the command line.
            return
    forge = pull["remote"]["forge"]
    if forge not in user.logins:
        why = f"Dropping an error needs a linked {forge} login; ask an admin to link yours."
    elif user.logins[forge] == pull["author"].lower():
        why = "This would drop an error on your own change; ask someone else to decide it."
    else:
        return
    raise gate.refuse(seen, f"proposal.{verb}", why)
