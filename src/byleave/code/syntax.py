"""Syntax trees, from ast-grep."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from pkgutil import resolve_name
from typing import Any

from ast_grep_py import SgNode, SgRoot

from byleave.code.languages import Language, language_of
from byleave.code.languages.rules import Rule

Span = tuple[int, int]

_CONTINUATION_OR_LAST_COMMA = re.compile(r"\\$|,(?=\s*[)\]}])", re.MULTILINE)
_DEEPEST = 120
_HUGE_LINE = 50_000
_VARIABLE = re.compile(r"\$(\$\$)?([A-Z_][A-Z\d_]*)")
# A token that the parser had to make up has no text.
_ERROR = {"any": [{"kind": "ERROR"}, {"regex": "^$"}]}


@lru_cache(maxsize=16)
def parse(text: str, language: Language) -> SgRoot:
    """The syntax tree of any text: what the grammar cannot read becomes ERROR nodes."""
    # A stray brace is an error in every grammar.
    return SgRoot("}" if is_too_deep(text, language) else text, language.name)


def is_too_deep(text: str, language: Language) -> bool:
    """Whether the grammar would abort the process on it, so that `parse` gives it no tree."""
    return _depth(text, language) > _DEEPEST


def _depth(text: str, language: Language) -> int:
    """About the most that the grammar would have to keep on its stack."""
    if language.stacks == "braces":
        return max(
            accumulate((1 if one == "{" else -1 for one in re.findall("[{}]", text)), initial=0)
        )
    if language.stacks == "indents":
        starts = set(re.findall(r"(?m)^(?: |[-?:] )*+", text))
        return len({*map(len, starts)}) + max(len(one.split()) for one in starts)
    return 0


def find(text: str, language: Language, *rules: Rule) -> list[SgNode]:
    """The nodes that match any of these rules of the language, in order."""
    if not (given := [as_rule(rule) for rule in rules if rule]):
        return []
    config: Any = {"rule": {"any": given}, "utils": language.rules.utils}
    return parse(text, language).root().find_all(config)


@lru_cache(maxsize=16)
def has_huge_line(text: str) -> bool:
    """Whether asking where each of many nodes stands is too slow: that walks the node's line."""
    return len(text) > _HUGE_LINE and max(map(len, text.split("\n"))) > _HUGE_LINE


def as_rule(rule: Rule) -> dict[str, Any]:
    return {"kind": rule} if isinstance(rule, str) else rule


def span_of(node: SgNode) -> Span:
    """Where the node starts and ends, in characters."""
    span = node.range()
    return span.start.index, span.end.index


def lines_of(node: SgNode) -> tuple[int, int]:
    """The node's first and last line, counted from 1."""
    span = node.range()
    first = span.start.line + 1
    return first, max(first, span.end.line + bool(span.end.column))


def line_of(node: SgNode) -> int:
    return node.range().start.line + 1


def field_text(node: SgNode, name: str) -> str:
    child = node.field(name)
    return child.text() if child else ""


def code_children(node: SgNode | None) -> list[SgNode]:
    """The node's children, without comments and punctuation."""
    children = node.named_children() if node else []
    return [child for child in children if not child.kind().endswith("comment")]


def enclosing(text: str, path: str, line: int) -> Span | None:
    """The first and last line of the innermost function around a line, else of the class.

    Decorators are included. A function on one line gives way to whatever is around it.
    """
    language = language_of(path)
    if language is None or has_huge_line(text):
        return None
    return _enclosing(text, language).get(line)


@lru_cache(maxsize=16)
def _enclosing(text: str, language: Language) -> dict[int, Span]:
    def by_size(rule: Rule) -> list[Span]:
        spans = map(lines_of, find(text, language, rule))
        return sorted(spans, key=lambda span: span[1] - span[0])

    functions = sorted(by_size(language.rules.functions), key=lambda span: span[0] == span[1])
    found: dict[int, Span] = {}
    for span in reversed([*functions, *by_size(language.rules.classes)]):
        found |= dict.fromkeys(range(span[0], span[1] + 1), span)
    return found


def outermost(nodes: Iterable[SgNode]) -> list[Span]:
    """The spans of those of the nodes, which come in order, that are inside no other."""
    spans: list[Span] = []
    for start, end in map(span_of, nodes):
        if not spans or start >= spans[-1][1]:
            spans.append((start, end))
    return spans


def blanked(text: str, spans: Iterable[Span]) -> str:
    """The text with spaces in place of the spans, so that every offset stays."""
    characters = list(text)
    for start, end in spans:
        characters[start:end] = " " * (end - start)
    return "".join(characters)


def without_comments(node: SgNode, language: Language) -> str:
    start = span_of(node)[0]
    config: Any = {"rule": as_rule(language.rules.comments)}
    spans = map(span_of, node.find_all(config))
    return blanked(node.text(), ((first - start, end - start) for first, end in spans))


def of_kinds(node: SgNode, kinds: Iterable[str]) -> list[SgNode]:
    """The nodes of these kinds, in order. The grammar must have each kind."""
    return node.find_all(any=[{"kind": kind} for kind in kinds])


def in_string(text: str, language: Language, line: int, column: int = 0) -> bool:
    """Whether a place is the literal text of a string. `column` counts characters from 0."""
    node, place = parse(text, language).root(), (line - 1, column)
    while inner := next((child for child in node.children() if _holds(child, place)), None):
        node = inner
    return "string" in node.kind() or "heredoc" in node.kind()


def error_nodes(text: str, language: Language) -> list[SgNode]:
    """What the grammar cannot read, and the tokens that it misses, in order."""
    if not (language.has_grammar and text.strip()):
        return []
    return find(text, language, _ERROR, language.rules.errors)


def errors_in(text: str, language: Language) -> int:
    """How many places do not parse. What only the strict parser refuses counts as one."""
    if language.strict_parser:
        try:
            resolve_name(language.strict_parser)(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return bool(text.strip()) + len(error_nodes(text, language))
        return 0
    return len(error_nodes(text, language))


def variables_in(template: str) -> list[str]:
    """The names of the `$NAME` and `$$$NAME` in a pattern or a fix."""
    return [name for _, name in _VARIABLE.findall(template)]


def fill(template: str, match: SgNode, text: str) -> str:
    """The template with what `$NAME` and `$$$NAME` matched in `text`."""

    def captured(variable: re.Match[str]) -> str:
        if not variable[1]:
            node = match.get_match(variable[2])
            return node.text() if node else variable[0]
        nodes = match.get_multiple_matches(variable[2])
        return text[span_of(nodes[0])[0] : span_of(nodes[-1])[1]] if nodes else ""

    return _VARIABLE.sub(captured, template)


def without_layout(code: str) -> str:
    """The same for two pieces of code that differ only in what a formatter decides."""
    code = "".join(_CONTINUATION_OR_LAST_COMMA.sub("", code).split())
    return code.replace(";", "").replace("(", "").replace(")", "").replace("'", '"')


def _holds(node: SgNode, place: tuple[int, int]) -> bool:
    span = node.range()
    return (span.start.line, span.start.column) <= place < (span.end.line, span.end.column)
