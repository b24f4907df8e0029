"""A clone's remotes, and which pull request a tool's `change` argument means."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from byleave.core.errors import ForbiddenError, InputError
from byleave.core.pull import Remote
from byleave.core.settings import Settings
from byleave.forges.address import URL_VARIABLES, is_url, parse_pull_url, parse_remote_url
from byleave.git.repository import Repository

NONE_CONNECTED = "No repository is in your reach; an admin can connect one."
_NUMBER = re.compile(r"\s*#?([1-9][0-9]{0,9})\s*")
# In a fork's clone, pull requests are on the repository that it was forked from.
_PREFERRED = {"upstream": 0, "origin": 1}


def names_a_pull(change: str) -> bool:
    """A number alone could be a commit."""
    return change.lstrip().startswith("#") or is_url(change)


def remotes_of(folder: Path, settings: Settings) -> list[Remote]:
    """A clone's remotes on known forges, the likeliest first."""
    with Repository.discover(folder) as repository:
        listed = re.findall(r"^(\S+)\t(\S+) \(fetch\)", repository.line("remote", "-v"), re.M)
    remotes = []
    for _, url in sorted(listed, key=lambda pair: _PREFERRED.get(pair[0], 2)):
        with suppress(InputError):
            remotes.append(parse_remote_url(url, settings))
    return remotes


def remote_of(folder: Path | None, settings: Settings) -> Remote:
    """The repository on a forge that a clone comes from."""
    folder = folder or Path()
    if remotes := remotes_of(folder, settings):
        return remotes[0]
    raise InputError(
        f"{folder.absolute()} has no remote on a configured forge; give the repository's URL, or "
        f"set {URL_VARIABLES}."
    )


def find_pull(
    change: str, served: Sequence[Sequence[Remote]], settings: Settings, on_server: bool
) -> tuple[Remote, int]:
    """`served` holds the remotes of each repository that the caller could mean."""
    if is_url(change):
        remote, number = parse_pull_url(change, settings)
        if not any(remote in remotes for remotes in served):
            start = f"run byleave with --repo {remote.url}"
            raise ForbiddenError(
                f"{remote.key} is not served here; give a pull request of a served repository, or "
                f"{'have an admin connect this one' if on_server else start}.",
                code="no_repository",
            )
        return remote, number
    if not (given := _NUMBER.fullmatch(change)):
        raise InputError(
            "This needs a pull request; give change as its URL, or like #12.", code="needs_pull"
        )
    remedy = "give change as the pull request's URL"
    return only_remote(served, on_server, remedy), int(given[1])


def only_remote(served: Sequence[Sequence[Remote]], on_server: bool, remedy: str) -> Remote:
    """`remedy` is for a caller who could mean several."""
    likeliest = list(dict.fromkeys(remotes[0] for remotes in served if remotes))
    if not likeliest and on_server:
        raise InputError(NONE_CONNECTED, code="no_repository")
    if not likeliest:
        raise InputError(
            "No served repository has a remote on a known forge; run byleave with --repo URL, "
            f"and with {URL_VARIABLES} for a forge of your own.",
            code="no_repository",
        )
    if len(likeliest) > 1:
        raise InputError(f"Several repositories are served; {remedy}.", code="which_repository")
    return likeliest[0]
