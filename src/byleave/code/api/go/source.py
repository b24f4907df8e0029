"""The declarations of one Go file."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ast_grep_py import SgNode

from byleave.code.api.declaration import Declaration, flattened, heading, is_deprecated
from byleave.code.api.model import Parameter, ParameterKind, Place, SymbolKind
from byleave.code.languages import GO
from byleave.code.syntax import code_children, field_text, line_of, lines_of, parse

NO_RESULT = "()"
_IMPORT = re.compile(r'(?m)^(?:import)?[ \t(]*([\w.]+[ \t]+)?"([^"\s]+)"')
_FIRST_DECLARATION = re.compile(r"(?m)^(func|type|var|const)\b")
_BASE = re.compile(r"\*?([\w.]+)(\[.*\])?", re.DOTALL)


@dataclass
class Source:
    declarations: dict[str, Declaration] = field(default_factory=dict)
    methods: dict[str, list[Declaration]] = field(default_factory=dict)
    """By the name of their receiver's type."""
    broken: bool = False


def imports(text: str) -> dict[str, str]:
    """Import paths by the name that the file uses. Read by pattern, to spare a parse."""
    found = {}
    for alias, path in _IMPORT.findall(_FIRST_DECLARATION.split(text, 1)[0]):
        name = posixpath.basename(re.sub(r"[/.]v\d+$", "", path)).removeprefix("go-")
        found[alias.strip() or name] = path
    return found


def read_source(text: str, path: str) -> Source:
    source = Source()
    root = parse(text + "\n", GO).root()
    for node in code_children(root):
        kind = node.kind()
        if kind == "function_declaration":
            found = [_function(node, "function", path)]
        elif kind == "method_declaration":
            receiver = re.search(r"\b(\w++)\s*+(\[[^\[\]]*\])?\s*\)$", field_text(node, "receiver"))
            method = _function(node, "method", path)
            source.methods.setdefault(receiver[1] if receiver else "", []).append(method)
            found = []
        elif kind == "type_declaration":
            found = [_type(spec, path) for spec in code_children(node)]
        elif kind in ("const_declaration", "var_declaration"):
            found = list(_values(node, path))
        else:
            found = []
        source.declarations |= {one.name: one for one in found}
    source.broken = root.find(kind="ERROR") is not None
    return source


def _declared(node: SgNode, name: str, kind: SymbolKind, path: str, signature: str) -> Declaration:
    doc = _doc(node)
    return Declaration(
        name,
        kind,
        path,
        line_of(node),
        signature,
        doc,
        is_deprecated(doc),
        offered=name[:1].isupper(),
    )


def _doc(node: SgNode) -> str:
    before, line = node.prev(), line_of(node)
    if before and before.kind() in ("type", "const", "var") and (parent := node.parent()):
        return _doc(parent)
    lines: list[str] = []
    while before and before.kind() == "comment" and lines_of(before)[1] == line - 1:
        line, earlier = line_of(before), before.prev()
        if earlier and earlier.is_named() and lines_of(earlier)[1] == line:
            break
        if not before.text().startswith("//go:"):
            lines.insert(0, re.sub(r"^// ?|^/\*|\*/$", "", before.text()))
        before = earlier
    return "\n".join(lines).strip()


def _function(node: SgNode, kind: SymbolKind, path: str) -> Declaration:
    signature = heading(node, node.field("body"))
    listed = node.field("parameters")
    return replace(
        _declared(node, field_text(node, "name"), kind, path, signature),
        parameters=_parameters(listed),
        returns=_result(node),
        header=Place(path, line_of(node), lines_of(node.field("result") or listed or node)[1]),
    )


def _parameters(listed: SgNode | None) -> tuple[Parameter, ...]:
    found: list[Parameter] = []
    for node in code_children(listed):
        rest = node.kind() == "variadic_parameter_declaration"
        for name in [one.text() for one in node.field_children("name")] or ["_"]:
            shown = f"#{len(found) + 1}" if name == "_" else name
            written = _written(node.field("type"))
            kind: ParameterKind = "rest" if rest else "positional"
            found.append(Parameter(shown, kind, type=written, line=line_of(node)))
    return tuple(found)


def _types(listed: SgNode | None) -> str:
    types = (f"...{one.type}" if one.variadic else one.type or "" for one in _parameters(listed))
    return ", ".join(types)


def _result(node: SgNode) -> str:
    result = node.field("result")
    if result is None or result.kind() != "parameter_list":
        return _written(result) or NO_RESULT
    return _types(result) if len(_parameters(result)) == 1 else f"({_types(result)})"


def _written(node: SgNode | None) -> str:
    """A type without the names of parameters, which are no part of it."""
    if node is None:
        return ""
    if node.kind() == "function_type":
        result = _result(node)
        function = f"func({_types(node.field('parameters'))})"
        return function if result == NO_RESULT else f"{function} {result}"
    text = node.text()
    if "func" in text:
        for child in code_children(node):
            text = text.replace(child.text(), _written(child), 1)
    return re.sub(r"interface ?\{ ?\}", "any", flattened(text))


def _type(spec: SgNode, path: str) -> Declaration:
    name, shape = field_text(spec, "name"), spec.field("type")
    kind = shape.kind() if shape else ""
    if shape is None or kind not in ("struct_type", "interface_type"):
        declared = _declared(spec, name, "type", path, f"type {heading(spec)}")
        target = _BASE.fullmatch(_written(shape))
        if spec.kind() == "type_alias" and target:
            return replace(declared, alias=target[1])
        # Defined by another type, it has that type's fields.
        fields = bool(target and re.search(r"[A-Z]", target[1]))
        return replace(declared, returns=_written(shape), open=fields)
    signature = f"type {heading(spec, shape)} {kind.removesuffix('_type')}"
    members, bases = [], []
    for node in code_children(shape if kind == "interface_type" else code_children(shape)[0]):
        names = [one.text() for one in node.field_children("name")]
        if node.kind() == "method_elem":
            members.append(replace(_function(node, "method", path), demanded=True))
            continue
        written = _written(node.field("type") or node)
        if not names and (base := _BASE.fullmatch(written)):
            bases.append(base[1])
            names = [base[1].rpartition(".")[2]] if kind == "struct_type" else []
        for one in names:
            member = _declared(node, one, "attribute", path, heading(node))
            members.append(replace(member, returns=written))
    declared = _declared(spec, name, "type", path, signature)
    return replace(declared, members=tuple(members), bases=tuple(bases))


def _values(node: SgNode, path: str) -> Iterator[Declaration]:
    keyword = node.kind().removesuffix("_declaration")
    specs = code_children(node)
    written = ""
    for spec in code_children(specs[0]) if specs and specs[0].kind() == "var_spec_list" else specs:
        # A constant with no value repeats the one above it.
        if spec.field("value") or spec.field("type"):
            written = _written(spec.field("type"))
        body = spec.field("value") if "{" in spec.text() else None
        signature = f"{keyword} {heading(spec, body)}"
        for name in spec.field_children("name"):
            declared = _declared(spec, name.text(), "variable", path, signature.rstrip(" ="))
            yield replace(declared, returns=written or None)
