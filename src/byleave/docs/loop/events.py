"""What is due next, judged only by our rows and by what the forge shows now."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from byleave.code.pull import published
from byleave.core.pull import Comment
from byleave.docs.loop.case import Case, Proposed
from byleave.docs.loop.comments import Reading, read_comment
from byleave.docs.pulls.proposal import marker_of
from byleave.forges.clones import Clone
from byleave.inbox.kind import kind_named
from byleave.inbox.markers import own_comments
from byleave.inbox.standing import granted
from byleave.store.docs_pulls import DocsPullState

if TYPE_CHECKING:
    from byleave.docs.agent.loop import Step

MAX_ANSWERS = 100
_MAX_DRAFTS = 3


@dataclass(frozen=True)
class Event:
    step: "Step"
    proposed: Proposed | None = None
    fate: DocsPullState = "following"
    comment: Comment | None = None
    reading: Reading | None = None
    in_full_review: bool = False
    """The comment is the body of a review that has line comments."""


def next_event(case: Case) -> Event | None:
    opening = case.opening
    if (
        opening
        and opening.proposal.state == "published"
        and opening.proposal.id != case.row.opening
    ):
        return Event("record", opening)
    if case.docs and case.docs.state != "open":
        if _lost_its_base(case):
            return Event("replace")
        return Event("end", fate="accepted" if case.docs.state == "merged" else "rejected")
    if proposed := next((one for one in case.unsettled if _can_go(case, one)), None):
        return Event("send", proposed)
    return _once_open(case) if case.docs else _until_open(case)


def cause_of(comment: Comment) -> str:
    return f"{comment.kind}:{comment.id}"


def closing_cause(case: Case) -> str:
    return f"closed:{case.source.closed_at}"


def _until_open(case: Case) -> Event | None:
    source, opening = case.source, case.opening
    if opening and opening.proposal.state == "rejected":
        return Event("end", fate="declined")
    if any(one.proposal.state not in ("pending", "failed") for one in case.unsettled):
        return None
    if source.state == "closed":
        return Event("end", fate="unneeded")
    early = source.from_fork or (source.draft and not case.options.draft and not opening)
    if source.state == "open" and early:
        return None
    if case.position != case.row.followed:
        return _follow(case)
    over = source.state == "merged" and not case.unsettled
    return Event("end", fate="unneeded") if over and not case.options.dry_run else None


def _once_open(case: Case) -> Event | None:
    if case.source.state == "closed":
        return None if case.has_proposed(closing_cause(case)) else Event("close")
    # An edit is made on the one before, so it waits until that is pushed or given up.
    busy = any(one.draft.commit and not one.proposal.receipts for one in case.unsettled)
    if not case.options.draft and (event := _next_comment(case, busy)):
        return event
    idle = busy or (case.is_handed_over and case.source.state == "open")
    return _follow(case) if case.position != case.row.followed and not idle else None


def _follow(case: Case) -> Event | None:
    """A branch that keeps moving under the drafts waits for the next look."""
    drafts = sum(name.startswith("follow:") for name in case.tried)
    fresh = f"follow:{case.position}" not in case.tried
    return Event("follow") if fresh and drafts < _MAX_DRAFTS else None


def _next_comment(case: Case, busy: bool) -> Event | None:
    assert case.docs is not None
    if sum(bool(one.draft.thread) for one in case.proposed) > MAX_ANSWERS:
        return None
    comments = published(case.reader.comments(case.docs.number))
    case.login = case.login or case.reader.login()
    answered = {one.marker for one in own_comments(comments, case.login)}
    for comment in comments:
        cause = cause_of(comment)
        # The token may be the lead's own, so byleave knows itself by its markers, not its name.
        if comment.by_bot or own_comments([comment], comment.author):
            continue
        if cause in case.row.ignored or case.has_proposed(cause):
            continue
        if marker_of(case.remote.key, case.branch, cause) in answered:
            continue
        reading = read_comment(comment.body, case.login)
        if reading and (reading.is_thanks or not busy):
            full = comment.kind == "review" and any(one.review == comment.id for one in comments)
            return Event("answer", comment=comment, reading=reading, in_full_review=full)
    return None


def _can_go(case: Case, proposed: Proposed) -> bool:
    proposal = proposed.proposal
    if case.options.dry_run or proposal.id in case.tried:
        return False
    if proposal.state != "pending":
        return True
    places = ((one.kind, one.repository, one.target) for one in granted(case.gate))
    wanted = {(proposal.kind, proposal.repository, one) for one in (None, proposal.target)}
    has_leave = is_asked_for(case, proposed) or not wanted.isdisjoint(places)
    return (
        has_leave and kind_named(proposal.kind).covered(proposed.draft, lambda _: True) is not None
    )


def is_asked_for(case: Case, proposed: Proposed) -> bool:
    """`--yes` approves the draft that it came with, and no answer that happens to wait."""
    return case.options.yes and proposed.draft.source is not None


def _lost_its_base(case: Case) -> bool:
    """A forge closes a pull request whose base branch is deleted, and that is nobody's verdict."""
    docs, source = case.docs, case.source
    if not (docs and docs.state == "closed" and source.state == "merged"):
        return False
    if docs.closed_at and source.closed_at and docs.closed_at < source.closed_at:
        return False
    if docs.base_branch != source.head_branch or any(
        one.draft.close and one.proposal.state == "published" for one in case.proposed
    ):
        return False
    clone = Clone(case.remote, case.runtime.settings, case.runtime.scope)
    return not clone.tips(docs.base_branch)[0]
