"""Telling what a change introduces from what it only keeps, moves or reformats."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from byleave.core.change import ChangedFile, Side
from byleave.core.finding import Finding
from byleave.review.check import CheckResult, failure


class Occurrence(NamedTuple):
    finding: Finding
    code: str
    """What makes it the same occurrence wherever it stands."""

    @property
    def identity(self) -> tuple[str, str, str]:
        # With the severity in it, code that moves from a test into the product is new there.
        return self.finding.rule, self.finding.severity, self.code


Scan = Callable[[ChangedFile, Side], Iterable[Occurrence]]


def introduced(check: str, files: Iterable[ChangedFile], scan: Scan) -> Iterator[CheckResult]:
    """The new side's findings, less one for each that the old side of any file had."""
    edited = [file for file in files if file.hunks]
    seen: dict[tuple[str, Side], list[Occurrence]] = {}
    sides: tuple[Side, Side] = ("new", "old")
    for side in sides:
        for file in edited:
            try:
                seen[file.path, side] = list(scan(file, side))
            except Exception as error:  # noqa: BLE001 - it is reported, and the review is incomplete
                yield failure(check, error, file.path)
        if not any(seen.values()):
            return
    left: Counter[tuple[str, str, str]] = Counter()
    arrived = []
    for file in edited:
        had = Counter(occurrence.identity for occurrence in seen.get((file.path, "old"), ()))
        # Of two that look alike, the one on untouched lines is the old one.
        now = sorted(seen.get((file.path, "new"), ()), key=lambda one: _touched(one.finding, file))
        arrived += _beyond(had, now)
        left.update(had)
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
