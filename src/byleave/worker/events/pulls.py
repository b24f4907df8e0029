"""Handling a pull request after an event: its commands, its review and its docs."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any

import msgspec

from byleave.accounts.owners import record_recipients
from byleave.accounts.repositories import find_repository
from byleave.accounts.spending import within_caps
from byleave.code.kingfisher import hide_scanned_secrets
from byleave.code.pull import pull_change
from byleave.code.workspace import Workspace
from byleave.core.errors import ByleaveError, ConflictError, NotFoundError, UnavailableError
from byleave.core.identity import digest, now
from byleave.core.proposal import State
from byleave.core.pull import PullRequest
from byleave.docs.loop.case import Options
from byleave.docs.loop.handling import BUSY, handle_event, is_own, rows_of
from byleave.forges.connect import open_reader
from byleave.forges.reader import ForgeReader
from byleave.inbox.delivery import Delivery
from byleave.inbox.gate import gate_of
from byleave.runs.runtime import Runtime
from byleave.store import jobs, watches
from byleave.store.accounts.connections import Repository
from byleave.store.watches import WatchedPull
from byleave.worker.events.commands import queue_commands
from byleave.worker.events.filters import skipped, skipped_by_paths
from byleave.worker.jobs.objections import queue_replies
from byleave.worker.jobs.pulls import QueueWatcher, RunResult, run_review
from byleave.worker.queue.attempt import Attempt, NotYetError
from byleave.worker.queue.kinds import PullEventWork
from byleave.worker.queue.requests import clear_failed

BACKLOG = "it was open before the repository was connected"


@dataclass
class PullEventResult:
    """A job's result."""

    skipped: str | None = None
    review: RunResult | None = None
    docs: list[str] = field(default_factory=list)
    """What the docs loop did."""


def handle_pull(attempt: Attempt, work: PullEventWork) -> PullEventResult:
    runtime = attempt.runtime
    try:
        repository = find_repository(runtime, work.repository)
    except NotFoundError:
        return PullEventResult("the repository was disconnected")
    with open_reader(repository.remote, runtime.settings, runtime.scope) as reader:
        try:
            pull = reader.pull(work.number)
        except NotFoundError as error:  # A forge may announce one before it shows it.
            raise UnavailableError(str(error)) from error
        return _PullHandler(attempt, repository, reader, pull).run(work.new_code)


def fingerprint(repository: Repository, pull: PullRequest) -> str:
    facts = (pull.state, pull.head, pull.base_branch, pull.draft, pull.labels, pull.updated_at)
    # One that may still get comments unnoticed looks changed once that time is over.
    lag = timedelta(seconds=pull.remote.kind.lag_seconds)
    lags = ["lags"] if lag and pull.updated_at and now() - pull.updated_at < lag else []
    return digest(msgspec.json.encode((facts, repository.filters)).decode(), *lags)


def is_backlog(repository: Repository, pull: PullRequest) -> bool:
    connected = repository.created_at.replace(microsecond=0)
    return pull.opened_at is not None and pull.opened_at < connected


def decided_sources(runtime: Runtime, repository: Repository) -> list[int]:
    """The source pull requests whose docs pull request is open, or was decided on in the inbox."""
    decided: tuple[State, ...] = ("approved", "published", "rejected")
    return [
        row.source
        for row in rows_of(runtime, repository=repository.remote.key, state="following")
        if row.number or gate_of(runtime).listed(decided, 1, run=row.run)
    ]


