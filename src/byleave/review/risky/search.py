"""Applying the table of risky code to one file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from byleave.code.syntax import of_kinds
from byleave.review.risky.conditions import Cause, built_sql
from byleave.review.risky.rules import CALLS, SHAPES, SQL_NAME, Calls, Risk
from byleave.review.risky.source import GRAMMARS, Source

_SQL_WORD = re.compile(r"\b(?:select|into|update|delete|create|drop|alter|truncate)\s", re.I)


class Found(NamedTuple):
    risk: Risk
    name: str
    cause: Cause


def search(text: str, language: str, *, in_test: bool) -> Iterator[Found]:
    """Parses the text only if it has the words that some rule needs."""
    grammar = GRAMMARS[language]
    shapes = [
        shape
        for shape in SHAPES[grammar.name]
        if shape.word in text and (shape.risk.in_tests or not in_test)
    ]
    rows = [row for row in CALLS[grammar.name] if row.risk.in_tests or not in_test]
    by_name = _candidates(rows, text)
    if not (shapes or by_name):
        return
    source = Source(text, language)
    for shape in shapes:
        for node in source.root.find_all({"rule": shape.rule}):
            yield Found(shape.risk, node.text().rstrip(";"), Cause(node, fix=shape.fix))
    for node in of_kinds(source.root, grammar.calls) if by_name else ():
        full_name = source.name_of(node)
        module, _, name = full_name.rpartition(".")
        for row in by_name.get(name, ()):
            if row.module in ("*", module) and (cause := row.condition(source.call(node), source)):
                risk = SQL_NAME if cause.only_names else row.risk
                yield Found(risk, name if row.module == "*" else full_name, cause)


def _candidates(rows: list[Calls], text: str) -> dict[str, list[Calls]]:
    has_sql = any(row.condition is built_sql for row in rows) and _SQL_WORD.search(text)
    by_name: dict[str, list[Calls]] = {}
    for row in rows:
        if row.word not in text or row.module.strip("*") not in text:
            continue
        if row.condition is built_sql and not has_sql:
            continue
        for name in row.names.split():
            if re.search(rf"{re.escape(name)}\b", text):
                by_name.setdefault(name, []).append(row)
    return by_name
