"""Runs every check on a change. This is the whole of a review with no model."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType

from byleave.code.workspace import Workspace
from byleave.core.discovery import modules_of
from byleave.core.errors import InputError
from byleave.core.finding import Finding
from byleave.core.settings import Settings
from byleave.review.check import Failure, NotRun, Outcome, Remark, ReviewInput, failure
from byleave.review.coverage import FileStatus, file_statuses, skip_reasons
from byleave.review.findings import settle


@dataclass(frozen=True)
class Analysis:
    findings: list[Finding]
    files: list[FileStatus]
    not_run: list[NotRun]
    failures: list[Failure]


def analyze(workspace: Workspace, settings: Settings, sarif: tuple[Path, ...] = ()) -> Analysis:
    workspace.config  # noqa: B018 - a broken `.byleave.toml` stops the review before any check
    if keys := settings.distinctive_secrets():
        workspace.hide(keys)
    skipped = skip_reasons(workspace)
    files = tuple(file for path, file in workspace.files.items() if path not in skipped)
    review = ReviewInput(workspace, files, settings, sarif)
    checks = modules_of("byleave.review.checks")
    outcomes = [outcome for module in checks for outcome in _run(module, review)]
    failures = [outcome for outcome in outcomes if isinstance(outcome, Failure)]
    return Analysis(
        findings=settle((one for one in outcomes if isinstance(one, Finding)), workspace),
        files=file_statuses(workspace, skipped, (o for o in outcomes if isinstance(o, Remark))),
        not_run=[outcome for outcome in outcomes if isinstance(outcome, NotRun)],
        failures=[replace(fail, reason=workspace.mask(fail.reason)) for fail in failures],
    )


def _run(module: ModuleType, review: ReviewInput) -> Iterator[Outcome]:
    try:
        yield from module.check(review)
    except InputError:
        raise
    except Exception as error:  # noqa: BLE001 - it is reported, and the review is incomplete
        yield failure(module.__name__.rpartition(".")[2], error)
