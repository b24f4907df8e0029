"""Cutting a Markdown or reStructuredText document into sections that can be cited."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from byleave.core.text import shorten, split_lines

_MAX_CHARS = 1500
_TITLE_CHARS = 120
_ADORNMENT = re.compile(r"([=\-~^\"'`#*+])\1{2,}\s*")
_BLOCK_START = re.compile(r"([-*+]|\d+[.)])\s")
_HIDDEN = re.compile(
    r"\A---\r?\n(?=[\w-]+:).*?\n---[ \t\r]*$|^<!--.*?-->", re.DOTALL | re.MULTILINE
)


@dataclass(frozen=True)
class Section:
    path: str
    heading: str
    """With the headings above it: `Style > Naming`."""
    line: int
    text: str
    folder: str = ""
    """Where it applies: empty for everywhere, else with a closing slash."""
    builtin: bool = False

    @property
    def citation(self) -> str:
        place = self.path if self.builtin else f"{self.path}:{self.line}"
        return f"{place} ({self.heading})" if self.heading else place


class _Heading(NamedTuple):
    start: int
    end: int
    level: int
    title: str


def split_sections(path: str, text: str, folder: str = "", builtin: bool = False) -> list[Section]:
    # Front matter and comments are no part of what the team reads.
    lines = split_lines(_HIDDEN.sub(lambda found: "\n" * found[0].count("\n"), text))
    find = _rst_headings if path.lower().endswith(".rst") else _markdown_headings
    headings = [_Heading(0, 0, 0, ""), *find(lines)]
    # A document's only top heading is its title, which says nothing about one section.
    tops = [each for each in headings if each.level == 1]
    title = tops[0] if len(tops) == 1 else None
    ends = [*(each.start for each in headings[1:]), len(lines)]
    sections = []
    above: list[_Heading] = []
    for heading, end in zip(headings, ends, strict=True):
        above = [each for each in above if 0 < each.level < heading.level and each is not title]
        above.append(heading)
        trail = " > ".join(shorten(each.title, _TITLE_CHARS) for each in above)
        for start, stop in _pieces(lines, heading.end, end):
            if body := "\n".join(lines[start:stop]).strip():
                line = heading.start if start == heading.end else start
                sections.append(Section(path, trail, line + 1, body, folder, builtin))
    return sections


def _markdown_headings(lines: list[str]) -> Iterator[_Heading]:
    from markdown_it import MarkdownIt

    # To the parser a lone carriage return ends a line, and to git it does not.
    source = "\n".join(lines).replace("\r", " ")
    tokens = MarkdownIt().disable("inline").parse(source)
    for at, token in enumerate(tokens):
        if token.type == "heading_open" and token.level == 0 and token.map:
            title = " ".join(tokens[at + 1].content.split())
            yield _Heading(token.map[0], token.map[1], int(token.tag[1]), title)


def _rst_headings(lines: list[str]) -> Iterator[_Heading]:
    levels: dict[tuple[str, bool], int] = {}
    for at in range(1, len(lines)):
        title, rule = lines[at - 1].strip(), lines[at].rstrip()
        if title and _ADORNMENT.fullmatch(rule) and not _ADORNMENT.fullmatch(title):
            overlined = at > 1 and lines[at - 2].rstrip() == rule
            level = levels.setdefault((rule[0], overlined), len(levels) + 1)
            yield _Heading(at - 1 - overlined, at + 1, level, title)


def _pieces(lines: list[str], start: int, end: int) -> Iterator[tuple[int, int]]:
    """A long section is cut between paragraphs or list items, or anywhere if it has none."""
    size, cut, fenced = 0, start, False
    for at in range(start, end):
        line = lines[at]
        new_block = _BLOCK_START.match(line) or (line[:1].strip() and not lines[at - 1].strip())
        if new_block and not fenced:
            cut = at
        fenced ^= line.lstrip().startswith(("```", "~~~"))
        size += len(line) + 1
        if size > 2 * _MAX_CHARS and cut == start:
            cut = at
        if size > _MAX_CHARS and cut > start:
            yield start, cut
            start, size = cut, sum(len(each) + 1 for each in lines[cut : at + 1])
    yield start, end
