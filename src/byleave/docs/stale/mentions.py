"""One use of a word on a page, with what stands around it."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from byleave.code.pages import Page

_QUALIFIER = re.compile(r"(?<![\w$])([\w$]++(?:\.[\w$]++){0,20})(\([^()]*\))?(?:\??\.|#|::)$")
_CALLEE = re.compile(r"(?<![\w$.])([\w$.]++)\s*$")
_ITEM = re.compile(r"\s*([-*+|]|\d+[.)])\s")
_REFERENCE_DIRECTIVE = re.compile(r"\s*(\.\. +[\w:]+::|:::|:(exclude-)?members:|\.[BI][RI]? )")
_NEARBY_LINES = 40
_PARAGRAPH_LINES = 12
_MAX_ON_A_LINE = 20


@dataclass(frozen=True)
class Mention:
    page: Page
    line: int
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.page.lines[self.line - 1]

    @property
    def before(self) -> str:
        return self.text[max(0, self.start - 200) : self.start]

    @property
    def after(self) -> str:
        return self.text[self.end : self.end + 200]

    @cached_property
    def in_block(self) -> bool:
        return self.page.block_at(self.line) is not None

    @property
    def in_code(self) -> bool:
        opened = len(re.findall(r"`+", self.text[: self.start])) % 2 == 1
        return self.in_block or opened or bool(_REFERENCE_DIRECTIVE.match(self.text))

    @property
    def is_code(self) -> bool:
        """By its markup, its shape or its place. `GitHub` in a sentence is a word."""
        word, section = self.text[self.start : self.end], self.page.section_at(self.line)
        is_entry = self.text.strip("-*+ ") == word or (section.level and section.line == self.line)
        is_shaped = "_" in word or word.startswith("--") or self.after.startswith("(")
        return bool(is_entry or is_shaped or self.in_code or self.qualifier)

    @property
    def is_alone(self) -> bool:
        """It fills a code span."""
        return self.before.endswith("`") and self.after.startswith("`")

    @property
    def qualifier(self) -> str:
        found = _QUALIFIER.search(self.before)
        return found[1] if found else ""

    @cached_property
    def paragraph(self) -> str:
        """With a code block, the text that introduces it. In a list or a table, one item."""
        lines, block = self.page.lines, self.page.block_at(self.line)
        first = last = self.line
        if block:
            first = block.line - 1
            while (
                first > max(1, block.line - _PARAGRAPH_LINES)
                and " " not in lines[first - 1].strip()
            ):
                first -= 1
        top, bottom = max(1, first - _PARAGRAPH_LINES), min(len(lines), last + _PARAGRAPH_LINES)
        while first > top and lines[first - 2].strip() and not _ITEM.match(lines[first - 1]):
            first -= 1
        while not block and last < bottom and lines[last].strip():
            if _ITEM.match(lines[last]):
                break
            last += 1
        return self.page.text(max(first, self.page.section_at(self.line).line, last - 200), last)

    @property
    def titles(self) -> list[str]:
        return [each.title for each in self.page.trail(self.page.section_at(self.line))]

    @property
    def section(self) -> str:
        """The headings above, and the section's text nearby."""
        section = self.page.section_at(self.line)
        first = max(section.line, self.line - _NEARBY_LINES)
        last = min(section.end_line, self.line + _NEARBY_LINES)
        return "\n".join([*self.titles, self.page.text(first, last)])

    @property
    def callee(self) -> str:
        """The function whose open parenthesis is the nearest."""
        above = self.page.lines[max(0, self.line - _NEARBY_LINES) : self.line - 1]
        text, depth = "\n".join([*(above if self.in_block else ()), self.before]), 0
        for bracket in reversed(list(re.finditer(r"[()]", text))):
            depth += 1 if bracket[0] == ")" else -1
            if depth < 0:
                found = _CALLEE.search(text[max(0, bracket.start() - 100) : bracket.start()])
                return found[1] if found and not found[0][-1].isspace() else ""
        return ""


def mentions(page: Page, line: int, word: str) -> list[Mention]:
    edge = r"[\w-]" if "-" in word else r"\w"
    found = re.finditer(rf"(?<!{edge}){re.escape(word)}(?!{edge})", page.lines[line - 1])
    return [Mention(page, line, one.start(), one.end()) for one in islice(found, _MAX_ON_A_LINE)]
