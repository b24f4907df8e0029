"""Finding the code that a model quotes among the lines of the diff."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from byleave.core.change import Hunk, Line, Side

_NEARBY_LINES = 20
# As many may stand in the code that a quote leaves out.
_BLANK_LINES = 100
_LEAST_FRAGMENT = 4
_GUTTER = re.compile(r"^\s*(\d+ ?[-+~ ]|[-+])")


class Anchor(NamedTuple):
    side: Side
    lines: tuple[Line, ...]
    whole: bool
    """The quote is all of these lines, so a replacement for it can replace them."""

    @property
    def first(self) -> int:
        return self.lines[0].number(self.side) or 0

    @property
    def last(self) -> int:
        return self.lines[-1].number(self.side) or 0

    def distance(self, line: int) -> int:
        return max(self.first - line, line - self.last, 0)


def anchor(hunks: Sequence[Hunk], quote: str, line: int, side: Side) -> Anchor | None:
    """The quote at that line, else its only place nearby. Spacing and blank lines do not count."""
    quoted = quote.split("\n")
    sides: tuple[Side, Side] = (side, "old" if side == "new" else "new")
    # Models often copy the numbers and marks with the code.
    for variant in (quoted, [_GUTTER.sub("", text) for text in quoted]):
        wanted = [squeezed for text in variant if (squeezed := _squeezed(text))]
        for each in sides if wanted else ():
            parts = _within(hunks, line, _NEARBY_LINES + len(quoted) + _BLANK_LINES, each)
            places = [place for part in parts for place in _places(part, wanted, each)]
            near = [place for place in places if place.distance(line) <= _NEARBY_LINES]
            there = [place for place in near if not place.distance(line)]
            if there or len(near) == 1:
                return _on_new_side((there or near)[0])
            if near:
                return None
    return None


def line_of_quote(lines: Sequence[str], quote: str, line: int) -> int | None:
    """Where a whole file has the quote: the nearest place within reach, else its only one."""
    numbered = tuple(Line(" ", text, at, at) for at, text in enumerate(lines, 1))
    quoted = quote.split("\n")
    for variant in (quoted, [_GUTTER.sub("", text) for text in quoted]):
        wanted = [squeezed for text in variant if (squeezed := _squeezed(text))]
        places = sorted(
            _places(numbered, wanted, "new") if wanted else (), key=lambda one: one.distance(line)
        )
        if places and (len(places) == 1 or places[0].distance(line) <= _NEARBY_LINES):
            return places[0].first
    return None


def _within(hunks: Sequence[Hunk], line: int, reach: int, side: Side) -> Iterator[list[Line]]:
    """For each hunk that comes near enough, its lines on that side which do."""
    for hunk in hunks:
        start = hunk.new_start if side == "new" else hunk.old_start
        if start - reach <= line <= start + len(hunk.lines) + reach:
            yield [one for one in hunk.lines if abs((one.number(side) or 0) - line) <= reach]


def _places(shown: Sequence[Line], wanted: list[str], side: Side) -> Iterator[Anchor]:
    lines = [line for line in shown if line.number(side) is not None]
    filled = [(at, text) for at, line in enumerate(lines) if (text := _squeezed(line.text))]
    for start in range(len(filled) - len(wanted) + 1):
        window = filled[start : start + len(wanted)]
        texts = [text for _, text in window]
        whole = texts == wanted
        if whole or _is_part(wanted, texts):
            yield Anchor(side, tuple(lines[window[0][0] : window[-1][0] + 1]), whole)


def _is_part(wanted: list[str], texts: list[str]) -> bool:
    if len(wanted) == 1:
        return len(wanted[0]) >= _LEAST_FRAGMENT and wanted[0] in texts[0]
    ends = texts[0].endswith(wanted[0]) and texts[-1].startswith(wanted[-1])
    return ends and texts[1:-1] == wanted[1:-1]


def _on_new_side(found: Anchor) -> Anchor:
    """Unchanged lines go by their new numbers, as forges expect."""
    if found.side == "new" or any(line.mark == "-" for line in found.lines):
        return found
    span = (found.lines[-1].new or 0) - (found.lines[0].new or 0) + 1
    return Anchor("new", found.lines, found.whole and span == len(found.lines))


def _squeezed(text: str) -> str:
    return "".join(text.split())
