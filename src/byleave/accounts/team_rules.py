"""Reading and changing an organisation's rules. The fields here are the API's JSON."""

from dataclasses import dataclass

import msgspec

from byleave.accounts.spending import Spending, spending
from byleave.core.stale import require_fresh, version_of
from byleave.inbox.gate import gate_of
from byleave.inbox.mutes import apply_mutes
from byleave.runs.runtime import Runtime
from byleave.store import audit, teams
from byleave.store.accounts.users import lock_organisation
from byleave.store.teams import Rules


@dataclass(frozen=True)
class Team:
    rules: Rules
    spending: Spending
    notifies: bool
    """An outgoing webhook is set. Its address is never returned."""
    version: str


def show_team(runtime: Runtime) -> Team:
    with runtime.database.read() as connection:
        rules = teams.rules_of(connection, runtime.scope)
        notifies = runtime.scope.org in teams.notice_targets(connection)
    return Team(rules, spending(runtime), notifies, version_of(rules))


def set_rules(runtime: Runtime, rules: Rules, version: str | None = None) -> None:
    plain = msgspec.to_builtins(rules)
    with runtime.database.write() as connection:
        lock_organisation(connection, runtime.scope)
        require_fresh(version, version_of(teams.rules_of(connection, runtime.scope)), "the rules")
        teams.change_team(connection, runtime.scope, rules=plain)
        event = audit.Event("team.rules", runtime.scope.org, details=plain)
        audit.record(connection, runtime.scope, event)
    # `second_person` decides whose mutes count.
    apply_mutes(gate_of(runtime), None)
