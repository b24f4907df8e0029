"""Telling from the lines alone that an edit leaves a file's API as it was."""

import re

from byleave.code.workspace import Workspace
from byleave.core.change import SIDES, ChangedFile
from byleave.core.file_text import indent_of, split_lines

_DEF = re.compile(r"\s*(?:async\s+)?def\s+(\w+)")
_ALTERS_API_FROM_A_BODY = re.compile(
    r"(?i)deprecat|\b(self|cls)\.[a-z]\w*\s*(=(?!=)|:|,.{0,200}\s=\s)|globals\("
)


def may_alter_api(workspace: Workspace, file: ChangedFile) -> bool:
    """Whether more than comments and the bodies of functions changed."""
    if file.kind != "modified":
        return True
    for side in SIDES:
        code = {number: text for number, text in file.edited_on(side).items() if _is_code(text)}
        if any(map(_ALTERS_API_FROM_A_BODY.search, code.values())):
            return True
        lines = split_lines(workspace.text(file, side)) if code else []
        passed: set[tuple[int, int]] = set()
        for number, text in code.items():
            # A line goes with the one above, unless it stands further out.
            follows = number - 1 in code and len(indent_of(text)) >= len(
                indent_of(code[number - 1])
            )
            if not follows and not _in_function_body(lines, number - 1, passed):
                return True
    return False


def _is_code(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def _in_function_body(lines: list[str], index: int, passed: set[tuple[int, int]]) -> bool:
    """`passed` has the lines and depths from which the way up is known to lead to a function."""
    depth = len(indent_of(lines[index]))
    for start in range(index - 1, -1, -1):
        line = lines[start]
        if not depth:
            break
        if (start, depth) in passed:
            return True
        passed.add((start, depth))
        if not _is_code(line) or len(indent_of(line)) >= depth or line.lstrip().startswith(")"):
            continue
        if match := _DEF.match(line):
            return match[1] != "__getattr__" and _header_ends(lines[start:index])
        depth = len(indent_of(line))
    return False


def _header_ends(lines: list[str]) -> bool:
    depth = 0
    for line in lines:
        code = re.sub(r"""("[^"]*"|'[^']*')|#.*""", "", line)
        depth += code.count("(") - code.count(")")
        if not depth and code.rstrip().endswith(":"):
            return True
    return False
