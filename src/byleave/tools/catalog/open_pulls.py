"""The pull requests that are open."""

from dataclasses import dataclass
from datetime import date

from byleave.code.pull import readable
from byleave.core.pull import PullRequest
from byleave.tools.catalog.pulls import UNTRUSTED
from byleave.tools.paging import Offset, Paged, clip, page
from byleave.tools.session import Session
from byleave.tools.tool import Repo, tool

_TITLE_CHARS = 300


@dataclass(frozen=True)
class ListedPull:
    number: int
    url: str
    title: str
    author: str
    draft: bool
    opened: date | None


@dataclass(frozen=True)
class OpenPulls(Paged):
    untrusted: str
    total: int
    pulls: list[ListedPull]


@tool("code", open_world=True)
def list_open_prs(session: Session, offset: Offset = 0, repo: Repo = "") -> OpenPulls:
    """A repository's open pull requests, the newest first."""
    pulls = sorted(session.open_pulls(repo), key=lambda pull: -pull.number)
    listed = [_listed(session, pull) for pull in pulls]
    shown = page(listed, offset, session.page_tokens, "pull requests")
    return OpenPulls(UNTRUSTED, len(pulls), shown.items, **shown.paging)


def _listed(session: Session, pull: PullRequest) -> ListedPull:
    title = clip(readable(session.mask(pull.title)), _TITLE_CHARS)
    opened = pull.opened_at.date() if pull.opened_at else None
    return ListedPull(pull.number, pull.url, title, pull.author, pull.draft, opened)
