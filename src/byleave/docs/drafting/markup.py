"""Writing in a page's own markup."""

import re
import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from byleave.core.file_text import indent_of
from byleave.docs.drafting.outline import Heading, headings_of, is_rst

_BULLET = re.compile(r" {0,3}[-*+] +(?=\S)")
_SPAN = re.compile(r"(?::[\w:]{1,50}:)?(`{1,9})~?(.{1,500}?)\1(?!`)")
_RST_RULES = "=-~^\"'"


@dataclass(frozen=True)
class Markup:
    path: str
    lines: Sequence[str]

    @cached_property
    def rst(self) -> bool:
        return is_rst(self.path, self.lines)

    @cached_property
    def headings(self) -> list[Heading]:
        return headings_of(self.path, self.lines)

    @cached_property
    def russian(self) -> bool:
        text = _SPAN.sub("", " ".join(self.lines[:200]))
        return len(re.findall("[\u0400-\u04ff]", text)) * 3 > len(re.findall("[A-Za-z]", text))

    @cached_property
    def bullet(self) -> str:
        found = Counter(m[0] for line in self.lines[:300] if (m := _BULLET.match(line)))
        return min(found, key=lambda mark: (mark[0] == " ", -found[mark]), default="- ")

    def heading(self, title: str, level: int) -> list[str]:
        peer = next((each for each in self.headings if each.level == level), None)
        drawn = self.lines[peer.start : peer.body] if peer else []
        if len(drawn) > 1:
            rule = drawn[-1].strip()[0] * max(len(title), 3)
            return [rule, title, rule][-len(drawn) :]
        if not self.rst:
            return [f"{'#' * min(level, 6)} {title}"]
        taken = {self.lines[each.body - 1].strip()[0] for each in self.headings}
        free = [char for char in _RST_RULES if char not in taken] or ["+"]
        deepest = max((each.level for each in self.headings), default=0)
        return [title, free[min(level - deepest, len(free)) - 1] * max(len(title), 3)]

    def code(self, text: str) -> str:
        return f"``{text}``" if self.rst else f"`{text}`"

    def block(self, code: str, language: str) -> list[str]:
        if self.rst:
            return [f".. code-block:: {language}", "", *textwrap.indent(code, "    ").split("\n")]
        return [f"```{language}", *code.split("\n"), "```"]

    def prose(self, text: str) -> str:
        """A sentence from the source, with its code spans in this markup and the rest as text."""
        pieces = _SPAN.split(" ".join(text.split()))
        words = [self._plain(piece) for piece in pieces[::3]]
        spans = [self.code(piece) for piece in pieces[2::3]]
        return "".join(word + span for word, span in zip(words, [*spans, ""], strict=True))

    def end_of(self, start: int, stop: int) -> int:
        """After the last content in these lines. Labels and link definitions stay below it."""
        trailing = r"\s*$|\.\. _.*:|\[[^\]]+\]: |(-{3,}|\*{3,})$|\(.*\)=$|<a (name|id)=.*</a>$"
        while stop > start and re.match(trailing, self.lines[stop - 1]):
            stop -= 1
        return stop

    def end_of_item(self, at: int) -> int:
        """After a list item or a directive, with the lines that are indented under it."""
        depth, stop = len(indent_of(self.lines[at])), at + 1
        for number in range(at + 1, len(self.lines)):
            if self.lines[number].strip():
                if len(indent_of(self.lines[number])) <= depth:
                    break
                stop = number + 1
        return stop

    def _plain(self, text: str) -> str:
        if self.rst:
            return re.sub(r"([*|]|_\b)", r"\\\1", text)
        return re.sub(r"(?<!\S)\S*[<{]\S*", lambda word: f"`{word[0]}`", text)


def summary(docstring: str) -> str:
    """Its first paragraph, without the fields that follow."""
    first = re.split(r"\n\s*(?:\n|[:@]\w+|\.\. |>>>|```)", f"{docstring.strip()}\n")[0]
    first = re.sub(r"\{@link\w* ([^{}\s|]++)[^{}]*\}", r"`\1`", " ".join(first.split()))
    if first.startswith((":param", "@", "..")):
        return ""
    # A sentence that leads into an example makes no sense without it.
    if first.endswith(":"):
        earlier, stop, _ = first.rpartition(". ")
        return f"{earlier}." if stop else ""
    return first


def wrapped(text: str, width: int, indent: str) -> list[str]:
    """Never inside a code span, nor before a word that would start a list or a heading."""
    tied = re.sub(
        r"(`{1,9}).+?\1| (?=[-+*#>]|\d+[.)] )", lambda span: span[0].replace(" ", "\0"), text
    )
    lines = textwrap.wrap(
        tied, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )
    return [line.replace("\0", " ") for line in lines]


def has_word(word: str, text: str) -> bool:
    return bool(re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", text))


def slug(text: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", text.lower())[:8])
