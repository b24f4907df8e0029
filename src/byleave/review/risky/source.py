"""One file's calls and variables, read alike in Python, JavaScript and Go."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ast_grep_py import SgNode

from byleave.code.syntax import FUNCTIONS, code_children, field_text, of_kinds, parse
from byleave.review.risky import imports

_MAX_ASSIGNMENTS = 12
_IS_BLANK = (
    r"(?:not |!)NAME|len\(NAME\) *== *0"
    r"""|NAME *(?:is|===?) *(?:None|null|undefined|nil|""|'')"""
)


class Grammar(NamedTuple):
    name: str
    calls: tuple[str, ...]
    assignments: tuple[str, ...]
    aliases: Callable[[SgNode], dict[str, str]]


_JAVASCRIPT = Grammar(
    "javascript",
    ("call_expression", "new_expression"),
    ("variable_declarator", "assignment_expression", "augmented_assignment_expression"),
    imports.javascript_aliases,
)
GRAMMARS = {
    "python": Grammar(
        "python", ("call",), ("assignment", "augmented_assignment"), imports.python_aliases
    ),
    "javascript": _JAVASCRIPT,
    "typescript": _JAVASCRIPT,
    "tsx": _JAVASCRIPT,
    "go": Grammar(
        "go",
        ("call_expression",),
        ("short_var_declaration", "assignment_statement", "var_spec", "const_spec"),
        imports.go_aliases,
    ),
}


@dataclass(frozen=True)
class Call:
    node: SgNode
    name: str
    """With import aliases resolved."""
    arguments: list[SgNode]
    options: dict[str, SgNode]
    """Keyword arguments, and the properties of an object that is passed in place."""


class Assignment(NamedTuple):
    end: int
    node: SgNode
    value: SgNode
    appends: bool


class Source:
    def __init__(self, text: str, language: str) -> None:
        self.grammar = GRAMMARS[language]
        self.text = text
        self.root = parse(text, language).root()

    def name_of(self, node: SgNode) -> str:
        """The full name of what a call calls."""
        written = field_text(node, "function") or field_text(node, "constructor")
        # In a long chain of calls only the last link says anything.
        return imports.qualified(written[-200:], self._aliases)

    def call(self, node: SgNode) -> Call:
        listed = node.field("arguments")
        # A tagged template hands its values over apart from the text, so it has no arguments.
        given = code_children(listed) if listed and listed.kind() != "template_string" else []
        pairs = [pair for one in given if one.kind() == "object" for pair in code_children(one)]
        keywords = [one for one in given if one.kind() == "keyword_argument"]
        options = {
            field_text(pair, "name") or field_text(pair, "key").strip("'\""): value
            for pair in keywords + pairs
            if (value := pair.field("value"))
        }
        arguments = [one for one in given if one.kind() != "keyword_argument"]
        return Call(node, self.name_of(node), arguments, options)

    def assignments(self, variable: SgNode) -> list[Assignment]:
        """Those that may have given the variable its value here, in order."""
        name, around = variable.text(), variable.ancestors()
        for scope in (*(node for node in around if node.kind() in FUNCTIONS), self.root):
            known = self._assignments.get((scope, name), [])
            stop = bisect_left(known, variable.range().start.index, key=lambda one: one.end)
            if scope == self.root and any(node.kind() in FUNCTIONS for node in around):
                stop = len(known)  # A function runs after the whole module has.
            found: list[Assignment] = []
            for one in reversed(known[max(0, stop - _MAX_ASSIGNMENTS) : stop]):
                found.insert(0, one)
                if not one.appends and _block(one.node) in around:
                    return found
            if found or name in _parameters(scope):
                return found
        return []

    @cached_property
    def _aliases(self) -> dict[str, str]:
        return self.grammar.aliases(self.root)

    @cached_property
    def _assignments(self) -> dict[tuple[SgNode, str], list[Assignment]]:
        found: dict[tuple[SgNode, str], list[Assignment]] = {}
        for node in of_kinds(self.root, self.grammar.assignments):
            name = field_text(node, "left") or field_text(node, "name")
            value = node.field("right") or node.field("value")
            if value and name.isidentifier():
                scope = next((up for up in node.ancestors() if up.kind() in FUNCTIONS), self.root)
                appends = field_text(node, "operator") not in ("", "=")
                assignment = Assignment(node.range().end.index, node, value, appends)
                found.setdefault((scope, name), []).append(assignment)
        return found


def is_parameter(variable: SgNode) -> bool:
    functions = (one for one in variable.ancestors() if one.kind() in FUNCTIONS)
    return any(variable.text() in _parameters(one) for one in functions)


def gives_default(assignment: Assignment, name: str) -> bool:
    """As in `if not sort: sort = "id"`, which leaves any other value as it is."""
    if field_text(assignment.node, "operator") in ("||=", "??="):
        return True
    block = _block(assignment.node)
    near = [block, *block.ancestors()[:2]] if block else []
    guard = next((one for one in near if one.kind() == "if_statement"), None)
    if guard is None or guard.field("alternative"):
        return False
    blank = _IS_BLANK.replace("NAME", re.escape(name))
    condition = field_text(guard, "condition")
    return bool(re.fullmatch(rf"\(?(?:{blank})(?: *(?:or|\|\|) *(?:{blank}))*\)?", condition))


def _parameters(function: SgNode) -> Iterator[str]:
    """Without the names in their types and defaults."""
    pending = [*filter(None, [function.field("parameters") or function.field("parameter")])]
    while pending:
        node = pending.pop()
        if node.kind() in ("identifier", "shorthand_property_identifier_pattern"):
            yield node.text()
        others = ("key",) if node.kind() == "pair_pattern" else ("type", "value", "right")
        skipped = [*filter(None, map(node.field, others))]
        pending += [one for one in node.named_children() if one not in skipped]


def _block(assignment: SgNode) -> SgNode | None:
    """What holds the assignment's statement."""
    parent = assignment.parent()
    wrapped = parent and parent.kind().endswith(("expression_statement", "_declaration"))
    return parent.parent() if parent and wrapped else parent
