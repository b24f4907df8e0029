"""A line's statement, in a form that no formatter and no comment changes."""

import re
from bisect import bisect_right
from itertools import accumulate

from byleave.code.languages import format_of
from byleave.code.syntax import Span, as_rule, blanked, find, has_huge_line, span_of

_LAYOUT = re.compile(r"""\b[rbufRBUF]{1,2}(?=["'])|[\s;,()'"`\\]""")
_TRAILING_COMMENT = re.compile(r"\s(?:#|//|--)\s.*")
# A long table is not another one because a row far away has changed.
_MAX_LENGTH = 300
_NONE = (-1, -1)


def canonical(code: str) -> str:
    """The code without spaces, separators, brackets, quotes or letter case."""
    return _LAYOUT.sub("", code).lower()


class Statements:
    def __init__(self, text: str, path: str) -> None:
        self._lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        language = format_of(path)
        if language is None or not language.has_grammar or has_huge_line(text):
            self._code = _TRAILING_COMMENT.sub(lambda found: " " * len(found[0]), text)
            self._split([])
            return
        blocks = language.rules.blocks
        self._code = blanked(text, [*map(span_of, find(text, language, language.rules.comments))])
        self._split([*map(span_of, find(text, language, blocks and {"inside": as_rule(blocks)}))])

    def at(self, line: int) -> str:
        """The statement in which the line starts, without the statements inside it."""
        if not 0 < line <= len(self._lines):
            return ""
        start = self._starts[line - 1]
        code = self._code[start : self._starts[line] - 1]
        if not canonical(code):
            return canonical(self._lines[line - 1])
        owner = self._owners[bisect_right(self._cuts, start + len(code) - len(code.lstrip())) - 1]
        whole = self._texts.get(owner, "")
        return whole if 0 < len(whole) <= _MAX_LENGTH else canonical(code)

    def _split(self, statements: list[Span]) -> None:
        """Cuts the text wherever a statement starts or ends, and gives each piece its innermost."""
        self._cuts, self._owners = [0], [_NONE]
        open_: list[Span] = []
        for span in [*statements, (len(self._code), len(self._code))]:
            while open_ and open_[-1][1] <= span[0]:
                self._cuts.append(open_.pop()[1])
                self._owners.append(open_[-1] if open_ else _NONE)
            open_.append(span)
            self._cuts.append(span[0])
            self._owners.append(span)
        pieces: dict[Span, list[str]] = {}
        for start, end, owner in zip(self._cuts, self._cuts[1:], self._owners, strict=False):
            pieces.setdefault(owner, []).append(self._code[start:end])
        self._texts = {one: canonical("".join(own)) for one, own in pieces.items() if one != _NONE}
