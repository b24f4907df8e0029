"""Reviews as Gitea takes them. It answers 200 to much that it does not understand."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from byleave.core.finding import Verdict
from byleave.core.pull import LineComment, PullRequest, Thread, drafted_by
from byleave.forges.gitea.reader import GiteaReader
from byleave.forges.writer import ForgeRequest, RefusedError
from byleave.forges.writing.sending import Sender

_EVENTS = {"approve": "APPROVED", "comment": "COMMENT", "request_changes": "REQUEST_CHANGES"}
_REVIEWS = re.compile(r"/pulls/(\d+)/reviews$")


class GiteaWriter(Sender):
    def review(
        self, number: int, head: str, verdict: Verdict, body: str, comments: Sequence[LineComment]
    ) -> ForgeRequest:
        """Gitea has no ranges, so a comment on one goes on its last line."""
        anchored = [
            {"path": comment.path, f"{comment.side}_position": comment.line, "body": comment.body}
            for comment in comments
        ]
        review = {"commit_id": head, "event": _EVENTS[verdict], "body": body, "comments": anchored}
        return ForgeRequest("POST", f"{self._url}/pulls/{number}/reviews", review)

    def reply(self, number: int, thread: Thread, body: str) -> ForgeRequest:
        """Gitea shows the comments on one line as a thread."""
        if not (thread.path and thread.line):
            return self.comment(number, body)
        comment = LineComment(thread.path, thread.line, thread.side, body)
        return self.review(number, thread.commit, "comment", "", [comment])

    def make_draft(self, pull: PullRequest) -> ForgeRequest:
        """Gitea knows a draft by its title."""
        title = {"title": f"WIP: {pull.title}"}
        return ForgeRequest("PATCH", f"{self._url}/pulls/{pull.number}", title)

    def _prepare(self, request: ForgeRequest) -> ForgeRequest:
        """Gitea submits the user's draft along with a review.

        A draft may be this very review, cut off halfway: then only the rest is sent. Any other
        holds comments that nobody approved.
        """
        if not (review := _REVIEWS.search(request.url)):
            return request
        reader, number = GiteaReader(self._exchange, self._remedy), int(review[1])
        if not any(found.state == "PENDING" for found in reader.reviews(number)):
            return request
        login = reader.login()
        drafted = {(one.path, one.body) for one in drafted_by(login, reader.comments(number))}
        comments = request.body["comments"]
        if not drafted <= {(one["path"], one["body"]) for one in comments}:
            raise RefusedError(
                f"{login} has an unfinished review on pull request {number}, which would be "
                "published with this one; submit or delete it, and retry.",
                409,
            )
        rest = [one for one in comments if (one["path"], one["body"]) not in drafted]
        return replace(request, body=request.body | {"comments": rest})

    def _confirm(self, request: ForgeRequest, answer: dict[str, Any]) -> None:
        if _REVIEWS.search(request.url) and answer.get("state") != request.body["event"]:
            raise self._uncertain("took the review and did not submit it")
