"""Trackers: importing an export, syncing, and binding one to a repository."""

import re
import tempfile
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated

from fastapi import Query, Request
from msgspec import UNSET, UnsetType

from byleave.accounts.repositories import find_repository
from byleave.accounts.roles import require_role
from byleave.bugs.binding import Binding, bound_trackers, remove_tracker, tracker_version
from byleave.bugs.syncing import JIRA_IS_SHARED
from byleave.core.bug import Tracker
from byleave.core.errors import ForbiddenError, InputError
from byleave.core.pull import Remote
from byleave.core.services import TrackerKind
from byleave.forges.address import is_url, parse_remote_url
from byleave.runs.runtime import Runtime
from byleave.server.bodies import Body, Line, Prose, Version
from byleave.server.callers import Engineer, Viewer, lane
from byleave.server.edge import allow_body
from byleave.server.paging import Page, Paged
from byleave.server.routing import Router
from byleave.server.uploads import CONTENT, save_files
from byleave.store.bugs.trackers import last_syncs
from byleave.trackers.exports.columns import parse_mapping
from byleave.trackers.exports.reading import DateOrder
from byleave.worker.queue import requests as queue
from byleave.worker.queue.kinds import ImportWork, SyncWork
from byleave.worker.queue.requests import JobStatus

router = Router("bugs")


@dataclass(frozen=True)
class TrackerStatus:
    name: str
    kind: TrackerKind
    public: bool
    repository: str | None
    fields: tuple[str, ...]
    as_of: datetime | None
    partial: bool
    """An import into it is under way, or was cut off."""
    synced: bool
    synced_at: datetime | None
    """When a sync last went through."""
    sync_error: str | None
    """Why the latest sync did not."""
    version: str


class TrackerChange(Body, frozen=True):
    """`repository` is a connected one's id or key, and null unbinds."""

    repository: Line | UnsetType | None = UNSET
    public: bool | None = None
    name: Line | None = None
    version: Version | None = None


class SyncWanted(Body, frozen=True):
    """`project` is a Jira key or a connected repository's URL. Empty repeats the earlier syncs."""

    project: Line | None = None
    jql: Prose | None = None
    restricted: bool = False
    full: bool = False


@router.get("/trackers")
def list_trackers(runtime: Viewer, paging: Paged) -> Page[TrackerStatus]:
    """Imported, synced and local ones."""
    found = bound_trackers(runtime, None, Binding())
    return paging.of(_statuses(runtime, found), lambda tracker: tracker.name)


@router.patch("/trackers/{name}")
def change_tracker(runtime: Engineer, name: str, body: TrackerChange) -> TrackerStatus:
    """Renames it, or binds it to a repository. Only an admin may mark it public."""
    repo = None
    if body.repository is not UNSET:
        repo = remote.url if (remote := _remote(runtime, body.repository)) else ""
    changed = bound_trackers(runtime, name, Binding(repo, body.public), body.name, body.version)
    return _statuses(runtime, changed)[0]


@router.delete("/trackers/{name}", status=204)
def delete_tracker(runtime: Engineer, name: str) -> None:
    """Deletes it and its bugs from byleave. Only an admin may delete a local one."""
    remove_tracker(runtime, name)


@router.post("/trackers/sync", status=202)
def sync_trackers(runtime: Engineer, body: SyncWanted) -> JobStatus:
    """Queues a sync. Only an admin may take Jira's restricted issues."""
    if body.restricted:
        require_role(runtime.scope, "admin")
    key = None
    if body.project and is_url(body.project):
        key = parse_remote_url(body.project, runtime.settings).key
        find_repository(runtime, key)
    elif body.project and not re.fullmatch(r"\w+", body.project):
        raise InputError("The project is not understood; give a Jira key or a repository's URL.")
    if (body.project or body.jql) and not key and runtime.scope.is_limited:
        raise ForbiddenError(JIRA_IS_SHARED)
    work = SyncWork(body.project, body.jql, body.restricted, body.full)
    return queue.submit(runtime, "sync", work, repository=key)


@router.post("/trackers/import", status=202, extra={"requestBody": {"content": CONTENT}})
async def import_export(
    request: Request,
    runtime: Engineer,
    filename: Annotated[
        str, Query(max_length=255, description="What messages call a body that is no form.")
    ] = "upload",
    tracker: Annotated[str | None, Query(description="For data that names no tracker.")] = None,
    pairs: Annotated[list[str] | None, Query(alias="map", description="`COLUMN=FIELD`.")] = None,
    date_order: DateOrder | None = None,
    overwrite: bool = False,
    repository: str | None = None,
) -> JobStatus:
    """Queues an import of the body: CSV, JSON or xlsx, gzipped or not.

    The files of a form are one import, so if one cannot be read, none is stored.
    """
    allow_body(request, runtime.settings.server.upload_megabytes * 1_000_000, streamed=True)
    mapping, slow = parse_mapping(pairs or ()), lane(request, "slow")
    async with slow.turn(runtime.scope.org):
        remote = await slow.start(lambda: _remote(runtime, repository))
        url, key = (remote.url, remote.key) if remote else (None, None)
        work = ImportWork(tracker, mapping, date_order, overwrite, url)
        with tempfile.TemporaryDirectory(prefix="byleave-") as folder:
            paths = await save_files(request, Path(folder), filename)
            return await slow.start(
                lambda: queue.submit(runtime, "import", work, files=paths, repository=key)
            )


def _remote(runtime: Runtime, repository: str | None) -> Remote | None:
    return find_repository(runtime, repository).remote if repository else None


def _statuses(runtime: Runtime, found: list[Tracker]) -> list[TrackerStatus]:
    with runtime.database.read() as connection:
        syncs = last_syncs(connection, runtime.scope)
    return [
        TrackerStatus(
            one.name,
            one.kind,
            one.public,
            one.repository,
            one.fields,
            one.as_of,
            one.partial,
            bool(one.sync),
            *syncs[one.id],
            tracker_version(one),
        )
        for one in found
    ]
