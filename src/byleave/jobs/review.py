"""Reviewing a change, with or without a model."""

import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

import msgspec

from byleave.code.request import ChangeRequest, resolve_change
from byleave.code.workspace import Workspace
from byleave.core.change import Change
from byleave.core.errors import InputError
from byleave.core.identity import now
from byleave.core.repo_config import RepoConfig
from byleave.core.step import Step
from byleave.core.text import shorten
from byleave.guard.secrets import mask
from byleave.jobs.runs.drive import drive
from byleave.jobs.runs.lease import Lease, new_lease
from byleave.jobs.runtime import Runtime
from byleave.models.names import parse_models
from byleave.review.analysis import Analysis, analyze
from byleave.review.report import Report, build_report
from byleave.review.scanners.kingfisher import hide_scanned_secrets
from byleave.review.unread import unread_files

_MAX_DISCUSSION = 6000


@dataclass(frozen=True)
class ReviewOptions:
    config: RepoConfig | None = None
    sarif: tuple[Path, ...] = ()
    discussion: str = ""
    """A pull request's title, description and comments. Untrusted, and only its start is used."""
    already_read: frozenset[str] = frozenset()
    """Hunks that the model need not see again: the `read` of earlier reviews."""


@dataclass(frozen=True)
class Reviewed:
    """A review run's result."""

    report: Report
    read: tuple[str, ...] = ()
    """Digests of the hunks that the model finished in this run."""


class Watcher(Protocol):
    """Follows a review as it goes. The workspace is open only during the call."""

    def checked(self, report: Report, workspace: Workspace) -> None:
        """The checks are done. A model, if there is one, has not started."""

    def progress(self, message: str) -> None:
        """One line on what the model is doing."""

    def finished(self, report: Report, workspace: Workspace) -> None: ...


@dataclass(frozen=True)
class _Given:
    """What a resume starts from. The checks are not run again: their input may be gone."""

    change: Change
    config: RepoConfig
    analysis: Analysis
    discussion: str
    already_read: frozenset[str]


def review(
    runtime: Runtime, request: ChangeRequest, options: ReviewOptions, watcher: Watcher
) -> Report:
    with new_lease(runtime) as lease:
        change = resolve_change(request, lease.folder / "snapshot")
        return _start(lease, change, options, watcher).report


def review_change(
    runtime: Runtime, change: Change, options: ReviewOptions, watcher: Watcher
) -> Reviewed:
    """The caller keeps the change's commits in place for as long as the run may be resumed."""
    with new_lease(runtime) as lease:
        return _start(lease, change, options, watcher)


def carry_on(lease: Lease, watcher: Watcher) -> Reviewed:
    given = msgspec.convert(lease.given(), _Given)
    change = given.change
    if not lease.runtime.settings.model.name:
        raise InputError(f"Run {lease.run} needs a model; set BYLEAVE_MODEL and resume it again.")
    with Workspace(change, given.config) as workspace:
        folders = (Path(folder) for folder in (change.git_dir, change.snapshot) if folder)
        if not (all(map(Path.is_dir, folders)) and workspace.repository.find_commit(change.head)):
            raise InputError(
                f"The commits of run {lease.run} are no longer in {change.repository}; "
                "cancel the run and review again."
            )
        hide_scanned_secrets(workspace, lease.runtime.settings)
        return _finish(lease, workspace, given, watcher)


def _start(lease: Lease, change: Change, options: ReviewOptions, watcher: Watcher) -> Reviewed:
    settings = lease.runtime.settings
    parse_models(settings.model)  # A wrong name or a missing key is refused before any work.
    with Workspace(change, options.config) as workspace:
        started, clock = now(), time.monotonic()
        analysis = analyze(workspace, settings, options.sarif)
        seconds = round(time.monotonic() - clock, 3)
        discussion = mask(workspace.mask(options.discussion), known=settings.secrets())
        given = _Given(
            change,
            msgspec.structs.replace(workspace.config, patterns=()),
            analysis,
            shorten(discussion, _MAX_DISCUSSION),
            options.already_read,
        )
        title = workspace.mask(change.description)
        lease.start("review", change.repository, title, given)

        def work() -> Reviewed:
            summary = build_report(change, analysis).summary
            lease.record(Step("checks", "code", summary, started, seconds, tool="analyze_patch"))
            return _finish(lease, workspace, given, watcher)

        return drive(lease, work)


def _finish(lease: Lease, workspace: Workspace, given: _Given, watcher: Watcher) -> Reviewed:
    name = next((each.name for each in parse_models(lease.runtime.settings.model)), None)
    checked = replace(build_report(given.change, given.analysis), model=name, run=lease.run)
    unread = unread_files(workspace, given.analysis.files, given.already_read) if name else {}
    if unread:
        watcher.checked(checked, workspace)
        # LangGraph and the MCP client take longer to import than the checks take to run.
        from byleave.jobs.model_review import review_with_model

        report, read = review_with_model(
            lease, workspace, given.analysis, unread, given.discussion, watcher.progress
        )
        result = _ended(lease, Reviewed(report, read))
    else:
        # Ended first, so that a reader who goes away leaves no open run and no snapshot.
        result = _ended(lease, Reviewed(checked))
        watcher.checked(checked, workspace)
    watcher.finished(result.report, workspace)
    return result


def _ended(lease: Lease, result: Reviewed) -> Reviewed:
    lease.stop("done" if result.report.complete else "incomplete", result)
    return result
