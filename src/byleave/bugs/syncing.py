"""Following a live tracker. Each page is saved with its cursor, so a stopped sync goes on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import Connection

from byleave.bugs.binding import Binding, bind, require_known_readers
from byleave.bugs.importing import record_load
from byleave.bugs.loading import Loaded, Loader, require_editor
from byleave.bugs.triage.proposing import MOST_A_SYNC, propose_for_new
from byleave.core.bug import Tracker
from byleave.core.errors import ByleaveError, ForbiddenError, InputError, UnavailableError
from byleave.core.identity import digest, now
from byleave.core.progress import stage
from byleave.core.services import TRACKERS
from byleave.core.text import plural, shorten
from byleave.forges.address import is_url, parse_remote_url
from byleave.forges.issues import open_issues
from byleave.guard.secrets import mask
from byleave.runs.runtime import Runtime
from byleave.store.accounts.connections import require_not_disconnected
from byleave.store.bugs import read, trackers, write
from byleave.trackers.feed import Feed, Page
from byleave.trackers.hosted.feed import HostedFeed
from byleave.trackers.jira.client import open_jira
from byleave.trackers.jira.feed import JiraFeed

Progress = Callable[[str, int], None]

_MAX_ERROR_CHARS = 1000
JIRA_IS_SHARED = (
    "You are limited to some repositories, so you cannot add a Jira sync; ask an admin."
)


@dataclass(frozen=True)
class Wanted:
    project: str | None = None
    """A Jira project's key, or a repository's URL."""
    jql: str | None = None
    restricted: bool = False
    site: str | None = None
    """The Jira that it was synced from before."""


@dataclass
class Synced(Loaded):
    complete: bool = True
    proposals: list[str] = field(default_factory=list)
    """The suggestions for new reports that it put in the inbox."""


def sync(
    runtime: Runtime,
    wanted: Wanted | None = None,
    *,
    full: bool = False,
    triage: bool = False,
    binding: Binding | None = None,
    progress: Progress = lambda *_: None,
) -> Synced:
    """With nothing `wanted`, syncs again whatever was synced before."""
    require_editor(runtime.scope)
    result, feeds = Synced(), [wanted] if wanted else _synced_before(runtime)
    followed: set[int] = set()
    for one in feeds:
        run = _Run(runtime, result, binding or Binding())
        try:
            with _open_feed(runtime, one) as feed:
                followed |= run.follow(feed, full, progress)
        except ByleaveError as error:
            run.note_failure(one, error)
            if len(feeds) == 1 and not run.trackers:
                raise
            result.complete = False
            result.warnings.insert(0, f"{error} The next sync goes on from here.")
        if run.restricted:
            result.warn(f"Left out {plural(run.restricted, 'restricted issue')}; see --restricted.")
    with runtime.database.write() as connection:
        record_load(connection, runtime, "bugs.sync", result)
    if followed and (triage or runtime.settings.bugs.triage):
        result.proposals = propose_for_new(runtime, followed)
        if len(result.proposals) == MOST_A_SYNC:
            result.warn(f"Triage stopped at {MOST_A_SYNC} proposals; the next sync goes on.")
    return result


def _synced_before(runtime: Runtime) -> list[Wanted]:
    with runtime.database.read() as connection:
        places = [one.sync for one in trackers.list_trackers(connection, runtime.scope) if one.sync]
    if runtime.scope.is_limited:  # A query alone may bring in any project.
        places = [place for place in places if _wanted_at(place).project]
    if not places:
        raise InputError(
            "Nothing was synced before; give --project with a Jira key or a repository's URL."
        )
    return list(dict.fromkeys(map(_wanted_at, places)))


def _wanted_at(place: dict[str, Any]) -> Wanted:
    if TRACKERS[place["kind"]].has_projects:
        return Wanted(place["project"], place["jql"], place["restricted"], place["url"])
    return Wanted(place["url"], restricted=place.get("restricted", False))


@contextmanager
def _open_feed(runtime: Runtime, wanted: Wanted) -> Iterator[Feed]:
    settings, scope, project = runtime.settings, runtime.scope, wanted.project
    if not (project and (is_url(project) or "/" in project)):
        # The organisation's account may read every project.
        if scope.is_limited and not wanted.site:
            raise ForbiddenError(JIRA_IS_SHARED)
        with open_jira(settings, scope, wanted.site) as jira:
            yield JiraFeed(jira, project, wanted.jql, wanted.restricted)
        return
    if wanted.jql:
        raise InputError("--jql is for Jira; leave it out for a repository.")
    with open_issues(parse_remote_url(project, settings), settings, scope) as issues:
        yield HostedFeed(issues, settings.bugs.labels, wanted.restricted)


@dataclass
class _Run:
    runtime: Runtime
    result: Synced
    binding: Binding
    trackers: dict[int, Tracker] = field(default_factory=dict)
    restricted: int = 0
    unread: set[str] = field(default_factory=set)
    """The issues that were left out and could block a release."""

    def follow(self, feed: Feed, full: bool, progress: Progress) -> set[int]:
        """The ids of the trackers that are now up to date."""
        runtime, listed = self.runtime, set[str]()
        with runtime.database.read() as connection:
            since = trackers.cursor_of(connection, runtime.scope, digest(feed.identity))
            partly = [] if feed.source else self._following(connection, _wanted_at(feed.place))
            stored = {k for one in partly for k in read.native_keys(connection, runtime.scope, one)}
        with stage("Syncing") as shown:
            for page in feed.pages(None if full else since, stored):
                self._save(feed, page)
                listed.update(record.bug.native for record in page.records)
                names = ", ".join(self.result.trackers)
                shown.words = f"Syncing {names}: {plural(len(listed), 'issue')}"
                progress(names, len(listed))
        self._save(feed, Page([], None))
        if not (listed or since):
            self.result.warn("It has no issues that this account can see; check the token.")
        if full:
            self._drop_deleted(feed, listed)
        done = {"as_of": now(), "synced_at": now(), "sync_error": None}
        with runtime.database.write() as connection:
            own = self._following(connection, _wanted_at(feed.place))
            followed = {*self.trackers, *own}
            for tracker in followed:
                # Only a reading of all of it shows that an earlier gap has closed.
                is_whole = tracker in own and (full or not since)
                whole = {"unread": len(self.unread)} if is_whole else {}
                trackers.change_tracker(connection, runtime.scope, tracker, **done, **whole)
        return followed

    def note_failure(self, wanted: Wanted, error: ByleaveError) -> None:
        runtime = self.runtime
        cause = shorten(mask(str(error), known=runtime.settings.secrets()), _MAX_ERROR_CHARS)
        # The database itself may be what failed.
        with suppress(UnavailableError), runtime.database.write() as connection:
            for tracker in {*self.trackers, *self._following(connection, wanted)}:
                trackers.change_tracker(connection, runtime.scope, tracker, sync_error=cause)

    def _following(self, connection: Connection, wanted: Wanted) -> list[int]:
        """The trackers that are synced in this way, though no page may have named them."""
        known = trackers.list_trackers(connection, self.runtime.scope)
        places = {one.id: _wanted_at(one.sync) for one in known if one.sync}
        return [
            tracker
            for tracker, place in places.items()
            if place == replace(wanted, site=wanted.site or place.site)
        ]

    def _save(self, feed: Feed, page: Page) -> None:
        runtime, result, scope = self.runtime, self.result, self.runtime.scope
        with runtime.database.write() as connection:
            origin = feed.source.origin if feed.source else None
            require_not_disconnected(connection, scope, origin)
            # From now on the tracker is the truth, even over edits made to an earlier import.
            loader = Loader(scope, runtime.settings, result, overwrite=True, is_sync=True)
            loader.vocabulary.learn(feed.categories)
            loader.load(connection, page.records)
            if feed.source:
                loader.trackers(connection, [feed.source])
            fresh = [one for one in loader.finish(connection) if one.id not in self.trackers]
            adopted = (one for one in fresh if not one.sync and one.repository != origin)
            require_known_readers(connection, scope, adopted, self.binding)
            for tracker in fresh:
                self.trackers[tracker.id] = tracker
                # One query for a part of a project must not narrow the later syncs of all of it.
                if feed.source or not tracker.sync or tracker.sync["jql"]:
                    trackers.change_tracker(connection, scope, tracker.id, sync=feed.place)
                if tracker.traits.in_repository and not (tracker.sync or tracker.repository):
                    bind(connection, runtime, [tracker], Binding(feed.place["url"]))
            bind(connection, runtime, fresh, self.binding)
            self._drop_restricted(connection, feed, page)
            self._note_unread(connection, feed, page)
            if page.reached:
                trackers.move_cursor(connection, scope, digest(feed.identity), page.reached)
        self.restricted += len(page.restricted)
        result.skipped += len(page.restricted) + len(page.problems)
        for record in page.records:
            for problem in record.problems:
                result.warn(f"{record.bug.native}: {mask(problem)}.")
        for problem in page.problems:
            result.warn(f"{mask(problem)}, so it was skipped.")

    def _note_unread(self, connection: Connection, feed: Feed, page: Page) -> None:
        """With each page, since the cursor moves past them."""
        self.unread.update(page.problems, page.restricted_and_open)
        if not self.unread:
            return
        scope = self.runtime.scope
        ours = {*self.trackers, *self._following(connection, _wanted_at(feed.place))}
        for one in trackers.list_trackers(connection, scope):
            if one.id in ours and one.unread < len(self.unread):
                trackers.change_tracker(connection, scope, one.id, unread=len(self.unread))

    def _drop_restricted(self, connection: Connection, feed: Feed, page: Page) -> None:
        """An issue may have been stored before it was restricted."""
        scope, site = self.runtime.scope, feed.place["url"]
        known = trackers.list_trackers(connection, scope)
        ours = {one.id for one in known if one.sync and one.sync["url"] == site}
        for (owner, _), (bug, _) in write.digests(connection, scope, page.restricted).items():
            if owner in ours:
                write.remove_bugs(connection, scope, [bug])
                trackers.change_tracker(connection, scope, owner)
                self.result.deleted += 1

    def _drop_deleted(self, feed: Feed, listed: set[str]) -> None:
        database, scope = self.runtime.database, self.runtime.scope
        for tracker in self.trackers.values():
            with database.read() as connection:
                stored = read.native_keys(connection, scope, tracker.id)
            if stored and not listed and tracker.traits.has_projects:
                raise UnavailableError(
                    f"Jira shows no issue of {tracker.name}, which looks like lost access, so "
                    "none was deleted; check the token."
                )
            gone = [bug for key, bug in stored.items() if key not in listed and feed.is_gone(key)]
            with database.write() as connection:
                write.lock_bugs(connection, scope)
                write.remove_bugs(connection, scope, gone)
                trackers.change_tracker(connection, scope, tracker.id)
            self.result.deleted += len(gone)
