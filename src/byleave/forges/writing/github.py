"""Reviews as GitHub takes them."""

from collections.abc import Sequence
from typing import Any

from byleave.core.finding import Verdict
from byleave.core.pull import LineComment
from byleave.forges.writer import ForgeRequest
from byleave.forges.writing.sending import Sender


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


def _anchored(comment: LineComment) -> dict[str, Any]:
    side = "RIGHT" if comment.side == "new" else "LEFT"
    anchor: dict[str, Any] = {"path": comment.path, "line": comment.line, "side": side}
    # A range of one line is refused.
    if comment.start_line not in (None, comment.line):
        anchor |= {"start_line": comment.start_line, "start_side": side}
    return {**anchor, "body": comment.body}
