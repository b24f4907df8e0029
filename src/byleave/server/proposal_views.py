"""Proposals as a page shows them: in groups, with their exact words, and inside their diff."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, partial
from itertools import chain

from byleave.accounts.owners import goes_to_caller
from byleave.code.kingfisher import hide_scanned_secrets
from byleave.code.patch import parse_patch
from byleave.code.pull import pull_change
from byleave.code.workspace import Workspace
from byleave.core.change import Change, ChangedFile, FileKind, Hunk, Side
from byleave.core.errors import InputError
from byleave.core.finding import Severity, Verdict
from byleave.core.proposal import OUTBOX, Proposal, State
from byleave.docs.proposal import FilesDraft
from byleave.docs.pulls.draft import PullDraft
from byleave.forges.clones import Clone
from byleave.forges.connect import open_reader
from byleave.inbox.actions import ProposalDetails, ProposalSummary, describe, listed
from byleave.inbox.gate import gate_of
from byleave.inbox.kind import kind_named
from byleave.inbox.second_person import pull_of
from byleave.review.comments.draft import ReviewDraft
from byleave.runs.runtime import Runtime
from byleave.store import audit
from byleave.store.proposals import list_proposals
from byleave.store.runs import result_of
from byleave.store.scoped import Position
from byleave.worker.jobs.sending import next_try

_MAX_LINES = 20_000
_SUCCESSOR = re.compile(r"Proposal (\w+) took its place\.$")


@dataclass(frozen=True)
class ReviewedPull:
    """As it was at its latest review."""

    number: int
    title: str
    author: str


@dataclass(frozen=True)
class Act:
    actor: str
    at: datetime


@dataclass(frozen=True)
class InboxEntry(ProposalSummary):
    group: str
    """The pull request that it is about, or else its target."""
    actor: str
    on_server: bool
    """It writes to the server's own disk, so only a terminal there can send it."""
    pull: ReviewedPull | None
    sent_verdict: Verdict | None
    severities: dict[Severity, int]
    """Of a review's findings that are not dropped or muted."""


@dataclass(frozen=True)
class Anchor:
    item: int
    path: str
    start: int
    end: int
    side: Side


@dataclass(frozen=True)
class Piece:
    heading: str
    text: str


@dataclass(frozen=True)
class ProposalView(ProposalDetails):
    group: str
    on_server: bool
    pull: ReviewedPull | None
    verdict: Verdict | None
    sent_verdict: Verdict | None
    """Differs if nobody chose to approve, or on the token owner's own pull request."""
    coverage: list[str]
    """How much of the change a review read, and with what."""
    not_checked: list[str]
    last_edit: Act | None
    decision: Act | None
    """The last approval, rejection or supersession."""
    successor: str | None
    next_try: datetime | None
    """About when byleave tries again by itself, after a send that went wrong."""
    anchors: list[Anchor]
    preview: list[Piece]


@dataclass(frozen=True)
class DiffLine:
    mark: str
    text: str
    old: int | None
    new: int | None


@dataclass(frozen=True)
class DiffHunk:
    header: str
    lines: list[DiffLine]


@dataclass(frozen=True)
class DiffFile:
    path: str
    old_path: str
    kind: FileKind
    binary: bool
    added: int
    removed: int
    hunks: list[DiffHunk] | None
    """None if there was no room; asking for this path alone gives them."""


@dataclass(frozen=True)
class Diff:
    files: list[DiffFile]


def is_on_server(proposal: Proposal) -> bool:
    return proposal.kind == "files" or proposal.target.startswith(OUTBOX)


def inbox_before(
    runtime: Runtime,
    states: Sequence[State],
    limit: int,
    before: Position | None,
    mine: bool,
    **equal: str | None,
) -> list[InboxEntry]:
    also = [goes_to_caller(runtime)] if mine else []
    with runtime.database.read() as connection:
        found = list_proposals(connection, runtime.scope, states, limit, before, also, **equal)
    latest_pull = cache(partial(_latest_pull, runtime))
    entries = []
    for one in found:
        group = _group(one)
        review = kind_named(one.kind).load(one) if one.kind == "review" else None
        going = (point for point in (review.points if review else ()) if point.goes)
        entry = InboxEntry(
            **vars(listed(runtime, one)),
            group=group,
            actor=one.actor,
            on_server=is_on_server(one),
            pull=_pull(one) or latest_pull(group),
            sent_verdict=review.sent_verdict if review else None,
            severities=dict(Counter(point.entry.severity for point in going)),
        )
        entries.append(entry)
    return entries


def view(runtime: Runtime, proposal: Proposal) -> ProposalView:
    kind = kind_named(proposal.kind)
    draft = kind.load(proposal)
    review = draft if isinstance(draft, ReviewDraft) else None
    # An outbox gets the same words, wrapped in one write.
    writes = kind.render(draft) if proposal.target.startswith(OUTBOX) else proposal.writes
    with runtime.database.read() as connection:
        history = audit.entries_about(connection, runtime.scope, [proposal.id])
    return ProposalView(
        **vars(describe(runtime, proposal)),
        group=_group(proposal),
        on_server=is_on_server(proposal),
        verdict=review.verdict if review else None,
        pull=_pull(proposal) or _latest_pull(runtime, _group(proposal)),
        sent_verdict=review.sent_verdict if review else None,
        coverage=list(review.summary) if review else [],
        not_checked=list(review.not_checked) if review else [],
        last_edit=_last(history, "edit", "mute", "update"),
        decision=_last(history, "approve", "reject", "supersede"),
        successor=_successor(runtime, proposal) if proposal.state == "superseded" else None,
        next_try=None if is_on_server(proposal) else next_try(runtime, proposal),
        anchors=list(_anchors(draft)),
        preview=[Piece(*piece) for write in writes for piece in kind.preview(write)],
    )


