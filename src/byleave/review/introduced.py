"""Telling what a change introduces from what it only keeps, moves or reformats."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from byleave.core.change import ChangedFile, Side
from byleave.core.finding import Finding
from byleave.review.check import Outcome, failure


class Sighting(NamedTuple):
    finding: Finding
    code: str
    """What makes it the same sighting wherever it stands."""

    @property
    def identity(self) -> tuple[str, str, str]:
        # With the severity in it, code that moves from a test into the product is new there.
        return self.finding.rule, self.finding.severity, self.code


Scan = Callable[[ChangedFile, Side], Iterable[Sighting]]


def introduced(check: str, files: Iterable[ChangedFile], scan: Scan) -> Iterator[Outcome]:
    """The new side's findings, less one for each that the old side of any file had."""
    edited = [file for file in files if file.hunks]
    seen: dict[tuple[str, Side], list[Sighting]] = {}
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
        had = Counter(sighting.identity for sighting in seen.get((file.path, "old"), ()))
        # Of two that look alike, the one on untouched lines is the old one.
        now = sorted(seen.get((file.path, "new"), ()), key=lambda one: _touched(one.finding, file))
        arrived += _beyond(had, now)
        left.update(had)
    yield from (sighting.finding for sighting in _beyond(left, arrived))


def _beyond(had: Counter[tuple[str, str, str]], sightings: list[Sighting]) -> list[Sighting]:
    """The sightings that `had` does not account for. It is used up on the way."""
    extra = []
    for sighting in sightings:
        if had[sighting.identity]:
            had[sighting.identity] -= 1
        else:
            extra.append(sighting)
    return extra


def _touched(finding: Finding, file: ChangedFile) -> bool:
    first = finding.line or 0
    return any(line in file.added for line in range(first, (finding.end_line or first) + 1))
