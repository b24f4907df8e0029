"""When a call is risky. Each answers with the code that makes it so, or None."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ast_grep_py import SgNode

from byleave.code.syntax import code_children
from byleave.review.risky.source import Call, Source
from byleave.review.risky.sql_names import are_names, unfixed_values
from byleave.review.risky.strings import Makeup, makeup

_SQL = re.compile(
    r"\s*\(?(?:select\s.{0,2000}\bfrom\b|(?:insert|replace|merge)\s+(?:or\s+\w+\s+|ignore\s+)?into\b"
    r"|update\s.{0,200}\bset\b|delete\s+from\b|with\s.{0,200}\bas\s*\(|truncate\s+table\b"
    r"|(?:create|drop|alter)\s+(?:table|database|schema|index|view|user|role)\b)",
    re.IGNORECASE | re.DOTALL,
)
_SHELL = re.compile(r"""["'`](?:[\w/]*/)?(?:(?:ba|z|da)?sh|cmd|powershell|pwsh)(?:\.exe)?["'`]""")
_COMMAND_FLAG = re.compile(r"""["'`](?:-\w{0,2}c|/c|-command)["'`]""", re.IGNORECASE)
_FALSE = ("False", "false", "None", "0")


class Cause(NamedTuple):
    node: SgNode
    """Where the finding is shown."""
    assignments: tuple[SgNode, ...] = ()
    fix: str | None = None
    """Code to put in the node's place."""
    template: str = ""
    """The literal text of a string that was built, which outlasts new names for its values."""
    only_names: bool = False
    """A query gets names, as of tables, and no data."""


Condition = Callable[[Call, Source], Cause | None]


def always(call: Call, _: Source) -> Cause:
    return Cause(call.node)


def not_constant(call: Call, source: Source) -> Cause | None:
    return _with_values(call, _subject(call), source)


def body_not_constant(call: Call, source: Source) -> Cause | None:
    return _with_values(call, call.arguments[-1:], source)


def code_in_string(call: Call, source: Source) -> Cause | None:
    """For what takes either a function or its text."""
    given = _subject(call)
    is_text = given and makeup(given[0], source).text.strip("?")
    return _with_values(call, given, source) if is_text else None


def through_shell(call: Call, source: Source) -> Cause | None:
    words = [word for one in call.arguments or _subject(call) for word in _spread(one)]
    shell = call.options.get("shell")
    if shell and shell.text() not in _FALSE and shell.kind() in ("true", "string"):
        # Node joins all the arguments into the command. Python passes on only the first.
        given = [word for word in words if word.kind() != "object"]
        return _with_values(call, given[:1] if source.grammar.name == "python" else given, source)
    for program, flag, command in zip(words, words[1:], words[2:], strict=False):
        if _SHELL.fullmatch(program.text()) and _COMMAND_FLAG.fullmatch(flag.text()):
            return _with_values(call, [command], source)
    return None


def built_sql(call: Call, source: Source) -> Cause | None:
    # Go passes a context or a destination first. What follows the query is its parameters.
    for given in call.arguments[: 3 if source.grammar.name == "go" else 1] or _subject(call):
        made = makeup(given, source)
        if _SQL.match(made.text):
            if not (values := unfixed_values(made, source)):
                return None
            return _built(call, made)._replace(only_names=are_names(values, made))
    return None


def foreign_data(call: Call, source: Source) -> Cause | None:
    """Anything but a round trip, which is a way to copy an object."""
    given = _subject(call)
    is_call = given and given[0].kind() in source.grammar.calls
    return None if is_call and source.name_of(given[0]).endswith(".dumps") else Cause(call.node)


def unsafe_loader(call: Call, source: Source) -> Cause | None:
    loader = call.options.get("Loader") or next(iter(call.arguments[1:]), None)
    if loader and not re.fullmatch(r"(?:\w+\.)*C?(?:Unsafe)?Loader", loader.text()):
        return None
    function, stream = call.node.field("function"), _subject(call)
    receiver = function.field("object") if function else None
    # ruamel's users call their safe `YAML()` object `yaml` too.
    if receiver and source.assignments(receiver):
        return None
    module, _, name = (function.text() if function else "").rpartition(".")
    if not (module and stream):
        return Cause(call.node)
    return Cause(call.node, fix=f"{module}.safe_{name.removeprefix('unsafe_')}({stream[0].text()})")


def option(name: str, value: str, fix: str | None = None) -> Condition:
    def is_set(call: Call, _: Source) -> Cause | None:
        given = call.options.get(name)
        return Cause(given, fix=fix) if given and given.text() == value else None

    return is_set


def _subject(call: Call) -> list[SgNode]:
    """The first argument, by place or by name."""
    named = ("args", "cmd", "command", "sql", "query", "statement", "stream")
    return call.arguments[:1] or [call.options[name] for name in named if name in call.options][:1]


def _spread(node: SgNode) -> list[SgNode]:
    return code_children(node) if node.kind() in ("list", "tuple", "array") else [node]


def _with_values(call: Call, nodes: list[SgNode], source: Source) -> Cause | None:
    for node in nodes:
        if (made := makeup(node, source)).values:
            return _built(call, made)
    return None


def _built(call: Call, made: Makeup) -> Cause:
    template = made.text if made.text.strip("? ") else ""
    return Cause(call.node, tuple(made.assignments), template=template)
