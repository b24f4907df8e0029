"""Dynamic evaluation, injection, unsafe loading, TLS checks turned off, and debuggers."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ast_grep_py import SgNode

from byleave.code.paths import is_example, is_test, language_of
from byleave.code.syntax import code_children, lines_of, without_layout
from byleave.core.change import ChangedFile, Side
from byleave.core.file_text import split_lines
from byleave.core.finding import Finding
from byleave.review.check import CheckResult, ReviewInput
from byleave.review.excerpt import at_node
from byleave.review.introduced import Occurrence, introduced
from byleave.review.risky.rules import DEBUGGER
from byleave.review.risky.search import Found, search
from byleave.review.risky.source import GRAMMARS

_MAY_BE_EMPTY = ("module", "program", "statement_block", "statement_list")


def check(review: ReviewInput) -> Iterable[CheckResult]:
    def scan(file: ChangedFile, side: Side) -> Iterator[Occurrence]:
        path = file.path_on(side)
        language = language_of(path)
        if language is None or language not in GRAMMARS:
            return
        text = review.workspace.text(file, side)
        lines = split_lines(text)
        for found in search(text, language, in_test=is_test(path)):
            code = found.cause.template or found.cause.node.text()
            yield Occurrence(_finding(found, file, path, lines), without_layout(code))

    return introduced("risky_code", review.files, scan)


def _finding(found: Found, file: ChangedFile, path: str, lines: list[str]) -> Finding:
    risk, cause, node = found.risk, found.cause, found.cause.node
    severity = "note" if is_example(path) and not risk.in_tests else risk.severity
    finding = Finding(risk.rule, severity, path, None, risk.message.format(name=found.name))
    if risk is DEBUGGER:
        return replace(at_node(finding, node, lines), suggestion=_removal(node, lines))
    # Where only the variable changed, that is the line which a comment can be put on.
    edited = next((one for one in (node, *cause.assignments) if _is_edited(one, file)), node)
    return at_node(finding, edited, lines, cause.fix if edited is node else None)


def _is_edited(node: SgNode, file: ChangedFile) -> bool:
    first, last = lines_of(node)
    return any(line in file.added for line in range(first, last + 1))


def _removal(node: SgNode, lines: list[str]) -> str | None:
    """Nothing in place of the line, if it holds nothing else and its block can do without it."""
    statement = node if node.kind().endswith("statement") else node.parent()
    block = statement.parent() if statement else None
    if block is None or lines[lines_of(node)[0] - 1].strip(" \t;") != node.text().rstrip(";"):
        return None
    if block.kind() == "block":
        return "" if len(code_children(block)) > 1 else None
    return "" if block.kind() in _MAY_BE_EMPTY else None
