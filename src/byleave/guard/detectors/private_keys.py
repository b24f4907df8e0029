"""Finding private keys: blocks of base64, judged by the markers around them.

Starting from the body finds a key whatever is between its lines: diff marks, quotes, escaped line
breaks, comment signs or line numbers.
"""

from collections.abc import Iterator
from itertools import islice

from byleave.guard.detectors.hit import Hit, Span, regex, runs
from byleave.guard.detectors.values import is_random

_SHORTEST_LINE = 32
_WIDTHS = (64, 70)
_GAP = 80
_HEADERS = 300
"""Room for the likes of `Proc-Type` and `Comment` between the marker and the body."""
_BEGIN = r"---- ?BEGIN ([A-Z0-9 ]{1,40})-{4,5}|(Private)-Lines: \d+"
_END = r"---- ?END ([A-Z0-9 ]{1,40})----"
_ESCAPE = r"\\[nrt]"
_SHORT_LINE = (
    rf"{_ESCAPE}|(=?[A-Za-z0-9+/]{{2,160}}+=*+)(?=[^\w\n]{{0,160}}+(?:\n|$)|\\{{1,160}}+[nr])"
)


def find_private_keys(text: str, view: bytes) -> Iterator[Hit]:
    floor = 0
    for block in _blocks(text, view):
        start, end = block[0][0], block[-1][1]
        begins = list(regex(_BEGIN).finditer(text, max(floor, start - _HEADERS), start))
        floor = end
        begin = begins[-1] if begins and "END " not in text[begins[-1].end() : start] else None
        close = regex(_END).search(text, end, end + 2 * _GAP)
        marker = begin or close
        if marker and "PRIVATE" not in marker[marker.lastindex or 0].upper():
            continue
        if marker:
            block += _last_lines(text, end, close.start() if close else None)
        elif not _is_fragment(text, block):
            continue
        # A `+` that opens a line is a diff's mark, unless the key's own marker has none.
        plain = marker and text[max(0, marker.start() - 2) : marker.start()] in ("-", "\n-")
        spans = tuple(span if plain else _without_diff_mark(text, span) for span in block)
        whole = sum(b - a for a, b in spans) >= 60 and "..." not in text[start : end + 8]
        yield Hit("private-key", "a private key", spans, bool(marker) and whole)


def _blocks(text: str, view: bytes) -> Iterator[list[Span]]:
    block: list[Span] = []
    # Some JSON writers escape every slash.
    for start, end in runs(view.replace(b"\\/", b"//"), b"+/=", _SHORTEST_LINE):
        if start and text[start - 1] == "\\":
            start += 1
        gap = text[block[-1][1] : start] if block and start - block[-1][1] <= _GAP else None
        follows = gap is not None and "----" not in gap
        if block and not follows:
            yield block
            block = []
        line = text[start : min(end, start + 200)]
        if line.strip("=/+") and (follows or is_random(line) or _opens_key(text, start)):
            block.append((start, end))
    if block:
        yield block


def _opens_key(text: str, start: int) -> bool:
    return "PRIVATE KEY" in text[max(0, start - _GAP) : start]


def _last_lines(text: str, end: int, close: int | None) -> list[Span]:
    """The short lines that end a body. With no closing marker, only the very next line."""
    found = regex(_SHORT_LINE).finditer(text, end, end + _GAP if close is None else close)
    spans = [match.span(1) for match in found if match[1] and not match[1].isdigit()]
    if close is not None:
        return spans
    return [(a, b) for a, b in spans[:1] if regex(rf"(?:{_ESCAPE}|\W)+").fullmatch(text, end, a)]


def _is_fragment(text: str, block: list[Span]) -> bool:
    """Whether these are lines from the middle of a key, as a hunk or an excerpt shows them."""
    lines = (text[start:end] for start, end in block)
    full = (
        line
        for line in lines
        if (len(line) in _WIDTHS or len(line.removeprefix("+")) in _WIDTHS)
        and not regex(r"\+?[0-9a-fA-F]+|[^=]*=.+").fullmatch(line)
    )
    return len(list(islice(full, 2))) == 2


def _without_diff_mark(text: str, span: Span) -> Span:
    start, end = span
    marked = text[start] == "+" and (start == 0 or text[start - 1] == "\n")
    return (start + marked, end)
