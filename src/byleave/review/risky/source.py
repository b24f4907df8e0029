"""What a file's names stand for and how its strings are made, by its language's rules."""

import re
from collections.abc import Container
from functools import cached_property
from typing import NamedTuple

from ast_grep_py import SgNode

from byleave.code.languages import Language
from byleave.code.languages.rules import Rule
from byleave.code.syntax import code_children, find, span_of

Piece = str | SgNode
"""Literal text, or a value that may be anything."""

CONSTANT = "?"
"""Stands in the text for a value that is fixed or harmless."""

FROM_OUTSIDE = re.compile(
    r"\breq(?:uest)?\.|\b(?:input|FormValue|Param|Query\(\)\.Get)\(|\$_(?:GET|POST|REQUEST)\b"
    r"|\b(?:params|argv)\["
)
_CONSTANT_NAME = re.compile(
    r"(?:(?:[a-z_]\w*|[A-Z][^\Wa-z]*[a-z]\w*)\.)*(?:_*[A-Z][A-Z\d_]+|__\w+__)"
)
_MARK = re.compile(
    r"%%|\{\{|\}\}|%(?:\((?P<key>\w+)\)|\[(?P<place>\d+)\])?[-+#\d.]*(?P<verb>[a-z])"
    r"|\{(?P<name>\w*+)[^{}\s]*\}"
)
_KEYWORD = re.compile(r"(\w+)\s*=(?!=)")
_NUMBER_VERBS = tuple("dift")
_SELF = ("self", "cls", "this")
_REQUEST = ("req", "request")
_MAX_STEPS = 300
_MAX_BINDINGS = 12
_MAX_NAME = 200


class _Text(NamedTuple):
    """The nodes that each of the language's `TextRules` matches, with their captures."""

    literals: dict[SgNode, SgNode]
    slots: dict[SgNode, SgNode]
    joins: dict[SgNode, SgNode]
    formats: dict[SgNode, SgNode]
    groups: dict[SgNode, SgNode]
    harmless: dict[SgNode, SgNode]
    unsent: dict[SgNode, SgNode]


