"""What a review adds to all that was posted, proposed and dropped before."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from byleave.code.workspace import Workspace
from byleave.core.finding import RANK, Finding, Place
from byleave.inbox.mutes import FindingLike
from byleave.review.comments.draft import Point, ReviewDraft
from byleave.review.comments.ledger import Entry, Ledger
from byleave.review.comments.placing import Placer
from byleave.review.comments.sameness import ONCE_A_CHANGE, EarlierEntries, lasting_fingerprints
from byleave.review.risky.search import MESSAGES


@dataclass(frozen=True)
class Coverage:
    """What a review looked at. Only there does a finding's absence mean that it is fixed."""

    families_not_run: frozenset[str] = frozenset()
    skipped_paths: frozenset[str] = frozenset()
    linters: tuple[str, ...] = ()


class EarlierPoint(NamedTuple):
    """A point of an earlier proposal."""

    point: Point
    head: str
    settled: bool
    """It was dropped for good or sent, and must not come up again."""


class Reconciler:
    """Sorts a review's findings into new, already posted, fixed and back again."""

    def __init__(
        self,
        workspace: Workspace,
        findings: Iterable[Finding],
        coverage: Coverage | None,
        is_muted: Callable[[FindingLike], bool],
        mask: Callable[[str], str],
    ) -> None:
        self._config = workspace.config
        self._placer = Placer(workspace, mask)
        points = map(self._placer.point, findings)
        self._found = list({point.entry.fingerprint: point for point in points}.values())
        self._coverage = coverage
        self._is_muted = is_muted

    def reconcile(self, draft: ReviewDraft, past: Sequence[EarlierPoint]) -> ReviewDraft:
        entries = draft.ledger.said.entries
        found = self._recognised([*(one.point.entry for one in past), *entries])
        posted = self._known(entries, found)
        closed = self._known((one.point.entry for one in past if one.settled), found)
        waiting = {one.point.entry.fingerprint: one for one in past if not one.settled}
        proposed = self._known((one.point.entry for one in waiting.values()), found)
        points, again = [], {}
        for point in found:
            if twin := posted.match(point.entry):
                again[twin.fingerprint] = point.entry
            elif not closed.match(point.entry):
                twin = proposed.match(point.entry)
                before = waiting.pop(twin.fingerprint, None) if twin else None
                points.append(_with_decisions(point, before.point) if before else point)
        # A model does not read a hunk twice, so what it found there is not found again.
        for one in waiting.values():
            carried = self._placer.carry(one.point, one.head)
            if carried and self._stands(one.point.entry):
                known = posted.match(carried.entry) or closed.match(carried.entry)
                if not known:
                    points.append(carried)
        points = [replace(point, muted=self._is_muted(point.entry)) for point in points]
        entries = tuple(one for one in entries if one.fingerprint not in draft.ledger.withdrawn)
        missing = (one for one in entries if not one.fixed and one.fingerprint not in again)
        back = (one for one in entries if one.fixed and one.fingerprint in again)
        return replace(
            draft,
            points=tuple(sorted(points, key=_rank)),
            fixed=tuple(one.fingerprint for one in missing if self._is_fixed(one)),
            reopened=tuple(one.fingerprint for one in back if not self._is_muted(one)),
            moved=tuple(self._moved(one, again.get(one.fingerprint)) for one in entries),
        )

    def _recognised(self, earlier: Iterable[Entry]) -> list[Point]:
        followed = (self._placer.follow(entry) or entry for entry in earlier)
        names = lasting_fingerprints([point.entry for point in self._found], followed)
        return [
            replace(point, entry=replace(point.entry, fingerprint=name))
            for point, name in zip(self._found, names, strict=True)
        ]

    def _known(self, entries: Iterable[Entry], found: list[Point]) -> EarlierEntries:
        followed = (self._placer.follow(entry) or entry for entry in entries)
        return EarlierEntries(followed, (point.entry.fingerprint for point in found))

    def _moved(self, entry: Entry, found: Entry | None) -> Entry:
        if found:
            if entry.rule in ONCE_A_CHANGE and found.path != entry.path:
                entry = replace(entry, message=found.message)
            place = ("path", "line", "code", "around", "statement", "related", "seen_in")
            return replace(entry, **{name: getattr(found, name) for name in place})
        followed = self._placer.follow(entry) or entry
        return replace(entry, path=followed.path, line=followed.line)

    def _stands(self, entry: Entry) -> bool:
        """Whether a finding whose code is still there holds, though it was not found again."""
        if self._config.severity(entry.rule, entry.path, entry.severity) is None:
            return False
        return entry.family == "model" or not self._looked_at(entry)

    def _looked_at(self, entry: Entry) -> bool:
        coverage = self._coverage
        return bool(
            coverage
            and entry.family not in coverage.families_not_run
            and entry.path not in coverage.skipped_paths
            and _linter_of(entry.rule) in (None, *coverage.linters)
        )

    def _is_part_of_another(self, entry: Entry) -> bool:
        """Whether a finding of the same rule now lists its line among the related places."""
        followed = self._placer.follow(entry) or entry
        alike = (point.entry for point in self._found if point.entry.rule == entry.rule)
        places = {Place(followed.path, followed.line), Place(followed.path)}
        return any(not places.isdisjoint(one.related) for one in alike)

    def _is_fixed(self, entry: Entry) -> bool:
        off = self._config.severity(entry.rule, entry.path, entry.severity) is None
        if off or self._is_muted(entry) or not self._looked_at(entry):
            return False
        if entry.seen_in == self._placer.version(entry) or self._is_part_of_another(entry):
            return False
        return entry.family != "model" or self._placer.follow(entry) is None


def _linter_of(rule: str) -> str | None:
    """The other program that makes such findings. None for byleave's own."""
    family, name, *more = rule.split(".", 2)
    if family == "lint" and more:
        return name
    if family == "risky" and name not in MESSAGES:
        return "zizmor"
    return "kingfisher" if rule == "secret.scanner" else None


def caught_up(draft: ReviewDraft, ledger: Ledger, login: str | None) -> ReviewDraft:
    """The draft without what has been posted since it was made."""
    posted = EarlierEntries(
        ledger.said.entries, (point.entry.fingerprint for point in draft.points)
    )
    fixed = {entry.fingerprint for entry in ledger.said.entries if entry.fixed}
    return replace(
        draft,
        ledger=ledger,
        login=login,
        points=tuple(point for point in draft.points if not posted.match(point.entry)),
        fixed=tuple(one for one in draft.fixed if one not in fixed),
        reopened=tuple(one for one in draft.reopened if one in fixed),
    )


def _with_decisions(point: Point, before: Point) -> Point:
    """The point with a person's edit or drop, and in the words that a model had first."""
    entry = replace(point.entry, fingerprint=before.entry.fingerprint)
    if before.edited or entry.family == "model":
        old = before.entry
        entry = replace(entry, message=old.message, rule=old.rule, severity=old.severity)
    suggestion = None if before.edited and before.suggestion is None else point.suggestion
    return replace(
        point, entry=entry, suggestion=suggestion, edited=before.edited, dropped=before.dropped
    )


def _rank(point: Point) -> tuple[int, str, int, str]:
    entry = point.entry
    return -RANK[entry.severity], entry.path, entry.line or 0, entry.fingerprint
