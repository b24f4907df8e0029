"""The files that a report names, in its words or in a stack trace."""

import re
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

_PATH = re.compile(
    r"(?<![\w./\\-])(?P<path>[\w./\\@-]{1,300}\.[A-Za-z]\w{0,5})(?![\w/\\])"
    r"(?:(?:\", line |:|#L|\(| on line |:line )(?P<line>\d{1,7}))?"
)
# On the JVM a frame has the file's name alone, and its package says where that is.
_JVM_FRAME = re.compile(r"\bat ((?:[a-z_]\w*\.)+)[\w$.<>]{1,200}\((\w+\.\w+:\d+)\)")
_INNERMOST_LAST = "most recent call last"
_MAX_ALIKE = 5


class Mention(NamedTuple):
    weight: float
    """1 for the innermost frame or a sure name; less for callers and for shared names."""
    line: int | None


def mentions(text: str, paths: Collection[str]) -> dict[str, Mention]:
    by_name: dict[str, list[str]] = {}
    for path in paths:
        by_name.setdefault(PurePosixPath(path).name.lower(), []).append(path)
    text = _JVM_FRAME.sub(lambda frame: frame[1].replace(".", "/") + frame[2], text)
    named = list(_named(text, by_name))
    if _INNERMOST_LAST in text:
        named.reverse()
    found: dict[str, Mention] = {}
    frames: dict[tuple[str, ...], int] = {}
    for alike, line in named:
        depth = frames.setdefault(alike, len(frames)) if line else 0
        mention = Mention((1 if line else 0.5) / (1 + depth / 2) / len(alike), line)
        for path in alike:
            if path not in found or found[path].weight < mention.weight:
                found[path] = mention
    return found


def _named(
    text: str, by_name: dict[str, list[str]]
) -> Iterator[tuple[tuple[str, ...], int | None]]:
    """For each name, the files whose paths end most like it."""
    for found in _PATH.finditer(text):
        parts = re.split(r"[/\\]+", found["path"].lower())[::-1]
        shared = {path: _shared_end(parts, path) for path in by_name.get(parts[0], ())}
        most = max(shared.values(), default=0)
        alike = tuple(path for path, count in shared.items() if count == most)
        # `other/index.js` is not our `lib/index.js`.
        elsewhere = most == 1 < len(parts) and all("/" in path for path in alike)
        if 0 < len(alike) <= _MAX_ALIKE and not elsewhere:
            yield alike, int(found["line"]) if found["line"] else None


def _shared_end(parts: list[str], path: str) -> int:
    same = [one == other for one, other in zip(parts, path.lower().split("/")[::-1], strict=False)]
    return [*same, False].index(False)
