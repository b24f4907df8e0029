"""The result of a review. Its fields are the command's JSON."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from byleave.core.change import Change
from byleave.core.finding import Finding, Verdict
from byleave.core.text import plural
from byleave.core.usage import Usage
from byleave.review.analysis import Analysis
from byleave.review.brief.facts import Brief
from byleave.review.check import Failure, NotRun
from byleave.review.coverage import FileStatus
from byleave.review.findings import ranked
from byleave.review.verdict import decide, doubt_about, not_checked, read_by_model


@dataclass(frozen=True)
class Compared:
    description: str
    base: str | None
    head: str
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Report:
    change: Compared
    summary: str
    complete: bool
    verdict: Verdict
    verdict_reason: str
    findings: list[Finding]
    files: list[FileStatus]
    not_run: list[NotRun]
    failures: list[Failure]
    model: str | None = None
    """The model that answered, or that was asked if none did. None means checks alone."""
    usage: Usage = field(default_factory=Usage)
    dropped: dict[str, int] = field(default_factory=dict)
    """How many of the model's findings were left out, by reason."""
    run: str | None = None
    proposal: str | None = None
    not_checked: str = ""
    """One line on what was not looked at."""
    brief: Brief = field(default_factory=Brief)
    linters: tuple[str, ...] = ()
    """The scanners that ran, and the programs whose results `--sarif` gave."""


def build_report(change: Change, analysis: Analysis) -> Report:
    failed = {failure.path: failure for failure in analysis.failures}
    files = [_failed(f, failed[f.path]) if f.path in failed else f for f in analysis.files]
    complete = not analysis.failures
    doubt = doubt_about(files, complete, change.hunks_only)
    verdict, reason = decide(analysis.findings, doubt, read_by_model(files))
    brief = analysis.brief
    if analysis.model_summary:
        brief = replace(brief, summary=analysis.model_summary, by_model=True)
    return Report(
        change=Compared(change.description, change.base, change.head, change.notes),
        summary=_summary(files, analysis.findings),
        complete=complete,
        verdict=verdict,
        verdict_reason=reason,
        findings=ranked(analysis.findings),
        files=files,
        not_run=analysis.not_run,
        failures=analysis.failures,
        not_checked=not_checked(files, analysis.not_run),
        brief=brief,
        linters=analysis.linters,
    )


def with_findings(report: Report, change: Change, findings: list[Finding]) -> Report:
    """The report with other findings, and the verdict and summary that follow from them."""
    gaps = report.not_run, report.failures
    analysis = Analysis(findings, report.files, *gaps, brief=report.brief, linters=report.linters)
    new = build_report(change, analysis)
    return replace(
        new, model=report.model, usage=report.usage, dropped=report.dropped, run=report.run
    )


def without_muted(report: Report, change: Change, is_muted: Callable[[Finding], bool]) -> Report:
    kept = [finding for finding in report.findings if not is_muted(finding)]
    if not (muted := len(report.findings) - len(kept)):
        return report
    quiet = with_findings(report, change, kept)
    return replace(quiet, summary=f"{quiet.summary} {muted:,} muted (`byleave mute --list`).")


def _failed(file: FileStatus, failure: Failure) -> FileStatus:
    checks = tuple(family for family in file.checks if family != failure.check)
    reason = f"{failure.check}: {failure.reason}"
    return replace(file, status="failed", reason=reason, checks=checks)


def _summary(files: list[FileStatus], findings: list[Finding]) -> str:
    if not files:
        return "The change is empty."
    added, removed = sum(file.added for file in files), sum(file.removed for file in files)
    statuses = Counter(file.status for file in files)
    coverage = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
    severities = Counter(finding.severity for finding in ranked(findings))
    found = ", ".join(plural(count, severity) for severity, count in severities.items())
    return (
        f"{plural(len(files), 'file')} changed (+{added:,} -{removed:,}): {coverage}. "
        f"{found or 'No findings'}."
    )
