"""Reading a function's signature."""

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from byleave.code.api.model import Parameter, ParameterKind
from byleave.code.api.python.definition import Definition
from byleave.code.api.python.syntax import annotation, last_name, strings

Function = ast.FunctionDef | ast.AsyncFunctionDef

_SHIM = re.compile(r"(?i)deprecat|renam|alias")
_PROPERTY = re.compile(r"(?i)property$|^(getter|setter|deleter|reify)$")
# These turn the function into something that is called in another way.
_REPLACING = ("command", "group", "fixture")


def read_function(node: Function, constants: Mapping[str, str], in_class: bool) -> Definition:
    decorators = {last_name(one) for one in node.decorator_list}
    bound = in_class and "staticmethod" not in decorators
    definition = Definition(
        node.name,
        "method" if in_class else "function",
        node.lineno,
        max(node.lineno, node.body[0].lineno - 1),
        ast.get_docstring(node) or "",
        returns=annotation(node.returns),
        is_async=isinstance(node, ast.AsyncFunctionDef) and "asynccontextmanager" not in decorators,
        unbound=bound and "classmethod" not in decorators,
        overrides="override" in decorators,
    )
    definition.deprecated = is_deprecated(node, definition.docstring)
    if in_class and any(map(_PROPERTY.search, decorators)):
        definition.kind, definition.read_only = "property", "property" in decorators
    elif decorators.isdisjoint(_REPLACING):
        definition.parameters = _parameters(node, constants, bound)
    return definition


def is_deprecated(node: Function | ast.ClassDef, docstring: str) -> bool:
    """A warning under a condition is about one way of calling it, and does not count."""
    if any(last_name(one).lower() in ("deprecated", "deprecate") for one in node.decorator_list):
        return True
    calls = (one.value for one in node.body if isinstance(one, ast.Expr))
    warns = any(last_name(call) == "warn" and mentions_deprecation(call) for call in calls)
    return warns or bool(re.search(r"^(\.\. deprecated::|Deprecated[.:])", docstring, re.MULTILINE))


def mentions_deprecation(node: ast.AST) -> bool:
    return "deprecat" in ast.dump(node).lower()


def merge_overloads(one: Definition, other: Definition) -> Definition:
    """A signature that accepts the calls of both, for overloads with no implementation."""
    first, second = ({p.name: p for p in side.parameters or ()} for side in (one, other))
    merged = [
        parameter
        if parameter.variadic or all(n in side and side[n].required for side in (first, second))
        else replace(parameter, default=parameter.default or "...")
        for n, parameter in (first | second).items()
    ]
    order = ("positional", "either", "rest", "keyword", "keywords")
    return replace(one, parameters=tuple(sorted(merged, key=lambda p: order.index(p.kind))))


def parameter(
    name: str,
    kind: ParameterKind,
    default: ast.expr | None,
    declared: ast.arg | ast.AnnAssign,
    constants: Mapping[str, str],
) -> Parameter:
    text = ast.unparse(default) if default else None
    value = constants.get(text or "")
    return Parameter(name, kind, text, annotation(declared.annotation), value, declared.lineno)


def write_parameters(parameters: Sequence[Parameter]) -> str:
    parts, previous = [], ""
    for one in parameters:
        if previous == "positional" and one.kind != "positional":
            parts.append("/")
        if one.kind == "keyword" and previous not in ("keyword", "rest"):
            parts.append("*")
        text = {"rest": "*", "keywords": "**"}.get(one.kind, "") + one.name
        text += f": {one.type}" if one.type else ""
        if one.default is not None:
            text += f" = {one.default}" if one.type else f"={one.default}"
        parts.append(text)
        previous = one.kind
    if previous == "positional":
        parts.append("/")
    return ", ".join(parts)


def _parameters(node: Function, constants: Mapping[str, str], bound: bool) -> tuple[Parameter, ...]:
    args = node.args
    ordered = args.posonlyargs + args.args
    defaults = [None] * (len(ordered) - len(args.defaults)) + args.defaults
    # Python itself calls special methods, and always by position.
    special = node.name.endswith("__") and node.name not in ("__init__", "__new__", "__call__")
    rows: list[tuple[ast.arg | None, ParameterKind, ast.expr | None]] = []
    for arg, default in list(zip(ordered, defaults, strict=True))[bound:]:
        hidden = arg.arg.startswith("__") and not arg.arg.endswith("__")
        unnamed = (special and bound) or hidden or arg in args.posonlyargs
        rows.append((arg, "positional" if unnamed else "either", default))
    rows.append((args.vararg, "rest", None))
    rows += [(a, "keyword", d) for a, d in zip(args.kwonlyargs, args.kw_defaults, strict=True)]
    listed = [parameter(a.arg, kind, d, a, constants) for a, kind, d in rows if a]
    former = _shimmed(node) - {one.name for one in listed}
    listed += [Parameter(name, "keyword", "...", line=node.lineno) for name in sorted(former)]
    if args.kwarg:
        listed.append(parameter(args.kwarg.arg, "keywords", None, args.kwarg, constants))
    return tuple(listed)


def _shimmed(node: Function) -> set[str]:
    """The former names that a decorator such as `@renamed_argument("old", "new")` accepts."""
    names: set[str] = set()
    current = {arg.arg for arg in node.args.args + node.args.kwonlyargs}
    for call in node.decorator_list:
        if isinstance(call, ast.Call) and _SHIM.search(last_name(call)):
            names.update(strings(call))
            names.update(k.arg for k in call.keywords if k.arg and current & set(strings(k)))
    return {name for name in names if name.isidentifier()}
