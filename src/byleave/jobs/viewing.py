"""Proposals as a page shows them: in groups, with their exact words, and inside their diff."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from byleave.approvals.kind import kind_named
from byleave.approvals.pulls.draft import PullDraft
from byleave.approvals.reviews.draft import ReviewDraft
from byleave.code.patch import parse_patch
from byleave.code.pull import pull_change
from byleave.code.workspace import Workspace
from byleave.core.change import Change, ChangedFile, FileKind, Hunk, Side
from byleave.core.errors import InputError
from byleave.core.finding import Verdict
from byleave.core.proposal import OUTBOX, Proposal, State
from byleave.forges.clones import Clone
from byleave.forges.connect import open_reader
from byleave.jobs.inbox import Listed, Shown, describe, listed
from byleave.jobs.runtime import Runtime
from byleave.jobs.team.owners import goes_to_caller
from byleave.review.scanners.kingfisher import hide_scanned_secrets
from byleave.store.proposals import proposals_before
from byleave.store.runs import result_of
from byleave.store.scoped import Place

_MOST_LINES = 20_000


@dataclass(frozen=True)
class InboxEntry(Listed):
    group: str
    """The pull request that it is about, or else its target."""
    actor: str
    on_server: bool
    """It writes to the server's own disk, so only a terminal there can send it."""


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
class ProposalView(Shown):
    group: str
    on_server: bool
    verdict: Verdict | None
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
    before: Place | None,
    mine: bool,
    **equal: str | None,
) -> list[InboxEntry]:
    also = [goes_to_caller(runtime)] if mine else []
    with runtime.database.read() as connection:
        found = proposals_before(connection, runtime.scope, states, limit, before, equal, also)
    return [
        InboxEntry(
            **vars(listed(runtime, one)),
            group=_group(one),
            actor=one.actor,
            on_server=is_on_server(one),
        )
        for one in found
    ]


def view(runtime: Runtime, proposal: Proposal) -> ProposalView:
    kind = kind_named(proposal.kind)
    draft = kind.load(proposal)
    review = draft if isinstance(draft, ReviewDraft) else None
    # An outbox gets the same words, wrapped in one write.
    writes = kind.render(draft) if proposal.target.startswith(OUTBOX) else proposal.writes
    return ProposalView(
        **vars(describe(runtime, proposal)),
        group=_group(proposal),
        on_server=is_on_server(proposal),
        verdict=review.verdict if review else None,
        anchors=[
            Anchor(number, point.entry.path, at.start, at.end, at.side)
            for number, point in enumerate(review.points if review else (), 1)
            if (at := point.anchor)
        ],
        preview=[Piece(*piece) for write in writes for piece in kind.preview(write)],
    )


def diff_of(runtime: Runtime, proposal: Proposal, path: str | None) -> Diff:
    """The change that a review is about, or the edits that another proposal makes."""
    draft = kind_named(proposal.kind).load(proposal)
    if not isinstance(draft, ReviewDraft):
        patches = (write.payload.get("patch", "") for write in proposal.writes)
        files = chain.from_iterable(parse_patch(each.encode()) for each in patches if each)
        return _shown((file, file.hunks) for file in files if path in (None, file.path))
    with Workspace(_reviewed(runtime, proposal, draft)) as workspace:
        workspace.hide(runtime.settings.secrets())
        hide_scanned_secrets(workspace, runtime.settings)
        # Files with a comment come first, so that they are never the ones left out.
        commented = {point.entry.path for point in draft.points}
        chosen = [file for file in workspace.files.values() if path in (None, file.path)]
        chosen.sort(key=lambda file: file.path not in commented)
        return _shown((file, workspace.masked_hunks(file)) for file in chosen)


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


def _shown(files: Iterable[tuple[ChangedFile, Sequence[Hunk]]]) -> Diff:
    shown: list[DiffFile] = []
    room = _MOST_LINES
    for file, hunks in files:
        size = sum(len(hunk.lines) for hunk in hunks)
        fits = size <= room or not shown
        room -= size * fits
        parts = (DiffHunk(one.header, [DiffLine(*line) for line in one.lines]) for one in hunks)
        shown.append(
            DiffFile(
                *(_readable(file.path), _readable(file.old_path), file.kind, file.binary),
                *(len(file.added), len(file.removed), list(parts) if fits else None),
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
    return proposal.target
