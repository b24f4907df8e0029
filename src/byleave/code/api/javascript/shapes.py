"""Functions, classes, interfaces and other declarations, from their syntax."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ast_grep_py import SgNode

from byleave.code.api.declaration import Declaration, flattened, heading, is_deprecated
from byleave.code.api.model import Parameter, Place, SymbolKind
from byleave.code.languages import JAVASCRIPT
from byleave.code.syntax import code_children, field_text, line_of, lines_of

OPTIONAL = "undefined"
NAME = re.compile(r"[\w$]+(\.[\w$]+)*")
_CALLABLE = {*str(JAVASCRIPT.rules.functions).split(", "), "function_signature", "function_type"}
_METHODS = ("method_definition", "method_signature", "abstract_method_signature")
_CLASSES = ("class", "class_declaration", "abstract_class_declaration")
_MODIFIERS = ("accessibility_modifier", "get", "set", "?")
_WRAPPERS = ("as_expression", "satisfies_expression", "parenthesized_expression")
_SAME_MEMBERS = ("Partial", "Required", "Readonly", "NonNullable")
_OPTIONS = re.compile(r"(?i)(opt(ion)?s|config|settings|props|params)_?$")
_HIDDEN = re.compile(r"@(internal|private|hidden|ignore|api private)\b")
_ARGUMENTS = re.compile(r"arguments\b(?<!\warguments)")
_ASSIGNED = re.compile(r"this(?<!\wthis)\.([A-Za-z$][\w$]*)\s*=(?!=)")


def is_typed(path: str) -> bool:
    return path.endswith(("ts", "tsx"))


def unwrapped(node: SgNode) -> SgNode:
    while node.kind() in _WRAPPERS and code_children(node):
        node = code_children(node)[0]
    return node


def merged(declarations: Iterable[Declaration]) -> dict[str, Declaration]:
    """The declarations by name, with overloads, accessor pairs and TypeScript's merges joined."""
    found: dict[str, Declaration] = {}
    for one in declarations:
        first = found.get(one.name)
        if first is None:
            found[one.name] = one
        elif first.kind == one.kind and first.parameters is not None and one.parameters is not None:
            found[one.name] = _overloaded(first, one)
        else:
            found[one.name] = replace(
                first,
                members=first.members + one.members,
                bases=first.bases + one.bases + ((one.alias,) if one.alias else ()),
                open=first.open or one.open,
                read_only=first.read_only and one.read_only,
            )
    return found


def _overloaded(first: Declaration, other: Declaration) -> Declaration:
    lists = first.parameters or (), other.parameters or ()
    least = min(sum(one.required for one in listed) for listed in lists)
    longest = max(lists, key=lambda listed: (any(one.variadic for one in listed), len(listed)))
    return replace(
        first,
        signature=f"{first.signature}\n{other.signature}",
        parameters=tuple(
            replace(one, type=None, default=None if n < least or one.variadic else OPTIONAL)
            for n, one in enumerate(longest)
        ),
        returns=first.returns if first.returns == other.returns else None,
        members=first.members + other.members,
        bases=first.bases + other.bases,
        open=first.open or other.open,
        offered=first.offered or other.offered,
        deprecated=first.deprecated and other.deprecated,
    )


