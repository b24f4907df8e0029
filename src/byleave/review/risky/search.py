"""The kinds of risky code, and where one file has them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ast_grep_py import SgNode

from byleave.code.languages import Language
from byleave.code.languages.rules import RiskRule
from byleave.code.syntax import as_rule, fill, variables_in
from byleave.core.finding import Severity
from byleave.core.text import first_few, shorten
from byleave.review.risky.source import Source
from byleave.review.risky.sql import built_queries

# `{name}` is the call or the code that was found.
MESSAGES = {
    "eval": "`{name}` runs a string that is not a constant as code, so whoever controls the string "
    "controls the program; parse the data, or look the action up in a table.",
    "shell": "`{name}` hands a shell a command that is not a constant, so a value with `;` or "
    "`$()` in it runs commands of its own; "
    "pass the program and a list of arguments, with no shell.",
    "sql": "This writes {name} into the text of SQL, which allows SQL injection; "
    "use placeholders and pass the values as parameters.",
    "deserialize": "`{name}` can run code that is hidden in the data it loads; "
    "use JSON or a safe loader unless only you can write that data.",
    "tls": "Certificate checks are turned off here, so anyone on the network can pose as the "
    "server; keep them on, and trust your own certificate authority if you need one.",
    "html": "This writes a value into a page without escaping it, so markup in that value runs "
    "in the reader's browser; escape it, or set it as text.",
    "debugger": "`{name}` stops the program in a debugger; remove it.",
}
LEFTOVER = "debugger"
"""The one kind that counts in tests and examples too, and whose fix is to delete it."""

_DOUBTFUL_SQL = (
    "This writes {name} into the text of SQL; if that can come from outside, "
    "check it against a list or quote it as an identifier."
)


class Found(NamedTuple):
    risk: str
    severity: Severity
    message: str
    match: SgNode
    node: SgNode
    """What is shown: the match, or a part of it."""
    template: str = ""
    """The literal text of a string that was built, which outlasts new names for its values."""
    values: tuple[SgNode, ...] = ()
    """What is built into it, or assigned to the variable that it is given."""
    fix: str | None = None
    """Code to put in the node's place."""


def search(text: str, language: Language, *, in_test: bool) -> Iterator[Found]:
    """The file's risks. It is parsed only if it has the words that some rule needs."""
    source = Source(text, language)
    seen = set()
    for rule in language.rules.risks:
        for found in _matches(rule, source) if rule.risk == LEFTOVER or not in_test else ():
            if (found.risk, found.node) not in seen:
                seen.add((found.risk, found.node))
                yield found
    for query in () if in_test else built_queries(source):
        names = dict.fromkeys(f"`{shorten(' '.join(v.text().split()), 40)}`" for v in query.values)
        message = MESSAGES["sql"] if query.certain else _DOUBTFUL_SQL
        yield Found(
            "sql",
            "warning" if query.certain else "note",
            message.format(name=first_few([*names], 3)),
            query.node,
            query.node,
            query.template,
            tuple(query.values),
        )


def _matches(rule: RiskRule, source: Source) -> Iterator[Found]:
    if rule.word not in (text := source.text):
        return
    names = {name for name in rule.calls.split() if _may_call(name, text)}
    if rule.calls and not names:
        return
    endings = {name.rpartition(".")[2] for name in names}
    parts = (source.rules.calls if names else "", rule.rule)
    for match in source.find({"all": [as_rule(part) for part in parts if part]}):
        name = (
            source.called(match, endings)
            if names
            else shorten(match.text().rstrip(";").strip("`"), 60)
        )
        if names and name not in names and f"*.{name.rpartition('.')[2]}" not in names:
            continue
        value = match.get_match("VALUE")
        if (value and source.is_constant(value)) or not _resolves(rule, match, source):
            continue
        pieces = source.pieces(value) if value else []
        template = "".join(piece if isinstance(piece, str) else "?" for piece in pieces)
        can_fix = rule.fix and all(map(match.get_match, variables_in(rule.fix)))
        yield Found(
            rule.risk,
            "warning",
            MESSAGES[rule.risk].format(name=name),
            (match.parent() or match) if match.is_leaf() else match,
            match.get_match("AT") or match,
            template if template.strip("? ") else "",
            tuple(source.values_of(value)) if value else (),
            fill(rule.fix, match, text) if rule.fix and can_fix else None,
        )


def _may_call(name: str, text: str) -> bool:
    parts = [part for part in name.split(".") if part != "*"]
    return all(part in text for part in parts) and bool(_as_word(parts[-1]).search(text))


@cache
def _as_word(name: str) -> re.Pattern[str]:
    # The name comes first and looks behind itself, because a leading literal is found fast.
    word = re.escape(name)
    return re.compile(rf"{word}(?<![A-Za-z]{word})(?!\w)")


def _resolves(rule: RiskRule, match: SgNode, source: Source) -> bool:
    captured = ((match.get_match(name), allowed) for name, allowed in rule.resolves.items())
    return all(source.full_name(one.text()) in names.split() for one, names in captured if one)
