"""The test cases that a file defines, in Python, JavaScript, TypeScript and Go."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ast_grep_py import SgNode

from byleave.code.syntax import lines_of, of_kinds, parse

LANGUAGES = ("python", "javascript", "typescript", "tsx", "go")

_FUNCTIONS = {
    "python": (("function_definition",), "test"),
    "go": (("function_declaration", "method_declaration"), "(Test|Fuzz)(?!Main$)"),
}
_JS_RUNNER = (
    r"^(?:test|it|specify)"
    r"(?:\.(?:only|skip|serial|failing|concurrent|each|for|skipIf|runIf))*(?:$|[(`])|^x(?:it|test)$"
)


@dataclass(frozen=True)
class Case:
    name: str
    first: int
    last: int
    code: str
    """With its decorators or its table of cases, and without its name."""


def cases_in(text: str, language: str) -> list[Case]:
    root = parse(text, language).root()
    found = _functions(root, language) if language in _FUNCTIONS else _calls(root)
    return [
        Case(name.text().strip("'\"`"), *lines_of(node), node.text().replace(name.text(), "", 1))
        for name, node in found
    ]


def _functions(root: SgNode, language: str) -> Iterator[tuple[SgNode, SgNode]]:
    kinds, prefix = _FUNCTIONS[language]
    for node in of_kinds(root, kinds):
        name, parent = node.field("name"), node.parent()
        if not (name and parent and re.match(prefix, name.text())):
            continue
        whole = parent if parent.kind() == "decorated_definition" else node
        nested = any(outer.kind() in kinds for outer in node.ancestors())
        if not nested and not re.match(r"@(\w+\.)?fixture\b", whole.text()):
            yield name, whole


def _calls(root: SgNode) -> Iterator[tuple[SgNode, SgNode]]:
    for node in root.find_all(
        kind="call_expression", has={"field": "function", "regex": _JS_RUNNER}
    ):
        listed = node.field("arguments")
        arguments = listed.named_children() if listed else []
        if len(arguments) > 1 and arguments[0].kind() in ("string", "template_string"):
            yield arguments[0], node
