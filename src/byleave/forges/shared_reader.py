"""The reads that are the same on both forges."""

from urllib.parse import quote

from byleave.core.errors import NotFoundError
from byleave.core.pull import Remote, Thread
from byleave.forges.exchange import Exchange
from byleave.forges.reading import Reads
from byleave.forges.shapes import Label, Permission, Reaction

# Each forge ignores the other's name for it.
_PAGE = {"per_page": 100, "limit": 50}


class SharedReader:
    def __init__(self, exchange: Exchange, remedy: str) -> None:
        self.remote = exchange.remote
        self._exchange, self._reads = exchange, Reads(exchange, remedy)
        self._url = exchange.repository

    def may_write(self, login: str) -> bool:
        url = f"{self._url}/collaborators/{quote(login, safe='')}/permission"
        try:
            return self._reads.one(url, Permission, "who may write").writes
        except NotFoundError:
            return False

    def labels(self) -> list[str]:
        found = self._reads.every(f"{self._url}/labels", _PAGE, Label, "the labels")
        return [label.name for label in found]

    def reactors(self, number: int, thread: Thread, content: str) -> list[str]:
        url = f"{self._url}/{reactions_path(self.remote, number, thread)}"
        found = self._reads.every(url, _PAGE, Reaction, "a comment's reactions")
        return [one.user.login for one in found if one.content == content]


def reactions_path(remote: Remote, number: int, thread: Thread) -> str:
    """A review takes no reaction, so its pull request stands in for it."""
    if thread.kind == "review":
        return f"issues/{number}/reactions"
    apart = thread.kind == "line" and remote.forge == "github"
    return f"{'pulls' if apart else 'issues'}/comments/{thread.comment}/reactions"
