"""The repositories that an organisation works on. Over HTTP, no other can be named."""

import secrets
from dataclasses import replace

from sqlalchemy.exc import IntegrityError

from byleave.accounts.site import Site
from byleave.core.errors import ConflictError, InputError
from byleave.core.globs import compile_globs
from byleave.core.identity import new_id, now
from byleave.core.pull import PullRequest, Remote
from byleave.core.stale import require_fresh, version_of
from byleave.forges.address import parse_pull_url, parse_remote_url
from byleave.forges.connect import open_reader
from byleave.runs.runtime import Runtime
from byleave.store.accounts import connections as stored
from byleave.store.accounts.connections import Filters, Repository
from byleave.store.accounts.users import lock_organisation
from byleave.store.audit import Event, record


def connect_repository(site: Site, runtime: Runtime, url: str, filters: Filters) -> Repository:
    """It asks the forge nothing; `open_pulls` does."""
    _check(filters)
    remote = parse_remote_url(url, runtime.settings)
    site.require_allowed(remote.forge, remote.base_url)
    made = Repository(new_id(), runtime.scope.org, remote, filters, "", now())
    made = replace(made, sealed=_new_secret(site, made))
    try:
        with runtime.database.write() as connection:
            stored.add_repository(connection, made)
            record(connection, runtime.scope, _event("connect", remote))
    except IntegrityError:
        raise ConflictError(f"{remote.key} is connected already; change that one.") from None
    return made


def open_pulls(runtime: Runtime, named: str) -> list[PullRequest]:
    remote = find_repository(runtime, named).remote
    with open_reader(remote, runtime.settings, runtime.scope) as reader:
        return reader.open_pulls()


def list_repositories(runtime: Runtime) -> list[Repository]:
    with runtime.database.read() as connection:
        return stored.list_repositories(connection, runtime.scope)


def find_repository(runtime: Runtime, named: str) -> Repository:
    with runtime.database.read() as connection:
        return stored.find_repository(connection, runtime.scope, named)


def connected_pull(runtime: Runtime, url: str) -> tuple[Repository, int]:
    remote, number = parse_pull_url(url, runtime.settings)
    return find_repository(runtime, remote.key), number


def set_filters(
    runtime: Runtime, named: str, filters: Filters, version: str | None = None
) -> Repository:
    _check(filters)
    with runtime.database.write() as connection:
        lock_organisation(connection, runtime.scope)
        found = stored.find_repository(connection, runtime.scope, named)
        require_fresh(version, version_of(found.filters), "the filters")
        stored.change_repository(connection, runtime.scope, found.id, filters=filters)
        record(connection, runtime.scope, _event("change", found.remote))
    return replace(found, filters=filters)


def renew_secret(site: Site, runtime: Runtime, named: str) -> Repository:
    found = find_repository(runtime, named)
    sealed = _new_secret(site, found)
    with runtime.database.write() as connection:
        stored.change_repository(connection, runtime.scope, found.id, sealed=sealed)
        record(connection, runtime.scope, _event("secret", found.remote))
    return replace(found, sealed=sealed)


def _new_secret(site: Site, repository: Repository) -> str:
    return site.keys.seal(secrets.token_hex(32), repository.place)


def _check(filters: Filters) -> None:
    try:
        compile_globs((*filters.paths, *filters.skip_paths))
    except ValueError as error:
        raise InputError(f"A path filter is malformed ({error}); correct it.") from None


def _event(verb: str, remote: Remote) -> Event:
    return Event(f"repository.{verb}", remote.key, repository=remote.key)