def declare(node: SgNode, name: str, path: str, statement: SgNode) -> Declaration:
    """What a node declares. `statement` is what its comment stands above."""
    node = unwrapped(node)
    kind, doc = node.kind(), _doc(statement)
    plain = Declaration(
        name,
        "variable",
        path,
        line_of(statement),
        "",
        doc,
        is_deprecated(doc),
        offered=not name.startswith("_") and not _HIDDEN.search(doc),
    )
    if kind in _CALLABLE or kind in _METHODS:
        return _function(node, plain)
    body = node.field("body")
    plain.signature = heading(node, body) if body else ""
    if kind in _CLASSES:
        return _class(node, plain)
    if kind == "interface_declaration":
        clause = next(
            (one for one in code_children(node) if one.kind() == "extends_type_clause"), None
        )
        return _shaped(replace(plain, kind="type"), [body, *code_children(clause)])
    if kind == "type_alias_declaration":
        value = node.field("value")
        plain = _shaped(replace(plain, kind="type"), [value])
        if plain.members:
            return replace(plain, signature=heading(node, value).rstrip(" ="))
        return replace(plain, signature=heading(node), returns=_type(value))
    if kind == "enum_declaration":
        return replace(plain, kind="type", members=tuple(_members(body, path)))
    if kind == "object":
        spread = any(one.kind() == "spread_element" for one in code_children(node))
        plain.members, plain.open = tuple(_members(node, path)), spread
    elif kind in ("identifier", "member_expression") and NAME.fullmatch(node.text()):
        plain.alias = node.text()
    else:
        plain.open = True
    return plain


def variable(node: SgNode, name: str, path: str, statement: SgNode) -> Declaration:
    """A variable, a field or a key, with its type and value where it has them."""
    written = next(iter(code_children(node.field("type"))), None)
    value = node.field("value")
    if written and written.kind() == "function_type":
        return replace(declare(written, name, path, statement), signature=heading(node))
    found = declare(value or node, name, path, statement)
    if found.kind != "variable":
        return found
    long = value if value and len(value.text()) > 80 else None
    found.signature = heading(node, long).rstrip(" =:")
    if written:
        _shaped(found, [written])
        found.alias, found.returns = "", None if found.members else _type(written)
    return found


def _doc(node: SgNode) -> str:
    before = node.prev()
    while before and (before.kind() == "decorator" or before.text().startswith("//")):
        before = before.prev()
    if not before or not (text := before.text()).startswith("/**"):
        return ""
    return re.sub(r"(?m)^[ \t]*(\* ?)?", "", text[3:-2]).strip()


def _type(node: SgNode | None) -> str | None:
    return flattened(node.text()).lstrip(":|& ").replace('"', "'") if node else None


def _function(node: SgNode, plain: Declaration) -> Declaration:
    listed, body = node.field("parameters"), node.field("body")
    nodes = [one for one in code_children(listed) if field_text(one, "pattern") != "this"]
    parameters = [_parameter(one, n, plain.path) for n, one in enumerate(nodes, 1)]
    if single := node.field("parameter"):
        parameters = [Parameter(single.text(), "positional", OPTIONAL, line=line_of(single))]
    if body and not is_typed(plain.path) and _ARGUMENTS.search(body.text()):
        parameters.append(Parameter("arguments", "rest"))
    signature = heading(node, body).removesuffix(" =>")
    plain.kind, plain.parameters = "function", tuple(parameters)
    plain.signature = signature if node.field("name") else f"{plain.name} = {signature}"
    plain.returns = _type(node.field("return_type"))
    plain.header = Place(plain.path, line_of(node), lines_of(listed or node)[1])
    return _with_options(plain, nodes)


def _parameter(node: SgNode, position: int, path: str) -> Parameter:
    pattern = node.field("pattern") or node
    written = _type(node.field("type"))
    if pattern.kind() == "rest_pattern":
        return Parameter(pattern.text()[3:], "rest", None, written, line=line_of(node))
    name = pattern.text() if pattern.kind() == "identifier" else f"#{position}"
    # Plain JavaScript has no way to require an argument.
    optional = node.kind() == "optional_parameter" or not is_typed(path)
    default = _type(node.field("value")) or (OPTIONAL if optional else None)
    return Parameter(name, "positional", default, written, line=line_of(node))


def _with_options(function: Declaration, parameters: list[SgNode]) -> Declaration:
    """The keys of an options object count as the function's members."""
    for node in reversed(parameters):
        pattern = node.field("pattern") or node
        written = next(iter(code_children(node.field("type"))), None)
        unpacked = pattern.kind() == "object_pattern"
        if written and (
            unpacked or written.kind() == "object_type" or _OPTIONS.search(pattern.text())
        ):
            return _shaped(function, [written])
        if unpacked:
            rest = any(one.kind() == "rest_pattern" for one in code_children(pattern))
            return replace(function, members=tuple(_members(pattern, function.path)), open=rest)
    function.open = True
    return function


