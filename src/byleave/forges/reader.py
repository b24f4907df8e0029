"""Reading one repository on a forge."""

from typing import Protocol

from byleave.core.pull import Comment, PullRequest, Remote


class ForgeReader(Protocol):
    @property
    def remote(self) -> Remote: ...

    def login(self) -> str | None:
        """The author that this token's writes will show. None without a token."""

    def pull(self, number: int) -> PullRequest: ...

    def open_pulls(self) -> list[PullRequest]: ...

    def comments(self, number: int) -> list[Comment]:
        """Of every kind, oldest first."""
