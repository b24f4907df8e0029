"""Proposing a change to a synced tracker."""

import msgspec
from sqlalchemy.exc import IntegrityError

from byleave.approvals.gate import Gate
from byleave.core.bug import Bug, Tracker
from byleave.core.bug_update import Update, UpdateDraft, require_sendable
from byleave.core.identity import digest, new_id
from byleave.core.proposal import OPEN, Origin, Proposal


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
) -> Proposal:
    """With no `bug`, it proposes a new one. The same request again gives the open proposal."""
    assert tracker.sync is not None
    kind, url = tracker.sync["kind"], tracker.sync["url"]
    require_sendable(kind, update)
    watched = [*update.fields, *(["status"] if update.status else [])]
    draft = UpdateDraft(
        kind=kind,
        url=url,
        tracker=tracker.name,
        # A tracker's name is its project's key, unless another site took that name first.
        project=tracker.name.partition(".")[0] if kind == "jira" else None,
        native=bug.native if bug else None,
        key=bug.key if bug else tracker.name,
        update=update,
        before={name: getattr(bug, name) for name in watched} if bug else {},
        closes=closes,
        nonce=new_id(),
        pull=pull,
    )
    if kind == "jira":
        target = f"{url}/browse/{draft.native or draft.project}"
    else:
        target = f"{url}/issues/{draft.native or 'new'}"
    version = digest(msgspec.json.encode(draft.before, order="sorted").decode())[:12]
    new = gate.new(
        "bug",
        draft,
        target=target,
        repository=tracker.repository,
        version=version,
        origin=origin,
        run=run,
    )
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
