"""A page's headings and code blocks, with the exact lines that an edit needs."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,}) *([\w+#-]*)")
_HASHES = re.compile(r" {0,3}(#{1,6}) +(.*?)(?: +#+)? *$")
_RULE = re.compile(r"([=\-~^\"'`#*+.:_])\1{2,} *$")
_RST_CODE = re.compile(
    r"(\s*)(?:\.\. (?:code|code-block|sourcecode):: *(\S*)|(?!\.\. )\S.*::|::) *$"
)


class Heading(NamedTuple):
    title: str
    level: int
    start: int
    """Counted from 0, like `body` and `stop`."""
    body: int
    stop: int
    """Where the section ends, with its subsections."""


class Block(NamedTuple):
    language: str
    start: int
    """Its first line of code."""
    stop: int
    closed: bool = True


def is_rst(path: str, lines: Sequence[str]) -> bool:
    if path.lower().endswith((".md", ".mdx", ".markdown")):
        return False
    return path.lower().endswith(".rst") or not any(map(_HASHES.match, lines))


def blocks_of(path: str, lines: Sequence[str]) -> list[Block]:
    return list(_indented(lines) if is_rst(path, lines) else _fenced(lines))


def prose_lines(path: str, lines: Sequence[str]) -> list[int]:
    """The lines outside code blocks and front matter."""
    rst = is_rst(path, lines)
    skipped = {
        at for one in blocks_of(path, lines) for at in range(one.start - 1, one.stop + (not rst))
    }
    if not rst and lines and lines[0] == "---" and "---" in lines[1:]:
        skipped.update(range(lines.index("---", 1) + 1))
    return [at for at in range(len(lines)) if at not in skipped]


def headings_of(path: str, lines: Sequence[str]) -> list[Heading]:
    rst, prose = is_rst(path, lines), prose_lines(path, lines)
    found: list[tuple[str, int, int, int]] = []
    styles: list[tuple[str, bool]] = []
    for at in prose:
        line, below = lines[at], lines[at + 1] if at + 1 < len(lines) else ""
        if not rst and (hashes := _HASHES.match(line)):
            found.append((hashes[2], len(hashes[1]), at, at + 1))
        elif line.strip() and not _RULE.match(line) and (rule := _RULE.match(below)):
            over = rst and at > 0 and lines[at - 1] == below and not (found and found[-1][3] == at)
            if rst and (over or not line[0].isspace()):
                styles += [(rule[1], over)] * ((rule[1], over) not in styles)
                found.append((line.strip(), styles.index((rule[1], over)) + 1, at - over, at + 2))
            elif not rst and rule[1] in "=-" and not re.match(r"\s|[-*+>|] ", line):
                found.append((line.strip(), 1 + (rule[1] == "-"), at, at + 2))
    stops = (
        next((later[2] for later in found[at + 1 :] if later[1] <= one[1]), len(lines))
        for at, one in enumerate(found)
    )
    return [Heading(*one, stop) for one, stop in zip(found, stops, strict=True)]


def _fenced(lines: Sequence[str]) -> Iterator[Block]:
    opening, start = None, 0
    for at, line in enumerate(lines):
        fence = _FENCE.match(line)
        if fence and opening is None:
            opening, start = fence, at + 1
        elif fence and opening and fence[1].startswith(opening[1]) and not fence[2]:
            yield Block(opening[2], start, at)
            opening = None
    if opening:
        yield Block(opening[2], start, len(lines), closed=False)


def _indented(lines: Sequence[str]) -> Iterator[Block]:
    stop = 0
    for at, line in enumerate(lines):
        if at >= stop and (opening := _RST_CODE.match(line)):
            start = stop = at + 1
            while stop < len(lines) and not lines[stop][: len(opening[1]) + 1].strip():
                stop += 1
            while start < stop and re.match(r"\s+:[\w-]+:", lines[start]):
                start += 1
            yield Block(opening[2] or "", start + 1, stop)