def diff_of(runtime: Runtime, proposal: Proposal, path: str | None) -> Diff:
    """The change that a review is about, or the edits that another proposal makes."""
    draft = kind_named(proposal.kind).load(proposal)
    if not isinstance(draft, ReviewDraft):
        patches = (write.payload.get("patch", "") for write in proposal.writes)
        files = chain.from_iterable(parse_patch(each.encode()) for each in patches if each)
        return _shown((file, file.hunks) for file in files if path in (None, file.path))
    return runtime.apart(_reviewed_diff, proposal, draft, path, pool="inbox")


def _reviewed_diff(
    runtime: Runtime, proposal: Proposal, draft: ReviewDraft, path: str | None
) -> Diff:
    with Workspace(_reviewed(runtime, proposal, draft)) as workspace:
        workspace.hide(runtime.settings.secrets())
        hide_scanned_secrets(workspace, runtime.settings)
        commented = {point.entry.path for point in draft.points}
        chosen = [file for file in workspace.files.values() if path in (None, file.path)]
        chosen.sort(key=lambda file: file.path not in commented)
        return _shown(((file, workspace.masked_hunks(file)) for file in chosen), commented)


def _successor(runtime: Runtime, old: Proposal) -> str | None:
    if named := _SUCCESSOR.search(old.reason or ""):
        return named[1]
    if not old.kind.startswith("pull_"):
        return None
    # A docs draft is withdrawn before the next is written, so its reason cannot name that.
    latest = gate_of(runtime).listed(limit=1, kind=old.kind, target=old.target)
    newer = (one for one in latest if one.created_at > old.created_at)
    return next((one.id for one in newer if _group(one) == _group(old)), None)


def _pull(proposal: Proposal) -> ReviewedPull | None:
    place = pull_of(proposal)
    return ReviewedPull(place.number, place.title, place.author) if place else None


def _latest_pull(runtime: Runtime, url: str) -> ReviewedPull | None:
    reviews = gate_of(runtime).listed(limit=1, kind="review", target=url)
    return _pull(reviews[0]) if reviews else None


def _last(history: list[audit.Entry], *verbs: str) -> Act | None:
    done = (one for one in reversed(history) if one.outcome != "refused")
    wanted = (one for one in done if one.action.removeprefix("proposal.") in verbs)
    return next((Act(one.actor, one.at) for one in wanted), None)


def _anchors(draft: object) -> Iterator[Anchor]:
    if isinstance(draft, ReviewDraft):
        for number, point in enumerate(draft.points, 1):
            if at := point.anchor:
                yield Anchor(number, point.entry.path, at.start, at.end, at.side)
    elif isinstance(draft, PullDraft) and draft.commit:
        yield from _anchors(draft.commit.files)
    elif isinstance(draft, FilesDraft):
        dropped, grown = dict(draft.dropped), Counter[str]()
        for number, file, edit in sorted(draft.numbered, key=lambda row: row[2].start):
            if number in dropped:
                continue
            if edit.new:
                above = edit.start + grown[file.path]
                yield Anchor(number, file.path, above + 1, above + len(edit.new), "new")
            elif edit.old:
                yield Anchor(number, file.path, edit.start + 1, edit.stop, "old")
            grown[file.path] += len(edit.new) - len(edit.old)


def _reviewed(runtime: Runtime, proposal: Proposal, draft: ReviewDraft) -> Change:
    if draft.pull is None:
        raise InputError("This review is of a local change; see it there with `git diff`.")
    remote, settings, scope = draft.pull.remote, runtime.settings, runtime.scope
    with runtime.database.read() as connection:
        result = result_of(connection, scope, proposal.run or "") or {}
    compared, clone = result.get("report", {}).get("change", {}), Clone(remote, settings, scope)
    if compared.get("head") == draft.head and clone.has(draft.head):
        base = compared["base"]
        return Change(remote.key, str(clone.folder), base, draft.head, base, "")
    with open_reader(remote, settings, scope) as reader:
        pull = reader.pull(draft.pull.number)
    return pull_change(replace(pull, head=draft.head), settings, scope)


def _shown(
    files: Iterable[tuple[ChangedFile, Sequence[Hunk]]], commented: Container[str] = ()
) -> Diff:
    """A file with a comment is never left out, since the page puts the comment at its line."""
    shown: list[DiffFile] = []
    room = _MAX_LINES
    for file, hunks in files:
        size = sum(len(hunk.lines) for hunk in hunks)
        fits = size <= room or not shown or file.path in commented
        room -= size * fits
        parts = (DiffHunk(one.header, [DiffLine(*line) for line in one.lines]) for one in hunks)
        shown.append(
            DiffFile(
                _readable(file.path),
                _readable(file.old_path),
                file.kind,
                file.binary,
                len(file.added),
                len(file.removed),
                list(parts) if fits else None,
            )
        )
    return Diff(shown)


def _readable(path: str) -> str:
    return path.encode("utf-8", "replace").decode()


def _group(proposal: Proposal) -> str:
    if proposal.kind.startswith("pull_"):
        draft: PullDraft = kind_named(proposal.kind).load(proposal)
        if draft.source:
            return draft.remote.pull_url(draft.source.number)
    elif proposal.kind in ("bug", "local_bug"):
        return proposal.draft.get("pull") or proposal.target
    return proposal.target