class _PullHandler:
    def __init__(
        self, attempt: Attempt, repository: Repository, reader: ForgeReader, pull: PullRequest
    ) -> None:
        self.attempt, self.runtime = attempt, attempt.runtime
        self.repository, self.reader, self.pull = repository, reader, pull
        self.result = PullEventResult()
        self.followed = False
        with self.runtime.database.read() as connection:
            known = watches.pulls_of(connection, repository, pull.number)
        self.row = known.get(pull.number) or WatchedPull(pull.number)

    def run(self, new_code: bool) -> PullEventResult:
        pull, filters = self.pull, self.repository.filters
        if is_own(pull):
            self.result.skipped = "it is byleave's own"
            self._follow_own()
            return self._finish()
        if pull.state != "open":
            self._withdraw_reviews()
        self._retitle()
        last = queue_commands(self.runtime, self.repository, self.reader, pull, self.row)
        self._save(last_comment=last)
        if filters.review:
            queue_replies(self.runtime, self.repository, self.reader, pull)
        position = digest(pull.head, pull.base_branch)
        self.result.skipped = why = self._skipped(position, new_code)
        if why == BACKLOG:
            self._save(handled=position, skipped=why)
        if not why and filters.review and pull.state == "open" and self._is_due(position):
            watcher = QueueWatcher(self._follow_early)
            delivery = Delivery("event")
            self.result.review = run_review(self.attempt, self.reader, pull, delivery, watcher)
            self._save(handled=position, skipped=None)
        if not self.followed:
            self._follow_source()
        return self._finish()

    def _withdraw_reviews(self) -> None:
        """Reviews of an ended pull request cannot be posted, and would only clutter the inbox."""
        gate, pull = gate_of(self.runtime), self.pull
        for waiting in gate.listed(["pending", "failed"], target=pull.url):
            if waiting.kind not in ("review", "reply") or waiting.claimed:
                continue
            with suppress(ConflictError):  # Somebody has just decided it.
                gate.supersede(waiting, f"{pull.url} is {pull.state}.")
                if pull.state == "closed":  # If it is reopened, its review is due again.
                    self._save(handled=pull.state)
        subject = digest(pull.remote.pull_url(pull.number))
        with gate.database.contested() as connection:
            for job in jobs.list_jobs(connection, gate.scope, ["failed"], subject=subject):
                # A merged change may still need its docs.
                if job.kind == "review" or (job.kind, pull.state) == ("docs", "closed"):
                    clear_failed(connection, job)

    def _retitle(self) -> None:
        """A card in the inbox has the title that its review holds. No write depends on it."""
        gate, pull = gate_of(self.runtime), self.pull
        for waiting in gate.listed(["pending"], kind="review", target=pull.url):
            place = waiting.draft.get("pull")
            if not place or waiting.version != pull.head or place.get("title") == pull.title:
                continue
            # A title may quote a secret that only the change shows to be one.
            with Workspace(pull_change(pull, gate.settings, gate.scope)) as workspace:
                hide_scanned_secrets(workspace, gate.settings)
                title = gate.masked(workspace.mask(pull.title))
            if title != place.get("title"):
                draft = {**waiting.draft, "pull": {**place, "title": title}}
                with suppress(ConflictError):  # Somebody has just decided it.
                    gate.change(waiting, "proposal.retitle", draft=draft)

    def _is_due(self, position: str) -> bool:
        return self.row.handled != position or self.row.skipped == BACKLOG

    def _skipped(self, position: str, new_code: bool) -> str | None:
        pull, row, filters = self.pull, self.row, self.repository.filters
        untouched = not row.handled or (row.skipped == BACKLOG and row.handled == position)
        if untouched and is_backlog(self.repository, pull) and not (new_code or filters.backlog):
            return BACKLOG
        if why := skipped(pull, filters):
            return why
        if pull.state == "closed" or not self._is_due(position):
            return None
        return skipped_by_paths(record_recipients(self.runtime, pull), filters)

    def _follow_early(self) -> None:
        """Runs just before the review is proposed, so that review and docs arrive together."""
        # A failure here must not stop the review. `run` tries again, and reports it.
        with suppress(ByleaveError):
            self._follow_source()

    def _follow_source(self) -> None:
        pull = self.pull
        wanted = self.repository.filters.docs and not self.result.skipped
        # Once followed, it is followed to its end, whatever the filters say by then.
        if wanted or rows_of(self.runtime, repository=pull.remote.key, source=pull.number):
            self._follow(pull.number, pull)
        self.followed = True

    def _follow_own(self) -> None:
        key, number = self.repository.remote.key, self.pull.number
        if rows_of(self.runtime, repository=key, number=number):
            self._follow(number, None)
            return
        # It was opened from the inbox, and the loop has yet to learn its number.
        unaware = {row.source for row in rows_of(self.runtime, repository=key) if not row.number}
        for source in unaware.intersection(decided_sources(self.runtime, self.repository)):
            self._follow(source, None)

    def _follow(self, number: int, listed: PullRequest | None) -> None:
        runtime, options = within_caps(self.runtime), Options()
        for one in handle_event(runtime, self.reader, number, options, lambda _: None, listed):
            if one.what == BUSY:
                raise NotYetError(f"Another process is working on the docs of {one.source}.")
            if one.what == "stopped":
                raise UnavailableError(one.error)
            self.result.docs.append(one.what)

    def _finish(self) -> PullEventResult:
        self._save(seen=fingerprint(self.repository, self.pull), skipped=self.result.skipped)
        return self.result

    def _save(self, **changes: Any) -> None:
        if (row := replace(self.row, **changes)) != self.row:
            with self.runtime.database.contested() as connection:
                watches.put_pull(connection, self.repository, row)
            self.row = row
