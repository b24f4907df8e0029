"""Reviews as GitHub takes them."""

from collections.abc import Sequence
from typing import Any

from byleave.core.finding import Verdict
from byleave.core.pull import LineComment, PullRequest, Thread
from byleave.forges.writer import ForgeRequest, RefusedError
from byleave.forges.writing.sending import Sender

_MAKE_DRAFT = (
    "mutation($id: ID!) { convertPullRequestToDraft(input: {pullRequestId: $id}) "
    "{ pullRequest { isDraft } } }"
)


class GitHubWriter(Sender):
    def review(
        self, number: int, head: str, verdict: Verdict, body: str, comments: Sequence[LineComment]
    ) -> ForgeRequest:
        review = {
            "commit_id": head,
            "event": verdict.upper(),
            "body": body,
            "comments": [_anchored(comment) for comment in comments],
        }
        return ForgeRequest("POST", f"{self._url}/pulls/{number}/reviews", review)

    def reply(self, number: int, thread: Thread, body: str) -> ForgeRequest:
        if thread.kind != "line":
            return self.comment(number, body)
        url = f"{self._url}/pulls/{number}/comments/{thread.first}/replies"
        return ForgeRequest("POST", url, {"body": body})

    def make_draft(self, pull: PullRequest) -> ForgeRequest:
        """The REST API cannot."""
        body = {"query": _MAKE_DRAFT, "variables": {"id": pull.node}}
        return ForgeRequest("POST", self._exchange.graphql, body)

    def _confirm(self, request: ForgeRequest, answer: dict[str, Any]) -> None:
        if request.url == self._exchange.graphql and answer.get("errors"):
            cause = self._exchange.quote(str(answer["errors"]))
            raise RefusedError(
                f"{self._host} would not make it a draft ({cause}); reject this proposal if the "
                "repository has no drafts."
            )


def _anchored(comment: LineComment) -> dict[str, Any]:
    side = "RIGHT" if comment.side == "new" else "LEFT"
    anchor: dict[str, Any] = {"path": comment.path, "line": comment.line, "side": side}
    # A range of one line is refused.
    if comment.start_line not in (None, comment.line):
        anchor |= {"start_line": comment.start_line, "start_side": side}
    return {**anchor, "body": comment.body}
