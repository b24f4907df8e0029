"""Runs every check on a change. This is the whole of a review with no model."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import ModuleType

from byleave.bugs.linking import Links
from byleave.code.workspace import Workspace
from byleave.core.discovery import modules_of
from byleave.core.errors import InputError
from byleave.core.finding import Finding
from byleave.core.settings import Settings
from byleave.review.brief.facts import Brief
from byleave.review.brief.gather import start_brief
from byleave.review.check import CheckResult, Failure, NotRun, Ran, ReviewInput, failure
from byleave.review.coverage import FileStatus, file_statuses, skip_reasons
from byleave.review.findings import finalize
from byleave.review.rule_names import require_known_rules


@dataclass(frozen=True)
class Analysis:
    findings: list[Finding]
    files: list[FileStatus]
    not_run: list[NotRun]
    failures: list[Failure]
    model_summary: str = ""
    """What the change does, in a model's words, with its names checked."""
    brief: Brief = field(default_factory=Brief)
    linters: tuple[str, ...] = ()
    """The other programs whose results it has."""

    def read_by_model(self) -> "Analysis":
        """The analysis with the model among the readers of each file that it is given."""
        files = [
            replace(file, checks=tuple(sorted({*file.checks, "model"})))
            if file.status != "skipped" and (file.added or file.removed)
            else file
            for file in self.files
        ]
        return replace(self, files=files)


def analyze(
    workspace: Workspace,
    settings: Settings,
    sarif: tuple[Path, ...] = (),
    links: Links | None = None,
) -> Analysis:
    require_known_rules(workspace.config)
    if keys := settings.distinctive_secrets():
        workspace.hide(keys)
    skipped = skip_reasons(workspace)
    files = tuple(file for path, file in workspace.files.items() if path not in skipped)
    review = ReviewInput(workspace, files, settings, sarif, links)
    finish_brief = start_brief(workspace, files)
    # A check that sets WAITS starts a program when it is called, and is the last to be asked.
    checks = sorted(modules_of("byleave.review.checks"), key=lambda one: hasattr(one, "WAITS"))
    started = [(module, _start(module, review)) for module in checks]
    outcomes = [outcome for module, running in started for outcome in _finish(module, running)]
    try:
        brief = finish_brief()
    except Exception as error:  # noqa: BLE001 - it is reported, and the review is incomplete
        brief = Brief()
        outcomes.append(failure("brief", error))
    failures = [outcome for outcome in outcomes if isinstance(outcome, Failure)]
    return Analysis(
        findings=finalize((one for one in outcomes if isinstance(one, Finding)), workspace),
        files=file_statuses(workspace, skipped, outcomes),
        not_run=[outcome for outcome in outcomes if isinstance(outcome, NotRun)],
        failures=[replace(fail, reason=workspace.mask(fail.reason)) for fail in failures],
        brief=brief,
        linters=tuple(sorted({one.program for one in outcomes if isinstance(one, Ran)})),
    )


def _start(module: ModuleType, review: ReviewInput) -> Iterable[CheckResult]:
    try:
        running: Iterable[CheckResult] = module.check(review)
    except Exception as error:  # noqa: BLE001 - it is reported, and the review is incomplete
        return [_failure(module, error)]
    return running


def _finish(module: ModuleType, running: Iterable[CheckResult]) -> Iterator[CheckResult]:
    try:
        yield from running
    except Exception as error:  # noqa: BLE001 - likewise
        yield _failure(module, error)


def _failure(module: ModuleType, error: Exception) -> Failure:
    if isinstance(error, InputError):
        raise error
    return failure(module.__name__.rpartition(".")[2], error)
