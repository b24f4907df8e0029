"""The functions and classes that a file defines, by name."""

from functools import lru_cache
from typing import NamedTuple

from ast_grep_py import SgNode

from byleave.code.languages import Language
from byleave.code.syntax import find, has_huge_line, span_of
from byleave.core.text import shorten

# Where grammars keep a name, or the node that has it.
_FIELDS = ("name", "definition", "declarator")
_NAMED_BY_PARENT = ("variable_declarator", "public_field_definition", "field_definition")
_NAMELESS = ("arrow_function", "function_expression", "func_literal")
_MAX_NAME = 100


class Definition(NamedTuple):
    name: str
    """With the classes around it, such as `Cart.add`."""
    node: SgNode


@lru_cache(maxsize=16)
def definitions(text: str, language: Language) -> list[Definition]:
    """In order. What is defined inside a function counts as a part of that function."""
    if has_huge_line(text):
        return []
    rules = language.rules
    functions = set(find(text, language, rules.functions))
    found: list[Definition] = []
    around: list[tuple[int, str | None]] = []
    for node in find(text, language, rules.functions, rules.classes):
        start, end = span_of(node)
        while around and around[-1][0] <= start:
            around.pop()
        prefix = around[-1][1] if around else ""
        if prefix is not None and (name := shorten(_name_of(node), _MAX_NAME)):
            found.append(Definition(prefix + name, node))
            around.append((end, None if node in functions else f"{prefix}{name}."))
    return found


def _name_of(node: SgNode) -> str:
    parent = node.parent()
    if node.kind() in _NAMELESS:
        return _name_of(parent) if parent and parent.kind() in _NAMED_BY_PARENT else ""
    if inner := next(filter(None, map(node.field, _FIELDS)), None):
        is_name = not inner.kind().endswith(("declarator", "definition"))
        return inner.text().replace("::", ".") if is_name else _name_of(inner)
    # Rust's `impl` names its type, and Kotlin gives no name a field.
    for child in filter(None, (node.field("type"), *node.named_children())):
        if child.kind().endswith(("_spec", "declarator")):
            return _name_of(child)
        if child.kind().endswith(("identifier", "generic_type")):
            return child.text().partition("<")[0].strip("`")
    return ""
