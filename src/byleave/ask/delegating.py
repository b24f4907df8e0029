"""The runs that a question starts: a review, and a draft of the docs."""

from dataclasses import replace
from typing import Any

import msgspec

from byleave.core.errors import InputError
from byleave.inbox.delivery import Delivery, Posting
from byleave.runs.runtime import Runtime
from byleave.tools.remotes import names_a_pull
from byleave.tools.session import Session

_IN_CHAT = Delivery("chat")


def review(session: Session, repo: str, change: str, post: bool) -> dict[str, Any]:
    from byleave.review.pulls.review import review_pull
    from byleave.review.run import ReviewOptions, Unwatched, review_change

    runtime, options = _runtime_of(session), ReviewOptions(delivery=_IN_CHAT if post else None)
    if names_a_pull(change):
        report = review_pull(runtime, session.pull(repo, change).url, options, Unwatched())
    elif post:
        raise InputError("A review is posted on a pull request; name one, as in PR 12.")
    else:
        with session.open(repo, change) as workspace:
            report = review_change(runtime, workspace.change, options, Unwatched()).report
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(replace(report, posting=None)))
    return data | _posted(report.posting)


def draft_docs(session: Session, repo: str, change: str) -> dict[str, Any]:
    from byleave.docs.run import draft_and_deliver

    with session.open(repo, change) as workspace:
        done = draft_and_deliver(_runtime_of(session), workspace, lambda _: None, _IN_CHAT)
    draft = done.draft
    said = {"reasons": [*draft.reasons], "left": [*draft.left], "failures": [*draft.failures]}
    return {"change": done.change, "run": done.run, **said, **_posted(done.posting)}


def _runtime_of(session: Session) -> Runtime:
    return Runtime(session.settings, session.scope, session.database, notes=session.notes)


def _posted(posting: Posting | None) -> dict[str, Any]:
    proposal = posting.proposal.id if posting and posting.proposal else None
    return {"proposal": proposal, "not_proposed": posting and posting.error}
