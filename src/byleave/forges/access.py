"""Which credentials may go to a repository's forge."""

from typing import Protocol

import msgspec

from byleave.core.errors import ForbiddenError, InputError
from byleave.core.pull import Remote
from byleave.core.sample import SAMPLE_REMOTE
from byleave.core.scope import DEFAULT_ORG, Scope
from byleave.core.settings import Settings
from byleave.core.settings.forges import ForgeSettings, GitHubSettings
from byleave.forges.address import GITHUB_COM, configured_url


class Credentials(Protocol):
    def token(self) -> str:
        """One that is valid now. Empty when there is none."""

    def renew(self) -> bool:
        """Drops a token that the forge refused. False if no other can be had."""

    def login(self) -> str | None:
        """The token's author, where that is known without asking who the token's user is."""


class FixedToken:
    def __init__(self, token: str, login: str = "") -> None:
        self._token, self._login = token, login

    def token(self) -> str:
        return self._token

    def renew(self) -> bool:
        return False

    def login(self) -> str | None:
        return self._login or None


class Access:
    """The settings and credentials with which a scope reaches one repository."""

    def __init__(self, remote: Remote, settings: Settings, scope: Scope) -> None:
        require_in_scope(remote, scope)
        # A stored address may be older than the settings.
        configured = remote.base_url == configured_url(remote.forge, settings)
        is_public = (remote.forge, remote.base_url) == ("github", GITHUB_COM)
        if not (configured or is_public or remote == SAMPLE_REMOTE):
            raise InputError(
                f"{remote.base_url} is not a configured forge; if you trust it, set "
                f"BYLEAVE_{remote.forge.upper()}_URL to it."
            )
        self.remote = remote
        self.options: ForgeSettings = getattr(settings, remote.forge)
        self.credentials: Credentials = FixedToken("")
        self.remedy = f"set {self.variable} to a token that has access"
        """What to do about being turned away."""
        if scope.org != DEFAULT_ORG:
            self.remedy = f"have an admin connect {self.host} with a token that has access"
        if scope.org != settings.credentials_of:
            owner = settings.credentials_of
            self.remedy = f"use the organisation {owner!r}, the only one that has a token"
        elif not configured:
            self.remedy = f"unset BYLEAVE_GITHUB_URL and {self.remedy} on github.com"
        else:
            self._sign_in()

    @property
    def variable(self) -> str:
        return f"{self.remote.forge.upper()}_TOKEN"

    @property
    def host(self) -> str:
        return self.remote.base_url.partition("://")[2]

    def _sign_in(self) -> None:
        options = self.options
        if not all("!" <= char <= "~" for char in options.token):
            raise InputError(f"{self.variable} holds a character that no token has; copy it again.")
        if not isinstance(options, GitHubSettings):
            self.credentials = FixedToken(options.token)
        elif options.app_id or options.app_key:
            from byleave.forges.github.app import installation

            normal = msgspec.structs.replace(options, url=self.remote.base_url)
            self.credentials = installation(self.remote, normal)
            self.remedy = "install the GitHub App on the repository and grant it access"
        else:
            self.credentials = FixedToken(options.token, options.login)


def require_in_scope(remote: Remote, scope: Scope) -> None:
    if not scope.allows(remote.key):
        raise ForbiddenError(f"{remote.key} is outside your scope; ask an admin for access.")
