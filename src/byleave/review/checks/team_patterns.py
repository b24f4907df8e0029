"""The ast-grep rules in the team's `.byleave.toml`."""

from collections.abc import Iterable, Iterator

from byleave.code.syntax import lines_of, parse, without_layout
from byleave.core.change import ChangedFile, Side
from byleave.core.file_text import split_lines
from byleave.core.finding import Finding
from byleave.review.check import CheckResult, ReviewInput
from byleave.review.excerpt import at_node
from byleave.review.introduced import Occurrence, introduced
from byleave.review.pattern_rules import PatternRule, compile_rule, fill, indented


def check(review: ReviewInput) -> Iterable[CheckResult]:
    rules = [compile_rule(pattern) for pattern in review.workspace.config.patterns]

    def scan(file: ChangedFile, side: Side) -> Iterator[Occurrence]:
        path = file.path_on(side)
        for rule in rules:
            if language := rule.grammar_for(path):
                yield from _matches(rule, path, review.workspace.text(file, side), language)

    return introduced("team_patterns", review.files, scan)


def _matches(rule: PatternRule, path: str, text: str, language: str) -> Iterator[Occurrence]:
    pattern, lines = rule.pattern, split_lines(text)
    for node in parse(text, language).root().find_all(rule.config) if lines else ():
        first, last = lines_of(node)
        fix = pattern.fix and fill(indented(pattern.fix, lines[first - 1]), node, text)
        message = fill(pattern.message, node, text)
        finding = Finding(f"policy.{pattern.id}", pattern.severity, path, None, message)
        # A whole function that matched before is no new match because its body was edited.
        body = node.field("body") if last > first else None
        code = node.text().removesuffix(body.text()) if body else node.text()
        yield Occurrence(at_node(finding, node, lines, fix), without_layout(code))
