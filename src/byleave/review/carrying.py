"""A model's findings, kept by hunk, so that a hunk which only moved need not be read again."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from byleave.core.change import Hunk, Side
from byleave.core.finding import Finding
from byleave.review.anchoring import anchor
from byleave.review.unread import Unread


@dataclass(frozen=True)
class Kept:
    finding: Finding
    quote: str
    """All of its lines, masked. The finding's own evidence may be cut short."""
    offset: int
    """Of its first line from the hunk's first edit."""
    spare: bool = False
    """It was beyond the comment budget, and is reported only while there is room."""


Memory = dict[str, list[Kept]]
"""By the digest of each hunk that was read. Most have no finding."""


def remember(
    files: Mapping[str, Unread],
    read: Collection[str],
    findings: Iterable[Finding],
    spares: Collection[Finding],
) -> Memory:
    memory: Memory = {name: [] for name in read}
    for finding in [*findings, *spares]:
        file, side, first = files.get(finding.path), finding.side, finding.line or 0
        for name, hunk in _hunks([file] if file else []):
            if name in memory and hunk.shows(first, side):
                span = range(first, (finding.end_line or first) + 1)
                quote = "\n".join(line.text for line in hunk.lines if line.number(side) in span)
                offset = first - _first_edit(hunk, side)
                memory[name].append(Kept(finding, quote, offset, finding in spares))
    return memory


def carry(
    files: Mapping[str, Unread], memory: Memory
) -> tuple[Memory, list[Finding], list[Finding]]:
    """The part of the memory that still holds, and its findings and spares at their present lines.

    A finding may quote unchanged lines, and a rebase may alter those. Its hunk is then forgotten,
    so that the model judges it again.
    """
    holds: Memory = {}
    findings: list[Finding] = []
    spares: list[Finding] = []
    for name, hunk in _hunks(files.values()):
        moved = [_moved(kept, hunk) for kept in memory.get(name, ())]
        if name in memory and all(moved):
            holds[name] = memory[name]
            for kept, finding in zip(memory[name], filter(None, moved), strict=True):
                (spares if kept.spare else findings).append(finding)
    return holds, findings, spares


def _moved(kept: Kept, hunk: Hunk) -> Finding | None:
    side = kept.finding.side
    found = anchor([hunk], kept.quote, _first_edit(hunk, side) + kept.offset, side)
    if found is None or found.side != side or not found.whole:
        return None
    last = found.last if found.last > found.first else None
    return replace(kept.finding, line=found.first, end_line=last)


def _hunks(files: Iterable[Unread]) -> Iterator[tuple[str, Hunk]]:
    for each in files:
        yield from zip(each.digests, each.file.hunks, strict=True)


def _first_edit(hunk: Hunk, side: Side) -> int:
    before = next((at for at, line in enumerate(hunk.lines) if line.mark != " "), 0)
    return (hunk.new_start if side == "new" else hunk.old_start) + before
