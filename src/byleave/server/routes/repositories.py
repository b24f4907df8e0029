"""Connections to forges and trackers, and connected repositories."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

import msgspec
from fastapi import Request

from byleave.accounts import connections, repositories
from byleave.accounts.connections import ConnectionStatus
from byleave.accounts.site import Site
from byleave.core.errors import ByleaveError
from byleave.core.services import ForgeName, ServiceName
from byleave.core.stale import version_of
from byleave.server.bodies import Body, Line, Prose, Version
from byleave.server.callers import Admin, TheSite, Viewer, base_url
from byleave.server.errors import explain
from byleave.server.paging import Page, Paged
from byleave.server.routing import Router
from byleave.store.accounts.connections import Filters, Repository
from byleave.store.watches import update_watch
from byleave.worker.disconnecting import disconnect
from byleave.worker.events.status import EventStatus, event_status

router = Router("repositories")


@dataclass(frozen=True)
class ConnectedRepository:
    id: str
    key: str
    forge: ForgeName | None
    """Null for the demo's sample, which is on no forge."""
    url: str
    filters: Filters
    webhook_url: str | None
    created_at: datetime
    events: EventStatus
    version: str


@dataclass(frozen=True)
class WebhookSecret:
    repository: ConnectedRepository
    webhook_secret: str


@dataclass(frozen=True)
class Trial:
    ok: bool
    message: str


class Credentials(Body, frozen=True):
    """`email` is for Jira Cloud. `app_id` and `app_key`, the PEM's text, are for a GitHub App."""

    url: Line
    token: Line = ""
    email: Line = ""
    app_id: Line = ""
    app_key: Prose = ""


class RepositoryChange(Body, frozen=True):
    filters: Filters = Filters()
    version: Version | None = None


class NewRepository(Body, frozen=True):
    url: Line
    filters: Filters = Filters()


@router.get("/connections")
def list_connections(site: TheSite, runtime: Admin) -> Page[ConnectionStatus]:
    """One for each kind, with the addresses that the operator allows. No credential is returned."""
    return Page(connections.list_connections(site, runtime), None)


@router.put("/connections/{kind}")
def set_connection(
    site: TheSite, runtime: Admin, kind: ServiceName, body: Credentials
) -> ConnectionStatus:
    """Stores the credentials, encrypted, in place of any earlier ones."""
    given = msgspec.structs.asdict(body)
    connections.connect(site, runtime, kind, given.pop("url"), given)
    return connections.connection_to(site, runtime, kind)


@router.delete("/connections/{kind}")
def remove_connection(runtime: Admin, kind: ServiceName) -> None:
    """Forgets the credentials."""
    connections.disconnect(runtime, kind)


@router.post("/connections/{kind}/test", lane="slow")
def test_connection(request: Request, site: TheSite, runtime: Admin, kind: ServiceName) -> Trial:
    """Signs in with the stored credentials."""
    return _trial(
        request, lambda: f"Signed in as {connections.try_connection(site, runtime, kind)}."
    )


@router.get("/repositories")
def list_repositories(
    request: Request, runtime: Viewer, paging: Paged
) -> Page[ConnectedRepository]:
    """Those in the caller's reach."""
    found = (_shown(request, each) for each in repositories.list_repositories(runtime))
    return paging.of(found, lambda each: each.key)


@router.post("/repositories", status=201)
def connect_repository(
    request: Request, site: TheSite, runtime: Admin, body: NewRepository
) -> WebhookSecret:
    """The webhook's secret is shown only here."""
    made = repositories.connect_repository(site, runtime, body.url, body.filters)
    return _with_secret(request, site, made)


@router.get("/repositories/{repository}")
def get_repository(request: Request, runtime: Viewer, repository: str) -> ConnectedRepository:
    """One connected repository."""
    return _shown(request, repositories.find_repository(runtime, repository))


@router.put("/repositories/{repository}")
def change_repository(
    request: Request, runtime: Admin, repository: str, body: RepositoryChange
) -> ConnectedRepository:
    """Replaces the filters."""
    changed = repositories.set_filters(runtime, repository, body.filters, body.version)
    return _shown(request, changed)


@router.delete("/repositories/{repository}")
def disconnect_repository(runtime: Admin, repository: str) -> None:
    """Ends its standing approvals, open proposals, jobs and runs. Their history stays."""
    disconnect(runtime, repository)


@router.post("/repositories/{repository}/secret")
def renew_webhook_secret(
    request: Request, site: TheSite, runtime: Admin, repository: str
) -> WebhookSecret:
    """The old secret stops working at once."""
    return _with_secret(request, site, repositories.renew_secret(site, runtime, repository))


@router.post("/repositories/{repository}/test", lane="slow")
def test_repository(request: Request, runtime: Admin, repository: str) -> Trial:
    """Reads the repository's open pull requests. A failure stays in its status."""
    found = repositories.find_repository(runtime, repository)
    trial = _trial(
        request, lambda: f"Open pull requests: {len(repositories.open_pulls(runtime, found.id))}."
    )
    with runtime.database.contested() as connection:
        update_watch(connection, found, poll_error=None if trial.ok else trial.message)
    return trial


def _trial(request: Request, attempt: Callable[[], str]) -> Trial:
    try:
        return Trial(True, attempt())
    except ByleaveError as error:
        return Trial(False, explain(request, error)[1].message)


def _shown(request: Request, each: Repository) -> ConnectedRepository:
    remote = each.remote
    forge = remote.forge if remote.kind.is_hosted else None
    hook = f"{base_url(request)}/webhooks/{forge}" if forge else None
    events, version = event_status(request.app.state.site, each), version_of(each.filters)
    return ConnectedRepository(
        each.id, remote.key, forge, remote.url, each.filters, hook, each.created_at, events, version
    )


def _with_secret(request: Request, site: Site, each: Repository) -> WebhookSecret:
    return WebhookSecret(_shown(request, each), site.webhook_secret(each))
