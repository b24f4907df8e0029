"""Variables that the code has checked against a constant list before it uses them."""

import re
from collections.abc import Iterator
from itertools import takewhile

from ast_grep_py import SgNode

from byleave.code.syntax import FUNCTIONS, code_children
from byleave.review.risky.constants import is_fixed
from byleave.review.risky.source import Source

_LEAVES = re.compile(r"(?:raise|throw|return|continue)\b|(?:\w+\.)?(?:abort|exit)\(")
_MAX_STATEMENTS = 20


def is_allow_listed(variable: SgNode, source: Source) -> bool:
    """As after `if sort not in COLUMNS: raise ...`, with no assignment since."""
    assigned = max((one.end for one in source.assignments(variable)), default=0)
    around = takewhile(lambda one: one.kind() not in FUNCTIONS, variable.ancestors())
    for before in (one for statement in around for one in _before(statement)):
        is_guard = before.kind() == "if_statement" and before.range().start.index >= assigned
        if is_guard and _leaves(before) and (listed := _list_of(before, variable.text())):
            return is_fixed(listed, source)
    return False


def _before(statement: SgNode) -> Iterator[SgNode]:
    for _ in range(_MAX_STATEMENTS):
        if not (earlier := statement.prev()):
            return
        yield (statement := earlier)


def _leaves(guard: SgNode) -> bool:
    body = guard.field("consequence")
    last = code_children(body)[-1:] if body and body.kind().endswith("block") else [body]
    return any(one and _LEAVES.match(one.text()) for one in last)


def _list_of(guard: SgNode, name: str) -> SgNode | None:
    test = guard.field("condition")
    if test and test.kind() == "parenthesized_expression":
        test = next(iter(code_children(test)), None)
    if test is None:
        return None
    word = re.escape(name)
    if re.match(rf"{word} +not +in\b", test.text()) and test.kind() == "comparison_operator":
        return code_children(test)[-1]
    call = test.field("argument") if re.match(r"![^!]", test.text()) else None
    is_lookup = call and re.search(rf"\.(?:includes|has)\({word}\)$", call.text())
    function = call.field("function") if call and is_lookup else None
    return function.field("object") if function else None
