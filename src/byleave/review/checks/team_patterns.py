"""The ast-grep rules in the team's `.byleave.toml`."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from byleave.code.languages import LANGUAGES, Language, format_of, language_named
from byleave.code.statements import canonical
from byleave.code.syntax import fill, is_too_deep, lines_of, parse, variables_in, without_comments
from byleave.core.change import ChangedFile, Side
from byleave.core.errors import InputError, UnavailableError
from byleave.core.file_text import indent_of, split_lines
from byleave.core.finding import Finding
from byleave.core.globs import matches
from byleave.core.repo_config import FILE_NAME, Pattern
from byleave.review.check import CheckResult, Read, ReviewInput
from byleave.review.introduced import Occurrence, at_node, introduced

RULES = ()
_CAUSE = re.compile(r"^ {4}(?:\d+: )?(\S.*)", re.MULTILINE)
_BRACKETS = ("()", "[]", "{}")


@dataclass(frozen=True)
class _TeamRule:
    pattern: Pattern
    languages: list[Language]
    """The one that it names, and the dialects of that in which it is valid too."""
    config: Any

    def language_for(self, path: str) -> Language | None:
        """The language to parse the file in, or None if the rule does not apply to it."""
        language, paths = format_of(path), self.pattern.paths
        applies = language in self.languages and (not paths or matches(path, paths))
        return language if applies else None


def check(review: ReviewInput) -> Iterator[CheckResult]:
    rules = [compile_rule(pattern) for pattern in review.workspace.config.patterns]

    def scan(file: ChangedFile, side: Side) -> Iterator[Occurrence]:
        path = file.path_on(side)
        for rule in rules:
            if language := rule.language_for(path):
                text = review.workspace.text(file, side)
                yield from _matches(rule, path, text, language)

    yield from introduced("team_patterns", review.files, scan)
    yield Read("policy", [f for f in review.files if any(r.language_for(f.path) for r in rules)])


def _matches(rule: _TeamRule, path: str, text: str, language: Language) -> Iterator[Occurrence]:
    pattern, lines = rule.pattern, split_lines(text)
    if is_too_deep(text, language):
        raise UnavailableError("It is nested too deeply for the team's patterns to read.")
    for node in parse(text, language).root().find_all(rule.config) if lines else ():
        first, last = lines_of(node)
        fix = pattern.fix and fill(_indented(pattern.fix, lines[first - 1]), node, text)
        message = fill(pattern.message, node, text)
        finding = Finding(f"policy.{pattern.id}", pattern.severity, path, None, message)
        # A whole function that matched before is no new match because its body was edited.
        body = node.field("body") if last > first else None
        code = without_comments(node, language)[: -len(body.text()) if body else None]
        finding = replace(finding, subject=code)
        yield Occurrence(at_node(finding, node, lines, fix), canonical(code))


def compile_rule(pattern: Pattern) -> _TeamRule:
    """The rule, or an error that says why it could never work."""
    rule = pattern.rule if pattern.pattern is None else {"pattern": pattern.pattern}
    config = {"rule": rule, "constraints": pattern.constraints or {}}
    where = f"The pattern {pattern.id!r} in {FILE_NAME}"
    language = language_named(pattern.language)
    if language is None or not language.has_grammar:
        known = ", ".join(sorted(one.name for one in LANGUAGES if one.has_grammar))
        raise InputError(
            f"{where} cannot run: there is no parser for the language {pattern.language!r}; "
            f"use one of {known}."
        )
    if cause := _refusal(config, language):
        raise InputError(f"{where} is not a valid ast-grep rule ({cause}); correct it.")
    if pattern.pattern and language.paired_brackets and _is_cut_short(pattern.pattern):
        raise InputError(f"{where} has a bracket that is not closed; correct it.")
    for name in variables_in(pattern.fix or ""):
        if name not in variables_in(str(config)):
            raise InputError(f"{where} uses ${name} in `fix` and never matches it; correct it.")
    dialects = (one for one in LANGUAGES if one.dialect_of is language)
    return _TeamRule(pattern, [language, *(d for d in dialects if not _refusal(config, d))], config)


def _refusal(config: Any, language: Language) -> str | None:
    """Why ast-grep refuses the rule, if it does."""
    try:
        parse("", language).root().find(config)
    except Exception as error:  # noqa: BLE001 - ast-grep raises nothing more specific
        causes: list[str] = _CAUSE.findall(str(error).partition("Stack backtrace")[0])
        return (causes or [str(error)])[-1].partition(". Please")[0].rstrip(".:")
    return None


def _is_cut_short(pattern: str) -> bool:
    """Whether a bracket is left open. ast-grep accepts that, and then never matches."""
    bare = re.sub(r"""(["'`/])(?:\\.|(?!\1)[^\\\n]){0,500}+\1""", "", pattern)
    return any(bare.count(pair[0]) != bare.count(pair[1]) for pair in _BRACKETS)


def _indented(fix: str, line: str) -> str:
    """A fix of several lines, to stand where `line` does."""
    first, newline, rest = fix.rstrip("\n").partition("\n")
    return first + newline + textwrap.indent(rest, indent_of(line))
