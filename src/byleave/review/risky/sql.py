"""SQL that has values built into its text, wherever that text goes next."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ast_grep_py import SgNode

from byleave.code.syntax import as_rule, span_of
from byleave.review.risky.source import CONSTANT, FROM_OUTSIDE, Piece, Source

_VALUE = "\0"
_NAME = r"""[\w\0?.`"\[\]]+"""
_COMPARED = r"(?:[<>!]?=|<>|[<>]|\b(?:i?like|in|between)\b)"
_MAY_BE_SQL = re.compile(
    r"""(?:["'`]|<<[-~<]?\W?SQL\b.{0,80}\n)[\s(]*+(?:\\n\s*+)*+"""
    r"(?:(?:INSERT|REPLACE|MERGE|DELETE|WITH|TRUNCATE|CREATE|DROP|ALTER|WHERE|AND|OR|HAVING|ORDER"
    r"|(?i:select|where)|--|/\*)(?:\s|\\n)"
    r"|and\s[^\n]{0,200}?(?:[=<>]|like|in|between)\s*\\?'"
    r"|(?i:(?:insert|delete|create|drop|alter)\s(?:\\n|\W){0,200}(?:into|from|table)\b"
    r"|update\s(?s:.{0,500}?)set\b))"
)
# English has the same words, so in lower case it takes more of a statement to tell SQL.
_STATEMENT = re.compile(
    r"[\s(]*(?:SELECT\s.{0,2000}?\bFROM\b|(?:INSERT|REPLACE|MERGE)\s(?:\w+\s){0,2}INTO\b"
    r"|DELETE\s+FROM\b|WITH\s.{0,200}?\bAS\s*\(|TRUNCATE\s|(?:CREATE|DROP|ALTER)\s+[A-Z]{4}"
    rf"|(?i:select\s+(?:distinct\s+)?(?:\*|[^\s,]+(?:\s+as\s+\w+)?)(?:\s*,.{{0,2000}}?)?"
    rf"\s+from\s+{_NAME}(?:\s+\w+)?\s+(?:where|order|group|limit|join|left|inner)\b"
    rf"|select\s+(?:\*|count\(\*\))\s+from\b|delete\s+from\s+{_NAME}\s+where\b"
    rf"|insert\s+into\s+{_NAME}\s*(?:\(|values\b)|update\s+{_NAME}\s+set\s"
    rf"|(?:create|drop|alter)\s+table\s+(?:if\s|{_NAME}\s*(?:[(;]|$|add\b)))"
    rf"|(?:WHERE|AND|OR|HAVING)\s+\(?{_NAME}\s*(?i:{_COMPARED})|ORDER BY\s"
    rf"|(?:where|and)\s+{_NAME}\s*{_COMPARED}\s*'%?\0)",
    re.DOTALL,
)
_PLACE_OF_DATA = re.compile(r"(?:[<>=]|\b(?:i?like|between))\s*(?:\w*\(\s*)?[\"%]*$", re.IGNORECASE)
_PLACE_OF_A_ROW = re.compile(r"\bvalues\s*\([^()]*$|\bin\s*\(\s*$", re.IGNORECASE)
_PLACEHOLDERS = re.compile(r"(?i:placeholder|(?:\b|_|\bq|question)(?:marks|binds?)$)")
_COMMENTS = re.compile(r"\A(?:\s*+(?:--[^\n]*+\n|/\*[^*]*+\*/))+")
_LOOK_BACK = 300


class Query(NamedTuple):
    node: SgNode
    template: str
    """Its literal text, which outlasts new names for its values."""
    values: list[SgNode]
    certain: bool
    """One of the values is data. Otherwise all may be names, or SQL that the program made."""


def built_queries(source: Source) -> Iterator[Query]:
    rules = source.rules.text
    fragments = set(source.find(rules.fragments))
    if not (fragments or (rules.literals and _MAY_BE_SQL.search(source.text))):
        return
    slotted = {**as_rule(rules.literals), "has": as_rule(rules.slots)} if rules.slots else ""
    for node in source.find(slotted, rules.joins, rules.formats):
        if node in source.expanded:
            continue
        pieces = _with_start(source.pieces(node), source)
        text = "".join(piece if isinstance(piece, str) else _VALUE for piece in pieces)
        if _VALUE not in text or not (
            _STATEMENT.match(_COMMENTS.sub("", text)) or (node in fragments and text != _VALUE)
        ):
            continue
        if any(one in source.strings.unsent for one in (node, *node.ancestors()[:3])):
            continue
        places = (mark.start() for mark in re.finditer(_VALUE, text))
        values = (piece for piece in pieces if not isinstance(piece, str))
        placed = [
            (value, text[:place])
            for value, place in zip(values, places, strict=False)
            if not (_PLACEHOLDERS.search(value.text()) or text[place - 1] == "$")
        ]
        if placed:
            certain = any(_is_data(value, before, source) for value, before in placed)
            yield Query(node, text, [value for value, _ in placed], certain)


def _with_start(pieces: list[Piece], source: Source) -> list[Piece]:
    """The pieces, with the text so far in place of a variable that they add to."""
    if len(pieces) < 2 or isinstance(start := pieces[0], str):
        return pieces
    earlier = (one for one in source.values_of(start) if span_of(one)[1] <= span_of(start)[0])
    text = (piece for value in earlier for piece in source.pieces(value))
    return ["".join(piece if isinstance(piece, str) else CONSTANT for piece in text), *pieces[1:]]


def _is_data(value: SgNode, before: str, source: Source) -> bool:
    """Whether a placeholder could stand where the value does, or a client is seen to send it."""
    origins = [one.text() for one in (value, *source.values_of(value))]
    if any(map(FROM_OUTSIDE.search, origins)) or before.count("'") % 2:
        return True
    near = before[-_LOOK_BACK:]
    # What is joined from a list is most often a row of placeholders.
    is_list = any(re.search(r"(?i:join|repeat)\(|\?|%s", origin) for origin in origins)
    return not is_list and bool(_PLACE_OF_DATA.search(near) or _PLACE_OF_A_ROW.search(near))
