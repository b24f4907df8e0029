"""The `[jira]` settings."""

from typing import Annotated

from byleave.core.settings.forges import RequestSettings
from byleave.core.settings.section import about


class JiraSettings(RequestSettings, frozen=True):
    url: Annotated[str, about("Your Jira's address")] = ""
    email: Annotated[
        str, about("The token's account on Jira Cloud; unset for Data Center", env="JIRA_EMAIL")
    ] = ""
    token: Annotated[str, about("Token for that address", env="JIRA_API_TOKEN", secret=True)] = ""
