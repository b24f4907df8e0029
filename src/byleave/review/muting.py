"""A report without the findings that a person has silenced."""

from collections.abc import Callable
from dataclasses import replace

from byleave.core.change import Change
from byleave.core.finding import Finding
from byleave.review.analysis import Analysis
from byleave.review.report import Report, build_report


def with_findings(report: Report, change: Change, findings: list[Finding]) -> Report:
    """The verdict and the summary follow them."""
    new = build_report(change, Analysis(findings, report.files, report.not_run, report.failures))
    return replace(
        new, model=report.model, usage=report.usage, dropped=report.dropped, run=report.run
    )


def without_muted(report: Report, change: Change, is_muted: Callable[[Finding], bool]) -> Report:
    heard = [finding for finding in report.findings if not is_muted(finding)]
    if not (muted := len(report.findings) - len(heard)):
        return report
    quiet = with_findings(report, change, heard)
    return replace(quiet, summary=f"{quiet.summary} {muted:,} muted (`byleave mute --list`).")
