"""What a check is given, and what it may answer."""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from byleave.bugs.linking import Links
from byleave.code.workspace import Workspace
from byleave.core.change import ChangedFile
from byleave.core.errors import message_of
from byleave.core.finding import RANK, Finding, Place
from byleave.core.repo_config import RepoConfig
from byleave.core.settings import Settings

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ReviewInput:
    workspace: Workspace
    files: tuple[ChangedFile, ...]
    """The changed files that are not skipped. `workspace.files` has them all."""
    settings: Settings
    sarif: tuple[Path, ...] = ()
    links: Links | None = None
    """From the keys in commit messages to the trackers' bugs."""


@dataclass(frozen=True)
class NotRun:
    """A check lacked its input. The review is still complete."""

    check: str
    reason: str


@dataclass(frozen=True)
class Failure:
    """A check broke, on one file or altogether. The review is incomplete."""

    check: str
    reason: str
    path: str | None = None


@dataclass(frozen=True)
class Remark:
    """Said of a file that still counts as reviewed, such as that it does not parse."""

    path: str
    reason: str
    broken: bool = False
    """It does not parse, so the review cannot approve."""


@dataclass(frozen=True)
class Read:
    """The files that a family of rules has read in full, which the report says of each."""

    family: str
    files: Iterable[ChangedFile]


@dataclass(frozen=True)
class Ran:
    """Another program's results are in this review, which is not so of every review."""

    program: str


CheckResult = Finding | NotRun | Failure | Remark | Read | Ran


def each_file(
    check: str,
    files: Iterable[ChangedFile],
    examine: Callable[[ChangedFile], Iterable[CheckResult]],
) -> Iterator[CheckResult]:
    """The results for each file. An error fails that file and not the rest."""
    for file in files:
        try:
            yield from examine(file)
        except Exception as error:  # noqa: BLE001 - it is reported, and the review is incomplete
            yield failure(check, error, file.path)


def as_one(findings: Iterable[Finding], config: RepoConfig) -> Finding:
    """The worst of some findings with one cause, with the places of the others as `related`."""

    def rank(one: Finding) -> int:
        # One whose rule is off at its path must not take the others with it.
        severity = config.severity(one.rule, one.path, one.severity)
        return -RANK[severity] if severity else 1

    first, *rest = sorted(findings, key=rank)
    others = [one for one in rest if not config.is_off(one.rule, one.path)]
    places = (Place(one.path, one.line if one.side == "new" else None) for one in others)
    related = (*first.related, *places, *(place for one in others for place in one.related))
    own = (Place(first.path, first.line), Place(first.path))
    return replace(first, related=tuple(place for place in related if place not in own))


def failure(check: str, error: Exception, path: str | None = None) -> Failure:
    _log.debug("The %s check failed", check, exc_info=error)
    return Failure(check, message_of(error), path)
