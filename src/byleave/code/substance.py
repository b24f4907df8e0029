"""Source without what has no effect when it runs."""

from byleave.code.syntax import comments, of_kinds, parse, without_layout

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


def effective(text: str, language: str) -> str:
    """The code without its comments, docstrings, imports and types. Lines keep their numbers."""
    root, inert = parse(text, language).root(), comments(text, language)
    if language in _DECLARATIONS:
        inert += of_kinds(root, _DECLARATIONS[language])
    if language == "python":
        inert += root.find_all(kind="string", inside={"kind": "expression_statement"})
    pieces, start = [], 0
    for first, end in sorted((node.range().start.index, node.range().end.index) for node in inert):
        pieces += [text[start:first], "\n" * text.count("\n", max(start, first), end)]
        start = max(start, end)
    return "".join([*pieces, text[start:]])


def essence(code: str) -> str:
    """The same for two pieces of effective code that differ only in layout."""
    # An annotation leaves its `:` or `->` behind.
    return without_layout(code).replace("->", "").replace(":", "")
