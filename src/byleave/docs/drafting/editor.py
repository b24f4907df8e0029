"""Building a draft. Every edit enters here, and must pass the limits."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from byleave.code.edits.content import file_change, lines_in, new_content
from byleave.code.edits.model import FileChange, FileEdit, composed, edited
from byleave.code.edits.moving import moved
from byleave.code.edits.paths import forbidden
from byleave.code.workspace import Workspace
from byleave.core.errors import InputError
from byleave.core.file_text import decode, is_binary, split_lines
from byleave.docs.drafting.draft import Draft, Dropped
from byleave.docs.drafting.hazards import added_hazard
from byleave.docs.paths import is_doc_path
from byleave.guard.secrets import MASK

MAX_REMOVED = 20
"""Lines in one edit."""
MAX_LOST = 40
"""Lines by which a whole draft may shorten the docs."""


class DraftEditor:
    """`start` may have been made against another commit: its edits are placed anew."""

    def __init__(self, workspace: Workspace, start: Draft | None = None) -> None:
        self.workspace = workspace
        self._start = start or Draft()
        self.dropped = list(self._start.dropped)
        self.edits: dict[str, list[FileEdit]] = {}
        self._masked: dict[str, list[str]] = {}
        for old in self._start.files:
            oid, data = workspace.after.files.get(old.path), workspace.after.read(old.path)
            change, lost = moved(old, oid, data, self._base(old.path))
            self.edits[old.path] = list(change.edits) if change else []
            self.dropped += [Dropped(old.path, e.topic, "Its place is gone.") for e in lost]

    def lines(self, path: str) -> list[str]:
        """Masked, with the edits so far. Empty for a file that does not exist."""
        return edited(self._base(path), self.edits.get(path, ()))

    def exists(self, path: str) -> bool:
        return path in self.workspace.after or bool(self.edits.get(path))

    def refusal(self, path: str, edit: FileEdit) -> str | None:
        """Why that edit of `lines(path)` may not be made."""
        if forbidden(path) or not is_doc_path(path, self.workspace.config):
            return "It is not a doc file."
        if is_binary(data := self._data(path)):
            return "It is not a text file."
        text = "\n".join(edit.new)
        if MASK in text + "".join(edit.old) or self.workspace.mask(text, path) != text:
            return "It touches what looks like a secret."
        edits = composed(self._base(path), self.edits.get(path, ()), edit)
        if any(len(one.old) > MAX_REMOVED for one in edits):
            return f"It removes more than {MAX_REMOVED} lines."
        everything = (one for its in (self.edits | {path: edits}).values() for one in its)
        if sum(max(len(one.old) - len(one.new), 0) for one in everything) > MAX_LOST:
            return f"The draft would delete more than {MAX_LOST} lines."
        if hazard := added_hazard(path, self._base(path), edited(self._base(path), edits)):
            return f"It adds {hazard}, which a docs build or a browser could act on."
        try:
            new_content(self._change(path, edits), data)
        except InputError as error:
            return str(error)
        return None

    def apply(self, path: str, edit: FileEdit) -> bool:
        """A refused edit is listed as dropped."""
        if why := self.refusal(path, edit):
            self.dropped.append(Dropped(path, edit.topic, why))
            return False
        self.edits[path] = composed(self._base(path), self.edits.get(path, ()), edit)
        return True

    def insert(self, path: str, at: int, block: Sequence[str], topic: str, reason: str) -> bool:
        return self.apply(
            path, FileEdit(at, (), set_apart(self.lines(path), at, block), topic, reason)
        )

    def withdraw(self, path: str, edits: Iterable[FileEdit]) -> str | None:
        """Takes edits back, unless what remains is unsafe without them."""
        gone = set(edits)
        rest = [edit for edit in self.edits[path] if edit not in gone]
        if hazard := added_hazard(path, self._base(path), edited(self._base(path), rest)):
            return f"What remains would add {hazard}."
        self.edits[path] = rest
        return None

    def draft(self) -> Draft:
        files = (self._change(path, edits) for path, edits in sorted(self.edits.items()) if edits)
        unmended = (
            stale
            for stale in self._start.unmended
            if not any(e.start < stale.line <= e.stop for e in self.edits.get(stale.path, ()))
        )
        dropped = tuple(dict.fromkeys(self.dropped))
        return replace(self._start, files=tuple(files), dropped=dropped, unmended=tuple(unmended))

    def _change(self, path: str, edits: Sequence[FileEdit]) -> FileChange:
        oid = self.workspace.after.files.get(path)
        return file_change(path, oid, self._data(path), self._base(path), edits)

    def _data(self, path: str) -> bytes:
        return self.workspace.after.read(path) or b""

    def _base(self, path: str) -> list[str]:
        if path not in self._masked:
            data = self._data(path)
            masked = split_lines(self.workspace.mask(decode(data), path))
            assert len(masked) == len(lines_in(data))
            self._masked[path] = masked
        return self._masked[path]


def set_apart(lines: Sequence[str], at: int, block: Sequence[str]) -> tuple[str, ...]:
    """The block with the blank lines that it needs in that place."""
    above = [""] if at and lines[at - 1].strip() else []
    below = [""] if at < len(lines) and lines[at].strip() else []
    return (*above, *block, *below)
