"""Dynamic evaluation, injection, unsafe loading, TLS checks turned off, and debuggers."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from ast_grep_py import SgNode

from byleave.code.languages import language_of
from byleave.code.paths import is_example, is_test
from byleave.code.statements import canonical
from byleave.code.syntax import enclosing, find, lines_of, without_comments
from byleave.core.change import ChangedFile, Side
from byleave.core.file_text import split_lines
from byleave.core.finding import Finding
from byleave.review.check import CheckResult, Read, ReviewInput, as_one
from byleave.review.introduced import Occurrence, at_node, introduced
from byleave.review.risky.search import LEFTOVER, MESSAGES, Found, search
from byleave.review.risky.source import FROM_OUTSIDE

RULES = tuple(f"risky.{risk}" for risk in MESSAGES)
# These are there to run commands, with values that the maintainers give them.
_BUILD_SCRIPT = re.compile(r"^(?!src/|pkg/|internal/|lib/)(?:[^/]+/)?(?:scripts|release|ci|hack)/")


def check(review: ReviewInput) -> Iterator[CheckResult]:
    def scan(file: ChangedFile, side: Side) -> Iterator[Occurrence]:
        path = file.path_on(side)
        if not (language := language_of(path)):
            return
        text = review.workspace.text(file, side)
        lines = split_lines(text)
        removable = cache(lambda: set(find(text, language, language.rules.removable)))
        inline_tests = cache(lambda: set(find(text, language, language.rules.inline_tests)))
        for found in search(text, language, in_test=is_test(path)):
            if not inline_tests().isdisjoint(found.node.ancestors()):
                continue
            finding = _finding(found, file, path, lines)
            if found.risk == LEFTOVER and _stands_alone(finding, found.node, removable()):
                finding = replace(finding, suggestion="")
            subject = without_comments(found.match, language)
            inputs = (canonical(one.text()) for one in found.values if found.risk == "sql")
            code = canonical(found.template or without_comments(found.node, language))
            code += "".join(one.text() for one in found.values if FROM_OUTSIDE.search(one.text()))
            yield Occurrence(replace(finding, subject=subject), code, frozenset(inputs))

    causes: dict[object, list[Finding]] = {}
    for result in introduced("risky_code", review.files, scan):
        if isinstance(result, Finding):
            causes.setdefault(_cause(result, review), []).append(result)
        else:
            yield result
    yield from (as_one(alike, review.workspace.config) for alike in causes.values())
    known = ((file, language_of(file.path)) for file in review.files)
    yield Read("risky", [file for file, language in known if language and language.rules.risks])


def _cause(finding: Finding, review: ReviewInput) -> object:
    """A key that is equal for what one function does several times over."""
    if finding.rule not in ("risky.sql", "risky.tls", "risky.html"):
        return finding
    text = review.workspace.text(review.workspace.files[finding.path])
    function = enclosing(text, finding.path, finding.line or 1)
    return (finding.path, finding.message, function) if function else finding


def _finding(found: Found, file: ChangedFile, path: str, lines: list[str]) -> Finding:
    expected = is_example(path) or (found.risk == "shell" and _BUILD_SCRIPT.search(path))
    severity = "note" if expected and found.risk != LEFTOVER else found.severity
    finding = Finding(f"risky.{found.risk}", severity, path, None, found.message)
    # Where only the variable changed, that is the line which a comment can be put on.
    shown = next((one for one in (found.node, *found.values) if _is_edited(one, file)), found.node)
    return at_node(finding, shown, lines, found.fix if shown is found.node else None)


def _is_edited(node: SgNode, file: ChangedFile) -> bool:
    first, last = lines_of(node)
    return any(line in file.added for line in range(first, last + 1))


def _stands_alone(finding: Finding, node: SgNode, removable: set[SgNode]) -> bool:
    """Whether its lines hold nothing else, and their block can do without them."""
    if finding.evidence.rstrip(";") != node.text().rstrip(";"):
        return False
    return node in removable or node.parent() in removable
