"""The structure of a page: its sections, its code blocks and what a tool writes in it."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from byleave.code.paths import is_man_page
from byleave.core.file_text import indent_of, split_lines

Markup = Literal["markdown", "mdx", "rst", "asciidoc", "man"]

_MARKUPS: dict[str, Markup] = {
    "rst": "rst",
    "mdx": "mdx",
    "adoc": "asciidoc",
    "asciidoc": "asciidoc",
}
_HEADINGS = {"asciidoc": re.compile(r"(={1,6}) +(\S.*)"), "man": re.compile(r"(\.S[HhSs]) +(\S.*)")}
_FENCES = {"asciidoc": re.compile(r"-{4,}|\.{4,}|```\w*"), "man": re.compile(r"\.(EX|EE|nf|fi)")}
_ROFF_ESCAPE = re.compile(r"\\f(?:\[\w*\]|\(\w\w|\w)|\\[&%]|\\(?=-)")
_COMMENT = re.compile(r"""\s*(?:<!--+|\{/\*|\.\. (?![\w-]+::)|//|\.\\"|\[//\]: #)(.{0,300})""")
_BY_A_TOOL = re.compile(r"generated|do not (edit|modify)|tf.docs|docs hook|\bcog\b|doctoc", re.I)
_BEGINS = re.compile(r"(?<![a-z])(begin(ning)?|start)(?![a-z])|\[\[\[cog", re.I)
_ENDS = re.compile(r"(?<![a-z])(end|stop)(?![a-z])", re.I)
_DEFINES = re.compile(
    r"\b(?:(?:class|type|const|let|var) (\w+)|(?:def|function|func) (\w+)\(.{0,300}[:{]\s*$)"
    r"|^\s*(\w+) :?= "
)
_HEADER_LINES = 12

_HIDDEN = re.compile(
    r"\A---\r?\n(?=[\w-]+:).*?\n---[ \t\r]*$|^<!--.*?(?:-->|(?P<open>\Z))", re.DOTALL | re.MULTILINE
)
_ADORNMENT = re.compile(r"([=\-~^\"'`#*+])\1{2,}\s*")
_RST_CODE = re.compile(
    r"\s*\.\. +(?:(?:code-block|code|sourcecode)::\s*+(?P<language>\S*+)"
    r"|(?P<python>doctest|testcode|ipython)::).*"
)


@dataclass(frozen=True)
class Section:
    """A heading and the text up to the next one. Lines count from 1, and ranges include both ends.

    The first section of a page is what comes before any heading: it has level 0, and may be empty.
    """

    title: str
    level: int
    line: int
    body_line: int
    """The first line after the heading."""
    end_line: int
    parent: "Section | None" = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class CodeBlock:
    line: int
    end_line: int
    """With `line`, the code itself: no fence or directive."""
    language: str


@dataclass(frozen=True)
class Page:
    path: str
    lines: tuple[str, ...]
    """Without their endings."""
    newline: str
    sections: tuple[Section, ...]
    blocks: tuple[CodeBlock, ...]

    @cached_property
    def defined(self) -> frozenset[str]:
        """The names that its examples define for themselves."""
        code = (
            line[:300] for one in self.blocks for line in self.lines[one.line - 1 : one.end_line]
        )
        return frozenset("".join(names) for line in code for names in _DEFINES.findall(line))

    def section_at(self, line: int) -> Section:
        return self.sections[
            bisect_right(self.sections, max(line, 1), key=lambda one: one.line) - 1
        ]

    def block_at(self, line: int) -> CodeBlock | None:
        at = bisect_right(self.blocks, line, key=lambda one: one.line)
        return self.blocks[at - 1] if at and line <= self.blocks[at - 1].end_line else None

    def trail(self, section: Section) -> list[Section]:
        """The sections that hold this one, outermost first, and then itself."""
        return [*self.trail(section.parent), section] if section.parent else [section]

    def last_line(self, section: Section) -> int:
        """Where the section ends together with its subsections."""
        first = bisect_right(self.sections, section.line, key=lambda one: one.line)
        later = (self.sections[at] for at in range(first, len(self.sections)))
        following = next((each for each in later if each.level <= section.level), None)
        return following.line - 1 if following else len(self.lines)

    def text(self, line: int, end_line: int) -> str:
        return "\n".join(self.lines[line - 1 : end_line])


def markup_of(path: str) -> Markup:
    return "man" if is_man_page(path) else _MARKUPS.get(path.lower().rpartition(".")[2], "markdown")


def as_read(path: str, text: str) -> str:
    """The text with names as readers see them. Man pages escape dashes, and others `_`."""
    return _ROFF_ESCAPE.sub("", text) if is_man_page(path) else text.replace("\\_", "_")


def generated_parts(lines: Sequence[str]) -> list[tuple[range, str]]:
    """The numbers of the lines that a tool writes, each with the comment that says so."""
    parts: list[tuple[range, str]] = []
    start, said = 0, ""
    for number, line in enumerate(lines, 1):
        if not (comment := _COMMENT.match(line)):
            continue
        words = comment[1].strip(" ->*/}")
        if start and _ENDS.search(words):
            parts.append((range(start, number + 1), said))
            start = 0
        elif not start and _BY_A_TOOL.search(words):
            if _BEGINS.search(words):
                start, said = number, words
            elif number <= _HEADER_LINES and not re.search(r"toc|section", words, re.IGNORECASE):
                return [(range(1, len(lines) + 1), words)]
    return parts


def visible_lines(text: str) -> list[str]:
    """The lines, with front matter and comments blanked: they are no part of what people read."""

    def blank(found: re.Match[str]) -> str:
        return "\n" * found[0].count("\n") if found["open"] is None else found[0]

    return split_lines(_HIDDEN.sub(blank, text))


_Heading = tuple[str, int, int, int]
"""A section's title, level, line and body line."""


def parse_page(path: str, text: str) -> Page:
    markup, lines, visible = markup_of(path), split_lines(text), visible_lines(text)
    if markup == "rst":
        found, blocks = list(_rst_headings(visible)), list(_rst_blocks(visible))
    elif markup in _HEADINGS:
        found, blocks = _line_by_line(visible, markup)
    else:
        found, blocks = _markdown(visible, markup)
    headings: list[_Heading] = [("", 0, 1, 1), *found]
    ends = [*(heading[2] - 1 for heading in found), len(lines)]
    sections: list[Section] = []
    for (title, level, line, body), end in zip(headings, ends, strict=True):
        parent = sections[-1] if len(sections) > 1 else None
        while parent and parent.level >= level:
            parent = parent.parent
        sections.append(Section(title, level, line, body, end, parent))
    newline = "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"
    return Page(path, tuple(lines), newline, tuple(sections), tuple(blocks))


def _line_by_line(lines: list[str], markup: Markup) -> tuple[list[_Heading], list[CodeBlock]]:
    headings: list[_Heading] = []
    blocks, opened = [], 0
    for number, line in enumerate(lines, 1):
        if _FENCES[markup].fullmatch(line.rstrip()):
            blocks += [CodeBlock(opened + 1, number - 1, "")] if opened else []
            opened = 0 if opened else number
        elif not opened and (found := _HEADINGS[markup].match(line)):
            level = {".SH": 1, ".SS": 2}.get(found[1].upper(), len(found[1]))
            headings.append((found[2].strip('" '), level, number, number + 1))
    return headings, blocks


def _markdown(lines: list[str], markup: Markup) -> tuple[list[_Heading], list[CodeBlock]]:
    from markdown_it import MarkdownIt

    # In MDX, indenting makes no code block, and Markdown goes on inside a component.
    off = ["inline", *(["code", "html_block"] if markup == "mdx" else [])]
    # To the parser a lone carriage return ends a line, and to git it does not.
    tokens = MarkdownIt().disable(off).parse("\n".join([*lines, ""]).replace("\r", " "))
    headings: list[_Heading] = []
    blocks = []
    for at, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.type == "heading_open" and token.level == 0:
            title = " ".join(tokens[at + 1].content.split())
            headings.append((title, int(token.tag[1]), start + 1, end + 1))
        elif token.type == "fence":
            language = "".join(re.findall(r"[\w+#-]+", token.info)[:1]).lower()
            blocks.append(CodeBlock(start + 2, start + 1 + token.content.count("\n"), language))
        elif token.type == "code_block":
            blocks.append(CodeBlock(start + 1, end, ""))
    return headings, blocks


def _rst_headings(lines: list[str]) -> Iterator[_Heading]:
    levels: dict[tuple[str, bool], int] = {}
    for at in range(1, len(lines)):
        title, rule = lines[at - 1].strip(), lines[at].rstrip()
        if title and _ADORNMENT.fullmatch(rule) and not _ADORNMENT.fullmatch(title):
            overlined = at > 1 and lines[at - 2].rstrip() == rule
            level = levels.setdefault((rule[0], overlined), len(levels) + 1)
            yield title, level, at - overlined, at + 2


def _rst_blocks(lines: list[str]) -> Iterator[CodeBlock]:
    at = 0
    while at < len(lines):
        line, words = lines[at], lines[at].strip()
        at += 1
        directive = _RST_CODE.fullmatch(line)
        if words.startswith(">>>"):
            start = at
            while at < len(lines) and lines[at].strip():
                at += 1
            yield CodeBlock(start, at, "pycon")
        elif directive or (words.endswith("::") and not words.startswith(".. ")):
            while directive and at < len(lines) and re.match(r"\s+:[\w-]+:", lines[at]):
                at += 1
            body = list(_indented(lines, at, len(indent_of(line))))
            if body:
                yield CodeBlock(body[0], body[-1], _language_of(directive) if directive else "")
                at = body[-1]


def _language_of(directive: re.Match[str]) -> str:
    return "python" if directive["python"] else (directive["language"] or "").lower()


def _indented(lines: list[str], start: int, margin: int) -> Iterator[int]:
    """The numbers of the filled lines from `start` on, for as long as they are past the margin."""
    for at in range(start, len(lines)):
        if lines[at].strip():
            if len(indent_of(lines[at])) <= margin:
                return
            yield at + 1
