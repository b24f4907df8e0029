"""Opening a repository on a forge for reading."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from byleave.core.errors import InputError
from byleave.core.pull import Remote
from byleave.core.sample import SAMPLE_REMOTE
from byleave.core.scope import Scope
from byleave.core.settings import Settings
from byleave.forges.access import Access
from byleave.forges.reader import ForgeReader

if TYPE_CHECKING:
    from byleave.forges.exchange import Exchange


@contextmanager
def open_reader(remote: Remote, settings: Settings, scope: Scope) -> Iterator[ForgeReader]:
    from byleave.forges.gitea.reader import GiteaReader
    from byleave.forges.github.reader import GitHubReader

    access = Access(remote, settings, scope)
    with open_exchange(access) as exchange:
        yield (GitHubReader if remote.forge == "github" else GiteaReader)(exchange, access.remedy)


@contextmanager
def open_exchange(access: Access) -> Iterator["Exchange"]:
    """The HTTP libraries are slow to import, so only the forge in use loads its own."""
    from byleave.forges.exchange import Exchange

    remote = access.remote
    if remote == SAMPLE_REMOTE:
        raise InputError(
            "The sample repository is a folder with no forge to ask, and the reviews of its "
            "branches are in the inbox; connect a repository of your own for this."
        )
    if remote.forge == "github":
        from byleave.forges.github.client import github_client

        with github_client(remote.base_url) as client:
            yield Exchange(client, remote, access.options, access.credentials)
    else:
        from byleave.forges.gitea.client import gitea_client

        with gitea_client(remote.base_url) as client:
            yield Exchange(client, remote, access.options, access.credentials)
