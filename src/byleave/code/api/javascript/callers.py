"""The uses that a change broke: found by text, then confirmed by syntax and imports."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from ast_grep_py import SgNode

from byleave.code.api.javascript.manifest import SUFFIXES
from byleave.code.api.javascript.module import WHOLE, Import, syntax_tree
from byleave.code.api.javascript.project import Project
from byleave.code.api.javascript.reach import SPECIFIER, import_word
from byleave.code.api.javascript.symbols import origin_of
from byleave.code.api.model import ApiChange, Caller, Symbol
from byleave.code.api.parameters import breaks_call
from byleave.code.api.uses import by_text, confirmed_callers, positional_call
from byleave.code.syntax import code_children, field_text, line_of, of_kinds
from byleave.code.workspace import Workspace

_KEYS = ("property_identifier", "shorthand_property_identifier")


def find_callers(
    workspace: Workspace, old: Project, new: Project, changes: Sequence[ApiChange]
) -> list[tuple[Caller, ...]]:
    words = [_word(change) for change in changes]
    found = workspace.after.grep(words, globs=[f"*{end}" for end in SUFFIXES])
    matches = (match for match in found if "node_modules/" not in match.path)
    return confirmed_callers(workspace, changes, words, matches, partial(_Uses, old, new))


def _word(change: ApiChange) -> str:
    name = change.name if change.old and change.aspect != "required" else change.symbol.owner
    name = name.removesuffix(".constructor").rpartition(".")[2]
    whole = change.symbol.kind == "module" or name == "default"
    return import_word(change.symbol.path) if whole else name


class _Uses:
    def __init__(self, old: Project, new: Project, path: str, edited: set[int]) -> None:
        self._old, self._new, self._path, self._edited = old, new, path, edited
        self._text = new.files.text(path)
        self._nodes: dict[tuple[str, ...], dict[str, list[SgNode]]] = {}

    def broken_by(self, change: ApiChange, near: list[tuple[int, str]]) -> list[int]:
        symbol = change.symbol
        imports = [(n, found[1]) for n, text in near if (found := SPECIFIER.search(text))]
        if symbol.kind == "module":
            lost = [(n, one) for n, one in imports if not self._new.locate(self._path, one)]
            return [n for n, one in lost if self._old.locate(self._path, one) == symbol.path]
        if change.aspect in ("type", "parameter-type", "kind"):
            return []
        if "." in symbol.origin.rpartition(":")[2]:
            return [line_of(use) for use in self._member_uses(change) if self._breaks(change, use)]
        bound = self._bound(symbol.origin, symbol.short_name)
        if change.aspect == "name":
            gone = any(self._is_gone(source) for source in bound.values())
            return [n for n, text in near if gone and not text.lstrip().startswith(("/", "*"))]
        uses = (use for name in bound for use in self._mentions(name))
        return [line_of(use) for use in uses if self._breaks(change, use)]

    def _bound(self, origin: str, name: str) -> dict[str, Import]:
        """This file's names for what was declared at `origin`."""
        path, _, declared = origin.rpartition(":")
        word, text = import_word(path), self._text
        if name not in text and not (word in text and (declared in text or word in self._imports)):
            return {}
        module = self._new.module(self._path)
        sources = {
            f"export {n}": one for n, one in module.exports.items() if isinstance(one, Import)
        }
        for local, source in module.imports.items():
            sources[local] = source
            if source.name == WHOLE and re.search(
                rf"\b{re.escape(f'{local}.{name}')}\b", self._text
            ):
                sources[f"{local}.{name}"] = Import(source.specifier, name)
        return {
            local: source
            for local, source in sources.items()
            if source.name in (name, declared) or word in source.specifier
            if (found := self._old.imported(self._path, source)) and origin_of(found) == origin
        }

    @cached_property
    def _imports(self) -> str:
        return "\n".join(SPECIFIER.findall(self._text))

    def _is_gone(self, source: Import) -> bool:
        return self._new.imported(self._path, source) is None

    def _mentions(
        self, written: str, kinds: tuple[str, ...] = ("identifier", "member_expression")
    ) -> list[SgNode]:
        if kinds not in self._nodes:
            self._nodes[kinds] = by_text(of_kinds(syntax_tree(self._text, self._path), kinds))
        return self._nodes[kinds].get(written, [])

    def _member_uses(self, change: ApiChange) -> Iterator[SgNode]:
        symbol = change.symbol
        owners = self._owners(symbol, change.aliases)
        if not owners:
            return
        if change.kind == "added" or change.aspect == "required":
            yield from (
                use for owner in owners for use in self._mentions(owner) if _lacks(use, symbol)
            )
            return
        names = "|".join(map(re.escape, owners))
        typed = re.findall(
            rf"(?<![\w$])([\w$]++)\??\s*(?::|=\s*new)\s*(?:{names})\b(?![.\[])", self._text
        )
        for node in self._mentions(symbol.short_name, _KEYS):
            parent, *above = node.ancestors()
            if parent.kind() == "member_expression":
                if field_text(parent, "object").removeprefix("this.") in (*owners, *typed):
                    yield parent
            elif _receiver(above[0] if parent.kind() == "pair" else parent) in owners:
                yield node

    def _owners(self, symbol: Symbol, aliases: Sequence[str]) -> list[str]:
        """This file's names for the types and functions that have the member."""
        path, _, declared = symbol.origin.rpartition(":")
        first = declared.partition(".")[0]
        names = {
            n.removesuffix(f".{symbol.short_name}").removesuffix(".constructor")
            for n in (symbol.name, *aliases)
        }
        names = {name.rpartition(".")[2] for name in names}
        found = [self._old.exported(path, name) for name in names]
        origins = {(origin_of(one), one.name) for one in found if one}
        # A class that stops inheriting a member takes nothing from the users of its base.
        if first in names or not self._new.exported(path, first):
            origins.add((f"{path}:{first}", first))
        return [local for origin, name in origins for local in self._bound(origin, name)]

    def _breaks(self, change: ApiChange, use: SgNode) -> bool:
        call = use.parent()
        if not change.parameter:
            return True
        if not call or call.kind() not in ("call_expression", "new_expression"):
            return False
        arguments = code_children(call.field("arguments"))
        spread = any(one.kind() == "spread_element" for one in arguments)
        return breaks_call(change, positional_call(call, spread, self._edited))


def _receiver(node: SgNode) -> str:
    """The function, component or type that an object or a JSX attribute is given to."""
    parent = node.parent()
    if parent is None or node.kind() not in ("object", "jsx_attribute"):
        return ""
    if parent.kind() == "arguments" and (call := parent.parent()):
        return field_text(call, "function") or field_text(call, "constructor")
    written = field_text(parent, "name" if node.kind() == "jsx_attribute" else "type")
    return written.lstrip(": ")


def _lacks(use: SgNode, option: Symbol) -> bool:
    """Whether it is a call that spells out its options, without this one."""
    call = use.parent()
    if call is None or option.short_name == "children":
        return False
    element = call.kind() in ("jsx_opening_element", "jsx_self_closing_element")
    literal = any(one.kind() == "object" for one in code_children(call.field("arguments")))
    given = {one.text() for one in of_kinds(call, _KEYS)}
    return (element or literal) and "..." not in call.text() and option.short_name not in given
