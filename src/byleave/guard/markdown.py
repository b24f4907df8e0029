"""Untrusted text in Markdown: it reads the same, and nothing in it is active."""

import re
from collections.abc import Iterator
from itertools import pairwise

from byleave.guard.terminal import visible

_FENCED = re.compile(
    r"^ {0,3}(`{3,}+)([^`\n]*)\n(.*?)(?:\n {0,3}\1`*[ \t]*$|\Z)", re.MULTILINE | re.DOTALL
)
_SPAN = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)")
# Forges act on these even when they are escaped, but never inside code.
_LIVE_WORD = re.compile(
    r"://|www\.|@|[#!]\d|GH-\d|^/\w|(mailto|xmpp):|:[\w+-]+:|\[\[", re.IGNORECASE
)
# Code does not stop these. Bots read commands and markers from the raw text, and GitHub's parser
# miscounts very long runs of backticks. A zero-width space goes after each match.
_LIVE_IN_CODE = re.compile(r"^[^\S\n]*/(?=[^\W\d])|<!--\s*(?=byleave)|`{16}(?=`)", re.MULTILINE)
_PUNCTUATION = re.compile(r"[\\`*_\[\]<>&|~$#]")
_BLOCK_MARK = re.compile(r"^([-+=:])|^(\d+)([.)])")
_HEADING = re.compile(r" {0,3}#{1,6} +(\S.*)")
_ITEM = re.compile(r"([ \t]*)([-*+]|\d{1,9}[.)]) +(\S.*)")
_RULER = re.compile(r" *:?-+:? *")
_BOLD = re.compile(r"(?<![\w*])\*\*(\w[^*`]{0,200})\*\*(?![\w*])")


def code_span(text: str) -> str:
    # The opening backtick keeps a path such as /etc from starting a line.
    text = _disarmed("." + " ".join(visible(text).split("\n")))[1:]
    ticks = "`" * (_longest_ticks(text) + 1)
    padding = " " if text.startswith("`") or text.endswith("`") else ""
    return f"{ticks}{padding}{text}{padding}{ticks}" if text.strip() else ""


def code_block(text: str, language: str = "") -> str:
    text = _disarmed(visible(text))
    fence = "`" * max(3, _longest_ticks(text) + 1)
    return f"{fence}{language}\n{text}\n{fence}" if text else f"{fence}{language}\n{fence}"


def survives_as_code(text: str) -> bool:
    """Whether `code_block` keeps every character, as code that will be applied needs."""
    return _disarmed(visible(text)) == text


def inert(text: str, *, structured: bool = False) -> str:
    """The text with its paragraphs, code spans and fenced code. Other markup becomes literal.

    With `structured`, headings, lists, tables and bold text are kept too.
    """
    parts = _FENCED.split(visible(text))
    blocks = []
    for at in range(0, len(parts), 4):
        lines = parts[at].strip().split("\n")
        blocks.append(
            "\n".join(_with_structure(lines) if structured else map(inert_line, lines)).strip()
        )
        if at + 3 < len(parts):
            blocks.append(code_block(parts[at + 3]))
    return "\n\n".join(block for block in blocks if block)


def inert_line(text: str) -> str:
    """The same on one line, for a heading or a list item."""
    pieces: list[tuple[bool, str]] = []
    parts = _SPAN.split(" ".join(visible(text).split()))
    for at in range(0, len(parts), 3):
        pieces += [piece for word in re.split(r"( )", parts[at]) for piece in _pieces(word)]
        if at + 2 < len(parts) and parts[at + 2].strip():
            pieces.append((True, parts[at + 2].strip()))
    line, after_code = "", False
    for is_code, piece in pieces:
        # Two spans that touched would read as one longer run of backticks.
        if is_code and (after_code or line.endswith("`")):
            line += " "
        line += code_span(piece) if is_code else _escaped(piece)
        after_code = is_code
    return _BLOCK_MARK.sub(lambda mark: f"{mark[2] or ''}\\{mark[1] or mark[3]}", line)


def _with_structure(lines: list[str]) -> Iterator[str]:
    columns = 0
    for line, following in pairwise([*lines, ""]):
        if columns and "|" not in line:
            columns = 0
            yield ""  # Or the line would be one more row.
        if (
            not columns
            and "|" in line
            and "|" in following
            and all(map(_RULER.fullmatch, _cells(following)))
        ):
            columns = len(_cells(following))
            yield f"\n{_row(line, columns)}\n{'| --- ' * columns}|"
        elif columns:
            yield from [] if all(map(_RULER.fullmatch, _cells(line))) else [_row(line, columns)]
        elif heading := _HEADING.fullmatch(line):
            yield f"### {_with_bold(heading[1])}"
        elif (item := _ITEM.fullmatch(line)) and (said := _with_bold(item[3])):
            yield f"{'   ' * bool(item[1])}{item[2]} {said}"
        else:
            yield _with_bold(line)


def _cells(row: str) -> list[str]:
    return re.split(r"(?<!\\)\|", row.strip().removeprefix("|").removesuffix("|"))


def _row(line: str, columns: int) -> str:
    cells = [_with_bold(cell.replace("\\|", "|")) for cell in _cells(line)]
    cells = [*cells[: columns - 1], " ".join(cells[columns - 1 :]), *[""] * columns][:columns]
    # A bare pipe ends a cell even inside code, and would bring what follows it to life.
    return "| " + " | ".join(re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in cells) + " |"


def _with_bold(text: str) -> str:
    parts = _BOLD.split(text)
    if any(part.count("`") % 2 for part in parts):
        return inert_line(text)
    said = (
        f"**{inert_line(part)}**" if at % 2 else inert_line(part) for at, part in enumerate(parts)
    )
    return re.sub(r"(?<=\*\*) (?=[.,;]|\\:)", "", " ".join(filter(None, said)))


def _pieces(word: str) -> list[tuple[bool, str]]:
    """Each says whether it must be code. The sentence's own punctuation stays outside."""
    if not _LIVE_WORD.search(word):
        return [(False, word)] if word else []
    opened = word.lstrip("(")
    core = opened.rstrip(".,;)")
    parts = (word.removesuffix(opened), core, opened.removeprefix(core))
    return [(at == 1, part) for at, part in enumerate(parts) if part]


def _disarmed(code: str) -> str:
    return _LIVE_IN_CODE.sub(lambda live: live[0] + "\u200b", code)


def _escaped(word: str) -> str:
    # A backslash does not stop a backtick from closing a span, but an entity does.
    return _PUNCTUATION.sub(lambda char: "&#96;" if char[0] == "`" else f"\\{char[0]}", word)


def _longest_ticks(text: str) -> int:
    return max(map(len, re.findall(r"`+", text)), default=0)
