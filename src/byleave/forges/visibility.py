"""Whether strangers can read a pull request."""

from byleave.core.errors import ByleaveError
from byleave.core.pull import Remote
from byleave.core.scope import Scope
from byleave.core.settings import Settings
from byleave.forges.access import Access
from byleave.forges.connect import open_exchange
from byleave.forges.reading import Reads
from byleave.forges.shapes import Shape


class _Repository(Shape, frozen=True):
    private: bool = False


class _Base(Shape, frozen=True):
    repo: _Repository = _Repository()


class _Pull(Shape, frozen=True):
    base: _Base = _Base()


def is_private(remote: Remote, number: int, settings: Settings, scope: Scope) -> bool:
    """As the forge says now. A repository that it says nothing of counts as public."""
    access = Access(remote, settings, scope)
    try:
        with open_exchange(access) as exchange:
            url = f"{exchange.repository}/pulls/{number}"
            return Reads(exchange, access.remedy).one(url, _Pull, remote.key).base.repo.private
    except ByleaveError:
        return False
