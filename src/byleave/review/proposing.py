"""What a finished review has to propose."""

from byleave.code.workspace import Workspace
from byleave.core.text import first_few
from byleave.review.comments.news import Coverage
from byleave.review.comments.propose import Review
from byleave.review.report import Report
from byleave.review.verdict import doubt_about, read_by_model

# The checks that are not named after the family of their rules.
_FAMILIES = {"python_errors": "lint", "sarif_results": "lint"}


def review_of(report: Report, workspace: Workspace, remarks: str = "") -> Review:
    not_run = {_FAMILIES.get(gap.check, gap.check) for gap in report.not_run}
    if not report.model:
        not_run.add("model")
    skipped = (file.path for file in report.files if file.status != "reviewed")
    doubt = doubt_about(report.files, report.complete, workspace.change.hunks_only)
    return Review(
        report.findings,
        summary=[_files_read(report), *report.change.notes],
        not_checked=_not_checked(report),
        complete=report.complete,
        remarks=remarks,
        may_approve=read_by_model(report.files) and not doubt,
        coverage=Coverage(frozenset(not_run), frozenset(skipped), report.linters),
        brief=report.brief,
    )


def _files_read(report: Report) -> str:
    reviewed = sum(file.status == "reviewed" for file in report.files)
    by = f"the checks and `{report.model}`" if report.model else "the checks alone, with no model"
    read = f"{reviewed:,} of {len(report.files):,} changed files were read by {by}."
    return f"{read} {report.not_checked}".rstrip()


def _not_checked(report: Report) -> list[str]:
    """A line for each thing that was not checked. Files with one cause share theirs."""
    causes: dict[str, list[str]] = {}
    for failure in report.failures:
        paths = causes.setdefault(f"Failed: {failure.check}: {failure.reason}", [])
        paths += filter(None, [failure.path])
    for gap in report.not_run:
        causes[f"Not run: {gap.check}: {gap.reason}"] = []
    for file in report.files:
        if file.status == "skipped":
            causes.setdefault(f"Skipped: {file.reason}", []).append(file.path)
    return [f"{cause} ({_some(paths)})" if paths else cause for cause, paths in causes.items()]


def _some(paths: list[str]) -> str:
    return first_few([f"`{path}`" for path in paths], 3)
