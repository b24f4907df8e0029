"""Going on with a question's run: after a decision, or after it was interrupted."""

from contextlib import suppress

from byleave.agents.ask.state import Turn
from byleave.core.errors import ByleaveError, ConflictError, NotFoundError
from byleave.jobs import inbox
from byleave.jobs.ask.answer import Answer, NoListener
from byleave.jobs.ask.deciding import Decision, decide
from byleave.jobs.ask.services import RunServices
from byleave.jobs.ask.turns import advance_turn, conclude
from byleave.jobs.runs.drive import drive
from byleave.jobs.runs.graphs import run_while_held
from byleave.jobs.runs.lease import Lease, take_lease
from byleave.jobs.runtime import Runtime
from byleave.store.threads import Exchange, still_waiting

_CHANGED = "It has changed since I showed it, so I decided nothing. This is how it stands now."


def decide_in_chat(
    runtime: Runtime, shown: Exchange, message: str, decision: Decision, attended: bool
) -> Answer:
    """The decision covers the proposal as that exchange showed it, and no other wording."""
    with take_lease(runtime, shown.run) as lease:

        def work() -> Answer:
            seen, preface = inbox.gate_of(runtime).find(shown.proposal or ""), ""
            if seen.state == "pending" and seen.digest != shown.digest and decision.verb != "deny":
                preface = _CHANGED
            elif seen.state == "pending":
                try:
                    decide(runtime, seen, decision, attended)
                except ByleaveError as error:
                    preface = str(error)
            return _report(lease, shown, message, preface)

        return drive(lease, work)


def report_decided(runtime: Runtime, waiting: list[Exchange]) -> bool:
    """Ends those of the runs whose proposals wait no more, and says whether there were any."""
    woken = False
    for shown in waiting:
        # Whoever holds the run, or has ended it, reports the same row.
        with suppress(ConflictError, NotFoundError):
            if inbox.gate_of(runtime).find(shown.proposal or "").state != "pending":
                woken = True
                _wake(runtime, shown)
    return woken


def carry_on(lease: Lease, watcher: object) -> Answer:
    with lease.runtime.database.read() as connection:
        waiting = still_waiting(connection, lease.runtime.scope, run=lease.run)
    if waiting:
        return _report(lease, waiting[-1])
    from byleave.jobs.ask.answerer import resume_question

    return resume_question(lease)


def _wake(runtime: Runtime, shown: Exchange) -> None:
    with take_lease(runtime, shown.run) as lease:
        drive(lease, lambda: _report(lease, shown))


def _report(lease: Lease, shown: Exchange, message: str = "", preface: str = "") -> Answer:
    services = RunServices(lease, NoListener())
    turn = run_while_held(lease, advance_turn(lease, services, Turn("", proposal=shown.proposal)))
    turn.answer = f"{services.mask(preface)}\n\n{turn.answer}".strip()
    return conclude(lease, services, shown.thread, message, turn, keep_focus=False)
