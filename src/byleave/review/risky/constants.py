"""Values that the program's own text fixes, although no literal stands at the place of use."""

import re

from ast_grep_py import SgNode

from byleave.code.syntax import CLASSES, code_children, field_text, of_kinds
from byleave.review.risky.source import Source, is_parameter

STRINGS = {"string", "template_string", "interpreted_string_literal", "raw_string_literal"}
SLOTS = {"interpolation", "template_substitution"}
HARMLESS = {"integer", "float", "number", "int_literal", "true", "false", "none", "null", "nil"}

_COLLECTIONS = {
    *("array", "dictionary", "expression_list", "keyed_element", "list", "literal_element"),
    *("literal_value", "object", "pair", "parenthesized_expression", "set", "tuple"),
}
_KEYS = {"property_identifier", "field_identifier"}
_MEMBERS = {"attribute", "member_expression", "selector_expression"}
_ITEMS = {"subscript", "subscript_expression", "index_expression"}
_LOOPS = {"for_statement", "for_in_statement", "for_in_clause", "range_clause"}
# `request.GET` is written like a constant too, so the owner must be a class.
_CONSTANT = re.compile(r"(?:(?:self|cls|this|[A-Z]\w*)\.)*_*[A-Z][A-Z\d_]+|[\w.]+\.__table__")
_OWN_MEMBER = re.compile(r"(?:self|cls|this)\.(\w+)")
_INDEX = re.compile(r"(?<=[\w)\]])\[(?:[^][]|\[[^][]*\])*\]")
_REARRANGES = re.compile(
    r"sorted|reversed|enumerate|zip|list|tuple|(?:frozen)?set|Object\.(?:keys|values|entries|freeze)"
)
_READS = {"items", "keys", "values", "get", "lower", "upper", "toLowerCase", "toUpperCase"}
_FILLS = (
    r"\.(?:append|extend|insert|add|update|setdefault|push|unshift|set)\("
    r"|(?:\[.*\]|\.\w+) *\+?=[^=]"
)
_FILLED_BY = r"&|\b(?:Object\.assign|setattr)\(\s*"
_TAKES_ANY_MEMBER = re.compile(
    r"\b(?:setattr|__setattr__|Object\.assign)\(\s*(?:self|cls|this)\s*,"
    r"|(?:\bself\.__dict__|\bvars\(self\))(?:\.update\(|(?:\[.*\])? *\|?=[^=])"
    r"|\bthis\[.*\] *=[^=]"
)
_HAS_FIELDS = re.compile(r"dataclass|\battrs?\.|@(?:define|frozen)\b|NamedTuple|Struct\b")
_IS_A_MODEL = re.compile(r"\b(?:BaseModel|BaseSettings|SQLModel)\b")
_GO_READS = ("argument_list", "binary_expression", "literal_element")
_NAMES_A_TABLE = re.compile("table|column|schema", re.IGNORECASE)
_BLANK = ("", "None", "null")
_MAX_STEPS = 400


def is_fixed(node: SgNode, source: Source) -> bool:
    """Whether all that the value may come from is written in the source, as in a list of tables."""
    pending = [node]
    for _ in range(_MAX_STEPS):
        if not pending:
            return True
        origins = _origins(pending.pop(), source)
        if origins is None:
            return False
        pending += origins
    return False


def _origins(node: SgNode, source: Source) -> list[SgNode] | None:
    """None if they cannot be seen."""
    kind, children = node.kind(), code_children(node)
    if kind in HARMLESS or kind in _KEYS:
        return []
    if kind in STRINGS:
        return [one for part in children if part.kind() in SLOTS for one in code_children(part)[:1]]
    if kind in _COLLECTIONS:
        # An empty one is there to be filled.
        return children or None
    if kind == "composite_literal":
        return children[-1:]
    if kind == "as_expression":
        return children[:1]
    if kind == "identifier":
        return _of_variable(node, source)
    if kind in _MEMBERS:
        return _of_member(node, source)
    if kind in _ITEMS:
        # Whatever the key, the value is one of the collection's.
        return children[:1]
    return _of_call(node, source) if kind in source.grammar.calls else None


