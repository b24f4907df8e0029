"""A change: the files that differ between two commits, down to their lines."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

Side = Literal["new", "old"]
FileKind = Literal["added", "modified", "deleted", "renamed"]

SIDES: tuple[Side, Side] = ("old", "new")
SYMLINK_MODE = "120000"
SUBMODULE_MODE = "160000"


class Line(NamedTuple):
    """One line of a hunk. A context line has both numbers, as some forges need to anchor it."""

    mark: str
    """`+`, `-` or a space."""
    text: str
    old: int | None
    new: int | None

    def number(self, side: Side) -> int | None:
        return self.new if side == "new" else self.old


@dataclass(frozen=True)
class Hunk:
    old_start: int
    old_count: int
    new_start: int
    new_count: int
    heading: str
    lines: tuple[Line, ...]

    @property
    def header(self) -> str:
        ranges = f"-{self.old_start},{self.old_count} +{self.new_start},{self.new_count}"
        return f"@@ {ranges} @@ {self.heading}".rstrip()

    def shows(self, line: int, side: Side) -> bool:
        if side == "new":
            return self.new_start <= line < self.new_start + self.new_count
        return self.old_start <= line < self.old_start + self.old_count


@dataclass(frozen=True)
class ChangedFile:
    path: str
    """The new path, or the last one of a deleted file."""
    old_path: str
    """The same as `path` unless the file was renamed."""
    kind: FileKind
    old_mode: str = ""
    new_mode: str = ""
    old_oid: str = ""
    new_oid: str = ""
    binary: bool = False
    hunks: tuple[Hunk, ...] = ()

    @property
    def mode(self) -> str:
        return self.new_mode or self.old_mode

    @property
    def is_text(self) -> bool:
        return not self.binary and self.mode not in (SYMLINK_MODE, SUBMODULE_MODE)

    @cached_property
    def added(self) -> dict[int, str]:
        """The added lines, by their new number."""
        return self._marked("+", "new")

    @cached_property
    def removed(self) -> dict[int, str]:
        """The removed lines, by their old number."""
        return self._marked("-", "old")

    def path_on(self, side: Side) -> str:
        return self.path if side == "new" else self.old_path

    def edited_on(self, side: Side) -> dict[int, str]:
        return self.added if side == "new" else self.removed

    def hunk_at(self, line: int, side: Side = "new") -> Hunk | None:
        return next((hunk for hunk in self.hunks if hunk.shows(line, side)), None)

    def _marked(self, mark: str, side: Side) -> dict[int, str]:
        lines = (line for hunk in self.hunks for line in hunk.lines if line.mark == mark)
        return {line.number(side) or 0: line.text for line in lines}


@dataclass(frozen=True)
class Change:
    """Names a change exactly, in plain values, so that a run can store it and open it again."""

    repository: str
    """The name that scopes and stored rows use: a folder, or `host/owner/name`."""
    git_dir: str
    base: str | None
    """The commit before the change. None for a first commit."""
    head: str
    target: str | None
    """The commit that settings and policies come from. It never holds the change itself."""
    description: str
    """What was compared, in words."""
    work_tree: str | None = None
    snapshot: str | None = None
    """The private object store that holds work which was never committed."""
    hunks_only: bool = False
    """A patch that did not apply: lines outside its hunks are unknown, and read as blank."""
    notes: tuple[str, ...] = ()
    pull: str | None = None
    """The pull request's URL."""

    @property
    def pull_number(self) -> int | None:
        return int(self.pull.rpartition("/")[2]) if self.pull else None
