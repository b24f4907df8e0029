"""Syntax trees, from ast-grep."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ast_grep_py import SgNode, SgRoot

from byleave.code.paths import LANGUAGES, language_of
from byleave.core.errors import InputError

_PARSED = LANGUAGES | {"css", "haskell", "hcl", "html", "json", "nix", "solidity", "yaml"}

# Node kinds of all the grammars together: no name means a function in one and a class in another.
FUNCTIONS = frozenset(
    {
        *("arrow_function", "constructor_declaration", "func_literal", "function_declaration"),
        *("function_definition", "function_expression", "function_item", "generator_function"),
        *("generator_function_declaration", "init_declaration", "local_function_statement"),
        *("method", "method_declaration", "method_definition", "secondary_constructor"),
        "singleton_method",
    }
)
CLASSES = frozenset(
    {
        *("abstract_class_declaration", "class", "class_declaration", "class_definition"),
        *("class_specifier", "enum_declaration", "enum_item", "impl_item", "interface_declaration"),
        *("object_declaration", "object_definition", "protocol_declaration", "record_declaration"),
        *("struct_declaration", "struct_item", "struct_specifier", "trait_declaration"),
        *("trait_definition", "trait_item", "type_declaration"),
    }
)
# In Elixir a definition is a call like any other.
_ELIXIR = {"def": "method", "defp": "method", "defmacro": "method", "defmodule": "class"}
_COMMENTS = {
    "java": ("line_comment", "block_comment"),
    "kotlin": ("line_comment", "multiline_comment"),
    "rust": ("line_comment", "block_comment"),
    "scala": ("comment", "block_comment"),
    "swift": ("comment", "multiline_comment"),
}
_CONTINUATION_OR_LAST_COMMA = re.compile(r"\\$|,(?=\s*[)\]}])", re.MULTILINE)


@lru_cache(maxsize=16)
def parse(text: str, language: str) -> SgRoot:
    """Any text parses: what the grammar cannot read becomes ERROR nodes."""
    # Asked for a language that it lacks, ast-grep panics: it prints, and raises a BaseException.
    if language not in _PARSED:
        known = ", ".join(sorted(_PARSED))
        raise InputError(f"There is no parser for the language {language!r}; use one of {known}.")
    return SgRoot(text, language)


def lines_of(node: SgNode) -> tuple[int, int]:
    """The node's first and last line, counted from 1."""
    span = node.range()
    first = span.start.line + 1
    return first, max(first, span.end.line + bool(span.end.column))


def line_of(node: SgNode) -> int:
    return node.range().start.line + 1


def field_text(node: SgNode, name: str) -> str:
    child = node.field(name)
    return child.text() if child else ""


def code_children(node: SgNode | None) -> list[SgNode]:
    """Without comments and punctuation."""
    children = node.named_children() if node else []
    return [child for child in children if child.kind() != "comment"]


def enclosing(text: str, path: str, line: int) -> tuple[int, int] | None:
    """The first and last line of the innermost function around a line, else of the class.

    Decorators are included. A function on one line gives way to whatever is around it.
    """
    language = language_of(path)
    if language is None:
        return None
    functions, classes = [], []
    pending = [parse(text, language).root()]
    while pending:
        parent = pending.pop()
        for node in parent.named_children():
            decorated = parent.kind() == "decorated_definition"
            first, last = lines_of(parent if decorated else node)
            if not first <= line <= last:
                continue
            pending.append(node)
            kind = _kind(node, language)
            if kind in FUNCTIONS:
                functions.append((first, last))
            elif kind in CLASSES or (language, kind) == ("ruby", "module"):
                classes.append((first, last))
    longer = [(first, last) for first, last in functions if first < last]
    return min(longer or functions or classes, key=lambda span: span[1] - span[0], default=None)


def functions(text: str, language: str) -> list[SgNode]:
    """The outermost functions and methods, in order."""
    found, pending = [], [parse(text, language).root()]
    while pending:
        node = pending.pop()
        if _kind(node, language) in FUNCTIONS:
            found.append(node)
        else:
            pending += reversed(node.named_children())
    return found


def _kind(node: SgNode, language: str) -> str:
    if language == "elixir" and node.kind() == "call" and (target := node.field("target")):
        return _ELIXIR.get(target.text(), "call")
    return node.kind()


def of_kinds(node: SgNode, kinds: Iterable[str]) -> list[SgNode]:
    """The nodes of these kinds, in order. The grammar must have each kind."""
    return node.find_all(any=[{"kind": kind} for kind in kinds])


def comments(text: str, language: str) -> list[SgNode]:
    return of_kinds(parse(text, language).root(), comment_kinds(language))


def comment_kinds(language: str) -> tuple[str, ...]:
    return _COMMENTS.get(language, ("comment",))


def in_string(text: str, language: str, line: int, column: int = 0) -> bool:
    """Whether a place is the literal text of a string. `column` counts characters from 0."""
    node, place = parse(text, language).root(), (line - 1, column)
    while inner := next((child for child in node.children() if _holds(child, place)), None):
        node = inner
    return "string" in node.kind() or "heredoc" in node.kind()


def errors_in(text: str, language: str) -> int:
    """How many places the grammar could not read."""
    root = parse(text, language).root()
    errors, pending = int(root.kind() == "ERROR"), root.children()
    while pending:
        node = pending.pop()
        children = node.children()
        # A token that the parser had to make up has no text.
        errors += node.kind() == "ERROR" or not (children or node.text())
        pending += children
    return errors


def without_layout(code: str) -> str:
    """The same for two pieces of code that differ only in what a formatter decides."""
    code = "".join(_CONTINUATION_OR_LAST_COMMA.sub("", code).split())
    return code.replace(";", "").replace("(", "").replace(")", "").replace("'", '"')


def _holds(node: SgNode, place: tuple[int, int]) -> bool:
    span = node.range()
    return (span.start.line, span.start.column) <= place < (span.end.line, span.end.column)
