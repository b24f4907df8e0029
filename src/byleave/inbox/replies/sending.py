"""Posting a reply on a pull request's timeline."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from byleave.core.proposal import Proposal, Write
from byleave.http.writes import WriteRequest
from byleave.inbox.gate import Gate
from byleave.inbox.replies.proposal import CommentDraft
from byleave.inbox.sending import CommentsChannel, open_forge


@contextmanager
def open_channel(gate: Gate, proposal: Proposal) -> Iterator["AnswerChannel"]:
    draft = msgspec.convert(proposal.draft, CommentDraft)
    with open_forge(gate, draft.remote) as forge:
        yield AnswerChannel(proposal, draft.number, forge)


class AnswerChannel(CommentsChannel):
    def check(self) -> None:
        """An answer does not go stale."""

    def _comment_request(self, write: Write) -> WriteRequest:
        return self._writer.comment(self._number, write.payload["body"])
