"""The HTTP client for a Gitea."""

import httpx

from byleave.forges.exchange import USER_AGENT, UnusableSettingsError, transport_for


def gitea_client(base_url: str) -> httpx.Client:
    try:
        return httpx.Client(
            base_url=f"{base_url}/api/v1",
            headers={"user-agent": USER_AGENT, "accept": "application/json"},
            follow_redirects=False,
            transport=transport_for(base_url),
        )
    except (ImportError, ValueError, OSError) as error:
        raise UnusableSettingsError(error) from None
