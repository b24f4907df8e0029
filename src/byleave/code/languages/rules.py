"""What a language's file of rules may say. Whatever it leaves out is not checked."""

from functools import cache
from pathlib import Path
from typing import Any

from msgspec import field

from byleave.core.toml import Table, convert, parse_toml

Rule = str | dict[str, Any]
"""An ast-grep rule, or just node kinds with commas between them. An empty one matches nothing."""


class RiskRule(Table, frozen=True):
    """One way to write risky code."""

    risk: str
    """The end of the rule's name, such as `shell` for `risky.shell`."""
    calls: str = ""
    """Full names, with import aliases resolved. `*.get` is any function or method called `get`."""
    rule: Rule = ""
    """It may capture `$VALUE`, which is then no risk if constant, and `$AT`, which is shown."""
    resolves: dict[str, str] = field(default_factory=dict)
    """For a captured name, the full names that it must stand for."""
    word: str = ""
    """A file without this text is not searched."""
    fix: str | None = None
    """Code in place of what is shown, with captures filled in."""


class TextRules(Table, frozen=True):
    """How strings are made. The parts of a node are `$LEFT` and `$RIGHT`, else its children."""

    literals: Rule = ""
    slots: Rule = ""
    """Inside a literal, what holds a value as its first part."""
    joins: Rule = ""
    """Its parts follow one another in the text."""
    formats: Rule = ""
    """It puts `$FIRST` and `$$$VALUES` into `$TEXT`, at marks such as `%s` and `{}`."""
    groups: Rule = ""
    """It is constant if all its parts are, as a list or a choice between two."""
    harmless: Rule = ""
    """Numbers, and calls that quote or escape their argument."""
    fragments: Rule = ""
    """A string that is a piece of SQL whatever it says, as the argument of Rails' `where`."""
    unsent: Rule = ""
    """Strings in it are no SQL text, as in a log message or a template that binds its values."""


class Rules(Table, frozen=True):
    """With `extends = "NAME"`, a file takes whatever it does not say from that language's."""

    utils: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Rules that the others refer to with `matches`."""
    functions: Rule = ""
    classes: Rule = ""
    blocks: Rule = ""
    """The nodes whose children are statements."""
    comments: Rule = "comment"
    docstrings: Rule = ""
    errors: Rule = ""
    """What the grammar takes, and the language does not."""
    declarations: Rule = ""
    """Imports and types, which have no effect when the code runs."""
    tests: Rule = ""
    """A test case, with its name as `$NAME`."""
    test_heading: str = ""
    """A regular expression for the lines that may name a test case. Empty if any line may."""
    inline_tests: Rule = ""
    """The part of a source file that holds its tests."""
    annotations: Rule = ""
    """A decorator or the like. It is of the definition `$OWNER`, else of the one around it."""
    calls: Rule = ""
    """A call, with its list of arguments as `$ARGUMENTS`. What comes before that is its name."""
    imports: Rule = ""
    """`$ALIAS` stands for `$MODULE`, or for `$NAME` in it."""
    not_in_names: str = ""
    """A regular expression for what is left out of the full name of a call or a module."""
    bindings: Rule = ""
    """A name where it gets a value, which is `$VALUE` if that can be seen."""
    removable: Rule = ""
    """A statement that can be deleted without leaving the code broken."""
    text: TextRules = TextRules()
    risks: tuple[RiskRule, ...] = ()


@cache
def load_rules(name: str) -> Rules:
    return convert(_read(name), Rules, f"{name}.toml")


def _read(name: str) -> dict[str, Any]:
    file = Path(__file__).with_name(f"{name}.toml")
    table = parse_toml(file.read_bytes(), file.name)
    base = table.pop("extends", None)
    return (_read(base) if base else {}) | table
