"""Finds the package's regular expressions, and how each is used, by reading its source.

A pattern that is put together at run time is followed back through assignments, loops, callers
and data files. A part that only a user's text can give becomes a plain word.
"""

import ast
import importlib
import re
import tomllib
from collections import abc, defaultdict
from contextlib import suppress
from functools import cache
from itertools import islice, product
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import byleave
from byleave.code.languages import LANGUAGES

ROOT = Path(byleave.__file__).parent
WORD = "name"
# Each way to use a pattern, by the position of its flags.
_USES = {"match": 2, "fullmatch": 2, "search": 2, "findall": 2, "finditer": 2, "split": 3, "sub": 4}
_USES |= {"subn": 4, "compile": 1}
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_DEEPEST, _MOST = 9, 400
_RE = SimpleNamespace(**vars(re))
_RE.escape = lambda text: WORD.encode() if isinstance(text, bytes) else WORD


class Site(NamedTuple):
    place: str
    """The file, and the function or constant that holds the pattern."""
    line: int
    patterns: list[re.Pattern]
    """Empty where all of the pattern is a user's."""
    uses: set[str]


@cache
def sites():
    return [site for node in _nodes() if (site := _site(node))]


@cache
def _nodes():
    found = []
    for file in sorted(ROOT.rglob("*.py")):
        if "migrations" in file.parent.parts[len(ROOT.parts) :]:
            continue
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            node.file = file.relative_to(ROOT)
            for child in ast.iter_child_nodes(node):
                child.parent = node
            if isinstance(node, ast.Call | ast.Attribute):
                found.append(node)
    return found


def uncalled_uses():
    """Places such as `partial(re.sub, ...)`, whose pattern would go unseen."""
    return [
        f"{node.file}:{node.lineno}"
        for node in _nodes()
        if isinstance(node, ast.Attribute)
        and getattr(node.value, "id", "") in ("re", "regex")
        and node.attr in _USES
        and getattr(node.parent, "func", None) is not node
    ]


def _site(call):
    if not isinstance(call, ast.Call):
        return None
    given = {one.arg: one.value for one in call.keywords}
    library, use = getattr(getattr(call.func, "value", None), "id", ""), _name(call.func)
    if library in ("re", "regex", "timed_regex") and use in _USES:
        flags = given.get("flags") or next(iter(call.args[_USES[use] :]), None)
        source, flags = call.args[0], [*_values(flags), 0][0] if flags else 0
    elif use == "regex" and call.args:  # The detectors' own, which compiles on first use.
        source, flags, use = call.args[0], re.ASCII, "compile"
    elif use in ("Meta", "about") and "pattern" in given:
        source, flags, use = given["pattern"], 0, "search"
    else:
        return None
    if _holder(call) == "regex":
        return None
    patterns = []
    for text in _flat(_values(source)):
        with suppress(re.error):
            patterns += [] if isinstance(text, _Anything) else [re.compile(text, flags)]
    uses = _uses_of(call) if use == "compile" else {use}
    return Site(f"{call.file.as_posix()}:{_holder(call)}", call.lineno, patterns, uses)


def _uses_of(call):
    """The methods that are called on what holds the compiled pattern. Search, if none is seen."""
    if isinstance(call.parent, ast.Attribute):
        return {call.parent.attr}
    statement = next(one for one in _above(call) if isinstance(one, ast.stmt))
    is_named = isinstance(statement, ast.Assign) and not isinstance(statement.targets[0], ast.Tuple)
    name = _name(statement.targets[0]) if is_named else _holder(call)
    is_shared = not name.startswith("_") and name == _holder(call)
    seen = {one.attr for one in _index()[name, "use"] if is_shared or one.file == call.file}
    if isinstance(statement, ast.Assign) and name != _holder(call):  # A local variable.
        seen &= {one.attr for one in _index()[name, "use"] if _holder(one) == _holder(call)}
    for other in ("form", "pattern"):  # It is handed on, and used under one of these names.
        seen = seen or {one.attr for one in _index()[other, "use"] if one.file == call.file}
    return seen or {"search"}


