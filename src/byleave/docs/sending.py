"""Applying edits to a working tree, one file at a time."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from byleave.code.edits.content import lines_in, new_content
from byleave.code.edits.disk import WorkTree
from byleave.code.edits.model import FileChange, is_applied, is_untouched
from byleave.core.disk import is_disk_full
from byleave.core.errors import ByleaveError, RefusedError
from byleave.core.files import replace_file
from byleave.core.proposal import Proposal, Receipt, Write
from byleave.docs.proposal import KIND
from byleave.inbox.channel import StaleError
from byleave.inbox.gate import Gate


def open_channel(gate: Gate, proposal: Proposal) -> AbstractContextManager["FilesChannel"]:
    tree = WorkTree(Path(proposal.target), frozenset(gate.settings.secrets()))
    return nullcontext(FilesChannel(proposal, tree))


class FilesChannel:
    def __init__(self, proposal: Proposal, tree: WorkTree) -> None:
        self._proposal = proposal
        self._tree = tree
        self._changes = [_change(write) for write in proposal.writes]
        self._lines: dict[str, list[str] | None] = {}

    def refresh(self) -> None:
        found = {change.path: self._tree.read(change.path) for change in self._changes}
        self._lines = {path: None if it is None else lines_in(it) for path, it in found.items()}

    def find(self, write: Write) -> Receipt | None:
        change = _change(write)
        done = is_applied(change, self._lines[change.path])
        return Receipt(str(self._tree.root / change.path)) if done else None

    def check(self) -> None:
        for change in self._changes:
            lines = self._lines[change.path]
            if not (is_untouched(change, lines) or is_applied(change, lines)):
                raise self._stale(change.path)

    def request(self, write: Write) -> dict[str, Any]:
        method = "DELETE" if write.action == "delete" else "WRITE"
        url = str(self._tree.root / write.payload["path"])
        return {"method": method, "url": url, "body": {"patch": write.payload["patch"]}}

    def send(self, write: Write) -> Receipt:
        change = _change(write)
        try:
            file, data = self._tree.file(change.path), self._tree.read(change.path)
            if not is_untouched(change, None if data is None else lines_in(data)):
                raise RefusedError(f"{change.path} changed a moment ago; retry to fit the edits.")
            if change.deleted:
                file.unlink()
            else:
                replace_file(file, new_content(change, data or b""), self._proposal.id)
        except ByleaveError as error:
            raise RefusedError(str(error)) from error
        except OSError as error:
            cause = f"Cannot write {change.path} ({error.strerror})"
            remedy = "free some space" if is_disk_full(error) else "check its permissions"
            raise RefusedError(f"{cause}; {remedy}.") from error
        return Receipt(str(file))

    def _stale(self, path: str) -> StaleError:
        fitted = [(change.path, *self._tree.fitted(change)) for change in self._changes]
        files = tuple(file for _, file, _ in fitted if file)
        why = f"{path} has changed since this was drafted, so it was not written."
        if not files:
            return StaleError(f"{why} Draft it again.")
        draft = KIND.load(self._proposal).with_files(files)
        lost = [f"Left out: an edit that no longer fits {at}." for at, _, gone in fitted if gone]
        # The checks saw the old surroundings, so a person has to see the new ones.
        return StaleError(why, replace(draft, notes=(*draft.notes, *lost), vetted=False))


def _change(write: Write) -> FileChange:
    return msgspec.convert(write.payload["change"], FileChange)
