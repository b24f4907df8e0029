"""The forges and trackers that byleave knows, one record each. No other code compares names.

A record holds what can be said as data. What takes code is in the package of its name, under
`forges/` or `trackers/`.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal


@dataclass(frozen=True, kw_only=True)
class TrackerType:
    name: str
    title: str
    in_repository: bool = False
    """Its issues belong to a repository: numbered, open or closed, and written in Markdown."""
    editable: tuple[str, ...] = ()
    """The fields that an update can set."""
    labels_apart: bool = False
    """Labels are set by a request of their own."""
    issue_path: str = ""
    """Between the address that it is synced from and an issue's key."""
    credentials: tuple[str, ...] = ()
    """The settings that a connection holds. A tracker with none cannot be connected."""
    token_hint: str = ""
    has_projects: bool = False
    """It is a site of its own, whose projects have keys, workflows and plain-text comments."""


@dataclass(frozen=True, kw_only=True)
class Forge(TrackerType):
    """A forge is also the tracker of its repositories' issues."""

    in_repository: bool = True
    editable: tuple[str, ...] = ("title", "description", "assignee", "labels")
    issue_path: str = "issues"
    credentials: tuple[str, ...] = ("token",)
    url_hint: str = ""
    public_url: str = ""
    """Where its public repositories are read with no setting."""
    aliases: tuple[str, ...] = ()
    """Other host names of that address."""
    api_path: str = ""
    has_subgroups: bool = False
    pull_path: str
    pull_ref: str = "refs/pull/{}/head"
    file_path: str
    commit_path: str = "commit"
    reviews_in_parts: bool = False
    """It has no review as one write, so each line comment and an approval go by themselves."""
    resolves_threads: bool = False
    lag_seconds: int = 0
    """For so long after an update, a comment does not move a pull request's time of update."""
    suggestion_fence: str = "suggestion"
    """The language of a suggestion's code block. `{}` is the count of lines above the comment's."""
    owners_files: tuple[str, ...] = ()
    """Where CODEOWNERS is looked for, in order."""
    webhook_page: str = ""
    webhook_field: str = ""
    webhook_secret: str = "Secret"
    webhook_events: str = ""

    @property
    def is_hosted(self) -> bool:
        """False for a folder on this machine, which has no settings, webhooks or poll."""
        return bool(self.credentials)

    @property
    def token_variable(self) -> str:
        return f"{self.name.upper()}_TOKEN"

    @property
    def url_variable(self) -> str:
        return f"BYLEAVE_{self.name.upper()}_URL"


GITHUB = Forge(
    name="github",
    title="GitHub",
    credentials=("token", "app_id", "app_key"),
    token_hint="A fine-grained token that can read and write pull requests and read contents. "
    "Docs pull requests need to write contents too.",
    url_hint="GitHub's address, or your Enterprise Server's",
    public_url="https://github.com",
    aliases=("www.github.com", "ssh.github.com", "api.github.com"),
    api_path="api/v3",
    pull_path="pull",
    file_path="blob",
    resolves_threads=True,
    owners_files=(".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"),
    webhook_page="settings/hooks/new",
    webhook_field="Payload URL",
    webhook_events="Choose “Let me select individual events”, and tick Pull requests, Pull request "
    "reviews, Pull request review comments and Issue comments.",
)
GITEA = Forge(
    name="gitea",
    title="Gitea",
    labels_apart=True,
    token_hint="From Settings, Applications, with write:repository and write:issue.",
    url_hint="Your Gitea's or Forgejo's address",
    api_path="api/v1",
    pull_path="pulls",
    file_path="src/commit",
    owners_files=("CODEOWNERS", "docs/CODEOWNERS", ".gitea/CODEOWNERS", ".forgejo/CODEOWNERS"),
    webhook_page="settings/hooks/gitea/new",
    webhook_field="Target URL",
    webhook_events="Under “Trigger On” choose “Custom Events”, and tick all the pull request "
    "events.",
)
GITLAB = Forge(
    name="gitlab",
    title="GitLab",
    issue_path="-/issues",
    token_hint="A personal, group or project access token with the scope api and the role "
    "Developer.",
    url_hint="GitLab's address, or your own GitLab's",
    public_url="https://gitlab.com",
    aliases=("www.gitlab.com", "altssh.gitlab.com"),
    api_path="api/v4",
    has_subgroups=True,
    pull_path="-/merge_requests",
    pull_ref="refs/merge-requests/{}/head",
    file_path="-/blob",
    commit_path="-/commit",
    reviews_in_parts=True,
    lag_seconds=70,
    resolves_threads=True,
    suggestion_fence="suggestion:-{}+0",
    owners_files=("CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"),
    webhook_page="-/hooks",
    webhook_field="URL",
    webhook_secret="Secret token",
    webhook_events="Under “Trigger”, tick Comments and Merge request events.",
)
SAMPLE = Forge(
    name="sample",
    title="The sample",
    credentials=(),
    public_url="sample://example.com",
    pull_path="pulls",
    file_path="src/commit",
)
JIRA = TrackerType(
    name="jira",
    title="Jira",
    has_projects=True,
    editable=(
        "title",
        "description",
        "type",
        "priority",
        "severity",
        "assignee",
        "environment",
        "components",
        "labels",
        "affects_versions",
        "fix_versions",
    ),
    issue_path="browse",
    credentials=("token", "email"),
    token_hint="An API token for Jira Cloud, or a personal access token for Data Center.",
)
LINEAR = TrackerType(name="linear", title="Linear", has_projects=True)
TABLE = TrackerType(name="table", title="a file")
LOCAL = TrackerType(name="local", title="byleave")

_RECORDS = (GITHUB, GITEA, GITLAB, SAMPLE, JIRA, LINEAR, TABLE, LOCAL)

FORGES = {one.name: one for one in _RECORDS if isinstance(one, Forge)}
HOSTED_FORGES = {name: one for name, one in FORGES.items() if one.is_hosted}
TRACKERS = {one.name: one for one in _RECORDS if one.credentials or one.name not in FORGES}
SERVICES = {name: one for name, one in TRACKERS.items() if one.credentials}
"""What an organisation can connect to."""

PULL_PATH = f"/(?:{'|'.join(sorted({one.pull_path for one in FORGES.values()}))})/"
"""A pattern for what stands before the number in any pull request's URL."""

if TYPE_CHECKING:
    ForgeName = str
    ServiceName = str
    TrackerKind = str
else:
    # The API's schemas list the choices.
    ForgeName = Literal[*HOSTED_FORGES]
    ServiceName = Literal[*SERVICES]
    TrackerKind = Literal[*TRACKERS]
