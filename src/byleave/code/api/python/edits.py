"""Telling from the lines alone that an edit leaves a file's API as it was."""

import re

from byleave.code.workspace import Workspace
from byleave.core.change import ChangedFile
from byleave.core.text import split_lines

_DEF = re.compile(r"\s*(?:async\s+)?def\s+(\w+)")
_TELLING = re.compile(r"(?i)deprecat|\b(self|cls)\.[a-z]\w*\s*(=(?!=)|:|,.*\s=\s)|globals\(")


def may_alter_api(workspace: Workspace, file: ChangedFile) -> bool:
    """False if only comments and the bodies of functions changed."""
    if file.kind != "modified":
        return True
    for side, edited in (("old", file.removed), ("new", file.added)):
        code = {number: text for number, text in edited.items() if _is_code(text)}
        if any(map(_TELLING.search, code.values())):
            return True
        lines = split_lines(workspace.text(file, "old" if side == "old" else "new")) if code else []
        for number, text in code.items():
            # A line goes with the one above, unless it stands further out.
            follows = number - 1 in code and _indent(text) >= _indent(code[number - 1])
            if not follows and not _in_function_body(lines, number - 1):
                return True
    return False


def _is_code(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _in_function_body(lines: list[str], index: int) -> bool:
    depth = _indent(lines[index])
    for start in range(index - 1, -1, -1):
        line = lines[start]
        if not depth:
            break
        if not _is_code(line) or _indent(line) >= depth or line.lstrip().startswith(")"):
            continue
        if match := _DEF.match(line):
            return match[1] != "__getattr__" and _header_ends(lines[start:index])
        depth = _indent(line)
    return False


def _header_ends(lines: list[str]) -> bool:
    depth = 0
    for line in lines:
        code = re.sub(r"""("[^"]*"|'[^']*')|#.*""", "", line)
        depth += code.count("(") - code.count(")")
        if not depth and code.rstrip().endswith(":"):
            return True
    return False
