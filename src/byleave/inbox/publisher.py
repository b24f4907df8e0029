"""Sends an approved proposal exactly once.

Each write is claimed in the proposal's row before it goes out. Every step is a compare-and-set on
that row, so a sender that was overtaken can claim nothing more.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from sqlalchemy.exc import IntegrityError

from byleave.core.errors import ByleaveError, ConflictError, RefusedError
from byleave.core.identity import now
from byleave.core.proposal import IN_FLIGHT, Proposal, Receipt, seal
from byleave.inbox.channel import Channel, StaleError, open_channel
from byleave.inbox.gate import Gate
from byleave.store.proposals import OvertakenError

Liveness = Literal["alive", "dead", "unknown"]

_REFRESH_SECONDS = 3.0
_TURN_SECONDS = 0.2
_UNREAD = "It was accepted, but could not be read back."


@dataclass(frozen=True)
class Publisher:
    gate: Gate
    sender: str
    """This process's name, by which `liveness` can tell from another process if it lives."""
    liveness: Callable[[str], Liveness]
    notify: Callable[[str], None]

    def publish(self, seen: Proposal, *, insist: bool = False) -> Proposal:
        """The proposal after all safe sends. `insist` is a person's retry of an unconfirmed one."""
        digest = seal(seen.kind, seen.target, seen.version, seen.writes)
        sendable = seen.state in ("approved", "failed", *IN_FLIGHT)
        if not (sendable and seen.leave and seen.leave.digest == digest):
            why = f"Proposal {seen.id} has no leave for these words; review it and approve it."
            raise self.gate.refuse(seen, "write.claim", why)
        if seen.state == "sending" and self.liveness(seen.sender or "") == "alive":
            raise ConflictError(
                f"Another process is sending proposal {seen.id}; "
                f"wait, then see `byleave inbox show {seen.id}`."
            )
        try:
            with open_channel(self.gate, seen) as channel:
                seen = (
                    self._recover(seen, channel, insist)
                    if seen.claimed
                    else self._wait_for_turn(seen)
                )
                while seen.state == "sending":
                    seen = self._send_next(seen, channel)
        except OvertakenError:
            raise
        except ByleaveError as error:
            seen = self._record_failure(seen, error)
        if seen.state == "published":
            self._update_pending(seen)
        return seen

    def _wait_for_turn(self, seen: Proposal) -> Proposal:
        """Waits for the target's turn, and finishes what a dead sender left there."""
        deadline = time.monotonic() + 4 * self.gate.settings.approvals.settle_seconds
        while True:
            with suppress(IntegrityError):
                return self.gate.change(
                    seen, "proposal.send", state="sending", sender=self.sender, reason=None
                )
            others = self.gate.listed(IN_FLIGHT, target=seen.target)
            for other in others:
                if other.state == "unconfirmed" or self.liveness(other.sender or "") == "dead":
                    with suppress(ConflictError):
                        if self.publish(other).state == "unconfirmed":
                            deadline = 0
            if time.monotonic() > deadline:
                name = f"Proposal {others[0].id}" if others else "Another proposal"
                raise ConflictError(
                    f"{name} for the same target is not settled; retry or reject that one first."
                )
            time.sleep(_TURN_SECONDS)

    def _send_next(self, seen: Proposal, channel: Channel) -> Proposal:
        if not seen.unsent:
            return self.gate.change(seen, "proposal.publish", state="published", sender=None)
        write = seen.unsent[0]
        channel.refresh()
        if receipt := channel.find(write):
            return self._record_receipt(seen, receipt, "write.found")
        channel.check()
        seen = self.gate.change(
            seen, "write.claim", _audit_details(seen), claimed=True, quiet_since=None
        )
        try:
            receipt = replace(channel.send(write), warning=_UNREAD)
        except RefusedError as error:
            refused = {"state": "failed", "claimed": False, "reason": str(error)}
            details = _audit_details(seen) | {"status": error.status}
            return self.gate.change(seen, "write.refused", details, **refused)
        except ByleaveError as error:
            if found := _read_back(seen, channel):
                return self._record_receipt(seen, found, "write.found")
            unknown = {"state": "unconfirmed", "quiet_since": now(), "reason": str(error)}
            return self.gate.change(seen, "write.unanswered", _audit_details(seen), **unknown)
        try:
            return self._record_receipt(seen, _read_back(seen, channel) or receipt, "write.sent")
        except OvertakenError:
            # Nobody will look for the write of a withdrawn proposal, so only this can log it.
            if (latest := self.gate.find(seen.id)).state == "superseded":
                self.gate.note(latest, "write.sent", _audit_details(seen) | {"url": receipt.url})
            raise

    def _recover(self, seen: Proposal, channel: Channel, insist: bool) -> Proposal:
        """Finds out what became of a claimed write, which may have been sent or be on its way."""
        is_dead = self.liveness(seen.sender or "") == "dead"
        sender_gone = is_dead or (insist and seen.state == "unconfirmed")
        limit = self.gate.settings.approvals.settle_seconds
        told = False
        while True:
            # Counted before the refresh, so that the last refresh starts after the limit.
            waited = (now() - seen.quiet_since).total_seconds() if seen.quiet_since else 0
            channel.refresh()
            if receipt := channel.find(seen.unsent[0]):
                return self._record_receipt(seen, receipt, "write.found")
            if sender_gone and waited >= limit:
                lapsed = {"state": "sending", "sender": self.sender, "claimed": False}
                return self.gate.change(
                    seen, "write.lapsed", _audit_details(seen), reason=None, **lapsed
                )
            if seen.state == "sending" or (sender_gone and not seen.quiet_since):
                seen = self.gate.change(
                    seen,
                    "write.unanswered",
                    _audit_details(seen),
                    state="unconfirmed",
                    # A sender may wait out a rate limit, so the time of its claim proves nothing.
                    quiet_since=now() if sender_gone else None,
                    reason="Its sender did not report back, and the write has not appeared.",
                )
            if not sender_gone:
                return seen
            if not told:
                self.notify(f"Waiting {limit - waited:.0f} s for an unanswered write to appear.")
                told = True
            time.sleep(min(_REFRESH_SECONDS, limit - waited))

    def _record_receipt(self, seen: Proposal, receipt: Receipt, action: str) -> Proposal:
        return self.gate.change(
            seen,
            action,
            _audit_details(seen) | {"url": receipt.url, "warning": receipt.warning},
            receipts=(*seen.receipts, receipt),
            state="sending",
            sender=self.sender,
            claimed=False,
            reason=None,
        )

    def _record_failure(self, seen: Proposal, error: ByleaveError) -> Proposal:
        latest = self.gate.find(seen.id)
        if latest.revision != seen.revision and latest.sender != self.sender:
            return latest
        if latest.claimed or not isinstance(error, StaleError):
            state = "unconfirmed" if latest.claimed else "failed"
            return self.gate.change(latest, "proposal.fail", state=state, reason=str(error))
        successor = self.gate.derive(latest, error.draft) if error.draft else None
        if not (successor and successor.writes):
            return self.gate.supersede(latest, str(error))
        self.gate.add(successor, [latest], why=str(error))
        return self.gate.find(latest.id)

    def _update_pending(self, published: Proposal) -> None:
        """Removes what was just published from the pending proposals for the same target."""
        for waiting in self.gate.listed(["pending"], kind=published.kind, target=published.target):
            # If this fails, the same check is made again when that proposal is approved.
            with (
                suppress(ByleaveError),
                open_channel(self.gate, waiting) as channel,
            ):
                try:
                    channel.refresh()
                    channel.check()
                except StaleError as error:
                    rest = waiting
                    if error.draft:
                        rest = self.gate.redraft(waiting, error.draft, "proposal.update")
                    if not (error.draft and rest.writes):
                        self.gate.supersede(rest, str(error))


def _read_back(seen: Proposal, channel: Channel) -> Receipt | None:
    try:
        channel.refresh()
    except ByleaveError:
        return None
    return channel.find(seen.unsent[0])


def _audit_details(seen: Proposal) -> dict[str, Any]:
    return {"write": seen.unsent[0].action, "marker": seen.unsent[0].marker}
