"""A team's own ast-grep rules: making sure that they can work, and filling in their templates."""

import re
import textwrap
from dataclasses import dataclass
from typing import Any

from ast_grep_py import SgNode

from byleave.code.paths import language_of
from byleave.code.syntax import parse
from byleave.core.errors import InputError
from byleave.core.file_text import indent_of
from byleave.core.globs import matches
from byleave.core.repo_config import FILE_NAME, Pattern

_ALIASES = {
    "c#": "csharp",
    "c++": "cpp",
    "golang": "go",
    "js": "javascript",
    "jsx": "javascript",
    "py": "python",
    "ts": "typescript",
    "yml": "yaml",
}
_DATA_SUFFIXES = {"hs": "haskell", "htm": "html", "sol": "solidity", "tf": "hcl", "yml": "yaml"}
_VARIABLE = re.compile(r"\$(\$\$)?([A-Z_][A-Z\d_]*)")
_CAUSE = re.compile(r"^ {4}(?:\d+: )?(\S.*)", re.MULTILINE)
_BRACKETS = ("()", "[]", "{}")


@dataclass(frozen=True)
class PatternRule:
    pattern: Pattern
    language: str
    config: Any

    def grammar_for(self, path: str) -> str | None:
        """The language to parse the file in, or None if the rule does not apply to it."""
        if self.pattern.paths and not matches(path, self.pattern.paths):
            return None
        suffix = path.rpartition(".")[2].lower()
        language = language_of(path) or _DATA_SUFFIXES.get(suffix, suffix)
        # Nobody who writes a rule for TypeScript means to leave out the files with JSX in them.
        applies = language == self.language or (self.language, language) == ("typescript", "tsx")
        if applies and language != self.language and _uses_kinds_unknown_to(language, self.config):
            return None
        return language if applies else None


def compile_rule(pattern: Pattern) -> PatternRule:
    language = _ALIASES.get(pattern.language.lower(), pattern.language.lower())
    rule = pattern.rule if pattern.pattern is None else {"pattern": pattern.pattern}
    config: Any = {"rule": rule, "constraints": pattern.constraints or {}}
    where = f"The pattern {pattern.id!r} in {FILE_NAME}"
    try:
        empty = parse("", language).root()
    except InputError as error:
        raise InputError(f"{where} cannot run: t{str(error)[1:]}") from error
    try:
        empty.find(config)
    except Exception as error:  # ast-grep raises nothing more specific.
        causes = _CAUSE.findall(str(error).partition("Stack backtrace")[0]) or [str(error)]
        cause = causes[-1].partition(". Please")[0].rstrip(".:")
        raise InputError(f"{where} is not a valid ast-grep rule ({cause}); correct it.") from error
    if pattern.pattern and _is_cut_short(pattern.pattern, language):
        raise InputError(f"{where} has a bracket that is not closed; correct it.")
    captured = {name for _, name in _VARIABLE.findall(str(config))}
    for _, name in _VARIABLE.findall(pattern.fix or ""):
        if name not in captured:
            raise InputError(f"{where} uses ${name} in `fix` and never matches it; correct it.")
    return PatternRule(pattern, language, config)


def fill(template: str, match: SgNode, text: str) -> str:
    """The template with what `$NAME` and `$$$NAME` matched in `text`."""

    def captured(variable: re.Match[str]) -> str:
        if not variable[1]:
            node = match.get_match(variable[2])
            return node.text() if node else variable[0]
        nodes = match.get_multiple_matches(variable[2])
        return text[nodes[0].range().start.index : nodes[-1].range().end.index] if nodes else ""

    return _VARIABLE.sub(captured, template)


def indented(fix: str, line: str) -> str:
    """A fix of several lines, to stand where `line` does."""
    first, newline, rest = fix.rstrip("\n").partition("\n")
    return first + newline + textwrap.indent(rest, indent_of(line))


def _is_cut_short(pattern: str, language: str) -> bool:
    """ast-grep takes `f(` without complaint, and then never matches anything."""
    bare = re.sub(r"""(["'`/])(?:\\.|(?!\1).)*\1""", "", pattern)
    return language != "bash" and any(
        bare.count(pair[0]) != bare.count(pair[1]) for pair in _BRACKETS
    )


def _uses_kinds_unknown_to(language: str, config: Any) -> bool:
    try:
        parse("", language).root().find(config)
    except RuntimeError:
        return True
    return False
