"""From findings to a pending proposal, or to none when there is nothing new."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace
from sqlalchemy.exc import IntegrityError

from byleave.code.workspace import Workspace
from byleave.core.errors import ConflictError, InputError
from byleave.core.finding import Finding
from byleave.core.identity import digest
from byleave.core.proposal import OPEN, OUTBOX, STEERABLE, Origin, Proposal
from byleave.core.pull import Comment, PullRequest, ReviewedPull
from byleave.core.text import shorten
from byleave.inbox.gate import Gate
from byleave.inbox.mutes import ALL_MUTED, muted_in
from byleave.review.brief.facts import Brief
from byleave.review.brief.wording import as_text
from byleave.review.comments.draft import MAX_MESSAGE, BriefItem, ReviewDraft
from byleave.review.comments.ledger import read_ledger
from byleave.review.comments.news import Coverage, EarlierPoint, Reconciler
from byleave.store.proposals import OvertakenError

_ATTEMPTS = 5


@dataclass(frozen=True)
class Review:
    findings: Sequence[Finding]
    """All of them, the muted too, so that a muted one is not taken for fixed."""
    summary: Sequence[str] = ()
    not_checked: Sequence[str] = ()
    remarks: str = ""
    """The reviewer's own words. New ones are worth a proposal even with no finding."""
    complete: bool = True
    may_approve: bool = True
    coverage: Coverage | None = None
    """None for a review that did not run byleave's checks: it marks nothing as fixed."""
    brief: Brief | None = None


def propose_review(
    gate: Gate,
    review: Review,
    workspace: Workspace,
    pull: PullRequest | None = None,
    comments: Sequence[Comment] = (),
    login: str | None = None,
    *,
    origin: Origin,
    run: str | None = None,
    outbox: Path | None = None,
    dry_run: bool = False,
) -> Proposal | None:
    """Returns the open proposal that says the same, if there is one. `dry_run` stores nothing."""
    change = workspace.change
    gate.require_writer(change.repository)
    target = _target(pull, change.head, outbox)
    coverage = review.coverage if review.complete else None
    blank = _blank(gate, review, workspace, pull, comments, login)
    is_muted = muted_in(gate, change.repository, blank.pull)
    reconciler = Reconciler(workspace, review.findings, coverage, is_muted, gate.masked)

    def attempt() -> Proposal | None:
        listed = gate.listed(kind="review", target=target, repository=change.repository)
        history = [pair for pair in _drafts(listed) if _number(pair[1]) == _number(blank)]
        past = _past(history, origin, resend=outbox is not None)
        if outbox and pull:
            posts = _drafts(gate.listed(kind="review", target=pull.url))
            past += (one for one in _past(posts, origin, resend=False) if one.settled)
        draft = reconciler.reconcile(blank, past)
        draft = replace(draft, brief=_lasting_brief(blank, history, origin))
        where = {"target": target, "version": change.head}
        new = gate.new(
            "review", draft, repository=change.repository, origin=origin, run=run, **where
        )
        for old, before in reversed(history):
            if old.state in OPEN and _is_peer(old, origin) and _says_it(old, before, draft):
                return old
        # What was turned down is not asked again, and a file is not written again.
        done = ("rejected", "published") if outbox and outbox.exists() else ("rejected",)
        repeats = any(old.state in done and old.digest == new.digest for old in listed)
        outdated = [
            old
            for old, _ in history
            if old.state in ("pending", "approved", "failed")
            and (old.version != change.head or _is_peer(old, origin))
        ]
        if new.writes and not repeats:
            steered_by = origin if origin in STEERABLE else ""
            slot = digest(target, change.repository, str(_number(blank)), steered_by)
            return new if dry_run else gate.add(new, outdated, slot)
        if not dry_run:
            for old in outdated:
                gate.supersede(old, "A later review had nothing to say.")
            # Kept for the day that the mute ends.
            is_emptied = not new.writes and any(point.muted for point in draft.points)
            if is_emptied and not (history and history[-1][1] == draft and not outdated):
                gate.add(dataclasses.replace(new, state="superseded", reason=ALL_MUTED))
        return None

    for _ in range(_ATTEMPTS):
        try:
            return attempt()
        except (OvertakenError, IntegrityError):
            continue
    raise ConflictError(f"The proposals for {target} keep changing elsewhere; review it again.")


