"""Where a line comment goes, in the terms of GitLab's own diff."""

import hashlib
import re
from typing import NamedTuple

from byleave.core.change import Side
from byleave.core.pull import LineComment
from byleave.forges.api import ObjectId, Shape
from byleave.http.api import Json

_HUNK = re.compile(r"@@ -(\d++)(,0)?\S* \+(\d+)(,0)?")


class FileDiff(Shape, frozen=True):
    old_path: str
    new_path: str
    diff: str = ""
    """Empty for a file that is too large."""


class Version(Shape, frozen=True):
    id: int
    head_commit_sha: ObjectId
    base_commit_sha: ObjectId = ""
    start_commit_sha: ObjectId = ""
    diffs: tuple[FileDiff, ...] = ()


class _Line(NamedTuple):
    old: int
    new: int
    """On the side that lacks the line, the number that the next line there has."""
    only: Side | None

    @property
    def numbers(self) -> Json:
        """An added line takes `new_line` alone, a removed one `old_line`, and any other both."""
        both = {"old_line": self.old, "new_line": self.new}
        return {f"{self.only}_line": both[f"{self.only}_line"]} if self.only else both


def position_of(comment: LineComment, version: Version) -> Json:
    unlisted = FileDiff(old_path=comment.path, new_path=comment.path)
    file = next((one for one in version.diffs if one.new_path == comment.path), unlisted)
    last = _line_at(file.diff, comment.line, comment.side)
    position = {
        "position_type": "text",
        "base_sha": version.base_commit_sha,
        "start_sha": version.start_commit_sha,
        "head_sha": version.head_commit_sha,
        "old_path": file.old_path,
        "new_path": file.new_path,
        **last.numbers,
    }
    if not (file.diff and comment.start_line and comment.start_line != comment.line):
        return position
    first = _line_at(file.diff, comment.start_line, comment.side)
    return position | {"line_range": {"start": _end(file, first), "end": _end(file, last)}}


def _end(file: FileDiff, line: _Line) -> Json:
    path = hashlib.sha1(file.new_path.encode(), usedforsecurity=False).hexdigest()
    kind = "new" if line.only == "new" else "old"
    return {"line_code": f"{path}_{line.old}_{line.new}", "type": kind, **line.numbers}


def _line_at(diff: str, number: int, side: Side) -> _Line:
    """With no diff to go by, the line is taken to have changed, as most lines of findings have."""
    if not diff:
        return _Line(number, number, side)
    old = new = 1
    for row in diff.split("\n"):
        if start := _HUNK.match(row):
            # A side with no lines names the line before the hunk.
            begins = int(start[1]) + bool(start[2]), int(start[3]) + bool(start[4])
            if begins[side == "new"] > number:
                break
            old, new = begins
        elif row[:1] in (" ", "+", "-"):
            only: Side | None = "new" if row[0] == "+" else "old" if row[0] == "-" else None
            if only in (None, side) and (old, new)[side == "new"] == number:
                return _Line(old, new, only)
            old, new = old + (only != "new"), new + (only != "old")
    ahead = number - (old, new)[side == "new"]
    return _Line(old + ahead, new + ahead, None)
