"""Deciding a question's proposal, and ending its run with what came of that."""

from byleave.ask.agent.state import Turn
from byleave.ask.answer import Answer, NoListener
from byleave.ask.deciding import Decision
from byleave.ask.services import RunServices
from byleave.ask.turns import advance_turn, conclude
from byleave.core.errors import ByleaveError, InputError
from byleave.core.proposal import Proposal
from byleave.inbox import actions, decisions
from byleave.inbox.gate import gate_of
from byleave.inbox.kind import BRIEF, Edit, kind_named
from byleave.runs.drive import drive, run_while_held
from byleave.runs.lease import Lease, take_lease
from byleave.runs.runtime import Runtime
from byleave.store.threads import Exchange

_CHANGED = "It has changed since I showed it, so I decided nothing. This is how it stands now."


def decide_in_chat(
    runtime: Runtime, shown: Exchange, message: str, decision: Decision, attended: bool
) -> Answer:
    """The decision covers the proposal as that exchange showed it, and no other wording."""
    with take_lease(runtime, shown.run) as lease:

        def work() -> Answer:
            seen, preface = gate_of(runtime).find(shown.proposal or ""), ""
            if seen.state == "pending" and seen.digest != shown.digest and decision.verb != "deny":
                preface = _CHANGED
            elif seen.state == "pending":
                try:
                    _decide(runtime, seen, decision, attended)
                except ByleaveError as error:
                    preface = str(error)
            return report_decision(lease, shown, message, preface)

        return drive(lease, work)


def report_decision(lease: Lease, shown: Exchange, message: str = "", preface: str = "") -> Answer:
    services = RunServices(lease, NoListener())
    turn = Turn("", by_model=lease.given()["turn"]["by_model"], proposal=shown.proposal)
    turn = run_while_held(lease, advance_turn(lease, services, turn))
    turn.answer = f"{services.mask(preface)}\n\n{turn.answer}".strip()
    return conclude(lease, services, shown.thread, message, turn, keep_focus=False)


def _decide(runtime: Runtime, seen: Proposal, decision: Decision, attended: bool) -> None:
    gate = gate_of(runtime)
    if decision.verb == "approve":
        actions.approve(runtime, seen, lambda _: None, attended=attended)
    elif decision.verb == "deny":
        decisions.reject(gate, seen, decision.text, attended=attended)
    else:
        decisions.edit(gate, seen, _edit(seen, decision), attended=attended)


def _edit(seen: Proposal, decision: Decision) -> Edit:
    kind = kind_named(seen.kind)
    items = [one for one in kind.items(kind.load(seen)) if one.fingerprint != BRIEF]
    number = 1 if len(items) <= 1 else None
    number = number if decision.item is None else decision.item
    if number is None or (decision.verb == "edit" and not decision.text):
        raise InputError("Say which item, and its new text, as in `edit 1: NEW TEXT`.")
    if decision.verb == "edit":
        return Edit(texts={number: decision.text})
    return Edit(keep=(number,)) if decision.verb == "keep" else Edit(drop={number: decision.text})
