"""How a string came to be: its literal text, and the values that were put into it."""

import re
from dataclasses import dataclass, field

from ast_grep_py import SgNode

from byleave.code.syntax import code_children, field_text
from byleave.review.risky.allow_lists import is_allow_listed
from byleave.review.risky.constants import HARMLESS, SLOTS, STRINGS
from byleave.review.risky.source import Assignment, Source, gives_default, is_parameter

VALUE = "\0"

_GROUPS = {
    *("array", "concatenated_string", "dictionary", "expression_list", "list", "pair"),
    *("parenthesized_expression", "tuple"),
}
_FIRST_PART = {
    *("as_expression", "generator_expression", "list_comprehension", "non_null_expression"),
    *SLOTS,
}
_CONSTANT_NAME = re.compile(r"(?:\w+\.)*(?:_*[A-Z][A-Z\d_]+|__\w+__|__dirname)|sys\.executable")
_MAKES_SAFE = re.compile(
    r"(?i:quote|escape|placeholder|sanitize)\w*$|^(?:int|float|len|Number|parseInt|shlex\.join)$"
    r"|^strconv\.(?:Itoa|Format)|\b(?:Identifier|Literal)$"
)
_FORMATS = re.compile(r"^(?:fmt\.Sprint\w*|strings\.(?:Join|Repeat)|(?:textwrap\.)?dedent|str)$")
_METHODS = {"format", "join", "concat", "replace", "strip", "trim", "encode", "fill"}
_GO_VERB = re.compile(r"%[-+# \d.]*([a-zA-Z%])")
_NUMBER_SLOT = re.compile(r"%%|%(?:\(\w+\))?[-+\d.]*[dif]")
_MAX_STEPS = 300
_MAX_VARIABLES = 3


@dataclass
class Makeup:
    marked: str = ""
    """The literal pieces, with `VALUE` for each of `values` and a `?` for the rest."""
    formatted: bool = False
    """Values fill slots such as `%s` in the text."""
    values: list[SgNode] = field(default_factory=list)
    """What is neither constant nor escaped."""
    assignments: list[SgNode] = field(default_factory=list)
    """Where the pieces were put together, if not on the spot."""

    @property
    def text(self) -> str:
        return self.marked.replace(VALUE, "?")


def makeup(node: SgNode, source: Source) -> Makeup:
    made = Makeup()
    pending: list[tuple[SgNode | str, int]] = [(node, 0)]
    for _ in range(_MAX_STEPS):
        if not pending:
            break
        piece, hops = pending.pop()
        if isinstance(piece, str):
            made.marked += piece
            continue
        inner = _pieces(piece, source)
        if made.marked and piece.kind() == "identifier" and is_allow_listed(piece, source):
            inner = ["?"]
        made.formatted |= inner is not None and _fills_slots(piece)
        if inner is None and piece.kind() == "identifier" and hops < _MAX_VARIABLES:
            assignments = source.assignments(piece)
            # With no text before it, it may be a whole query, which its default shows.
            if made.marked and _keeps_argument(piece, assignments):
                assignments = []
            made.assignments += [one.node for one in assignments if not hops]
            inner, hops = [one.value for one in assignments] or None, hops + 1
        if inner is None:
            constant = _CONSTANT_NAME.fullmatch(piece.text())
            made.marked += "?" if constant else VALUE
            made.values += [] if constant else [piece]
        pending += [(one, hops) for one in reversed(inner or [])]
    return made


def _keeps_argument(variable: SgNode, assignments: list[Assignment]) -> bool:
    defaults = all(gives_default(one, variable.text()) for one in assignments)
    return bool(assignments) and defaults and is_parameter(variable)


def _pieces(node: SgNode, source: Source) -> list[SgNode | str] | None:
    """What the node is put together from. None if it is a value that cannot be seen into."""
    kind = node.kind()
    if kind in STRINGS:
        return [part if part.kind() in SLOTS else _literal(part) for part in code_children(node)]
    if kind in HARMLESS or (kind == "identifier" and _CONSTANT_NAME.fullmatch(node.text())):
        return ["?"]
    if kind in _GROUPS:
        return [*code_children(node)]
    if kind in _FIRST_PART:
        return [*code_children(node)[:1]]
    if kind == "conditional_expression":
        return [*code_children(node)[::2]]
    if kind == "ternary_expression":
        return [*code_children(node)[1:]]
    if kind in ("binary_operator", "binary_expression"):
        operator = field_text(node, "operator")
        if operator == "%" and _has_only_number_slots(node.field("left")):
            return [*code_children(node)[:1]]
        # `"?" * count` repeats its left side, and the count does not get in.
        return [*code_children(node)[: 1 if operator == "*" else 2]]
    return _of_call(node, source) if kind in source.grammar.calls else None


def _has_only_number_slots(text: SgNode | None) -> bool:
    is_literal = text and text.kind() == "string" and "{" not in text.text()
    return bool(text and is_literal and "%" not in _NUMBER_SLOT.sub("", text.text()))


def _fills_slots(node: SgNode) -> bool:
    called = field_text(node, "function")
    return field_text(node, "operator") == "%" or called.endswith((".format", ".Sprintf"))


def _literal(part: SgNode) -> str:
    if part.kind() in ("string_start", "string_end"):
        return ""
    return " " if part.kind() == "escape_sequence" else part.text()


def _of_call(node: SgNode, source: Source) -> list[SgNode | str] | None:
    call = source.call(node)
    given = [*call.arguments, *call.options.values()]
    if (listed := node.field("arguments")) and listed.kind() == "generator_expression":
        given = [listed]
    if _MAKES_SAFE.search(call.name):
        return ["?"]
    if call.name == "fmt.Sprintf" and given:
        verbs = [verb for verb in _GO_VERB.findall(given[0].text()) if verb != "%"]
        numbers = {place for place, verb in enumerate(verbs, 1) if verb in "dft"}
        return [one for place, one in enumerate(given) if place not in numbers]
    if _FORMATS.match(call.name):
        return [*given[: 1 if call.name == "strings.Repeat" else None]]
    method, function = call.name.rpartition(".")[2], node.field("function")
    receiver = function.field("object") if function else None
    if method == "map" and given and (body := given[0].field("body")):
        return [body]
    if receiver and method in _METHODS:
        return [*given] if method == "fill" else [receiver, *given]
    return None
