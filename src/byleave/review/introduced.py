"""Telling what a change introduces from what it only keeps, moves or reformats."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ast_grep_py import SgNode

from byleave.code.syntax import lines_of
from byleave.core.change import ChangedFile, Side
from byleave.core.finding import Finding
from byleave.review.check import CheckResult, failure

_LONG_LINE = 500


class Occurrence(NamedTuple):
    finding: Finding
    code: str
    """What makes it the same occurrence wherever it stands."""
    inputs: frozenset[str] = frozenset()
    """The values that go into it. If it is rewritten and gains none, it is still the old one."""

    @property
    def graded_inputs(self) -> set[tuple[str, str]]:
        return {(self.finding.severity, value) for value in self.inputs}

    @property
    def identity(self) -> tuple[str, str, str]:
        # With the severity in it, code that moves from a test into the product is new there.
        return self.finding.rule, self.finding.severity, self.code


Scan = Callable[[ChangedFile, Side], Iterable[Occurrence]]


def at_node(finding: Finding, node: SgNode, lines: list[str], fix: str | None = None) -> Finding:
    """The finding with the node's lines, and a suggestion that has `fix` in the node's place."""
    first, last = lines_of(node)
    shown = lines[first - 1 : last] or [""]
    finding = replace(finding, line=first, end_line=last if last > first else None)
    if max(len(shown[0]), len(shown[-1])) > _LONG_LINE:
        return replace(finding, evidence=node.text())
    suggestion = None
    if fix is not None:
        span = node.range()
        after = shown[-1][span.end.column :] if span.end.line < last else ""
        suggestion = (shown[0][: span.start.column] + fix + after).replace("\r\n", "\n").rstrip()
    return replace(finding, evidence="\n".join(shown).strip(), suggestion=suggestion)


def introduced(check: str, files: Iterable[ChangedFile], scan: Scan) -> Iterator[CheckResult]:
    """The new side's findings, less one for each that the old side of any file had."""
    edited = [file for file in files if file.hunks]
    seen: dict[tuple[str, Side], list[Occurrence]] = {}

    def read(some: Iterable[ChangedFile], side: Side) -> Iterator[CheckResult]:
        for file in some:
            try:
                seen[file.path, side] = list(scan(file, side))
            except Exception as error:  # noqa: BLE001 - it is reported, and the review is incomplete
                yield failure(check, error, file.path)

    yield from read(edited, "new")
    having = [file for file in edited if seen.get((file.path, "new"))]
    yield from read(having, "old")
    left: Counter[tuple[str, str, str]] = Counter()
    arrived = []
    for file in having:
        old = seen.get((file.path, "old"), [])
        had = Counter(occurrence.identity for occurrence in old)
        # Of two that look alike, the one on untouched lines is the old one.
        now = sorted(seen.get((file.path, "new"), ()), key=lambda one: _touched(one.finding, file))
        extra = _beyond(had, now)
        rewritten = {value for one in old if had[one.identity] for value in one.graded_inputs}
        arrived += [one for one in extra if not (one.inputs and one.graded_inputs <= rewritten)]
        left.update(had)
    # The other files matter only as places that something may have moved from.
    others = [file for file in edited if arrived and not seen.get((file.path, "new"))]
    yield from read(others, "old")
    left.update(one.identity for file in others for one in seen.get((file.path, "old"), ()))
    yield from (occurrence.finding for occurrence in _beyond(left, arrived))


def _beyond(had: Counter[tuple[str, str, str]], occurrences: list[Occurrence]) -> list[Occurrence]:
    """The occurrences that `had` does not account for. It is used up on the way."""
    extra = []
    for occurrence in occurrences:
        if had[occurrence.identity]:
            had[occurrence.identity] -= 1
        else:
            extra.append(occurrence)
    return extra


def _touched(finding: Finding, file: ChangedFile) -> bool:
    first = finding.line or 0
    return any(line in file.added for line in range(first, (finding.end_line or first) + 1))
