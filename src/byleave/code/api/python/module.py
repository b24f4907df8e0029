"""Reading the names that a Python file defines."""

import ast
from collections.abc import Iterator, Sequence

from byleave.code.api.model import Parameter
from byleave.code.api.python.definition import Definition, Module
from byleave.code.api.python.functions import (
    Function,
    is_deprecated,
    merge_overloads,
    parameter,
    read_function,
)
from byleave.code.api.python.lazy_names import add_lazy_names
from byleave.code.api.python.packages import Location
from byleave.code.api.python.reexports import narrow_imports
from byleave.code.api.python.syntax import annotation, dotted, imports, last_name, parse, strings
from byleave.core.file_text import split_lines

Names = dict[str, Definition]

_NOT_FOR_USERS = ("TypeVar", "ParamSpec", "TypeVarTuple", "getLogger", "get_logger")
_RECORDS = ("dataclass", "define", "frozen", "mutable")


def read_module(path: str, text: str, package: Location | None = None) -> Module:
    """What the file defines and imports. `package` is given for an `__init__.py`."""
    try:
        return _Reader(path, text, package).read(parse(text))
    except SyntaxError as error:
        where = f" at line {error.lineno}" if error.lineno else ""
        return Module(path, open=True, error=f"does not parse as Python{where}")
    except (RecursionError, ValueError):
        return Module(path, open=True, error="holds an expression too large to read")


class _Reader:
    def __init__(self, path: str, text: str, package: Location | None) -> None:
        self.module = Module(path)
        self.package = package
        self.plain_imports: set[str] = set()
        self.lines = split_lines(text)
        self.constants: dict[str, str] = {}
        self.values: dict[str, ast.expr] = {}
        self.module_getattr: Function | None = None
        self.overloaded: set[int] = set()

    def read(self, tree: ast.Module) -> Module:
        module = self.module
        module.docstring = ast.get_docstring(tree) or ""
        self._block(tree.body, module.definitions, in_class=False)
        if self.package:
            narrow_imports(module, tree, self.package, self.plain_imports)
        if self.module_getattr:
            add_lazy_names(module, self.module_getattr, self.values)
        module.open |= any("globals()" in line for line in self.lines if not self.module_getattr)
        return module

    def _block(self, body: Sequence[ast.stmt], names: Names, in_class: bool) -> None:
        for node in body:
            if isinstance(node, Function):
                self._function(node, names, in_class)
            elif isinstance(node, ast.ClassDef):
                names[node.name] = self._class(node)
            elif isinstance(node, ast.Import | ast.ImportFrom):
                self._import(node, names)
            elif isinstance(node, ast.If | ast.Try | ast.TryStar | ast.With | ast.Match):
                self._branches(node, names, in_class)
            elif isinstance(node, ast.Delete):
                for target in node.targets:
                    names.pop(target.id if isinstance(target, ast.Name) else "", None)
            elif type(node).__name__ == "TypeAlias":
                name = dotted(next(ast.iter_child_nodes(node)))
                names[name] = Definition(name, "type", node.lineno)
            elif in_class or not self._read_all(node):
                self._assignment(node, names, in_class)

    def _branches(self, node: ast.stmt, names: Names, in_class: bool) -> None:
        """A name from any branch counts, and the first branch says what it is."""
        test = ast.unparse(node.test) if isinstance(node, ast.If) else ""
        for index, body in enumerate(_bodies(node)):
            if index == 0 and "__name__ ==" in test:
                continue
            found: Names = {}
            self._block(body, found, in_class)
            typing_only = index == 0 and test.endswith("TYPE_CHECKING") and "not " not in test
            for name, definition in found.items():
                # A helper of a platform check, such as a handle, is not meant for users.
                scratch = definition.kind == "variable" and name.islower()
                definition.offered &= not typing_only and not scratch
                first = names.setdefault(name, definition)
                first.offered |= definition.offered and not first.imported

    def _function(self, node: Function, names: Names, in_class: bool) -> None:
        if node.name == "__getattr__" and not in_class:
            self.module_getattr = node
        definition = read_function(node, self.constants, in_class)
        earlier = names.get(node.name)
        decorators = {last_name(one) for one in node.decorator_list}
        if earlier and decorators & {"setter", "deleter"}:
            earlier.read_only &= "setter" not in decorators
            return
        if "overload" in decorators:
            if earlier and earlier.line in self.overloaded:
                definition = merge_overloads(earlier, definition)
            self.overloaded.add(definition.line)
        if in_class:
            body = self.lines[node.lineno : node.end_lineno]
            definition.overrides |= any(f"super().{node.name}" in line for line in body)
        names[node.name] = definition

    def _class(self, node: ast.ClassDef) -> Definition:
        docstring = ast.get_docstring(node) or ""
        end = max(node.lineno, node.body[0].lineno - 1)
        definition = Definition(node.name, "class", node.lineno, end, docstring)
        definition.bases = tuple(dotted(base) or "?" for base in node.bases)
        self._block(node.body, definition.members, in_class=True)
        for method in node.body:
            if isinstance(method, Function) and method.args.args:
                for attribute in _instance_attributes(method.body, method.args.args[0].arg):
                    definition.members.setdefault(attribute.name, attribute)
        constructor = definition.members.get("__init__")
        warns = bool(constructor and constructor.deprecated)
        definition.deprecated = warns or is_deprecated(node, docstring)
        record = next((one for one in node.decorator_list if last_name(one) in _RECORDS), None)
        if record or "NamedTuple" in map(last_name, node.bases):
            definition.fields = tuple(self._fields(node, _option(record, "kw_only") is True))
        return definition

    def _fields(self, node: ast.ClassDef, by_name: bool) -> Iterator[Parameter]:
        for line in node.body:
            if not isinstance(line, ast.AnnAssign):
                continue
            written, default = annotation(line.annotation) or "", line.value
            by_name |= written.endswith("KW_ONLY")
            if written.endswith("KW_ONLY") or "ClassVar" in written:
                continue
            keyword = by_name
            if isinstance(default, ast.Call) and last_name(default) in ("field", "ib", "Field"):
                if _option(default, "init") is False:
                    continue
                keyword |= _option(default, "kw_only") is True
                options = {option.arg: option.value for option in default.keywords}
                factory = options.get("default_factory") or options.get("factory")
                default = ast.Constant(...) if factory else options.get("default")
            name = dotted(line.target)
            yield parameter(name, "keyword" if keyword else "either", default, line, self.constants)

    def _import(self, node: ast.Import | ast.ImportFrom, names: Names) -> None:
        for name, source, alias in imports(node):
            if name == "*":
                self.module.stars.append(source.module)
                continue
            offered = alias.asname == alias.name
            if self.package and source.name and not offered:
                offered = True
                self.plain_imports.add(name)
            names[name] = Definition(
                name, "unknown", alias.lineno, imported=source, offered=offered
            )

    def _assignment(self, node: ast.stmt, names: Names, in_class: bool) -> None:
        for target, value in _assigned(node):
            if not isinstance(target, ast.Name):
                continue
            name = target.id
            if value and name in names and name in map(dotted, ast.walk(value)):
                continue  # `f = wrap(f)` leaves the signature as it was.
            definition = _value(name, node, value, in_class)
            definition.offered = last_name(value) not in _NOT_FOR_USERS
            names[name] = definition
            if value and not in_class:
                self.values[name] = value
                if isinstance(value, ast.Constant):
                    self.constants[name] = ast.unparse(value)

    def _read_all(self, node: ast.stmt) -> bool:
        """Whether the statement is about `__all__`, in which case it is taken in."""
        module, verb = self.module, "extend"
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            owner, _, verb = dotted(node.value.func).rpartition(".")
            values = node.value.args if owner == "__all__" else []
        elif isinstance(node, ast.AugAssign):
            values = [node.value] if dotted(node.target) == "__all__" else []
        else:
            values = [v for target, v in _assigned(node) if v and dotted(target) == "__all__"]
        for value in values:
            listed, names = module.listed or set(), set(strings(value))
            computed = [one for one in ast.walk(value) if isinstance(one, ast.Name)]
            module.listed_more |= any(one.id != "__all__" for one in computed)
            names = {name for name in names if name.isidentifier() and name != "_"}
            module.listed = listed - names if verb == "remove" else listed | names
        return bool(values)