@cache
def _index():
    found = defaultdict(list)
    for node in _nodes():
        if isinstance(node, ast.Call):
            found[_name(node.func), "call"].append(node)
        elif node.attr in _USES:
            found[_name(node.value), "use"].append(node)
    return found


def _name(node):
    if isinstance(node, ast.Call | ast.Subscript):
        return _name(node.func if isinstance(node, ast.Call) else node.value)
    return getattr(node, "id", None) or getattr(node, "attr", "")


def _above(node):
    while node := getattr(node, "parent", None):
        yield node


def _holder(node):
    *inner, top, _ = [node, *_above(node)]
    if isinstance(top, ast.ClassDef):
        top = inner[-1]
    targets = getattr(top, "targets", None) or [getattr(top, "target", None)]
    return getattr(top, "name", None) or _name(targets[0])


@cache
def _values(node, depth=0):
    """What an expression can come to."""
    if depth > _DEEPEST:
        return []
    if isinstance(node, ast.Call) and _name(node.func) == "escape":
        return [WORD]
    if isinstance(node, ast.Name) and (bound := _bound(node, depth + 1)) is not None:
        return bound
    found = _evaluated(node, depth)
    if isinstance(node, ast.ListComp | ast.GeneratorExp):
        return [*found, _values(node.elt, depth)]
    if not found and isinstance(node, ast.Attribute):
        return _fields(node.file, node.attr)
    if not found and isinstance(node, ast.Subscript):
        return [one for each in _values(node.value, depth) for one in _items(each)]
    if not found and isinstance(node, ast.Starred):
        return _values(node.value, depth)
    return found


def _evaluated(node, depth):
    """The expression's value for each choice of the local variables in it."""
    own = {one.id for one in ast.walk(node) if isinstance(getattr(one, "ctx", 0), ast.Store)
           and isinstance(one, ast.Name)}  # fmt: skip
    choices, source = {}, ast.unparse(node)
    for one in ast.walk(node):
        if not isinstance(one, ast.Name) or one.id in own:
            continue
        if (bound := _bound(one, depth + 1)) is None:
            continue
        field = getattr(one.parent, "attr", "")
        is_known = any(not isinstance(value, str) for value in bound)
        if not is_known and one.parent is not node and _fields(one.file, field):
            source = source.replace(f"{one.id}.{field}", f"{one.id}_{field}")
            choices[f"{one.id}_{field}"] = _fields(one.file, field)
        else:
            choices[one.id] = bound or [_Anything(WORD)]
    if not _is_pure(node):
        return []
    names, found = _globals(node.file) | {"re": _RE}, []
    unknown = [[word] * len(choices) for word in (_Anything(WORD), WORD.encode(), 32)]
    for chosen in (*islice(product(*choices.values()), _MOST), *unknown):
        if found and chosen in unknown:
            break
        with suppress(Exception):
            value = eval(source, {**names, **dict(zip(choices, chosen, strict=True))})
            value = list(value) if isinstance(value, abc.Iterator) else value
            found += [] if isinstance(value, _Anything) else [value]
    return found


def _globals(file):
    name = ".".join(("byleave", *file.with_suffix("").parts)).removesuffix(".__init__")
    return vars(importlib.import_module(name))


def _is_pure(node):
    """Whether it calls only what builds text, so that evaluating it does nothing else."""
    calls = {_name(one.func) for one in ast.walk(node) if isinstance(one, ast.Call)}
    return calls <= _PURE


_PURE = {"escape", "compile", "join", "format", "map", "sorted", "zip", "list", "tuple", "len"}
_PURE |= {"items", "values", "keys", "split", "replace", "encode", "isalnum", "enumerate"}
_PURE |= {
    "wording",
    "macro",
    "wordings",
    "strip",
    "table",
    "pop",
    "lower",
    "removesuffix",
    "rstrip",
    "sub",
    "str",
}


class _Anything(str):
    """A user's text, or any field of it."""

    def __getattr__(self, _):
        return self


