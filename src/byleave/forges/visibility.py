"""Whether strangers can read a repository."""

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


def is_private(remote: Remote, settings: Settings, scope: Scope) -> bool:
    """As the forge says now. A repository that it says nothing of counts as public."""
    access = Access(remote, settings, scope)
    try:
        with open_exchange(access) as exchange:
            url = f"/repos/{remote.owner}/{remote.name}"
            return Reads(exchange, access.remedy).one(url, _Repository, remote.key).private
    except ByleaveError:
        return False
