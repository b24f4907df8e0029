"""Proposing a change to a bug: in a synced tracker, or in byleave's own store."""

from functools import partial

import msgspec
from msgspec.structs import replace
from sqlalchemy.exc import IntegrityError

from byleave.bugs.local import proposal
from byleave.core.bug import Bug, Tracker
from byleave.core.bug_update import Update, UpdateDraft, require_sendable
from byleave.core.identity import digest, new_id
from byleave.core.proposal import OPEN, Origin, Proposal
from byleave.core.services import TRACKERS
from byleave.inbox.gate import Gate


def propose_update(
    gate: Gate,
    tracker: Tracker,
    bug: Bug | None,
    update: Update,
    *,
    closes: bool,
    origin: Origin,
    run: str | None = None,
    pull: str | None = None,
    reasons: dict[str, str] | None = None,
) -> Proposal:
    """With no `bug`, it proposes a new one. The same request again gives the open proposal."""
    draft = draft_update(tracker, bug, update, closes=closes, pull=pull)
    draft = replace(draft, reasons=reasons or {})
    make = partial(
        gate.new, repository=tracker.repository, version=version_of(draft), origin=origin, run=run
    )
    if not tracker.sync:
        return _add_local(gate, make(proposal.NAME, draft, target=f"{tracker.name}:{draft.native}"))
    kind, url = tracker.sync["kind"], tracker.sync["url"]
    require_sendable(kind, update)
    # A tracker's name is its project's key, unless it was renamed or another site took it first.
    project = (bug and bug.project) or tracker.sync.get("project") or tracker.name.partition(".")[0]
    project = project if TRACKERS[kind].has_projects else None
    draft = replace(draft, kind=kind, url=url, project=project)
    site = tracker.sync.get("site", url)
    target = f"{site}/{draft.traits.issue_path}/{draft.native or draft.project or 'new'}"
    new, version = make("bug", draft, target=target), version_of(draft)
    slot = digest(target, origin, version, msgspec.json.encode(update, order="sorted").decode())
    while True:
        for waiting in gate.listed(OPEN, kind="bug", target=target):
            same = (waiting.origin, waiting.version) == (origin, version)
            if same and waiting.draft["update"] == new.draft["update"]:
                return waiting
        try:
            return gate.add(new, slot=slot)
        except IntegrityError:
            # A twin got there first and is found next time round, or a person has reworded it.
            slot = new_id()


def _add_local(gate: Gate, new: Proposal) -> Proposal:
    for waiting in gate.listed(["pending"], kind=new.kind, target=new.target, actor=new.actor):
        if (waiting.version, waiting.draft["update"]) == (new.version, new.draft["update"]):
            return waiting
    return gate.add(new)


def draft_update(
    tracker: Tracker, bug: Bug | None, update: Update, *, closes: bool, pull: str | None = None
) -> UpdateDraft:
    """With no address, as for a tracker that is not synced."""
    watched = [*update.fields, *(["status"] if update.status else [])]
    return UpdateDraft(
        kind=tracker.kind,
        url="",
        tracker=tracker.name,
        project=None,
        native=bug.native if bug else None,
        key=bug.key if bug else tracker.name,
        update=update,
        before={name: getattr(bug, name) for name in watched} if bug else {},
        closes=closes,
        nonce=new_id(),
        pull=pull,
    )


def version_of(draft: UpdateDraft) -> str:
    """A digest of the values that the update would replace."""
    return digest(msgspec.json.encode(draft.before, order="sorted").decode())[:12]
