"""Starting reviews and docs runs."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from byleave.accounts.repositories import connected_pull, open_pulls
from byleave.accounts.spending import within_caps
from byleave.core.repo_config import Depth
from byleave.docs.audit import Audit
from byleave.docs.drafting.draft import Dropped
from byleave.docs.loop.stats import DocsStats, docs_stats
from byleave.docs.report import DocsReport
from byleave.inbox.gate import gate_of
from byleave.review.report import Report
from byleave.runs.runtime import Runtime
from byleave.server import hosted
from byleave.server.bodies import Body, Line
from byleave.server.callers import Engineer, Viewer
from byleave.server.paging import Page, Paged
from byleave.server.routing import Router
from byleave.worker.queue import requests as queue
from byleave.worker.queue.kinds import PullWork
from byleave.worker.queue.requests import JobStatus

router = Router("reviews")


class PullAddress(Body, frozen=True):
    """The pull request's repository must be connected."""

    url: Line


class PullRun(PullAddress, frozen=True):
    """With `post`, the result becomes a proposal."""

    post: bool = True


class PullReview(PullRun, frozen=True):
    """With no `depth`, the repository's settings choose it for each file."""

    depth: Depth | None = None


class PatchText(Body, frozen=True):
    patch: Annotated[str, Meta(min_length=1)]


@dataclass(frozen=True)
class OpenPull:
    url: str
    number: int
    title: str
    author: str
    draft: bool


@dataclass(frozen=True)
class FirstDocs:
    patch: str
    run: str
    left: tuple[str, ...]
    dropped: tuple[Dropped, ...]
    failures: tuple[str, ...]


@router.post("/reviews", status=202)
def start_review(runtime: Engineer, body: PullReview) -> JobStatus:
    """Queues a review of a pull request."""
    return queue.submit(
        runtime, "review", PullWork(_connected(runtime, body), body.post, depth=body.depth)
    )


@router.post("/reviews/patch", lane="parsing")
def check_patch(runtime: Viewer, body: PatchText) -> Report:
    """Runs the checks on a unified diff. No model reads it, and nothing is stored."""
    return runtime.apart(hosted.check_patch, body.patch)


@router.get("/repositories/{repository}/pulls", lane="slow")
def list_open_pulls(runtime: Viewer, repository: str, paging: Paged) -> Page[OpenPull]:
    """As the forge has them now."""
    masked = gate_of(runtime).masked
    found = (
        OpenPull(pull.url, pull.number, masked(pull.title), pull.author, pull.draft)
        for pull in open_pulls(runtime, repository)
    )
    return paging.of(found, lambda pull: f"{pull.number:012}")


@router.post("/repositories/{repository}/reviews", status=202, lane="slow")
def review_open_pulls(runtime: Engineer, repository: str) -> Page[JobStatus]:
    """Queues a review of every open pull request."""
    pulls = open_pulls(runtime, repository)
    return Page([queue.submit(runtime, "review", PullWork(pull.url)) for pull in pulls], None)


@router.post("/docs/check", lane="parsing")
def check_docs(runtime: Viewer, body: PullAddress) -> DocsReport:
    """Whether a pull request needs docs, where, and which lines it made stale."""
    return runtime.apart(hosted.check_docs, _connected(runtime, body))


@router.post("/repositories/{repository}/docs/audit", lane="parsing")
def audit_docs(runtime: Viewer, repository: str) -> Audit:
    """Removed names, dead links and undocumented settings on the default branch."""
    return runtime.apart(hosted.audit_docs, repository)


@router.post("/docs/drafts", status=202)
def start_docs_draft(runtime: Engineer, body: PullRun) -> JobStatus:
    """Queues a draft of the docs for a pull request."""
    return queue.submit(runtime, "docs", PullWork(_connected(runtime, body), body.post))


@router.post("/repositories/{repository}/bootstrap", lane="questions")
def bootstrap_docs(runtime: Engineer, repository: str) -> FirstDocs:
    """Drafts a first README and API reference, as a patch. Nothing is proposed."""
    done = within_caps(runtime).apart(hosted.bootstrap_docs, repository, by_model=True)
    draft = done.draft
    return FirstDocs(draft.patch, done.run, draft.left, draft.dropped, draft.failures)


@router.get("/docs/stats", lane="figures")
def get_docs_stats(runtime: Viewer, repository: str | None = None) -> DocsStats:
    """How the docs pull requests fare."""
    return docs_stats(runtime, repository)


def _connected(runtime: Runtime, body: PullAddress) -> str:
    repository, number = connected_pull(runtime, body.url)
    return repository.remote.pull_url(number)
