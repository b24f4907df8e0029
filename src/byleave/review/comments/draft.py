"""A review before the decision: all that its rendering needs."""

from msgspec import Struct
from msgspec.structs import replace

from byleave.core.change import Side
from byleave.core.finding import Verdict
from byleave.core.pull import ReviewedPull
from byleave.inbox.markers import is_by
from byleave.review.comments.ledger import Entry, Ledger

MAX_MESSAGE = 4000


class Anchor(Struct, frozen=True):
    """Lines of one hunk."""

    start: int
    end: int
    side: Side
    replaceable: bool
    """They are exactly the lines that a suggestion stands in for."""


class Point(Struct, frozen=True):
    """A finding that has not been posted, and what a person did with it."""

    entry: Entry
    anchor: Anchor | None
    span: int
    """How many lines follow its first."""
    evidence: str
    suggestion: str | None
    edited: bool = False
    dropped: str | None = None
    """The reason, which may be empty."""
    muted: bool = False

    @property
    def goes(self) -> bool:
        return self.dropped is None and not self.muted

    @property
    def wording(self) -> tuple[str, ...]:
        """A key that is equal for notes which say the same in one file, and have no suggestion."""
        entry = self.entry
        if entry.severity != "note" or self.suggestion is not None or entry.related:
            return (entry.fingerprint,)
        return entry.rule, entry.path, entry.side, entry.message


class BriefItem(Struct, frozen=True):
    """The brief as it is proposed, and what a person did with it."""

    text: str
    by_model: bool = False
    alone: bool = False
    """The repository wants it posted even where there is no finding."""
    posted: bool = False
    """These very words were approved and sent before."""
    edited: str = ""
    """The commit at which a person reworded it."""
    dropped: str | None = None

    @property
    def shown(self) -> str:
        return self.text if self.dropped is None else ""


class ReviewDraft(Struct, frozen=True, kw_only=True):
    pull: ReviewedPull | None
    head: str
    login: str | None
    ledger: Ledger
    points: tuple[Point, ...]
    fixed: tuple[str, ...] = ()
    reopened: tuple[str, ...] = ()
    moved: tuple[Entry, ...] = ()
    """Posted findings at their present lines. That alone is no reason to write."""
    budget: int
    complete: bool
    may_approve: bool = True
    """False if too little was read for that, or the checks alone read it."""
    partial: bool = False
    """Other findings of this review are still waiting for a decision."""
    chosen: Verdict | None = None
    """Set only by an edit."""
    summary: tuple[str, ...] = ()
    not_checked: tuple[str, ...] = ()
    remarks: str = ""
    brief: BriefItem | None = None

    @property
    def earlier(self) -> list[Entry]:
        """The posted findings as they stand now."""
        moved = {entry.fingerprint: entry for entry in self.moved}
        marks = dict.fromkeys(self.fixed, True) | dict.fromkeys(self.reopened, False)
        entries = (moved.get(entry.fingerprint, entry) for entry in self.ledger.said.entries)
        entries = (one for one in entries if one.fingerprint not in self.ledger.withdrawn)
        return [replace(one, fixed=marks.get(one.fingerprint, one.fixed)) for one in entries]

    @property
    def inline(self) -> list[Point]:
        """The points that get a line comment, worst first. A dropped one keeps its place."""
        firsts: dict[tuple[str, ...], Point] = {}
        for point in self.points:
            if point.anchor and not point.muted:
                firsts.setdefault(point.wording, point)
        return [point for point in list(firsts.values())[: self.budget] if point.goes]

    def repeats_of(self, point: Point) -> list[int]:
        """The other lines that its comment speaks for."""
        alike = (one for one in self.points if one.goes and one.wording == point.wording)
        return sorted({one.entry.line for one in alike if one.entry.line} - {point.entry.line or 0})

    @property
    def verdict(self) -> Verdict:
        """The verdict that somebody gave, or else the one that follows from the open findings."""
        still = [*(point.entry for point in self.points if point.goes), *self.earlier]
        severities = {entry.severity for entry in still if not entry.fixed}
        clean = self.complete and self.may_approve and not self.partial and severities <= {"note"}
        derived: Verdict = "approve" if clean else "comment"
        if "error" in severities:
            derived = "request_changes"
        return self.chosen or derived

    @property
    def brief_note(self) -> str:
        """A sentence that says so, if an edited brief is older than the last push."""
        edited = self.brief.edited if self.brief and self.brief.shown else ""
        is_older = edited not in ("", self.head)
        return f"The brief was written for the earlier commit `{edited[:8]}`." if is_older else ""

    @property
    def is_own(self) -> bool:
        return self.pull is not None and is_by(self.pull.author, self.login)

    @property
    def sent_verdict(self) -> Verdict:
        """The verdict for the forge: only a person approves, and none goes on one's own pull."""
        unchosen = self.verdict == "approve" and self.chosen is None
        return "comment" if self.is_own or unchosen else self.verdict
