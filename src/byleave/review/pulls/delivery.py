"""The end of a review that is to be posted: its proposal, and the sending of what has leave."""

from dataclasses import replace
from pathlib import Path

from byleave.code.workspace import Workspace
from byleave.core.errors import ByleaveError
from byleave.core.proposal import OPEN, Proposal
from byleave.core.pull import Comment, PullRequest
from byleave.docs.pulls.propose import OPENING
from byleave.forges.address import parse_pull_url
from byleave.forges.connect import open_reader
from byleave.guard.secrets import mask
from byleave.inbox import actions
from byleave.inbox.delivery import Delivery, Posting
from byleave.inbox.gate import gate_of
from byleave.review.comments.ledger import read_ledger
from byleave.review.comments.propose import propose_review
from byleave.review.proposing import review_of
from byleave.review.report import Report
from byleave.review.status.report import report_status
from byleave.runs.runtime import Runtime

_MISSING_DOCS = "docs.missing"


def deliver(
    runtime: Runtime, report: Report, workspace: Workspace, how: Delivery, notify: actions.Notify
) -> Posting:
    """A failure here is part of the result, so that the review is still shown."""
    posting, change = _post(runtime, report, workspace, how, notify), workspace.change
    if change.pull and not (how.dry_run or how.outbox):
        complete = report.complete and posting.state != "stopped"
        try:
            report_status(
                runtime, *parse_pull_url(change.pull, runtime.settings), change.head, complete
            )
        except ByleaveError as error:
            notify(f"The commit status was not set: {gate_of(runtime).masked(str(error))}")
    return posting


def _post(
    runtime: Runtime, report: Report, workspace: Workspace, how: Delivery, notify: actions.Notify
) -> Posting:
    try:
        proposal = _finish_half_sent(runtime, workspace.change.pull, how, notify)
        if proposal is None or proposal.state not in OPEN:
            if new := _propose(runtime, report, workspace, how):
                if how.dry_run:
                    return Posting("dry_run", requests=actions.requests_of(runtime, new))
                proposal = actions.send_if_allowed(runtime, new, notify, yes=how.yes)
            elif proposal is None or proposal.state != "published":
                return Posting("nothing_new")
    except ByleaveError as error:
        return Posting("stopped", error=mask(str(error), known=runtime.settings.secrets()))
    shown = actions.describe(runtime, proposal)
    return Posting(shown.state, shown)


def _finish_half_sent(
    runtime: Runtime, url: str | None, how: Delivery, notify: actions.Notify
) -> Proposal | None:
    """Its comments may be up without its summary, and then no later review has news to add."""
    if url is None or how.dry_run or how.outbox:
        return None
    waiting = gate_of(runtime).listed(OPEN, kind="review", target=url)
    begun = next((one for one in waiting if one.receipts or one.claimed), None)
    return actions.send_if_allowed(runtime, begun, notify) if begun else None


def _propose(
    runtime: Runtime, report: Report, workspace: Workspace, how: Delivery
) -> Proposal | None:
    pull: PullRequest | None = None
    comments: list[Comment] = []
    login = None
    if workspace.change.pull:
        # Read again: it may have moved, closed or been commented on while a model worked.
        remote, number = parse_pull_url(workspace.change.pull, runtime.settings)
        with open_reader(remote, runtime.settings, runtime.scope) as reader:
            pull, comments, login = reader.pull(number), reader.comments(number), reader.login()
        if how.origin == "event" and _docs_say_it(runtime, pull, comments, login):
            others = (one for one in report.findings if one.rule != _MISSING_DOCS)
            report = replace(report, findings=list(others))
    return propose_review(
        gate_of(runtime),
        review_of(report, workspace, how.remarks),
        workspace,
        pull,
        comments,
        login,
        origin=how.origin,
        run=report.run,
        outbox=Path(how.outbox) if how.outbox else None,
        dry_run=how.dry_run,
    )


def _docs_say_it(
    runtime: Runtime, pull: PullRequest, comments: list[Comment], login: str | None
) -> bool:
    """A docs pull request gives the note's reasons. One that is posted must not look fixed."""
    if any(one.rule == _MISSING_DOCS for one in read_ledger(comments, login).said.entries):
        return False
    openings = gate_of(runtime).listed(kind=OPENING, target=pull.url)
    return any(one.state != "superseded" for one in openings)
