"""The structure of a Markdown, MDX or reStructuredText page: its sections and code blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from byleave.core.file_text import indent_of, split_lines

Markup = Literal["markdown", "mdx", "rst"]

_HIDDEN = re.compile(
    r"\A---\r?\n(?=[\w-]+:).*?\n---[ \t\r]*$|^<!--.*?-->", re.DOTALL | re.MULTILINE
)
_ADORNMENT = re.compile(r"([=\-~^\"'`#*+])\1{2,}\s*")
_RST_CODE = re.compile(
    r"\s*\.\. +(?:(?:code-block|code|sourcecode)::\s*(?P<language>\S*)"
    r"|(?P<python>doctest|testcode|ipython)::).*"
)


@dataclass(frozen=True)
class HeadingStyle:
    mark: str
    """What is written before the title (`##`), or the character that underlines it."""
    underlined: bool = False
    overlined: bool = False

    def render(self, title: str) -> list[str]:
        if not self.underlined:
            return [f"{self.mark} {title}"]
        rule = self.mark * max(3, len(title))
        return [rule, title, rule] if self.overlined else [title, rule]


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
    style: HeadingStyle | None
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
    markup: Markup
    lines: tuple[str, ...]
    """Without their endings."""
    newline: str
    sections: tuple[Section, ...]
    blocks: tuple[CodeBlock, ...]

    def section_at(self, line: int) -> Section:
        return next(each for each in reversed(self.sections) if each.line <= max(line, 1))

    def block_at(self, line: int) -> CodeBlock | None:
        return next((each for each in self.blocks if each.line <= line <= each.end_line), None)

    def trail(self, section: Section) -> list[Section]:
        """The sections that hold this one, outermost first, and then itself."""
        return [*self.trail(section.parent), section] if section.parent else [section]

    def last_line(self, section: Section) -> int:
        """Where the section ends together with its subsections."""
        later = (each for each in self.sections if each.line > section.line)
        following = next((each for each in later if each.level <= section.level), None)
        return following.line - 1 if following else len(self.lines)

    def text(self, line: int, end_line: int) -> str:
        return "\n".join(self.lines[line - 1 : end_line])


def markup_of(path: str) -> Markup:
    suffix = path.lower().rpartition(".")[2]
    return "rst" if suffix == "rst" else "mdx" if suffix == "mdx" else "markdown"


def visible_lines(text: str) -> list[str]:
    """The lines, with front matter and comments blanked: they are no part of what people read."""
    return split_lines(_HIDDEN.sub(lambda found: "\n" * found[0].count("\n"), text))


_Heading = tuple[str, int, int, int, HeadingStyle | None]
"""A section's title, level, line, body line and style."""


def parse_page(path: str, text: str) -> Page:
    markup, lines, visible = markup_of(path), split_lines(text), visible_lines(text)
    if markup == "rst":
        found, blocks = list(_rst_headings(visible)), list(_rst_blocks(visible))
    else:
        found, blocks = _markdown(visible, markup)
    headings: list[_Heading] = [("", 0, 1, 1, None), *found]
    ends = [*(heading[2] - 1 for heading in found), len(lines)]
    sections: list[Section] = []
    for (title, level, line, body, style), end in zip(headings, ends, strict=True):
        parent = sections[-1] if len(sections) > 1 else None
        while parent and parent.level >= level:
            parent = parent.parent
        sections.append(Section(title, level, line, body, end, style, parent))
    newline = "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"
    return Page(path, markup, tuple(lines), newline, tuple(sections), tuple(blocks))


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
            style = HeadingStyle(token.markup, underlined=token.markup in "=-")
            headings.append((title, int(token.tag[1]), start + 1, end + 1, style))
        elif token.type == "fence":
            language = "".join(re.findall(r"[\w+#-]+", token.info)[:1]).lower()
            blocks.append(CodeBlock(start + 2, start + 1 + token.content.count("\n"), language))
        elif token.type == "code_block":
            blocks.append(CodeBlock(start + 1, end, ""))
    return headings, blocks


def _rst_headings(lines: list[str]) -> Iterator[_Heading]:
    levels: dict[HeadingStyle, int] = {}
    for at in range(1, len(lines)):
        title, rule = lines[at - 1].strip(), lines[at].rstrip()
        if title and _ADORNMENT.fullmatch(rule) and not _ADORNMENT.fullmatch(title):
            style = HeadingStyle(rule[0], True, at > 1 and lines[at - 2].rstrip() == rule)
            level = levels.setdefault(style, len(levels) + 1)
            yield title, level, at - style.overlined, at + 2, style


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
