"""Whether a model's replacement for some lines is fit to offer."""

import ast
import re
import textwrap
import warnings

from byleave.code.paths import language_of
from byleave.code.syntax import parse
from byleave.guard.secrets import MASK

_FENCE = re.compile(r"\A\s*```[\w+#-]*\n(.*?)\n?```\s*\Z", re.DOTALL)
_MAX_CHARS = 4000


def usable_suggestion(path: str, lines: list[str], first: int, last: int, text: str) -> str | None:
    """`lines` are the whole file's. None if it changes nothing, or would break the file."""
    old = "\n".join(lines[first - 1 : last])
    text = _FENCE.sub(r"\1", text.replace("\r\n", "\n")).strip("\n").rstrip()
    # Applying a suggestion with a mask in it would write the mask over the secret.
    if not text or MASK in text or len(text) > _MAX_CHARS:
        return None
    indent = old[: len(old) - len(old.lstrip(" \t"))]
    # Models tend to lose the indentation of the first line, or of all of them.
    tries = [text] if text[0].isspace() else [textwrap.indent(text, indent), indent + text]
    if any(_trimmed(each) == _trimmed(old) for each in tries):
        return None
    errors = _errors("\n".join(lines), path)
    for each in tries:
        if _errors("\n".join([*lines[: first - 1], each, *lines[last:]]), path) <= errors:
            return each
    return None


def _trimmed(text: str) -> list[str]:
    return [line.rstrip() for line in text.split("\n")]


def _errors(text: str, path: str) -> int:
    language = language_of(path)
    if language is None:
        return 0
    # The grammar forgives bad indentation, and Python does not.
    if language == "python" and _is_python(text):
        return 0
    broken, pending = int(language == "python"), [parse(text + "\n", language).root()]
    while pending:
        node = pending.pop()
        children = node.children()
        # A token that the parser had to make up has no text.
        broken += node.kind() == "ERROR" or not (children or node.text())
        pending += children
    return broken


def _is_python(text: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
