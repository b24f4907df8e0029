"""Sending a bug's update to its tracker."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from byleave.bugs.proposal import KIND
from byleave.core.bug import Bug
from byleave.core.bug_update import shown
from byleave.core.proposal import Proposal, Receipt, Write
from byleave.core.words import fold
from byleave.http.writes import WriteRequest
from byleave.inbox.channel import StaleError
from byleave.inbox.gate import Gate
from byleave.store.accounts.connections import require_not_disconnected
from byleave.trackers.writing import open_writer
from byleave.trackers.writing.writer import BugWriter, Posted


@contextmanager
def open_channel(gate: Gate, proposal: Proposal) -> Iterator["BugChannel"]:
    with gate.database.read() as connection:
        require_not_disconnected(connection, gate.scope, proposal.destination)
    with open_writer(KIND.load(proposal), gate.settings, gate.scope) as writer:
        yield BugChannel(gate, proposal, writer)


class BugChannel:
    """A field can carry no marker, so an edit is found by its new value."""

    def __init__(self, gate: Gate, proposal: Proposal, writer: BugWriter) -> None:
        self._gate, self._proposal, self._writer = gate, proposal, writer
        self._draft = KIND.load(proposal)
        self._bug: Bug | None = None
        self._posted: list[Posted] = []
        self._ready: dict[str, WriteRequest] = {}

    def refresh(self) -> None:
        if self._draft.native is None:
            self._posted = self._writer.own_issues()
            return
        self._bug = self._writer.current()
        if self._draft.update.comment:
            self._posted = self._writer.own_comments()

    def find(self, write: Write) -> Receipt | None:
        if write.action in ("create", "comment"):
            return next((Receipt(p.url) for p in self._posted if write.marker in p.text), None)
        wanted = write.payload.get("fields") or {k: v for k, v in write.payload.items() if v}
        done = all(self._holds(name, value) for name, value in wanted.items())
        return Receipt(self._proposal.target) if done else None

    def check(self) -> None:
        for write in self._proposal.unsent:
            if self.find(write):
                continue
            for name, value in write.payload.get("fields", write.payload).items():
                before = self._draft.before
                if name in before and not (
                    self._holds(name, before[name]) or self._holds(name, value)
                ):
                    raise StaleError(
                        f"The {name} of {self._draft.key} has changed in the tracker since this "
                        "was proposed; sync, and propose it again."
                    )
            # Built before the first claim, so that what cannot be sent stops all of it.
            self._ready[write.marker] = self._writer.request(write)

    def request(self, write: Write) -> dict[str, Any]:
        return vars(self._writer.request(write))

    def send(self, write: Write) -> Receipt:
        return Receipt(self._writer.send(self._ready[write.marker], self._recheck))

    def _recheck(self) -> None:
        self.refresh()
        self.check()

    def _holds(self, name: str, value: Any) -> bool:
        actual = getattr(self._bug, name)
        if isinstance(actual, tuple):
            return set(map(str.casefold, actual)) == set(map(str.casefold, value or ()))
        if name in ("title", "description", "environment"):
            return self._words(actual) == self._words(value)
        return fold(shown(actual)) == fold(shown(value))

    def _words(self, text: str | None) -> list[str]:
        """As stored here: masked, and without the wrapping that keeps it plain in Jira."""
        return self._gate.masked(text or "").replace("{noformat}", "").split()
