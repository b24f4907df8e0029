"""A diff as runs of changed code, without its comments and layout."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from byleave.code.syntax import without_layout
from byleave.core.change import Hunk, Line, Side
from byleave.core.file_text import split_lines

_COMMENT = re.compile(
    r"^\s*(?:#(?!\[|if|else|elif|endif|define|include|\w+\s*[=(;])|//|/\*|\*[\s/]|\*$).*"
    r"|\s(?:#|//)\s.*"
)
_TOKEN = re.compile(r"\w+|[^\w\s;(),]")


class Row(NamedTuple):
    """A line with code on it."""

    code: str
    line: Line


@dataclass(frozen=True, eq=False)
class Edit:
    """A run of changed lines, with the unchanged line on either side."""

    above: Row | None
    removed: tuple[Row, ...]
    added: tuple[Row, ...]
    below: Row | None

    @property
    def is_layout(self) -> bool:
        return joined(self.removed) == joined(self.added)


@lru_cache(maxsize=20_000)
def code_of(text: str) -> str:
    """The same however the line is formatted. Empty for a comment."""
    return without_layout(_COMMENT.sub("", text)).rstrip(",")


def code_around(text: str, hunks: Iterable[Hunk], side: Side, margin: int) -> str:
    """The code of the hunks and of the lines near them, with a line break where some is skipped."""
    lines = split_lines(text)
    shown: set[int] = set()
    for hunk in hunks:
        old = side == "old"
        start, count = (hunk.old_start, hunk.old_count) if old else (hunk.new_start, hunk.new_count)
        shown.update(range(max(start - 1 - margin, 0), min(start - 1 + count + margin, len(lines))))
    return "".join(code_of(lines[at]) + ("" if at + 1 in shown else "\n") for at in sorted(shown))


def joined(rows: Iterable[Row | None]) -> str:
    return "".join(row.code for row in rows if row)


def tokens(rows: Iterable[Row]) -> Counter[str]:
    text = "\n".join(_COMMENT.sub("", row.line.text) for row in rows)
    return Counter(_TOKEN.findall(text.replace("'", '"')))


def edits_of(hunks: Sequence[Hunk]) -> Iterator[Edit]:
    for hunk in hunks:
        above: Row | None = None
        run: list[Row] = []
        for row in (*_rows(hunk), None):
            if row and row.line.mark != " ":
                run.append(row)
                continue
            if run:
                yield _edit(above, run, row)
            above, run = row, []


def as_one_edit(hunk: Hunk) -> Edit:
    """All of a hunk's edits as one, with the unchanged lines between them. It must have one."""
    rows = _rows(hunk)
    changed = [at for at, row in enumerate(rows) if row.line.mark != " "]
    first, end = changed[0], changed[-1] + 1
    above, below = rows[first - 1] if first else None, rows[end] if end < len(rows) else None
    return _edit(above, rows[first:end], below)


def _rows(hunk: Hunk) -> list[Row]:
    return [Row(code, line) for line in hunk.lines if (code := code_of(line.text))]


def _edit(above: Row | None, run: Sequence[Row], below: Row | None) -> Edit:
    old, new = (tuple(row for row in run if row.line.mark != mark) for mark in "+-")
    return Edit(above, old, new, below)
