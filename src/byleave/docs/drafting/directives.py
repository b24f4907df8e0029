"""Reference entries on pages that autodoc or mkdocstrings fills in."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from byleave.code.api.model import Symbol
from byleave.code.edits.model import FileEdit
from byleave.core.file_text import indent_of
from byleave.docs.drafting.editor import set_apart
from byleave.docs.drafting.hazards import imported_by_build
from byleave.docs.drafting.markup import Markup, has_word

_KINDS = {"class": "class", "function": "function", "method": "method", "variable": "data"}
_LISTED = re.compile(r"\s*:members: +\w")


class Directive(NamedTuple):
    page: Markup
    at: int
    name: str

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def block(self) -> Sequence[str]:
        return self.page.lines[self.at : self.page.end_of_item(self.at)]

    @property
    def is_sphinx(self) -> bool:
        return ".. auto" in self.block[0]

    @property
    def takes_all(self) -> bool:
        """Whether a new member appears with no edit."""
        options = "\n".join(self.block[1:])
        if self.is_sphinx or ":docstring:" in options:
            return bool(re.search(r":members: *$", options, re.MULTILINE))
        return "members:" not in options or "members: true" in options


def directives_in(pages: Sequence[Markup]) -> list[Directive]:
    return [
        Directive(page, at, name)
        for page in pages
        for at, line in enumerate(page.lines)
        if ("auto" in line or ":::" in line) and (name := imported_by_build(line))
    ]


def is_generated(symbol: Symbol, directives: Sequence[Directive]) -> bool:
    owners = symbol.owner.split(".")[-2:] if symbol.is_member else symbol.owner.split(".")[-1:]
    return any(
        one.short_name == symbol.short_name or (one.short_name in owners and one.takes_all)
        for one in directives
        if one.short_name != symbol.short_name or not symbol.is_member or owners[-1] in one.name
    )


def directive_entry(
    symbol: Symbol, siblings: Mapping[str, Symbol], directives: Sequence[Directive]
) -> tuple[str, FileEdit] | None:
    """`siblings` are by short name, nearest first."""
    for owner in directives:
        if owner.short_name == symbol.owner.rpartition(".")[2]:
            for at, line in enumerate(owner.block, owner.at):
                if _LISTED.match(line) and not line.rstrip().endswith(","):
                    gap = ", " if owner.is_sphinx else " "
                    longer = f"{line.rstrip()}{gap}{symbol.short_name}"
                    return owner.page.path, FileEdit(at, (line,), (longer,))
    beside = [one for name in siblings for one in directives if one.short_name == name]
    if not beside and not symbol.is_member:
        package = symbol.name.partition(".")[0]
        beside = [one for one in reversed(directives) if one.name.startswith(f"{package}.")]
        beside = [one for one in beside if one.name.rpartition(".")[0] == symbol.owner]
    return (beside[0].page.path, _beside(symbol, beside[0])) if beside else None


def _beside(symbol: Symbol, peer: Directive) -> FileEdit:
    page, first = peer.page, peer.block[0]
    indent = indent_of(first)
    name = peer.name.removesuffix(peer.short_name) + symbol.short_name
    options = [line for line in peer.block[1:3] if re.fullmatch(r"\s*:docstring:", line)]
    lines = [f"{indent}::: {name}", *options]
    if peer.is_sphinx:
        kind = _KINDS.get(symbol.kind, "attribute")
        if kind == "class" and re.search(r"(Error|Exception|Warning)$", name):
            kind = "exception" if any("autoexception" in line for line in page.lines) else kind
        lines = [f"{indent}.. auto{kind}:: {name}"]
    if symbol.kind == "class":
        members = (one for one in (*peer.block, *page.lines) if re.match(r"\s*:members:", one))
        lines += [f"{line.partition(':')[0]}:members:" for line in members][:1]
    at = page.end_of_item(peer.at)
    if peer.is_sphinx and not page.rst:  # It is inside a fence, which must end right after it.
        return FileEdit(at, (), ("", *lines))
    own = [each for each in page.headings if each.start < peer.at][-1:]
    if own and page.rst == peer.is_sphinx and has_word(peer.short_name, own[0].title):
        title = own[0].title.replace(peer.short_name, symbol.short_name)
        lines, at = [*page.heading(title, own[0].level), "", *lines], page.end_of(at, own[0].stop)
    return FileEdit(at, (), set_apart(page.lines, at, lines))
