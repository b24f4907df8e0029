"""Making proposals and changing them, each time with its entry in the audit log."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection

from byleave.core.errors import ForbiddenError, NotFoundError
from byleave.core.identity import digest, new_id, now
from byleave.core.proposal import OUTBOX, Origin, Proposal, State, Write, seal
from byleave.guard.secrets import mask
from byleave.guard.terminal import one_line
from byleave.inbox.kind import as_stored, kind_named
from byleave.runs.runtime import Runtime
from byleave.store import audit, jobs, proposals


class Gate(Runtime):
    """The only way to the proposals, for one caller. `seen` is a row as that caller read it."""

    def find(self, prefix: str) -> Proposal:
        with self.database.read() as connection:
            return proposals.find_proposal(connection, self.scope, prefix)

    def listed(
        self, states: Sequence[State] = (), limit: int | None = None, **equal: str | None
    ) -> list[Proposal]:
        with self.database.read() as connection:
            return proposals.list_proposals(connection, self.scope, states, limit, **equal)

    def new(
        self,
        kind: str,
        draft: object,
        *,
        target: str,
        repository: str | None,
        version: str,
        origin: Origin,
        run: str | None = None,
    ) -> Proposal:
        """Renders the draft, which the caller has masked. Nothing is stored until `add`."""
        self.require_writer(repository)
        return Proposal(
            id=new_id(),
            kind=kind,
            target=target,
            repository=repository,
            version=version,
            origin=origin,
            actor=self.scope.actor,
            run=run,
            created_at=now(),
            **_rendered(kind, target, version, draft),
        )

    def derive(self, of: Proposal, draft: object) -> Proposal:
        """A new proposal for the same place, from the same origin."""
        return self.new(
            of.kind,
            draft,
            target=of.target,
            repository=of.repository,
            version=of.version,
            origin=of.origin,
            run=of.run,
        )

    def add(
        self,
        proposal: Proposal,
        superseding: Iterable[Proposal] = (),
        slot: str | None = None,
        why: str = "",
    ) -> Proposal:
        """Raises IntegrityError if a pending proposal that is not superseded has the `slot`."""
        with self.database.contested() as connection:
            for older in superseding:
                reason = f"{why} Proposal {proposal.id} took its place.".lstrip()
                changed = proposals.change_proposal(
                    connection, self.scope, older, state="superseded", reason=reason
                )
                self._record(connection, changed, "proposal.supersede", {"reason": reason})
            proposals.add_proposal(connection, self.scope, proposal, slot)
            self._record(connection, proposal, "proposal.create", {"origin": proposal.origin})
        return proposal

    def change(
        self, seen: Proposal, action: str, details: dict[str, Any] | None = None, **changes: Any
    ) -> Proposal:
        """Raises OvertakenError if the row is no longer as it was `seen`."""
        details = details or {}
        if changes.get("reason"):
            details["reason"] = changes["reason"] = one_line(self.masked(changes["reason"]))
        with self.database.contested() as connection:
            changed = proposals.change_proposal(connection, self.scope, seen, **changes)
            self._record(connection, changed, action, details)
        return changed

    def redraft(
        self, seen: Proposal, draft: object, action: str, details: dict[str, Any] | None = None
    ) -> Proposal:
        return self.change(
            seen, action, details, **_rendered(seen.kind, seen.target, seen.version, draft)
        )

    def supersede(self, seen: Proposal, reason: str) -> Proposal:
        return self.change(seen, "proposal.supersede", state="superseded", reason=reason)

    def note(self, proposal: Proposal, action: str, details: dict[str, Any]) -> None:
        with self.database.write() as connection:
            self._record(connection, proposal, action, details)

    def refuse(self, proposal: Proposal, action: str, why: str) -> ForbiddenError:
        """Records the refusal, and gives the error to raise."""
        details = {"target": proposal.target, "reason": why}
        event = audit.Event(
            action, proposal.id, "refused", proposal.repository, proposal.run, details
        )
        with self.database.write() as connection:
            audit.record(connection, self.scope, event)
        return ForbiddenError(why)

    def require_writer(self, repository: str | None) -> None:
        if self.scope.role == "viewer":
            raise ForbiddenError("A viewer can only read; ask an admin for the engineer role.")
        if repository and not self.scope.allows(repository):
            raise NotFoundError(f"There is no repository {repository} here; check its name.")

    def masked(self, text: str) -> str:
        return mask(text, known=self.settings.secrets())

    def _record(
        self, connection: Connection, proposal: Proposal, action: str, details: dict[str, Any]
    ) -> None:
        details = {"target": proposal.target, "digest": proposal.digest, **details}
        outcome = proposal.state if proposal.state in ("failed", "unconfirmed") else "ok"
        event = audit.Event(
            action, proposal.id, outcome, proposal.repository, proposal.run, details
        )
        audit.record(connection, self.scope, event)
        if proposal.state in ("published", "rejected", "superseded"):
            jobs.clear_failed(connection, self.scope, kind="send", subject=digest(proposal.id))


def gate_of(runtime: Runtime) -> Gate:
    return Gate(runtime.settings, runtime.scope, runtime.database)


def _rendered(name: str, target: str, version: str, draft: object) -> dict[str, Any]:
    kind = kind_named(name)
    writes = kind.render(draft)
    if writes and target.startswith(OUTBOX):
        payload = {"kind": name, "version": version, "writes": as_stored(writes)}
        writes = (Write("outbox", seal(name, target, version, writes), payload),)
    return {
        "title": one_line(kind.title(draft)),
        "draft": as_stored(draft),
        "writes": writes,
        "digest": seal(name, target, version, writes),
    }
