"""The uses that a change broke: found by text, then confirmed by syntax and imports."""

import ast
import re
from bisect import bisect_left, bisect_right
from collections import ChainMap, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import Literal, NamedTuple

from byleave.code.api.model import ApiChange, Caller
from byleave.code.api.parameters import Call, breaks_call
from byleave.code.api.python.definition import Import
from byleave.code.api.python.functions import Function
from byleave.code.api.python.project import Project, Target
from byleave.code.api.python.symbols import constructor
from byleave.code.api.python.syntax import annotation, dotted, imports, last_name, parse_around
from byleave.code.workspace import Workspace
from byleave.core.file_text import split_lines

_MAX_DEPTH = 12
_WORD = re.compile(r"\w+")
# The dot may end the line above.
_AFTER_DOT = re.compile(r"(?:\.|^)\s*+(\w+)")
_ALIAS = re.compile(r"\b(\w+) as (\w+)")
_SUBCLASS = re.compile(r"\s*class\s+(\w+)(.*)")


class _Value(NamedTuple):
    target: Target
    instance: bool = False


class _Typed(NamedTuple):
    """A name that holds an instance of the type written here."""

    written: str


Binding = Import | _Typed | ast.expr | None
Scope = ChainMap[str, Binding]
Mention = ast.expr | ast.alias
Harm = Literal["lost", "used", "called"]
Suspects = dict[Harm, dict[Hashable, list[int]]]
"""The indexes of changes, by what they do to a use and by the definition that it must lead to."""


def find_callers(
    workspace: Workspace, old: Project, new: Project, changes: Sequence[ApiChange]
) -> list[tuple[Caller, ...]]:
    by_word: dict[str, list[int]] = defaultdict(list)
    for index, change in enumerate(changes):
        for word in {name.rpartition(".")[2] for name in (change.name, *change.aliases)}:
            by_word[word].append(index)
    found: list[set[Caller]] = [set() for _ in changes]
    paths = _search(workspace, changes, by_word)
    words = set(by_word)
    # A call of `__init__` need not name the class whose constructor it reaches.
    by_word["__init__"] += [index for index, change in enumerate(changes) if change.parameter]
    suspects = {word: _suspects(changes, indexes) for word, indexes in by_word.items()}
    for path, lines in sorted(paths.items()):
        file = workspace.files.get(path)
        try:
            reader = _Uses(old, new, path, set(file.added if file else ()), words)
            for word, node, scope in reader.mentions(new.text(path), lines):
                for index in reader.reached(suspects[word], word, node, scope):
                    if reader.is_broken(changes[index], node, scope):
                        found[index].add(Caller(path, node.lineno))
        except (SyntaxError, RecursionError):
            new.unparsed.setdefault(path, "does not parse as Python")
    return [tuple(sorted(callers)) for callers in found]


def _suspects(changes: Sequence[ApiChange], indexes: list[int]) -> Suspects:
    suspects: Suspects = defaultdict(lambda: defaultdict(list))
    for index in indexes:
        change = changes[index]
        if change.aspect == "name":
            suspects["lost"][change.symbol.origin].append(index)
        elif change.new and not change.parameter:
            suspects["used"][change.new.origin].append(index)
        elif change.new and change.new.header:
            suspects["called"][change.new.header[:2]].append(index)
    return suspects


def _search(
    workspace: Workspace, changes: Sequence[ApiChange], by_word: dict[str, list[int]]
) -> dict[str, set[int]]:
    """The lines that hold a word. Subclasses share a constructor, so their names join the words."""
    paths: dict[str, set[int]] = defaultdict(set)
    pending = set(by_word)
    while pending:
        matches = workspace.after.grep(pending, globs=["*.py"])
        # A member is reached only through a dot.
        bare = {w for w in pending if not all(changes[at].symbol.is_member for at in by_word[w])}
        for path, line, text in matches:
            if bare & {*_WORD.findall(text)} or pending & {*_AFTER_DOT.findall(text)}:
                paths[path].add(line)
        known = set(by_word)
        for heir in filter(None, (_SUBCLASS.match(match.text) for match in matches)):
            for base in pending.intersection(_WORD.findall(heir[2])):
                for index in by_word[base][:]:
                    if changes[index].parameter and index not in by_word[heir[1]]:
                        by_word[heir[1]].append(index)
        pending = set(by_word) - known
    return paths


