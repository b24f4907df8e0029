"""The uses that a change broke: found by text, then confirmed by syntax and imports."""

import posixpath
import re
from collections.abc import Sequence
from functools import cached_property, partial

from ast_grep_py import SgNode

from byleave.code.api.go.project import Project
from byleave.code.api.go.source import imports
from byleave.code.api.model import ApiChange, Caller
from byleave.code.api.parameters import breaks_call
from byleave.code.api.uses import by_text, confirmed_callers, positional_call
from byleave.code.languages import GO
from byleave.code.syntax import code_children, field_text, line_of, of_kinds, parse
from byleave.code.workspace import Workspace

_WORDS = ("identifier", "field_identifier", "type_identifier")
_SELECTORS = {"selector_expression": "operand", "qualified_type": "package"}


def find_callers(
    workspace: Workspace, old: Project, new: Project, changes: Sequence[ApiChange]
) -> list[tuple[Caller, ...]]:
    words = [posixpath.basename(change.symbol.short_name) for change in changes]
    matches = workspace.after.grep(words, globs=["*.go"])
    return confirmed_callers(workspace, changes, words, matches, partial(_Uses, old, new))


class _Uses:
    def __init__(self, old: Project, new: Project, path: str, edited: set[int]) -> None:
        text = new.files.text(path)
        self._old, self._text, self._path, self._edited = old, text, path, edited
        self._imports = {name: old.folder_of(full) for name, full in imports(text).items()}

    def broken_by(self, change: ApiChange, near: list[tuple[int, str]]) -> list[int]:
        symbol = change.symbol
        folder = posixpath.dirname(symbol.path)
        if symbol.kind == "module":
            quoted = ((line, re.search(r'"(.+)"', text)) for line, text in near)
            return [n for n, name in quoted if name and self._old.folder_of(name[1]) == folder]
        prefixes = [f"{name}." for name, place in self._imports.items() if place == folder]
        if posixpath.dirname(self._path) == folder and not prefixes:
            prefixes = [""]
        if not prefixes or change.kind == "added":
            return []
        member = symbol.kind in ("method", "attribute")
        owners = [name.split(".")[-2] for name in (change.name, *change.aliases)] if member else []
        return [
            line_of(node)
            for node in self._words.get(symbol.short_name, ())
            if (use := self._member(node, prefixes, owners) if member else _name(node, prefixes))
            if self._breaks(change, use)
        ]

    @cached_property
    def _words(self) -> dict[str, list[SgNode]]:
        return by_text(of_kinds(parse(self._text, GO).root(), _WORDS))

    def _member(self, node: SgNode, prefixes: list[str], owners: list[str]) -> SgNode | None:
        """The use, where the function around it shows the type of the value."""
        types = "|".join(re.escape(prefix + owner) for prefix in prefixes for owner in owners)
        above = node.ancestors()
        if [one.kind() for one in above[:2]] == ["literal_element", "keyed_element"]:
            is_key = above[0].prev() is None
            return node if is_key and re.fullmatch(types, field_text(above[3], "type")) else None
        value = field_text(above[0], "operand")
        if node.kind() != "field_identifier" or not value.isidentifier():
            return None
        scope = above[-2].text()
        if re.search(rf"\b{value}( \*?|\s*:?= (&|new\()?)({types})\b(?!\.)", scope):
            return above[0]
        made = re.search(rf"\b{value}(?:, \w+){{0,9}} :?= ([\w.]+)\(", scope)
        qualifier, _, name = made[1].rpartition(".") if made else ("", "", "")
        if name and f"{qualifier}.".lstrip(".") in prefixes:
            folder = self._imports.get(qualifier, posixpath.dirname(self._path))
            maker = self._old.find(folder or "", name)
            result = re.match(r"[(*]*(\w+)", maker.returns or "") if maker else None
            return above[0] if result and result[1] in owners else None
        return None

    def _breaks(self, change: ApiChange, use: SgNode) -> bool:
        if change.aspect == "name":
            return True
        call = use.parent()
        # Whether an argument or a result still fits a new type is for the compiler to say.
        if not call or call.kind() != "call_expression" or change.aspect.endswith("type"):
            return False
        arguments = code_children(call.field("arguments"))
        spread = any(one.kind() == "variadic_argument" for one in arguments)
        spread |= [one.kind() for one in arguments] == ["call_expression"]
        return breaks_call(change, positional_call(call, spread, self._edited))


def _name(node: SgNode, prefixes: list[str]) -> SgNode | None:
    parent, *above = node.ancestors()
    if side := _SELECTORS.get(parent.kind()):
        qualifier = field_text(parent, side)
        if qualifier != node.text():
            return parent if f"{qualifier}." in prefixes else None
    declares = field_text(parent, "name") == node.text() or node.kind() == "field_identifier"
    is_key = above and above[0].kind() == "keyed_element" and parent.prev() is None
    return node if "" in prefixes and not declares and not is_key else None
