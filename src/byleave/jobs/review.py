"""Reviewing a change, with or without a model."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

import msgspec

from byleave.code.request import ChangeRequest, resolve_change
from byleave.code.workspace import Workspace
from byleave.core.identity import new_id
from byleave.core.repo_config import RepoConfig
from byleave.jobs.runtime import Runtime
from byleave.review.analysis import analyze
from byleave.review.report import Report, build_report
from byleave.store.runs import record_run


@dataclass(frozen=True)
class ReviewOptions:
    config: RepoConfig | None = None
    sarif: tuple[Path, ...] = ()


class Watcher(Protocol):
    """Follows a review as it goes. The workspace is open only during the call."""

    def checked(self, report: Report, workspace: Workspace) -> None:
        """The checks are done. A model, if there is one, has not started."""

    def progress(self, message: str) -> None:
        """One line on what the model is doing."""

    def finished(self, report: Report, workspace: Workspace) -> None: ...


def review(
    runtime: Runtime, request: ChangeRequest, options: ReviewOptions, watcher: Watcher
) -> Report:
    with tempfile.TemporaryDirectory() as scratch:
        change = resolve_change(request, Path(scratch))
        with Workspace(change, options.config) as workspace:
            analysis = analyze(workspace, runtime.settings, options.sarif)
            report = replace(build_report(change, analysis), run=new_id())
            watcher.checked(report, workspace)
            with runtime.database.write() as connection:
                record_run(
                    connection,
                    runtime.scope,
                    id=report.run,
                    kind="review",
                    state="done",
                    repository=change.repository,
                    title=change.description,
                    input=msgspec.to_builtins(change),
                    result=msgspec.to_builtins(report),
                )
            watcher.finished(report, workspace)
    return report
