"""Queries that are given only the names of tables and the like, which no placeholder can carry."""

import re

from ast_grep_py import SgNode

from byleave.code.syntax import FUNCTIONS, field_text
from byleave.review.risky.constants import is_fixed
from byleave.review.risky.source import Source
from byleave.review.risky.strings import VALUE, Makeup

_CALLED_A_NAME = re.compile(
    r"(?!(?:req|request|args|params|query|body|form)\.)(?:\w+\.)?\w*?"
    r"(?:table|schema|column|database|(?:col|db|role|index|view|sequence)_?name)(?:_?name)?s?",
    re.IGNORECASE,
)
_FORMAT_SLOT = re.compile(r"%[sv]|%\(\w+\)s|\{\w*\}")
_PLACE_OF_A_NAME = re.compile(
    r"(?:\b(?:from|join|into|update|table|exists|schema|database|role|view|index|sequence|owner"
    r"|template|column|select|set)\s+|\binto\s+\S+\s*\(\s*)[\"`]?(?:\S+\.)?$",
    re.IGNORECASE,
)
_QUALIFIER = r"(?:[^\s'=<>]+\.)?[\"`]?$"
# A column in a list, or the direction or type that follows one.
_PLACE_OF_A_COLUMN = re.compile(
    r"(?:\b(?:(?:order|group)\s+by|select|distinct|column|add)\s|\binto\s+[^\s(]+\s*\()"
    r"\s*(?:[^\s,()']+(?:\s+[^\s,()']+)?,\s*)*(?:[^\s,()'=<>]+\s+)?" + _QUALIFIER,
    re.IGNORECASE,
)
# With no comparison after it, a value there may be a whole condition.
_OPENS_A_CONDITION = re.compile(r"\b(?:where|and|or|on)\s+" + _QUALIFIER, re.IGNORECASE)
_IS_COMPARED = re.compile(
    r"[\"`]?(?:\.|\s*[=<>!]|\s+(?:is|in|not|i?like|between)\b)", re.IGNORECASE
)
_ROUTE = re.compile(r"@[\w.]+\.(?:get|post|put|patch|delete|route)\(")


def unfixed_values(made: Makeup, source: Source) -> list[SgNode]:
    """`is_fixed` is a guess, so it excuses a value only where no placeholder could stand."""
    places = _places(made)
    if places and all(_takes_a_name(*place) for place in places):
        return [value for value in made.values if not is_fixed(value, source)]
    return made.values


def are_names(values: list[SgNode], made: Makeup) -> bool:
    """Each value is called a name, stands where SQL wants one, and is not seen to be a client's."""
    places = [before for before, _ in _places(made)]
    return bool(places) and all(map(_PLACE_OF_A_NAME.search, places)) and all(map(_is_name, values))


def _takes_a_name(before: str, after: str) -> bool:
    is_compared = _OPENS_A_CONDITION.search(before) and _IS_COMPARED.match(after)
    return bool(is_compared or _PLACE_OF_A_NAME.search(before) or _PLACE_OF_A_COLUMN.search(before))


def _places(made: Makeup) -> list[tuple[str, str]]:
    """The text before and after each value."""
    # With `%` and `format`, the values follow the text, and its slots say where they go.
    text = made.marked
    if made.formatted:
        text = _FORMAT_SLOT.sub(VALUE, text.rstrip(f"?{VALUE}"))
    found = (at for at, mark in enumerate(text) if mark == VALUE)
    return [(text[max(0, at - 100) : at], text[at + 1 : at + 100]) for at in found]


def _is_name(value: SgNode) -> bool:
    if not _CALLED_A_NAME.fullmatch((field_text(value, "function") or value.text())[:200]):
        return False
    function = next((one for one in value.ancestors() if one.kind() in FUNCTIONS), None)
    around = function.parent() if function else None
    if around and around.kind() == "decorated_definition" and _ROUTE.search(around.text()):
        return False
    # As in `const { table } = req.query`.
    return not (function and re.search(r"\breq(?:uest)?\.", function.text()))
