"""What one file declares, imports and exports, as an ES module or in CommonJS."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ast_grep_py import SgNode

from byleave.code.api.declaration import Declaration
from byleave.code.api.javascript.manifest import is_declaration
from byleave.code.api.javascript.shapes import NAME, declare, merged, unwrapped, variable
from byleave.code.languages import TSX, TYPESCRIPT, language_of
from byleave.code.syntax import code_children, field_text, line_of, parse

WHOLE = "*"
"""The name for a module itself, as opposed to one of its exports."""
_REQUIRE = re.compile(r"""require\(\s*['"]([^'"]+)['"]\s*\)(?:\.([\w$]+))?""")
_EXPORTS = re.compile(r"(?:module\.)?exports(?:\.([\w$]+))?")
# These read whole files. One that starts with plain text is many times as fast.
_COMPUTED = re.compile(r"exports(?:(?:(?<=\(exports)|(?<=\(module\.exports))\s*,|(?<!\wexports)\[)")
_TYPE_STAR = re.compile(r"""export(?<!.export) type \*(?: as ([\w$]+))? from ['"]([^'"]+)""")
# Newer than the grammar, and of no consequence for names.
_NEW_SYNTAX = re.compile(r"(?<=export) type(?= \*)|(?<=['\"]) (with|assert) \{[^{}\n]*\}")


class Import(NamedTuple):
    specifier: str
    name: str


@dataclass
class Module:
    declarations: dict[str, Declaration] = field(default_factory=dict)
    imports: dict[str, Import] = field(default_factory=dict)
    exports: dict[str, str | Import] = field(default_factory=dict)
    """A local name, or what another module offers."""
    lines: dict[str, int] = field(default_factory=dict)
    """Where each name is exported."""
    stars: list[str] = field(default_factory=list)
    """The modules whose names it passes on with `export *`."""
    type_only: set[str] = field(default_factory=set)
    """The exported names, and the stars' modules, that pass on a type and no value."""
    open: bool = False
    """It may export names that cannot be read."""
    broken: bool = False


def syntax_tree(text: str, path: str) -> SgNode:
    """The TSX grammar reads JavaScript too, which leaves one set of node kinds."""
    language = TYPESCRIPT if language_of(path) is TYPESCRIPT else TSX
    if any(sign in text for sign in ("export type *", " with {", " assert {")):
        text = _NEW_SYNTAX.sub("", text)
    return parse(text, language).root()


def read_module(text: str, path: str) -> Module:
    root = syntax_tree(text, path)
    try:
        module = _Reader(path).read(root, ambient=is_declaration(path))
    except RecursionError:
        return Module(broken=True)
    module.open |= bool(_COMPUTED.search(text))
    module.type_only |= {alias or source for alias, source in _TYPE_STAR.findall(text)}
    # The grammar lags behind the language, so a slip inside a function's body is let pass.
    module.broken = root.kind() == "ERROR" or any(
        not any(one.kind() in ("statement_block", "arrow_function") for one in error.ancestors())
        for error in root.find_all(kind="ERROR")
    )
    return module


def _is_type_only(statement: SgNode, specifier: SgNode) -> bool:
    return any(one.kind() == "type" for one in (*statement.children(), *specifier.children()))