class Source:
    def __init__(self, text: str, language: Language) -> None:
        self.text, self.language, self.rules = text, language, language.rules
        self.expanded: set[SgNode] = set()
        """The nodes that have been read as a part of some longer string."""
        self._steps = 0

    def find(self, *rules: Rule) -> list[SgNode]:
        return find(self.text, self.language, *rules)

    def called(self, call: SgNode, endings: Container[str]) -> str:
        """The full name of what is called, or nothing if its last part is none of the `endings`.

        `?` stands for a name that the file binds.
        """
        start, end = span_of(call)[0], span_of(call["ARGUMENTS"])[0]
        # In a long chain of calls only the last link says anything.
        written = self._tidy(self.text[max(start, end - _MAX_NAME) : end].partition("<")[0])
        if self.full_name(written).rpartition(".")[2] not in endings:
            return ""
        head, dot, rest = written.partition(".")
        is_own = head not in self._aliases and self._bindings_of(head, call)
        return f"?{dot}{rest}" if is_own else self.full_name(written)

    def full_name(self, written: str) -> str:
        """`subprocess.run` for `sp.run` after `import subprocess as sp`."""
        return self._tidy(_resolved(written, self._aliases))

    def pieces(self, node: SgNode) -> list[Piece]:
        """What the string is put together from, in order."""
        self._steps = 0
        return self._pieces(node, own=True)

    def is_constant(self, node: SgNode) -> bool:
        self._steps = 0
        return self._is_constant(node)

    def values_of(self, variable: SgNode) -> list[SgNode]:
        """What the file is seen to assign to a name."""
        bindings = self._bindings_of(variable.text()[:_MAX_NAME], variable)
        return [value for one in bindings[:_MAX_BINDINGS] if (value := one.get_match("VALUE"))]

    @cached_property
    def strings(self) -> _Text:
        rules = (getattr(self.rules.text, name) for name in _Text._fields)
        return _Text(*({node: node for node in self.find(rule)} for rule in rules))

    def _pieces(self, node: SgNode, own: bool) -> list[Piece]:
        """The pieces. `own` is false once a variable has been followed to another statement."""
        strings = self.strings
        self._steps += 1
        if self._steps > _MAX_STEPS:
            return [node]
        if node in strings.harmless:
            return [CONSTANT]
        if node in strings.literals:
            pieces = self._literal(node, own)
        elif match := strings.joins.get(node):
            pieces = [piece for part in _parts(match) for piece in self._pieces(part, own)]
        elif match := strings.formats.get(node):
            pieces = self._formatted(match, own)
        elif match := strings.groups.get(node):
            # An empty list is there to be filled.
            parts = _parts(match)
            return [CONSTANT] if parts and all(map(self._is_constant, parts)) else [node]
        else:
            return self._variable(node)
        if own:
            self.expanded.add(node)
        return pieces

    def _is_constant(self, node: SgNode) -> bool:
        return all(isinstance(piece, str) for piece in self._pieces(node, own=False))

    def _literal(self, node: SgNode, own: bool) -> list[Piece]:
        pieces: list[Piece] = []
        if not (parts := code_children(node)):
            return [node.text().lstrip("@").strip("\"'`")]
        for part in parts:
            if (slot := self.strings.slots.get(part)) and (inner := _parts(slot)):
                pieces += self._pieces(inner[0], own)
            elif not part.kind().endswith(("_start", "_end")):
                pieces.append(re.sub(r"\\[nrt\n]", " ", part.text()).replace("\\", ""))
        return pieces

    def _formatted(self, match: SgNode, own: bool) -> list[Piece]:
        given = [*filter(None, [match.get_match("FIRST")]), *match.get_multiple_matches("VALUES")]
        values = [one for one in given if _starts_a_value(one)]
        template = self._pieces(match["TEXT"], own)
        if not all(isinstance(piece, str) for piece in template):
            return template + [piece for value in values for piece in self._pieces(value, False)]
        by_key = {str(at): value for at, value in enumerate(values)}
        by_key |= {named[1]: value for value in values if (named := _KEYWORD.match(value.text()))}
        text, done, at = "".join(map(str, template)), 0, 0
        pieces: list[Piece] = []
        for mark in (mark for mark in _MARK.finditer(text) if mark.lastgroup):
            key = mark["key"] or mark["name"] or str(int(mark["place"] or at + 1) - 1)
            # Rust's `{name}` takes the variable of that name.
            others = self._bindings_of(key, match)[:1] or values[-1:] or [match]
            value = by_key.get(key, others[0])
            is_number = mark["verb"] in _NUMBER_VERBS or (key.isupper() and key not in by_key)
            pieces += [text[done : mark.start()]]
            pieces += [CONSTANT] if is_number else self._pieces(value, own)
            done, at = mark.end(), at + 1
        return [*pieces, text[done:]]

    def _variable(self, node: SgNode) -> list[Piece]:
        name = node.text()[:_MAX_NAME]
        bindings, values = self._bindings_of(name, node), self.values_of(node)
        if bindings and len(values) == len(bindings):
            pieces = [piece for value in values for piece in self._pieces(value, own=False)]
            if all(isinstance(piece, str) for piece in pieces):
                return pieces if len(values) == 1 else [CONSTANT]
        # A field of a variable can be in capitals too, as `user.ID` and `request.GET` are.
        owner, dot, _ = name.partition(".")
        varies = (
            dot and owner not in _SELF and (owner in _REQUEST or self._bindings_of(owner, node))
        )
        varies = varies or any(FROM_OUTSIDE.search(value.text()) for value in values)
        return [CONSTANT] if _CONSTANT_NAME.fullmatch(name) and not varies else [node]

    def _bindings_of(self, name: str, use: SgNode) -> list[SgNode]:
        """Those of the nearest function around the use that has any, else those of the file."""
        scopes = self._bindings.get(name)
        if not scopes:
            return []
        return next((scopes[up] for up in (*use.ancestors(), None) if up in scopes), [])

    @cached_property
    def _bindings(self) -> dict[str, dict[SgNode | None, list[SgNode]]]:
        functions = set(self.find(self.rules.functions))
        found: dict[str, dict[SgNode | None, list[SgNode]]] = {}
        for name in self.find(self.rules.bindings):
            # A function's own name belongs to the scope around it.
            around = (up for up in name.ancestors() if up in functions and up.field("name") != name)
            found.setdefault(name.text(), {}).setdefault(next(around, None), []).append(name)
        return found

    @cached_property
    def _aliases(self) -> dict[str, str]:
        aliases: dict[str, str] = {}
        for match in self.find(self.rules.imports):
            parts = filter(None, map(match.get_match, ("MODULE", "NAME")))
            name = ".".join(self._tidy(part.text()) for part in parts)
            aliases[match["ALIAS"].text()] = _resolved(name, aliases)
        return aliases

    def _tidy(self, name: str) -> str:
        return re.sub("::|->", ".", "".join(re.sub(self.rules.not_in_names, "", name).split()))


def _resolved(name: str, aliases: dict[str, str]) -> str:
    head, dot, rest = name.partition(".")
    return aliases.get(head, head) + dot + rest


def _starts_a_value(node: SgNode) -> bool:
    """A macro's arguments come as loose tokens, and the first of each stands for it."""
    before = node.prev()
    if before and (before.kind() in (".", "::", "!") or before.kind() == "identifier"):
        return False
    return node.is_named() and not node.kind().endswith("comment")


def _parts(match: SgNode) -> list[SgNode]:
    return [*filter(None, map(match.get_match, ("LEFT", "RIGHT")))] or code_children(match)
