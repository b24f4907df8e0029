"""The result of a review. Its fields are the command's JSON."""

from collections import Counter
from dataclasses import dataclass, field, replace

from byleave.core.change import Change
from byleave.core.finding import Finding, Verdict
from byleave.core.text import plural
from byleave.core.usage import Usage
from byleave.review.analysis import Analysis
from byleave.review.check import Failure, NotRun
from byleave.review.coverage import FileStatus, failed_paths
from byleave.review.findings import ranked
from byleave.review.verdict import decide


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


def build_report(change: Change, analysis: Analysis) -> Report:
    failed = failed_paths(analysis.failures)
    files = [
        replace(file, status="failed", reason=failed[file.path]) if file.path in failed else file
        for file in analysis.files
    ]
    complete = not analysis.failures
    verdict, reason = decide(analysis.findings, complete)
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
    )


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
