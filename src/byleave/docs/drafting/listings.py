"""One more row in a table or a list that has rows of the same sort."""

import re
from collections.abc import Callable, Sequence

from byleave.code.edits.model import FileEdit
from byleave.docs.drafting.markup import Markup
from byleave.docs.drafting.outline import prose_lines

_ROW = re.compile(r"(?P<lead>\s*(?:[-*+] +|\| *)(?:\*\*)?)(?P<tick>`+)(?P<code>[^`]+)(?P=tick)")
_DESCRIBES = re.compile(
    r"descr|meaning|purpose|what|effect|does|usage|\u043e\u043f\u0438\u0441", re.I
)


def rows_of(page: Markup, is_peer: Callable[[str], object]) -> list[tuple[int, str]]:
    """The rows that start with a code span which `is_peer` accepts, with that span."""
    found = ((at, _ROW.match(page.lines[at])) for at in prose_lines(page.path, page.lines))
    return [(at, row["code"]) for at, row in found if row and is_peer(row["code"])]


def row_after(page: Markup, at: int, code: str, description: str) -> FileEdit:
    row = _ROW.match(page.lines[at])
    assert row
    lead, tick = row["lead"], row["tick"]
    bold = "**" if lead.endswith("**") else ""
    start = f"{lead}{tick}{code}{tick}{bold}"
    # A Go comment starts with the name, which the row has just given.
    name = re.findall(r"\w+", code.partition("(")[0])[-1:]
    bare = description.removeprefix(f"{''.join(name)} ")
    text = page.prose(bare if bare == description else bare[:1].upper() + bare[1:])
    if lead.lstrip().startswith("|"):
        return FileEdit(at + 1, (), (_table_row(page.lines, at, start, text),))
    rest = page.lines[at][row.end() :].removeprefix("**")
    gap = found[0] if (found := re.match(r" *[-:\u2013\u2014]+ +", rest)) else ": "
    if bare != description and re.match(" [a-z]", rest):
        gap, text = " ", page.prose(bare)
    return FileEdit(page.end_of_item(at), (), (start + (gap + text if text else ""),))


def _table_row(lines: Sequence[str], at: int, start: str, text: str) -> str:
    while at and lines[at - 1].lstrip().startswith("|"):
        at -= 1
    titles = lines[at].strip().strip("|").split("|")[1:]
    cells = [""] * len(titles)
    if cells:
        column = next((n for n, title in enumerate(titles) if _DESCRIBES.search(title)), -1)
        cells[column] = text
    cells = [start.partition("|")[2].strip(), *cells]
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
