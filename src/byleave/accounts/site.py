"""One installation with all its organisations, and the runtime that each of them gets."""

import threading
from dataclasses import dataclass, field
from typing import Any

import msgspec

from byleave.accounts.keys import Keys, load_keys
from byleave.core.errors import ByleaveError, ForbiddenError, InputError
from byleave.core.scope import DEFAULT_ORG, Scope
from byleave.core.services import SERVICES, ServiceName
from byleave.core.settings import Settings
from byleave.forges.address import configured_url
from byleave.http.network import is_private_channel
from byleave.runs.runtime import Runtime
from byleave.store import audit
from byleave.store.accounts.connections import Repository, StoredConnection, list_connections
from byleave.store.database import Database

SAMPLE_ORG = "sample"
SAMPLE_BEGUN = "sample.begin"
"""Its first audit entry, which tells it from a real organisation of that name."""
_SIGN_IN_FIELDS = ("url", "token", "app_id", "app_key", "login", "email")


@dataclass(frozen=True)
class Site:
    settings: Settings
    """The operator's."""
    database: Database
    keys: Keys
    demo: threading.Event = field(default_factory=threading.Event)
    """Set in a process that shows the sample organisation."""
    queued: threading.Event = field(default_factory=threading.Event)
    """Set when a request has added work, so that this server starts on it without delay."""

    @classmethod
    def open(cls, settings: Settings, database: Database) -> "Site":
        sso = settings.sso
        is_wanted = sso.issuer or not sso.passwords
        if is_wanted and not (sso.client_id and is_private_channel(sso.issuer)):
            raise InputError(
                "Single sign-on is half set; give BYLEAVE_SSO_ISSUER, as an https:// address, "
                "and BYLEAVE_SSO_CLIENT_ID."
            )
        return cls(settings, database, load_keys(settings, database))

    def runtime(self, scope: Scope) -> Runtime:
        """A runtime whose settings hold the organisation's own credentials, and nobody else's."""
        with self.database.read() as connection:
            connected = list_connections(connection, scope)
        settings = msgspec.structs.replace(self.settings, on_server=True)
        if scope.org != DEFAULT_ORG:
            blank = {kind: _signed_in(settings, kind, {}) for kind in SERVICES}
            settings = msgspec.structs.replace(settings, **blank, credentials_of=scope.org)
        if self._is_sample(scope.org):
            # The sample gets no model: its password is shared, and its admin could lift any cap.
            settings = msgspec.structs.replace(settings, model=type(settings.model)())
        for each in connected:
            try:
                settings = with_credentials(settings, each.kind, self.credentials(scope, each))
            except ByleaveError:
                # Everything else goes on working, and the list of connections gives the cause.
                settings = with_credentials(settings, each.kind, {})
        return Runtime(settings, scope, self.database)

    def bookkeeping(self, scope: Scope) -> Runtime:
        """A runtime for the database alone: the organisation's credentials are not looked up."""
        return Runtime(self.settings, scope, self.database)

    def is_closed(self, org: str) -> bool:
        """Whether it is the sample outside a demo, where nobody gets in and nothing runs."""
        return not self.demo.is_set() and self._is_sample(org)

    def credentials(self, scope: Scope, connected: StoredConnection) -> dict[str, str]:
        self.require_allowed(connected.kind, connected.url)
        opened = self.keys.unseal(connected.sealed, place_of(scope, connected.kind, connected.url))
        return {**msgspec.json.decode(opened), "url": connected.url}

    def webhook_secret(self, repository: Repository) -> str:
        return self.keys.unseal(repository.sealed, repository.place)

    def allowed_urls(self, kind: ServiceName) -> list[str]:
        given = (getattr(self.settings, kind).url, *self.settings.server.allowed_urls)
        return list(dict.fromkeys(self.base_url(kind, url) for url in given if url))

    def require_allowed(self, kind: ServiceName, url: str) -> None:
        if kind not in SERVICES or url not in self.allowed_urls(kind):
            raise ForbiddenError(
                f"{url} may not be connected; the operator can add it to "
                "BYLEAVE_SERVER_ALLOWED_URLS."
            )

    def base_url(self, kind: ServiceName, url: str) -> str:
        """The one spelling of an address, which is also the one that requests go to."""
        settings = with_credentials(self.settings, kind, {"url": url})
        if SERVICES[kind].in_repository:
            return configured_url(kind, settings)
        from byleave.trackers.jira.client import jira_url

        return jira_url(settings)

    def _is_sample(self, org: str) -> bool:
        if org != SAMPLE_ORG:
            return False
        with self.database.read() as connection:
            return audit.first_action(connection, org) == SAMPLE_BEGUN


def place_of(scope: Scope, kind: ServiceName, url: str) -> str:
    return f"{scope.org}:{kind}:{url}"


def with_credentials(settings: Settings, kind: ServiceName, given: dict[str, str]) -> Settings:
    return msgspec.structs.replace(settings, **{kind: _signed_in(settings, kind, given)})


def _signed_in(settings: Settings, kind: ServiceName, given: dict[str, str]) -> Any:
    """The operator's section with `given` in place of its address and all of its credentials."""
    section = getattr(settings, kind)
    unset = type(section)()
    names = (name for name in _SIGN_IN_FIELDS if hasattr(section, name))
    values = {name: given.get(name) or getattr(unset, name) for name in names}
    return msgspec.structs.replace(section, **values)
