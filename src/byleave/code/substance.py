"""Source without what has no effect when it runs."""

import re

from ast_grep_py import Rule, SgNode

from byleave.code.syntax import comment_kinds, parse, without_layout

VERSION_LINE = re.compile(r""".{0,40}version\w*\b.{0,20}[=:] *["']v?\d""", re.IGNORECASE)
_TYPESCRIPT = (
    "import_statement",
    "type_annotation",
    "interface_declaration",
    "type_alias_declaration",
)
_DECLARATIONS = {
    "python": ("import_statement", "import_from_statement", "future_import_statement", "type"),
    "typescript": _TYPESCRIPT,
    "tsx": _TYPESCRIPT,
    "javascript": ("import_statement",),
    "go": ("import_declaration",),
}


def inert_spans(text: str, language: str) -> list[tuple[int, int]]:
    """Where the comments, docstrings, imports and types are, in order. They may overlap."""
    kinds = (*comment_kinds(language), *_DECLARATIONS.get(language, ()))
    rules: list[Rule] = [{"kind": kind} for kind in kinds]
    if language == "python":
        rules.append({"kind": "string", "inside": {"kind": "expression_statement"}})
    return sorted(map(span_of, parse(text, language).root().find_all(any=rules)))


def span_of(node: SgNode) -> tuple[int, int]:
    span = node.range()
    return span.start.index, span.end.index


def effective(text: str, language: str) -> str:
    """The code without what is inert. Lines keep their numbers."""
    pieces, start = [], 0
    for first, end in inert_spans(text, language):
        pieces += [text[start:first], "\n" * text.count("\n", max(start, first), end)]
        start = max(start, end)
    return "".join([*pieces, text[start:]])


def essence(code: str) -> str:
    """The same for two pieces of effective code that differ only in layout."""
    # An annotation leaves its `:` or `->` behind.
    return without_layout(code).replace("->", "").replace(":", "")