def _bodies(node: ast.stmt) -> list[list[ast.stmt]]:
    clauses = [*getattr(node, "handlers", ()), *getattr(node, "cases", ())]
    first, *rest = (getattr(node, part, []) for part in ("body", "orelse", "finalbody"))
    return [first, *rest, *(clause.body for clause in clauses)]


def _assigned(node: ast.stmt) -> Iterator[tuple[ast.expr, ast.expr | None]]:
    if isinstance(node, ast.AnnAssign):
        yield node.target, node.value
    for target in node.targets if isinstance(node, ast.Assign) else ():
        if isinstance(target, ast.Tuple | ast.List):
            yield from ((element, None) for element in _unpacked(target))
        elif isinstance(node, ast.Assign):
            yield target, node.value


def _unpacked(target: ast.expr) -> Iterator[ast.expr]:
    if isinstance(target, ast.Tuple | ast.List):
        for element in target.elts:
            yield from _unpacked(element)
    else:
        yield target.value if isinstance(target, ast.Starred) else target


def _value(name: str, node: ast.stmt, value: ast.expr | None, in_class: bool) -> Definition:
    definition = Definition(name, "attribute" if in_class else "variable", node.lineno)
    if isinstance(node, ast.AnnAssign):
        definition.returns = annotation(node.annotation)
        if definition.returns == "TypeAlias":
            definition.kind, definition.returns = "type", None
    if isinstance(value, ast.Call):
        definition.made_by = dotted(value.func)
        definition.deprecated = "deprecat" in definition.made_by.lower()
    elif isinstance(value, ast.Name | ast.Attribute):
        definition.alias = dotted(value)
    return definition


def _instance_attributes(body: Sequence[ast.stmt], receiver: str) -> Iterator[Definition]:
    for node in body:
        for target, value in _assigned(node):
            if isinstance(target, ast.Attribute) and dotted(target.value) == receiver:
                attribute = _value(target.attr, node, value, True)
                attribute.alias, attribute.offered = "", False
                yield attribute
        if isinstance(node, ast.If | ast.Try | ast.With | ast.For | ast.While | ast.Match):
            for inner in _bodies(node):
                yield from _instance_attributes(inner, receiver)


def _option(call: ast.expr | None, name: str) -> object:
    options = call.keywords if isinstance(call, ast.Call) else []
    values = (option.value for option in options if option.arg == name)
    return next((value.value for value in values if isinstance(value, ast.Constant)), None)
