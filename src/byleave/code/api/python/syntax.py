"""Parsing Python, even where its syntax is newer than the interpreter that runs us."""

import ast
import re
import warnings
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from byleave.code.api.python.definition import Import

_TYPING = re.compile(r"\b(t|typing|typing_extensions)\.")
_GENERIC = re.compile(r"^[ \t]*(?:async[ \t]+)?(?:def|class|type)[ \t]+\w+[ \t]*\[", re.MULTILINE)
_FUNCTION = re.compile(
    r"^([ \t]*+)(?:async )?def (\w++).*+\n(?:\1[ \t)].*+\n|[ \t\r]*+(?:#.*+)?\n)*+", re.MULTILINE
)
_RESPELLINGS = (
    (r"^([ \t]*)type[ \t]+(\w+)(?=[\s\\]*=)", r"\1\2: TypeAlias"),
    (r"^([ \t]*except\*?[ \t]+)([\w.]+(?:[ \t]*,[ \t]*[\w.]+)+)[ \t]*:", r"\1(\2):"),
    (r"^([ \t]*)lazy[ \t]+(?=import |from )", r"\1"),
)


def parse(text: str) -> ast.Module:
    """The tree, also of newer syntax, with the same line numbers. Raises SyntaxError."""
    try:
        return parse_as_is(text)
    except SyntaxError as error:
        try:
            return parse_as_is(_without_new_syntax(text))
        except SyntaxError:
            raise error from None


def parse_around(text: str, lines: Sequence[int]) -> ast.Module:
    """The tree, with empty stand-ins for the functions that hold none of the sorted lines."""
    pieces, done, first = [], 0, 1
    for function in _FUNCTION.finditer(text):
        first += text.count("\n", done, function.start())
        code, length = function[0], function[0].count("\n")
        wanted = bisect_left(lines, first) < bisect_left(lines, first + length)
        # A long string may go on further to the left than the function that it is in.
        if not (wanted or code.count('"""') % 2 or code.count("'''") % 2):
            code = f"{function[1]}def {function[2]}(): ..." + "\n" * length
        pieces += [text[done : function.start()], code]
        done, first = function.end(), first + length
    try:
        return parse_as_is("".join(pieces) + text[done:])
    except SyntaxError:
        return parse(text)


def imports(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, Import, ast.alias]]:
    """Each name that the statement binds, and what to."""
    for alias in node.names:
        if isinstance(node, ast.ImportFrom):
            source = "." * node.level + (node.module or "")
            yield alias.asname or alias.name, Import(source, alias.name), alias
        else:
            top = alias.name.partition(".")[0]
            yield alias.asname or top, Import(alias.name if alias.asname else top), alias


def dotted(node: ast.AST | None) -> str:
    """`a.b.c` for a chain of names, with any subscript dropped; else empty."""
    if isinstance(node, ast.Subscript):
        return dotted(node.value)
    if isinstance(node, ast.Attribute):
        return f"{owner}.{node.attr}" if (owner := dotted(node.value)) else ""
    return node.id if isinstance(node, ast.Name) else ""


def last_name(node: ast.AST | None) -> str:
    """`c` for `a.b.c` and for a call of it."""
    return dotted(node.func if isinstance(node, ast.Call) else node).rpartition(".")[2]


def strings(node: ast.AST) -> list[str]:
    constants = (one.value for one in ast.walk(node) if isinstance(one, ast.Constant))
    return [value for value in constants if isinstance(value, str)]


def annotation(node: ast.expr | None) -> str | None:
    """The same whether it is quoted or not, and however `typing` was imported."""
    if node is None:
        return None
    if isinstance(node, ast.Name):
        return node.id
    text = _TYPING.sub("", _plain_type(node) or ast.unparse(node))
    return text if "Literal[" in text else text.replace("'", "")


def _plain_type(node: ast.expr) -> str | None:
    """The usual annotations as `ast.unparse` writes them, in a fraction of its time."""
    match node:
        case ast.Name(name):
            return name
        case ast.Constant(None):
            return "None"
        case ast.Attribute(ast.Name(owner), name):
            return f"{owner}.{name}"
        case ast.BinOp(left, ast.BitOr(), right) if not isinstance(right, ast.BinOp):
            one, other = _plain_type(left), _plain_type(right)
            return one and other and f"{one} | {other}"
        case ast.Subscript(ast.Name() | ast.Attribute() as generic, inner):
            items = inner.elts if isinstance(inner, ast.Tuple) and inner.elts[1:] else [inner]
            parts = [part for part in map(_plain_type, (generic, *items)) if part]
            return f"{parts[0]}[{', '.join(parts[1:])}]" if len(parts) > len(items) else None
    return None


def parse_as_is(text: str) -> ast.Module:
    """The tree as our own interpreter reads it. Raises only SyntaxError, and prints no warning."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error)) from error


def _without_new_syntax(text: str) -> str:
    """The text without type parameters and the insides of interpolated strings."""
    from ast_grep_py import SgRoot

    text = text.replace("\r\n", "\n")
    for match in reversed(list(_GENERIC.finditer(text))):
        start, depth = match.end() - 1, 0
        for end in range(start, len(text)):
            depth += (text[end] == "[") - (text[end] == "]")
            if not depth:
                text = text[:start] + " \\\n" * text.count("\n", start, end) + text[end + 1 :]
                break
    for pattern, replacement in _RESPELLINGS:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    root = SgRoot(text, "python").root()
    pieces, done = [], 0
    for node in root.find_all(kind="string", regex="^(?i:r?[ft]r?)[\"']"):
        span = node.range()
        if span.start.index >= done:
            pieces += [text[done : span.start.index], '"""', "\n" * node.text().count("\n"), ' """']
            done = span.end.index
    return "".join(pieces) + text[done:]
