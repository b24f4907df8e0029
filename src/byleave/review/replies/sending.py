"""Posting a reply in a finding's thread, and what goes with a withdrawal."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from byleave.core.proposal import Proposal, Write
from byleave.http.writes import WriteRequest
from byleave.inbox.channel import StaleError
from byleave.inbox.gate import Gate
from byleave.inbox.sending import CommentsChannel, Forge, open_forge
from byleave.review.comments.ledger import read_ledger
from byleave.review.replies.proposal import KIND


@contextmanager
def open_channel(gate: Gate, proposal: Proposal) -> Iterator["ReplyChannel"]:
    with open_forge(gate, KIND.load(proposal).pull.remote) as forge:
        yield ReplyChannel(proposal, forge)


class ReplyChannel(CommentsChannel):
    def __init__(self, proposal: Proposal, forge: Forge) -> None:
        self._draft = KIND.load(proposal)
        super().__init__(proposal, self._draft.pull.number, forge)

    def check(self) -> None:
        draft, pull = self._draft, self._reader.pull(self._number)
        if pull.state != "open":
            raise StaleError(f"{pull.url} was {pull.state} meanwhile.")
        if (
            draft.withdraws
            and pull.head != self._proposal.version
            and not self.find(self._proposal.writes[0])
        ):
            raise StaleError(f"{pull.url} has moved on since this withdrawal was written.")
        if ("line", draft.thread.comment) not in {(one.kind, one.id) for one in self._comments}:
            raise StaleError("The comment that this answers was deleted.")
        if draft.review:
            ledger = read_ledger(self._comments, self._login)
            ours = {*draft.review.ledger.markers, *(one.marker for one in self._proposal.writes)}
            if not ours.issuperset(ledger.markers) or ledger.summary != draft.review.ledger.summary:
                why = f"byleave's summary on {pull.url} has changed since this was written."
                # The next review puts the summary right.
                raise StaleError(why, replace(draft, review=None))

    def _comment_request(self, write: Write) -> WriteRequest:
        payload = write.payload
        if write.action == "summary":
            return self._writer.edit_comment(self._number, payload["comment"], payload["body"])
        return self._writer.reply(self._number, self._draft.thread, payload["body"])