class _Uses:
    def __init__(
        self, old: Project, new: Project, path: str, edited: set[int], words: set[str]
    ) -> None:
        self.old, self.new, self.path = old, new, path
        self.edited, self.words = edited, words
        self._sources: dict[ast.alias, Import] = {}
        self._lines: list[int] = []

    def mentions(self, text: str, having: set[int]) -> Iterator[tuple[str, Mention, Scope]]:
        """`having` are the lines that have one of the words."""
        lines = split_lines(text)
        aliases = (pair for line in lines if " as " in line for pair in _ALIAS.findall(line))
        renamed = {new for old, new in aliases if old in self.words}
        others = (
            n for n, line in enumerate(lines, 1) for w in (".__init__", *renamed) if w in line
        )
        self._lines = sorted({*having, *others})
        tree = parse_around(text, self._lines)
        yield from self._walk(tree, ChainMap(_bindings(tree.body, top=True)), "")

    def _walk(self, node: ast.AST, scope: Scope, cls: str) -> Iterator[tuple[str, Mention, Scope]]:
        if isinstance(node, Function | ast.Lambda):
            scope = scope.new_child(_locals(node, cls))
            cls = ""
        elif isinstance(node, ast.ClassDef):
            cls = f"{cls}.{node.name}".lstrip(".")
        elif isinstance(node, ast.Import | ast.ImportFrom):
            for _, source, alias in imports(node):
                whole = source if source.name else Import(alias.name)
                self._sources[alias] = whole
                for word in self.words.intersection([*whole.module.split("."), whole.name]):
                    yield word, alias, scope
        elif isinstance(node, ast.Name | ast.Attribute | ast.Call):
            for word in self._words(node, scope):
                yield word, node, scope
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.stmt) or self._holds_word(child):
                yield from self._walk(child, scope, cls)

    def _holds_word(self, node: ast.stmt) -> bool:
        start = min(one.lineno for one in (node, *getattr(node, "decorator_list", ())))
        return bisect_left(self._lines, start) < bisect_right(self._lines, node.end_lineno or start)

    def _words(self, node: ast.expr, scope: Scope) -> set[str]:
        named = node.func if isinstance(node, ast.Call) else node
        word = named.attr if isinstance(named, ast.Attribute) else dotted(named)
        bound = scope.get(word) if isinstance(named, ast.Name) else None
        if word == "__init__" and isinstance(node, ast.Call):
            return {word}
        return self.words & {word, bound.name if isinstance(bound, Import) else ""}

    def reached(self, suspects: Suspects, word: str, node: Mention, scope: Scope) -> Iterator[int]:
        """The changes to what the mention leads to, or led to. Its namesakes cost nothing."""
        for harm, by_definition in suspects.items():
            definitions: Sequence[Hashable] = ()
            if harm == "lost":
                definitions = self._lost(word, node, scope)
            elif harm == "called" and isinstance(node, ast.Call):
                definitions = self._called(node, scope)
            elif harm == "used" and not isinstance(node, ast.alias | ast.Call):
                value = self._value(node, scope)
                definitions = [value.target.origin] if value else []
            for definition in definitions:
                yield from by_definition.get(definition, ())

    def is_broken(self, change: ApiChange, node: Mention, scope: Scope) -> bool:
        """Whether a change that the mention has `reached` breaks it."""
        if change.aspect == "name":
            return True
        if isinstance(node, ast.Call):
            return breaks_call(change, self._call(node, scope))
        stored = isinstance(getattr(node, "ctx", None), ast.Store)
        if change.new and change.new.read_only and change.symbol.kind == "property" and not stored:
            return False
        return node.lineno not in self.edited

    def _called(self, node: ast.Call, scope: Scope) -> list[tuple[str, int]]:
        """The path and line of the header that takes the arguments, if that is known."""
        value = self._value(node.func, scope)
        if value is None or value.instance:
            return []
        if value.target.kind == "class":
            return [constructor(self.new, value.target)[1][:2]]
        return [(value.target.path, value.target.definition.line)]

    def _call(self, node: ast.Call, scope: Scope) -> Call:
        value = self._value(node.func, scope)
        owner = (
            self._value(node.func.value, scope) if isinstance(node.func, ast.Attribute) else None
        )
        receiver = bool(value and value.target.definition.unbound and owner and not owner.instance)
        plain = [arg for arg in node.args if not isinstance(arg, ast.Starred)]
        keywords = [keyword.arg for keyword in node.keywords]
        return Call(
            max(0, len(plain) - receiver),
            frozenset(filter(None, keywords)),
            spread=len(plain) < len(node.args) or None in keywords,
            edited=not self.edited.isdisjoint(range(node.lineno, (node.end_lineno or 0) + 1)),
        )

    def _lost(self, word: str, node: Mention, scope: Scope) -> list[str]:
        """The origins that it led to before, if it leads nowhere now."""
        if isinstance(node, ast.Attribute):
            owner = self._value(node.value, scope)
            if owner is None or self.new.member(owner.target, word):
                return []
            formers = (self._former(one) for one in self.new.lineage(owner.target))
            members = (self.old.member(former, word) for former in formers if former)
            return [member.origin for member in members if member]
        source = self._sources[node] if isinstance(node, ast.alias) else scope.get(dotted(node))
        if isinstance(source, Import):
            if self.new.imported(self.path, source):
                return []
            was = self.old.imported(self.path, source)
            return [was.origin, f"{was.path}:"] if was else []
        if not isinstance(node, ast.Name) or word in scope or self.new.lookup(self.path, word):
            return []
        was = self.old.lookup(self.path, word)
        return [was.origin] if was else []

    def _former(self, target: Target) -> Target | None:
        if target.kind == "class":
            return self.old.resolve(target.path, target.qualified)
        return target if target.kind == "module" else None

    def _value(self, node: ast.expr, scope: Scope, depth: int = 0) -> _Value | None:
        if depth > _MAX_DEPTH:
            return None
        if isinstance(node, ast.Name):
            return self._named(node.id, scope, depth)
        if isinstance(node, ast.Await):
            return self._value(node.value, scope, depth + 1)
        if isinstance(node, ast.Attribute):
            owner = self._value(node.value, scope, depth + 1)
            return self._held(owner and self.new.member(owner.target, node.attr))
        if not isinstance(node, ast.Call):
            return None
        if last_name(node) == "super":
            own = self._named("self", scope, depth)
            bases = self.new.lineage(own.target)[1:] if own else []
            return _Value(bases[0], True) if bases else None
        called = self._value(node.func, scope, depth + 1)
        if called is None or called.instance:
            return None
        if called.target.kind == "class":
            return _Value(called.target, True)
        return self._instance(called.target.path, called.target.definition.returns)

    def _named(self, name: str, scope: Scope, depth: int) -> _Value | None:
        if name not in scope:
            return self._held(self.new.lookup(self.path, name))
        bound = scope[name]
        if isinstance(bound, Import):
            return self._held(self.new.imported(self.path, bound))
        if isinstance(bound, _Typed):
            return self._instance(self.path, bound.written)
        return self._value(bound, scope, depth + 1) if bound else None

    def _held(self, target: Target | None) -> _Value | None:
        """An instance of the variable's type, if that is known."""
        if target and target.kind in ("variable", "attribute", "property"):
            written = target.definition.returns or target.definition.made_by
            return self._instance(target.path, written) or _Value(target)
        return _Value(target) if target else None

    def _instance(self, path: str, written: str | None) -> _Value | None:
        match = re.match(r"(?:Optional\[)?([\w.]+)", written or "")
        target = self.new.resolve(path, match[1]) if match else None
        return _Value(target, True) if target and target.kind == "class" else None


