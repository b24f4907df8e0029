"""Posting a review and its summary on a pull request."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from byleave.core.errors import RefusedError
from byleave.core.proposal import Proposal, Receipt, Write
from byleave.core.pull import Comment, LineComment, drafted_by
from byleave.core.text import plural
from byleave.http.writes import WriteRequest
from byleave.inbox.channel import StaleError
from byleave.inbox.gate import Gate
from byleave.inbox.markers import MarkedComment, is_by, own_comments
from byleave.inbox.sending import CommentsChannel, Forge, open_forge
from byleave.review.comments.draft import ReviewDraft
from byleave.review.comments.ledger import Ledger, read_ledger
from byleave.review.comments.news import caught_up
from byleave.review.comments.render import FALLBACK

_LINE_REFUSED = (("review", 422), ("finding", 400))


@contextmanager
def open_channel(gate: Gate, proposal: Proposal) -> Iterator["ReviewChannel"]:
    draft = msgspec.convert(proposal.draft, ReviewDraft)
    assert draft.pull is not None
    with open_forge(gate, draft.pull.remote) as forge:
        yield ReviewChannel(proposal, draft, forge)


class ReviewChannel(CommentsChannel):
    def __init__(self, proposal: Proposal, draft: ReviewDraft, forge: Forge) -> None:
        assert draft.pull is not None
        super().__init__(proposal, draft.pull.number, forge)
        self._draft, self._place = draft, draft.pull

    def find(self, write: Write) -> Receipt | None:
        if write.action in ("approve", "unapprove"):
            done = read_ledger(self._comments, self._login).approved == (write.action == "approve")
            return Receipt(self._proposal.target) if done else None
        if not (found := self._marked(write)):
            return super().find(write)
        own = own_comments(self._comments, self._login)
        return Receipt(found.comment.url, _difference(self._as_due(write), found.comment, own))

    def check(self) -> None:
        if not self._place.remote.kind.is_hosted:
            return  # Nobody else works in a folder, and a restored database comes without it.
        pull, draft = self._reader.pull(self._place.number), self._draft
        if pull.state != "open":
            raise StaleError(f"{pull.url} was {pull.state} meanwhile.")
        if (pull.head, pull.base_branch) != (self._proposal.version, self._place.base_branch):
            raise StaleError(f"{pull.url} has moved on since this review; review it again.")
        if self._login is None:
            token = pull.remote.kind.token_variable
            raise RefusedError(f"Posting on {pull.url} needs a token; set {token}.")
        ledger = read_ledger(self._comments, self._login)
        expected = {*draft.ledger.markers, *(write.marker for write in self._proposal.writes)}
        summarised = any(
            one.action == "summary" and self.find(one) for one in self._proposal.writes
        )
        other_summary = ledger.summary != draft.ledger.summary and not summarised
        changed = not expected.issuperset(ledger.markers) or other_summary
        if changed or self._would_repeat(ledger):
            why = f"byleave's comments on {pull.url} have changed since this was written."
            raise StaleError(why, caught_up(draft, ledger, self._login))
        if draft.is_own != is_by(pull.author, self._login):
            why = "This was written for another token, and that changes the verdict."
            raise StaleError(why, caught_up(draft, ledger, self._login))
        # GitHub refuses a second review, and Gitea would submit the draft along with ours.
        # What is left of this very review, cut off halfway, is the writer's to finish.
        lines = (
            one for write in self._proposal.writes for one in write.payload.get("comments", ())
        )
        drafted = {one.body for one in drafted_by(self._login, self._comments)}
        if not drafted <= {one["body"] for one in lines}:
            raise RefusedError(
                f"{self._login} has an unfinished review on {pull.url}; submit or discard it there."
            )

    def send(self, write: Write) -> Receipt:
        try:
            return super().send(self._as_due(write))
        except RefusedError as error:
            # A refusal is definite, so nothing of the review is there.
            if (write.action, error.status) not in _LINE_REFUSED or not _fallback(write):
                raise
        return super().send(_fallback(write) or write)

    def _as_due(self, write: Write) -> Write:
        """The write's fallback if the forge shows that of the review, and else the write."""
        bare = _fallback(write if write.action == "finding" else self._proposal.writes[0])
        shown = (_plain(one.comment.body) for one in own_comments(self._comments, self._login))
        fell_back = bare and _plain(bare.payload["body"]) in shown
        return (fell_back and _fallback(write)) or write

    def _would_repeat(self, ledger: Ledger) -> bool:
        """Whether its comments are up already, as when a cut-off draft was submitted on Gitea."""
        unsent = (write for write in self._proposal.writes if write.marker not in ledger.markers)
        if not any(write.action == "review" for write in unsent):
            return False
        posted = {entry.fingerprint for entry in ledger.said.entries}
        return any(point.entry.fingerprint in posted for point in self._draft.inline)

    def _comment_request(self, write: Write) -> WriteRequest:
        payload, number = write.payload, self._place.number
        if write.action == "finding" and not payload["comments"]:
            return self._writer.comment(number, payload["body"])
        if write.action != "summary":
            comments = msgspec.convert(payload["comments"], list[LineComment])
            head = self._proposal.version
            return self._writer.review(number, head, payload["verdict"], payload["body"], comments)
        if payload["comment"] is None:
            return self._writer.comment(number, payload["body"])
        return self._writer.edit_comment(number, payload["comment"], payload["body"])


def _fallback(write: Write) -> Write | None:
    if FALLBACK not in write.payload:
        return None
    payload = {**write.payload, "body": write.payload[FALLBACK], "comments": []}
    return Write(write.action, write.marker, payload)


def _difference(write: Write, found: Comment, own: list[MarkedComment]) -> str | None:
    if _plain(found.body) != _plain(write.payload["body"]):
        return "The forge shows other text than was sent."
    if write.action != "review":
        return None
    shown = {(one.comment.path, _plain(one.comment.body)) for one in own}
    sent = {(one["path"], _plain(one["body"])) for one in write.payload["comments"]}
    if lost := len(sent - shown):
        return f"The forge does not show {plural(lost, 'line comment')} as sent."
    if found.state != write.payload["verdict"]:
        return f"The forge shows the verdict as {found.state}."
    return None


def _plain(body: str) -> str:
    return body.replace("\r\n", "\n").strip()
