"""Edits as a patch that `git apply` takes."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from byleave.code.edits.model import FileChange, Style

_NO_NEWLINE = "\n\\ No newline at end of file\n"


class _Row(NamedTuple):
    old: int
    """How many old lines come before it."""
    new: int
    mark: str
    text: str | None
    """None where the edits do not know the line."""


def patch_of(changes: Iterable[FileChange]) -> str:
    return "".join(_file(change) for change in changes if change.edits or change.deleted)


def _file(change: FileChange) -> str:
    old, new = _quoted(f"a/{change.path}"), _quoted(f"b/{change.path}")
    head = f"diff --git {old} {new}\n"
    if change.old_oid is None:
        head, old = f"{head}new file mode 100644\n", "/dev/null"
    if change.deleted:
        head, new = f"{head}deleted file mode 100644\n", "/dev/null"
    rows = _rows(change)
    lengths = sum(row.mark != "+" for row in rows), sum(row.mark != "-" for row in rows)
    runs = (list(run) for known, run in groupby(rows, lambda row: row.text is not None) if known)
    hunks = "".join(_hunk(run, change, *lengths) for run in runs)
    return f"{head}--- {old}\n+++ {new}\n{hunks}" if hunks else head


def _rows(change: FileChange) -> list[_Row]:
    known: dict[int, str] = {}
    for edit in change.edits:
        known |= dict(enumerate(edit.above, edit.start - len(edit.above)))
        known |= dict(enumerate(edit.below, edit.stop))
    marked: list[tuple[str, str | None]] = []
    at = 0
    for edit in change.edits:
        marked += [(" ", known.get(line)) for line in range(at, edit.start)]
        marked += [*(("-", text) for text in edit.old), *(("+", text) for text in edit.new)]
        at = edit.stop
    marked += [(" ", known.get(line)) for line in range(at, change.length)]
    rows, old, new = [], 0, 0
    for mark, text in marked:
        rows.append(_Row(old, new, mark, text))
        old, new = old + (mark != "+"), new + (mark != "-")
    return rows


def _hunk(rows: list[_Row], change: FileChange, old_length: int, new_length: int) -> str:
    style = change.style

    def lines(row: _Row) -> Iterator[str]:
        old = _saved(row.text or "", row.old, old_length, style)
        new = _saved(row.text or "", row.new, new_length, style)
        # A line that stays can still gain or lose the file's mark or its last line break.
        if row.mark == " " and old == new:
            yield f" {old}"
            return
        if row.mark != "+":
            yield f"-{old}"
        if row.mark != "-":
            yield f"+{new}"

    olds, news = sum(row.mark != "+" for row in rows), sum(row.mark != "-" for row in rows)
    body = "".join(line for row in rows for line in lines(row))
    # To git, a file that holds only its byte-order mark has one line.
    if style.bom and not old_length:
        olds, body = 1, f"-\ufeff{_NO_NEWLINE}{body}"
    if style.bom and not new_length and not change.deleted:
        news, body = 1, f"{body}+\ufeff{_NO_NEWLINE}"
    return f"@@ -{rows[0].old + bool(olds)},{olds} +{rows[0].new + bool(news)},{news} @@\n{body}"


def _saved(text: str, at: int, length: int, style: Style) -> str:
    mark = "\ufeff" if style.bom and at == 0 else ""
    if style.open_end and at == length - 1 and text:
        return mark + text + _NO_NEWLINE
    return mark + text + ("\r\n" if style.crlf else "\n")


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False) if re.search(r'["\\\t\n ]', name) else name