def _target(pull: PullRequest | None, head: str, outbox: Path | None) -> str:
    if outbox:
        return f"{OUTBOX}{outbox.absolute()}"
    if pull is None:
        raise InputError(
            "A local change has no pull request to post on; give a pull request's URL, "
            "or --outbox FILE."
        )
    if pull.state != "open":
        raise ConflictError(f"{pull.url} is {pull.state}, so nothing is posted; reopen it first.")
    if pull.head != head:
        raise ConflictError(f"{pull.url} got a new push during the review; review it again.")
    return pull.url


def _blank(
    gate: Gate,
    review: Review,
    workspace: Workspace,
    pull: PullRequest | None,
    comments: Sequence[Comment],
    login: str | None,
) -> ReviewDraft:
    def masked(text: str) -> str:
        return gate.masked(workspace.mask(text))

    place = None
    if pull:
        place = ReviewedPull(
            pull.remote, pull.number, pull.author, pull.base_branch, masked(pull.title)
        )
    brief, when = None, workspace.config.brief
    if review.brief and when != "never" and (text := masked(as_text(review.brief))):
        brief = BriefItem(shorten(text, MAX_MESSAGE), review.brief.by_model, when == "always")
    return ReviewDraft(
        pull=place,
        head=workspace.change.head,
        login=login,
        ledger=read_ledger(comments, login),
        points=(),
        budget=workspace.config.comment_budget,
        complete=review.complete,
        may_approve=review.may_approve,
        summary=tuple(map(masked, review.summary)),
        not_checked=tuple(map(masked, review.not_checked)),
        remarks=shorten(masked(review.remarks.strip()), MAX_MESSAGE),
        brief=brief,
    )


def _lasting_brief(
    new: ReviewDraft, history: list[tuple[Proposal, ReviewDraft]], origin: Origin
) -> BriefItem | None:
    """The new brief, unless a person has edited or dropped the last one."""
    earlier = [
        (proposal, draft.brief)
        for proposal, draft in history
        if draft.brief and (proposal.state == "published" or _is_peer(proposal, origin))
        # An outside agent's review rewrites the summary, and only repeats the brief.
        if proposal.origin not in STEERABLE or not draft.brief.posted or not draft.brief.shown
    ]
    if not earlier or (new.brief is None and origin not in STEERABLE):
        return new.brief
    proposal, last = earlier[-1]
    brief = new.brief or replace(last, alone=False)
    # A model that has read these commits before does not sum them up again.
    if last.edited or (proposal.version == new.head and last.by_model and not brief.by_model):
        brief = replace(last, alone=brief.alone)
    same = {one.state for one, said in earlier if said.shown == brief.text}
    alone = brief.alone and "rejected" not in same
    return replace(brief, dropped=last.dropped, posted="published" in same, alone=alone)


def _drafts(newest_first: list[Proposal]) -> list[tuple[Proposal, ReviewDraft]]:
    return [(one, msgspec.convert(one.draft, ReviewDraft)) for one in reversed(newest_first)]


def _past(
    history: list[tuple[Proposal, ReviewDraft]], origin: Origin, resend: bool
) -> list[EarlierPoint]:
    """The last word on each finding. With `resend`, having been sent does not settle one."""
    last: dict[str, EarlierPoint] = {}
    for proposal, draft in history:
        for point in draft.points:
            refused = point.dropped is not None or (proposal.state == "rejected" and point.goes)
            sent = proposal.state == "published" and point.goes
            decided = proposal.state in ("published", "rejected")
            peer = _is_peer(proposal, origin)
            settled = (refused and (decided or not peer)) or (sent and not resend)
            if settled or peer:
                last[point.entry.fingerprint] = EarlierPoint(point, draft.head, settled)
    return list(last.values())


def _is_peer(proposal: Proposal, origin: Origin) -> bool:
    """An outside model's text never moves into a proposal that is easier to approve."""
    if origin in STEERABLE or proposal.origin in STEERABLE:
        return proposal.origin == origin
    return True


def _says_it(proposal: Proposal, old: ReviewDraft, new: ReviewDraft) -> bool:
    if proposal.leave and (old.head, old.remarks) == (new.head, new.remarks):
        # A part of it may have been posted by now.
        return _topics(new) <= _topics(old)
    # Neither a person's verdict nor a new title is a difference.
    if old.pull and new.pull:
        old = replace(old, pull=replace(old.pull, title=new.pull.title))
    return replace(old, chosen=None, summary=new.summary, moved=new.moved) == new


def _topics(draft: ReviewDraft) -> set[str]:
    going = (point.entry.fingerprint for point in draft.points if point.goes)
    return {*going, *draft.fixed, *draft.reopened}


def _number(draft: ReviewDraft) -> int | None:
    return draft.pull.number if draft.pull else None