def _locals(node: Function | ast.Lambda, cls: str) -> dict[str, Binding]:
    names = _bindings([] if isinstance(node, ast.Lambda) else node.body, top=False)
    for arg in ast.iter_child_nodes(node.args):
        if isinstance(arg, ast.arg):
            written = cls if arg.arg == "self" else annotation(arg.annotation)
            names[arg.arg] = _Typed(written) if written else None
            if arg.arg == "cls" and cls:
                names["cls"] = ast.parse(cls, mode="eval").body
    return names


def _bindings(body: list[ast.stmt], top: bool) -> dict[str, Binding]:
    """What each name of one scope holds. None where that is unknown, or changes."""
    names: dict[str, Binding] = {}
    values: dict[ast.AST | None, _Typed | ast.expr] = {}
    pending: list[ast.AST] = [*reversed(body)]
    while pending:
        node = pending.pop()
        if isinstance(node, Function | ast.ClassDef):
            names |= {} if top else {node.name: None}
            continue
        if isinstance(node, ast.Import | ast.ImportFrom):
            names |= {name: source for name, source, _ in imports(node)}
        elif isinstance(node, ast.Assign):
            values |= dict.fromkeys(node.targets, node.value)
        elif isinstance(node, ast.AnnAssign):
            values[node.target] = _Typed(annotation(node.annotation) or "")
        elif isinstance(node, ast.withitem):
            values[node.optional_vars] = node.context_expr
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            value, earlier = values.get(node), names.get(node.id)
            alike = (
                isinstance(value, ast.Call)
                and isinstance(earlier, ast.Call)
                and dotted(value.func) == dotted(earlier.func)
            )
            names[node.id] = value if node.id not in names or alike else None
        pending += reversed(list(ast.iter_child_nodes(node)))
    return names
