"""Everything that writes to a forge. Only the publisher may import this package."""

from collections.abc import Iterator
from contextlib import contextmanager

from byleave.core.pull import Remote
from byleave.core.scope import Scope
from byleave.core.settings import Settings
from byleave.forges.access import Access
from byleave.forges.connect import open_exchange
from byleave.forges.writer import ForgeWriter


@contextmanager
def open_writer(remote: Remote, settings: Settings, scope: Scope) -> Iterator[ForgeWriter]:
    """Opening it and building requests sends nothing, and needs no token."""
    from byleave.forges.writing.gitea import GiteaWriter
    from byleave.forges.writing.github import GitHubWriter

    access = Access(remote, settings, scope)
    with open_exchange(access) as exchange:
        yield (GitHubWriter if remote.forge == "github" else GiteaWriter)(exchange, access.remedy)