def _shaped(found: Declaration, types: list[SgNode | None]) -> Declaration:
    """The declaration, which is given the members that its types spell out, and their bases."""
    members: list[Declaration] = []
    bases: list[str] = []
    unknown = False
    pending = [(node, True) for node in types if node]
    for node, demanded in pending:
        kind, arguments = node.kind(), code_children(node.field("type_arguments"))
        name = field_text(node, "name") if kind == "generic_type" else node.text()
        if kind in ("object_type", "interface_body"):
            for member in _members(node, found.path):
                member.demanded &= demanded
                members.append(member)
            unknown |= any(one.kind() == "index_signature" for one in code_children(node))
        elif kind in ("intersection_type", "union_type", "parenthesized_type"):
            pending += [(one, demanded and kind != "union_type") for one in code_children(node)]
        elif name in _SAME_MEMBERS and arguments:
            pending.append((arguments[0], False))
        elif kind in ("type_identifier", "nested_type_identifier", "generic_type"):
            # The `?` says that its required members are optional here.
            bases.append(name if demanded else f"{name}?")
        else:
            unknown |= kind != "literal_type"
    found.members, found.bases, found.open = tuple(members), tuple(bases), unknown
    return found


def _class(node: SgNode, plain: Declaration) -> Declaration:
    body = node.field("body")
    members = list(_members(body, plain.path))
    heritage = next((one for one in code_children(node) if one.kind() == "class_heritage"), None)
    bases = [
        field_text(one, "value")
        for one in code_children(heritage)
        if one.kind() == "extends_clause"
    ]
    found = replace(plain, kind="class", bases=tuple(bases), parameters=None if bases else ())
    if made := next((one for one in members if one.name == "constructor"), None):
        found = replace(found, parameters=made.parameters, header=made.header)
        found = replace(found, signature=f"{found.signature} {{ {made.signature} }}")
        members[members.index(made)] = replace(made, offered=False, parameters=None)
    if body and not is_typed(plain.path):
        text, first = body.text(), line_of(body)
        members += (
            Declaration(one[1], "attribute", plain.path, first + text.count("\n", 0, one.start()))
            for one in _ASSIGNED.finditer(text)
        )
    return replace(found, members=tuple(members))


def _members(body: SgNode | None, path: str) -> Iterable[Declaration]:
    nodes = code_children(body)
    overloaded = {field_text(one, "name") for one in nodes if one.kind() == "method_signature"}
    found: list[Declaration] = []
    for node in nodes:
        if field_text(node, "name") == "constructor" and node.kind() == "method_definition":
            listed = code_children(node.field("parameters"))
            fields = (one for one in listed if re.match(r"(public|readonly)\s", one.text()))
            found += (one for node in fields for one in _member(node, path))
        if node.kind() != "method_definition" or field_text(node, "name") not in overloaded:
            found += _member(node, path)
    return merged(found).values()


def _member(node: SgNode, path: str) -> Iterator[Declaration]:
    key = node.field("name") or node.field("key") or node.field("pattern") or node.field("left")
    name = (key or node).text().strip("'\"")
    words = {one.text() for one in node.children() if one.kind() in _MODIFIERS}
    if "private" in words or not re.fullmatch(r"[\w$-]+", name):
        return
    kind: SymbolKind
    if node.kind() in _METHODS:
        found = declare(node, name, path, node)
        kind = "property" if words & {"get", "set"} else "method"
    else:
        found = variable(node, name, path, node)
        kind = "method" if found.kind == "function" else "attribute"
    if kind == "property":
        found = replace(found, parameters=None, members=(), bases=(), read_only="get" in words)
    if node.kind().startswith("shorthand_property") and node.kind().endswith("identifier"):
        found.alias = name
    found.kind = kind
    found.offered &= "protected" not in words
    found.demanded = node.kind() == "property_signature" and "?" not in words
    yield found
