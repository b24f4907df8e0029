"""githubkit's client for github.com or an Enterprise Server."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import httpx
from githubkit import GitHubCore
from githubkit.auth import BaseAuthStrategy, UnauthAuthStrategy
from githubkit.cache import MemCacheStrategy

from byleave.forges.address import GITHUB_COM
from byleave.forges.exchange import USER_AGENT, UnusableSettingsError, transport_for

API_VERSION = "2022-11-28"
"""Both github.com and Enterprise Server know this one, and refuse one that they do not know."""


def api_url(base_url: str) -> str:
    if base_url == GITHUB_COM or base_url.endswith(".ghe.com"):
        return base_url.replace("://", "://api.", 1)
    return f"{base_url}/api/v3"


@contextmanager
def github_client(base_url: str, auth: BaseAuthStrategy | None = None) -> Iterator[httpx.Client]:
    """With none of githubkit's retries, which would repeat a write, and none of its slow models."""
    with ExitStack() as stack:
        try:
            github = GitHubCore(
                auth or UnauthAuthStrategy(),
                base_url=api_url(base_url),
                user_agent=USER_AGENT,
                follow_redirects=False,
                auto_retry=False,
                http_cache=False,
                cache_strategy=MemCacheStrategy(),
                transport=transport_for(base_url),
            )
            client = stack.enter_context(github.get_sync_client())
        except (ImportError, ValueError, OSError) as error:
            raise UnusableSettingsError(error) from None
        client.headers["x-github-api-version"] = API_VERSION
        yield client