class _Reader:
    def __init__(self, path: str) -> None:
        self._path = path
        self._module = Module()
        self._declared: list[Declaration] = []
        self._overloaded: set[str] = set()
        self._type_imports: set[str] = set()
        self._attached: list[tuple[str, Declaration]] = []

    def read(self, block: SgNode, ambient: bool) -> Module:
        module = self._module
        for node in code_children(block):
            if node.kind() == "import_statement":
                self._import(node)
            elif node.kind() == "export_statement":
                self._export(node)
            elif node.kind() == "expression_statement":
                self._expression(code_children(node)[0], node)
            else:
                self._declare(node, node)
        module.declarations = merged(self._declared)
        module.type_only |= {
            n for n, source in module.exports.items() if source in self._type_imports
        }
        for name, member in self._attached:
            if owner := module.declarations.get(name):
                module.declarations[name] = replace(owner, members=(*owner.members, member))
        if ambient and not module.exports and not module.stars:
            module.exports = {name: name for name in module.declarations}
        return module

    def _offer(self, name: str, source: str | Import, node: SgNode) -> None:
        self._module.exports[name] = source
        self._module.lines[name] = line_of(node)

    def _import(self, node: SgNode) -> None:
        specifier = field_text(node, "source")[1:-1]
        for clause in code_children(node):
            if clause.kind() == "import_require_clause":
                whole = Import(field_text(clause, "source")[1:-1], WHOLE)
                self._module.imports[code_children(clause)[0].text()] = whole
            for part in code_children(clause) if clause.kind() == "import_clause" else ():
                if part.kind() == "identifier":
                    self._module.imports[part.text()] = Import(specifier, "default")
                    continue
                for one in code_children(part):
                    name = field_text(one, "name")
                    local = field_text(one, "alias") or name or one.text()
                    self._module.imports[local] = Import(specifier, name or WHOLE)
                    if _is_type_only(node, one):
                        self._type_imports.add(local)

    def _export(self, node: SgNode) -> None:
        specifier = field_text(node, "source")[1:-1]
        parts = {one.kind(): one for one in node.children()}
        if declaration := node.field("declaration"):
            for name in self._declare(declaration, node):
                self._offer("default" if "default" in parts else name, name, node)
        elif "default" in parts or "=" in parts:
            self._assign("default", code_children(node)[-1], node)
        elif "export_clause" in parts:
            for one in code_children(parts["export_clause"]):
                name = field_text(one, "name")
                source = Import(specifier, name) if specifier else name
                self._offer(offered := (field_text(one, "alias") or name).strip("'\""), source, one)
                if _is_type_only(node, one):
                    self._module.type_only.add(offered)
        elif "namespace_export" in parts:
            self._offer(
                parts["namespace_export"].text().split()[-1], Import(specifier, WHOLE), node
            )
        elif specifier:
            self._module.stars.append(specifier)

    def _declare(self, node: SgNode, statement: SgNode) -> list[str]:
        kind, name = node.kind(), field_text(node, "name")
        if kind == "ambient_declaration":
            return self._declare(code_children(node)[0], statement) if code_children(node) else []
        if kind in ("lexical_declaration", "variable_declaration"):
            return [name for one in code_children(node) for name in self._variable(one, statement)]
        if kind in ("internal_module", "module"):
            return self._namespace(node, name, statement)
        if kind == "import_alias":
            alias, *_, target = (one.text() for one in code_children(node))
            self._declared.append(
                Declaration(alias, "unknown", self._path, line_of(node), alias=target)
            )
            return [alias]
        if not name:
            return []
        if kind == "function_signature":
            self._overloaded.add(name)
        if kind != "function_declaration" or name not in self._overloaded:
            self._declared.append(declare(node, name, self._path, statement))
        return [name]

    def _namespace(self, node: SgNode, name: str, statement: SgNode) -> list[str]:
        body = node.field("body")
        if body is None or not name.isidentifier():
            # `declare module "name"` offers its contents under a name of its own choice.
            self._module.open |= is_declaration(self._path) and not self._module.imports
            return []
        inner = _Reader(self._path).read(body, ambient=True)
        hidden = () if is_declaration(self._path) else inner.declarations.keys() - inner.exports
        members = tuple(one for one in inner.declarations.values() if one.name not in hidden)
        found = declare(node, name, self._path, statement)
        unknown = bool(inner.exports.keys() - inner.declarations)
        self._declared.append(replace(found, members=members, open=unknown))
        return [name]

    def _variable(self, node: SgNode, statement: SgNode) -> list[str]:
        target, value = node.field("name"), node.field("value")
        if target is None:
            return []
        required = _REQUIRE.fullmatch(value.text()) if value else None
        if target.kind() == "identifier":
            name = target.text()
            if required:
                self._module.imports[name] = Import(required[1], required[2] or WHOLE)
            elif value and value.kind() == "assignment_expression":
                self._expression(value, statement, local=name)
            else:
                self._declared.append(variable(node, name, self._path, statement))
            return [name]
        names = []
        for one in code_children(target):
            name = (one.field("value") or one.field("left") or one).text().lstrip(".")
            names.append(name)
            if required and not required[2]:
                self._module.imports[name] = Import(required[1], field_text(one, "key") or name)
            else:
                self._declared.append(Declaration(name, "unknown", self._path, line_of(one)))
        return names

    def _expression(self, node: SgNode, statement: SgNode, local: str = "") -> None:
        if node.kind() == "internal_module":
            self._declare(node, statement)
        targets = []
        while node.kind() == "assignment_expression" and (right := node.field("right")):
            targets.append(field_text(node, "left"))
            node = right
        if local:
            self._declared.append(declare(node, local, self._path, statement))
        for target in targets:
            owner, _, name = target.replace(".prototype.", ".").partition(".")
            if exported := _EXPORTS.fullmatch(target):
                if exported[1] or target != "exports":
                    self._assign(exported[1] or "default", node, statement, local, not exported[1])
            elif name == "prototype" and node.kind() == "object":
                members = declare(node, name, self._path, statement).members
                self._attached += [(owner, one) for one in members]
            elif name.isidentifier() and name != "prototype":
                member = declare(node, name, self._path, statement)
                member = replace(
                    member, kind="method" if member.kind == "function" else "attribute"
                )
                self._attached.append((owner, member))

    def _assign(
        self, name: str, value: SgNode, statement: SgNode, local: str = "", whole: bool = False
    ) -> None:
        value = unwrapped(value)
        required = _REQUIRE.fullmatch(value.text())
        if whole and value.kind() == "object":
            self._module.open |= bool(local)
            for one in code_children(value):
                key = (one.field("key") or one.field("name") or one).text().strip("'\"")
                if spread := _REQUIRE.fullmatch(key.removeprefix("...")):
                    self._module.stars.append(spread[1])
                elif NAME.fullmatch(key):
                    self._assign(key, one.field("value") or one, one)
                else:
                    self._module.open = True
        elif required:
            self._offer(name, Import(required[1], required[2] or WHOLE), statement)
            if whole and not required[2]:
                self._module.stars.append(required[1])
        elif local or value.kind() in ("identifier", "shorthand_property_identifier"):
            self._offer(name, local or value.text(), statement)
        else:
            found = declare(value, name, self._path, statement)
            self._declared.append(replace(found, name=f"export {name}"))
            self._offer(name, f"export {name}", statement)
        # What it assigns may carry any names, which `require` then offers.
        if whole and not required and value.kind() in ("call_expression", "new_expression"):
            self._module.open = True
