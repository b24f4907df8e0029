"""Setting a commit status."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from byleave.core.proposal import Proposal, Receipt, Write
from byleave.forges.reader import ForgeReader
from byleave.forges.writer import ForgeWriter
from byleave.inbox.gate import Gate
from byleave.inbox.sending import open_forge
from byleave.review.status.proposal import KIND, StatusDraft


@contextmanager
def open_channel(gate: Gate, proposal: Proposal) -> Iterator["StatusChannel"]:
    draft = KIND.load(proposal)
    with open_forge(gate, draft.remote) as forge:
        yield StatusChannel(draft, *forge)


@dataclass
class StatusChannel:
    draft: StatusDraft
    reader: ForgeReader
    writer: ForgeWriter
    shown: str | None = None

    def refresh(self) -> None:
        self.shown = self.reader.status(self.draft.commit)

    def find(self, write: Write) -> Receipt | None:
        url = self.draft.remote.commit_url(self.draft.commit)
        return Receipt(url) if self.shown == write.payload["text"] else None

    def check(self) -> None:
        """A later status supersedes it before it is sent."""

    def request(self, write: Write) -> dict[str, Any]:
        return vars(self.writer.status(**write.payload))

    def send(self, write: Write) -> Receipt:
        self.writer.send(self.writer.status(**write.payload))
        return Receipt(self.draft.remote.commit_url(self.draft.commit))
