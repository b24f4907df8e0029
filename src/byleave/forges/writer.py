"""Writing to one repository on a forge. Only the publisher may import this. It cannot merge."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from byleave.core.errors import UnavailableError
from byleave.core.finding import Verdict
from byleave.core.pull import LineComment, PullRequest, Thread


@dataclass(frozen=True)
class ForgeRequest:
    """Built apart from its sending, so that a dry run shows exactly what would go."""

    method: str
    url: str
    body: dict[str, Any]


@dataclass(frozen=True)
class Written:
    id: int
    url: str


class RefusedError(UnavailableError):
    """Nothing was written, for certain: the forge said no, or was never reached."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class UncertainError(UnavailableError):
    """The request went out and no clear answer came, so it may have been carried out."""


class ForgeWriter(Protocol):
    def review(
        self, number: int, head: str, verdict: Verdict, body: str, comments: Sequence[LineComment]
    ) -> ForgeRequest: ...

    def comment(self, number: int, body: str) -> ForgeRequest: ...

    def edit_comment(self, comment: int, body: str) -> ForgeRequest: ...

    def reply(self, number: int, thread: Thread, body: str) -> ForgeRequest:
        """Only line comments have threads. The answer to any other goes on the timeline."""

    def react(self, number: int, thread: Thread, content: str) -> ForgeRequest: ...

    def open_pull(self, branch: str, base: str, title: str, body: str) -> ForgeRequest: ...

    def retarget(self, number: int, base: str) -> ForgeRequest: ...

    def close_pull(self, number: int) -> ForgeRequest: ...

    def make_draft(self, pull: PullRequest) -> ForgeRequest: ...

    def create_label(self, name: str) -> ForgeRequest: ...

    def add_label(self, number: int, name: str) -> ForgeRequest: ...

    def send(self, request: ForgeRequest, recheck: Callable[[], None] | None = None) -> Written:
        """Sends it once. Only a rate limit, which is a definite refusal, is waited out.

        `recheck` is called after such a wait, and raises if the request must no longer go.
        """