def _of_variable(node: SgNode, source: Source) -> list[SgNode] | None:
    if _is_filled(node.text(), source) or is_parameter(node):
        return None
    assignments = source.assignments(node)
    if loop := _loop_of(node):
        start = loop.range().start.index
        inside = [one.value for one in assignments if start < one.end <= node.range().start.index]
        return [*filter(None, [loop.field("right")]), *inside]
    if assignments:
        return [one.value for one in assignments]
    return [] if _CONSTANT.fullmatch(node.text()) or _is_declared_elsewhere(node, source) else None


def _loop_of(variable: SgNode) -> SgNode | None:
    """The nearest loop or comprehension around the variable that gives it its values."""
    name = variable.text()
    for around in variable.ancestors():
        clauses = (one for one in around.named_children() if one.kind().endswith("_clause"))
        for loop in (around, *clauses):
            if loop.kind() in _LOOPS and name in re.findall(r"[\w$]+", field_text(loop, "left")):
                return loop
    return None


def _is_declared_elsewhere(variable: SgNode, source: Source) -> bool:
    """A table's name that a Go file only ever reads is declared in another file of its package."""
    if source.grammar.name != "go" or not _NAMES_A_TABLE.search(variable.text()):
        return False
    uses = source.root.find_all(kind="identifier", regex=f"^{variable.text()}$")
    return all((parent := one.parent()) and parent.kind() in _GO_READS for one in uses)


def _of_member(node: SgNode, source: Source) -> list[SgNode] | None:
    if _is_filled(node.text(), source):
        return None
    if _CONSTANT.fullmatch(node.text()):
        return []
    if own := _OWN_MEMBER.fullmatch(node.text()):
        return None if _is_open(node, own[1]) else _given_to(own[1], source)
    return code_children(node)[:1]


def _is_open(use: SgNode, member: str) -> bool:
    """Whether the class around the use lets its callers set the member without assigning it."""
    owner = next((one for one in use.ancestors() if one.kind() in CLASSES), None)
    text = owner.text() if owner else ""
    property_ = rf"[(,]\s*(?:(?:public|private|protected|readonly) +)+{member}\b"
    return bool(_TAKES_ANY_MEMBER.search(text) or re.search(property_, text))


def _given_to(member: str, source: Source) -> list[SgNode] | None:
    """All that the file assigns to a member of that name."""
    values = []
    for node in of_kinds(source.root, source.grammar.assignments):
        left, holder = _INDEX.sub("[]", field_text(node, "left")), _class_with(node)
        if not (re.search(rf"\.{member}\s*(?:[,)\]]|$)", left) or (holder and left == member)):
            continue
        value = node.field("right")
        if value is None or (holder and _is_field(node, holder)):
            return None
        values.append(value)
    # One that is only ever blank here is set from somewhere else.
    return values if any(one.text().strip("\"'") not in _BLANK for one in values) else None


def _class_with(assignment: SgNode) -> SgNode | None:
    """The Python class whose body holds it."""
    return next((one for one in assignment.ancestors()[:3] if one.kind() in CLASSES), None)


def _is_field(assignment: SgNode, holder: SgNode) -> bool:
    """A field's default gives way to whatever the constructor is passed."""
    typed, bases = field_text(assignment, "type"), field_text(holder, "superclasses")
    if "Final" in typed:
        decorators = (one.text() for one in holder.prev_all() if one.kind() == "decorator")
        return any(map(_HAS_FIELDS.search, (bases, *decorators)))
    if typed:
        return "ClassVar" not in typed
    # The first version of pydantic needs no type.
    return bool(_IS_A_MODEL.search(bases)) and not assignment.text().startswith("_")


def _of_call(node: SgNode, source: Source) -> list[SgNode] | None:
    call, function = source.call(node), node.field("function")
    if _REARRANGES.fullmatch(call.name):
        return call.arguments or None
    receiver = function.field("object") if function else None
    if receiver and call.name.rpartition(".")[2] in _READS:
        return [receiver, *call.arguments[1:]]
    return None


def _is_filled(name: str, source: Source) -> bool:
    word = re.escape(name)
    filled = rf"{word}(?<![\w$]{word})(?:{_FILLS})|(?:{_FILLED_BY}){word}\b"
    return bool(re.search(filled, source.text))
