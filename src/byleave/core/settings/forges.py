"""The `[github]` and `[gitea]` settings."""

from typing import Annotated

from byleave.core.settings.section import Section, about


class RequestSettings(Section, frozen=True):
    """The timeouts and waits that every forge and tracker has."""

    timeout_seconds: Annotated[float, about("Time that one request may take", gt=0, le=30)] = 30
    retry_seconds: Annotated[
        float, about("Wait before a failed read is tried again; it doubles each time", ge=0)
    ] = 0.5
    rate_limit_seconds: Annotated[
        float, about("Longest that one request waits for a rate limit to pass", ge=0)
    ] = 300


class GitHubSettings(RequestSettings, frozen=True):
    url: Annotated[str, about("GitHub's address, or your Enterprise Server's")] = (
        "https://github.com"
    )
    token: Annotated[str, about("Token for that address", env="GITHUB_TOKEN", secret=True)] = ""
    app_id: Annotated[str | int, about("A GitHub App's id or client id")] = ""
    app_key: Annotated[
        str, about("The App's private key, or the path of its PEM file", secret=True)
    ] = ""
    login: Annotated[
        str, about("`NAME[bot]`, when the token is an installation token of your own App")
    ] = ""


class GiteaSettings(RequestSettings, frozen=True):
    url: Annotated[str, about("Your Gitea's or Forgejo's address")] = ""
    token: Annotated[str, about("Token for that address", env="GITEA_TOKEN", secret=True)] = ""


ForgeSettings = GitHubSettings | GiteaSettings
