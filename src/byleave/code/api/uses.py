"""What the search for broken uses shares in the languages that are read through ast-grep."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from ast_grep_py import SgNode

from byleave.code.api.model import ApiChange, Caller
from byleave.code.api.parameters import Call
from byleave.code.syntax import code_children, lines_of
from byleave.code.workspace import Workspace
from byleave.git.tree import Match

_WORD = re.compile(r"\w+")
_MAX_NAME = 200


class Uses(Protocol):
    """One file at the head commit."""

    def broken_by(self, change: ApiChange, near: list[tuple[int, str]]) -> list[int]:
        """The lines that the change breaks. `near` are the numbered lines that have its word."""


def confirmed_callers(
    workspace: Workspace,
    changes: Sequence[ApiChange],
    words: Sequence[str],
    matches: Iterable[Match],
    open_file: Callable[[str, set[int]], Uses],
) -> list[tuple[Caller, ...]]:
    """The uses that each change breaks, among the matches of its word in `words`."""
    changes_of: dict[str, list[int]] = defaultdict(list)
    for index, word in enumerate(words):
        changes_of[word].append(index)
    # A file's name, say, is no single word of a line.
    others = [word for word in changes_of if not _WORD.fullmatch(word)]
    by_path: dict[str, dict[str, list[tuple[int, str]]]] = defaultdict(dict)
    for path, line, text in matches:
        for word in changes_of.keys() & {*_WORD.findall(text), *(w for w in others if w in text)}:
            by_path[path].setdefault(word, []).append((line, text))
    found: list[set[Caller]] = [set() for _ in changes]
    for path, by_word in by_path.items():
        file = workspace.files.get(path)
        uses = open_file(path, set(file.added if file else ()))
        for index, near in ((at, by_word[word]) for word in by_word for at in changes_of[word]):
            found[index].update(Caller(path, n) for n in uses.broken_by(changes[index], near))
    return [tuple(sorted(callers)) for callers in found]


def by_text(nodes: Iterable[SgNode]) -> dict[str, list[SgNode]]:
    found: dict[str, list[SgNode]] = {}
    for node in nodes:
        found.setdefault(node.text()[:_MAX_NAME], []).append(node)
    return found


def positional_call(node: SgNode, spread: bool, edited: set[int]) -> Call:
    """The call's shape. `edited` are the file's added lines."""
    first, last = lines_of(node)
    count = len(code_children(node.field("arguments")))
    return Call(count, frozenset(), spread, not edited.isdisjoint(range(first, last + 1)))
