"""A change to a local or imported bug. It is made in byleave's own store, all at once."""

from collections.abc import Callable

import msgspec

from byleave.approvals.gate import Gate
from byleave.approvals.kind import Item
from byleave.approvals.kinds.bug import BugKind
from byleave.core.bug import Bug, Tracker
from byleave.core.bug_update import Update, UpdateDraft, shown
from byleave.core.identity import digest, new_id
from byleave.core.proposal import Origin, Proposal, Write

NAME = "local_bug"


class LocalBugKind(BugKind):
    def render(self, draft: UpdateDraft) -> tuple[Write, ...]:
        asked, dropped = draft.update, draft.dropped
        update = Update(
            fields={name: value for name, value in asked.fields.items() if name not in dropped},
            status=None if "status" in dropped else asked.status,
            resolution=None if "status" in dropped else asked.resolution,
            comment=None if "comment" in dropped else asked.comment,
        )
        payload = msgspec.json.decode(msgspec.json.encode(update))
        return () if update.is_empty else (Write("edit", digest(draft.nonce)[:16], payload),)

    def preview(self, write: Write) -> list[tuple[str, str]]:
        rest = {name: value for name, value in write.payload.items() if name != "fields" and value}
        return [
            (f"edit: {name}", shown(one)) for name, one in (write.payload["fields"] | rest).items()
        ]

    def notes(self, draft: UpdateDraft) -> list[str]:
        own = f"{draft.tracker} is not synced, so only byleave's own copy changes."
        return [*super().notes(draft), own]

    def covered(self, draft: UpdateDraft, covers: Callable[[Item], bool]) -> None:
        return None


def propose_local_update(
    gate: Gate,
    tracker: Tracker,
    bug: Bug,
    update: Update,
    *,
    closes: bool,
    origin: Origin,
    run: str | None = None,
    pull: str | None = None,
) -> Proposal:
    """The same request again gives the pending proposal."""
    watched = [*update.fields, *(["status"] if update.status else [])]
    draft = UpdateDraft(
        kind=tracker.kind,
        url="",
        tracker=tracker.name,
        project=None,
        native=bug.native,
        key=bug.key,
        update=update,
        before={name: getattr(bug, name) for name in watched},
        closes=closes,
        nonce=new_id(),
        pull=pull,
    )
    version = digest(msgspec.json.encode(draft.before, order="sorted").decode())[:12]
    where = {"target": f"{tracker.name}:{bug.native}", "version": version}
    new = gate.new(NAME, draft, repository=tracker.repository, origin=origin, run=run, **where)
    for waiting in gate.listed(["pending"], kind=NAME, target=new.target, actor=new.actor):
        if (waiting.version, waiting.draft["update"]) == (version, new.draft["update"]):
            return waiting
    return gate.add(new)


KIND = LocalBugKind()