def _bound(name, depth):
    """The values of a local variable, or None if it is not local."""
    for scope in (one for one in _above(name) if isinstance(one, (*_SCOPES, ast.Module))):
        if isinstance(scope, ast.Module) and not any(
            hasattr(n, "generators") for n in _above(name)
        ):
            return None
        places = [*_parameters(scope), *_stores(scope)]
        places = [one for one in places if name.id in (_name(one), getattr(one, "arg", None))]
        loops = [one for one in _above(name) if hasattr(one, "generators") or hasattr(one, "iter")]
        near = [one for one in places if any(up in loops for up in _above(one))]
        if isinstance(scope, ast.Module):
            places = near
        if places:
            return [value for one in near or places for value in _given_to(one, depth)]
    return None


@cache
def _stores(scope):
    names = (one for one in ast.walk(scope) if isinstance(one, ast.Name))
    return [one for one in names if isinstance(one.ctx, ast.Store)]


def _parameters(scope):
    return [*scope.args.args, *scope.args.kwonlyargs] if isinstance(scope, _SCOPES) else []


def _given_to(target, depth):
    parent = target.parent
    if isinstance(target, ast.arg):
        function = getattr(parent.parent, "name", "")
        names = [one.arg for one in parent.args if one.arg != "self"]
        calls = _index()[function, "call"] if re.search("str|bytes", ast.unparse(target)) else []
        calls = [one for one in calls if one.file.parts[0] == target.file.parts[0]]
        calls = [one for one in calls if one.file == target.file or function[0] != "_"]
        given = (dict(zip(names, one.args, strict=False)).get(target.arg) for one in calls)
        return [value for one in given if one for value in _values(one, depth)]
    if isinstance(parent, ast.Tuple):
        at = parent.elts.index(target)
        rows = (row for row in _given_to(parent, depth) if isinstance(row, tuple | list))
        return [row[at] for row in rows if len(row) > at]
    if isinstance(parent, ast.For | ast.comprehension):
        rows = (list(one) if isinstance(one, dict) else one for one in _values(parent.iter, depth))
        return [one for each in rows for one in _items(each)]
    if isinstance(parent, ast.Assign | ast.AnnAssign | ast.NamedExpr) and parent.value:
        return _values(parent.value, depth)
    return []


def _items(value):
    if not isinstance(value, dict | list | tuple | set | frozenset | abc.MappingView):
        return []
    return list(value.values() if isinstance(value, dict) else value)


def _flat(values):
    for value in values:
        if isinstance(value, str | bytes):
            yield value
        else:
            yield from _flat(_items(value))


@cache
def _fields(file, key):
    """The texts under this key: in the module's own records, or else in the nearest data files."""
    if key in ("", "name", "path", "text", "word"):
        return []
    records = [one for value in _globals(file).values() for one in _items(value)]
    if own := [getattr(one, key) for one in records if _has_text(one, key)]:
        return own
    data = [(path, values[key]) for path, values in _data().items() if key in values]
    if key == "pattern":  # Compiled patterns have such a field too.
        data = [pair for pair in data if pair[0] == file.with_suffix(".toml")]
    for is_near in (file.with_suffix(".toml").__eq__, lambda path: path.parent == file.parent):
        data = [pair for pair in data if is_near(pair[0])] or data
    if data:
        return [one for _, values in data for one in values]
    return [getattr(one, key) for one in LANGUAGES if _has_text(one, key)]


def _has_text(record, key):
    return isinstance(getattr(record, key, None), str)


@cache
def _data():
    """For each data file, every value by its key."""

    def add(value, found):
        for key, one in value.items() if isinstance(value, dict) else ():
            found.setdefault(key, []).append(one)
        for one in _items(value):
            add(one, found)
        return found

    return {
        path: add(tomllib.loads((ROOT / path).read_text(encoding="utf-8")), {})
        for path in (file.relative_to(ROOT) for file in sorted(ROOT.rglob("*.toml")))
        if path.parts[0] not in ("demo", "evals")
    }
