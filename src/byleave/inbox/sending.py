"""What all channels do that write marked comments on a pull request."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from byleave.core.errors import ByleaveError, RefusedError
from byleave.core.proposal import Proposal, Receipt, Write
from byleave.core.pull import Comment, Remote
from byleave.forges.connect import open_reader
from byleave.forges.reader import ForgeReader
from byleave.forges.writer import ForgeWriter, open_writer
from byleave.http.writes import WriteRequest
from byleave.inbox.gate import Gate
from byleave.inbox.markers import MarkedComment, own_comments

Forge = tuple[ForgeReader, ForgeWriter]


@contextmanager
def open_forge(gate: Gate, remote: Remote) -> Iterator[Forge]:
    place = remote, gate.settings, gate.scope
    with open_reader(*place) as reader, open_writer(*place) as writer:
        yield reader, writer


class CommentsChannel(ABC):
    def __init__(self, proposal: Proposal, number: int, forge: Forge) -> None:
        self._proposal, self._number = proposal, number
        self._reader, self._writer = forge
        self._login: str | None = None
        self._comments: list[Comment] = []
        self._unresolved: dict[str, str] = {}

    @abstractmethod
    def check(self) -> None: ...

    @abstractmethod
    def _comment_request(self, write: Write) -> WriteRequest: ...

    def refresh(self) -> None:
        self._login = self._login or self._reader.login()
        self._comments = self._reader.comments(self._number)

    def find(self, write: Write) -> Receipt | None:
        if write.action != "resolve":
            return Receipt(found.comment.url) if (found := self._marked(write)) else None
        url = self._reader.remote.pull_url(self._number)
        if write.marker in self._unresolved:
            return Receipt(url, f"The thread was left as it is: {self._unresolved[write.marker]}")
        with suppress(ByleaveError):
            resolved = write.payload["comment"] in self._reader.resolved_threads(self._number)
            return Receipt(url) if resolved == write.payload["resolved"] else None
        return None

    def request(self, write: Write) -> dict[str, Any]:
        return vars(self._request(write))

    def send(self, write: Write) -> Receipt:
        if write.action != "resolve":
            return Receipt(self._writer.send(self._request(write), self._recheck).url)
        try:
            self._writer.send(self._request(write))
        except RefusedError as error:
            if error.status in (None, 429):  # It may work at the next try.
                raise
            # Resolving only tidies up, so the forge's refusal is a warning and fails nothing.
            self._unresolved[write.marker] = str(error)
        return Receipt(self._reader.remote.pull_url(self._number))

    def _marked(self, write: Write) -> MarkedComment | None:
        own = own_comments(self._comments, self._login)
        wanted = write.action, write.marker
        return next((one for one in own if (one.role, one.marker) == wanted), None)

    def _request(self, write: Write) -> WriteRequest:
        if write.action != "resolve":
            return self._comment_request(write)
        payload = write.payload
        return self._writer.resolve(self._number, payload["comment"], payload["resolved"])

    def _recheck(self) -> None:
        self.refresh()
        self.check()
