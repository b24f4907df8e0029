"""Judges a review by where its findings are. Nothing here reads what they say."""

from collections.abc import Iterable, Sequence

from byleave.core.finding import Finding
from byleave.evals.review.cases import Kind, LineRange, Result, ReviewCase, ScoredCase
from byleave.guard.secrets import mask
from byleave.review.report import Report

# These tell of the change's shape. Undoing a fix can set them off, wherever the bug is.
_NOT_ABOUT_DEFECTS = ("api", "docs", "size", "tests")


def score(case: ReviewCase, report: Report) -> ScoredCase:
    checks_failed = any(failure.check != "model" for failure in report.failures)
    result = _result(case, report.findings) if report.complete else "incomplete"
    title, faults = mask(case.title), []
    if result == "incomplete":
        faults = [f"Incomplete: {report.failures[0].reason}"]
    elif result == "missed":
        faults = ["Matched no comment." if case.kind == "benchmark" else f'Missed "{title}".']
    elif result == "alarm":
        alarms = counted(report.findings, case.kind)
        faults = [f"{one.rule} at {one.location or 'the whole change'}." for one in alarms]
    return ScoredCase(
        case.name,
        tuple(faults),
        kind=case.kind,
        title=title,
        result=result,
        checks_result="incomplete" if checks_failed else _result(case, of_checks(report.findings)),
        places=case.places,
        findings=tuple(report.findings),
        dropped=report.dropped,
    )


def unscored(case: ReviewCase, result: Result, *faults: str) -> ScoredCase:
    return ScoredCase(
        case.name,
        tuple(map(mask, faults)),
        kind=case.kind,
        title=mask(case.title),
        result=result,
        checks_result=result,
        places=case.places,
    )


def of_checks(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.family != "model"]


def counted(findings: Iterable[Finding], kind: Kind) -> list[Finding]:
    """Warnings and errors: the findings that keep a review from approving."""
    serious = (finding for finding in findings if finding.severity != "note")
    return [one for one in serious if kind != "fix" or one.family not in _NOT_ABOUT_DEFECTS]


def matches(places: Sequence[LineRange], findings: Sequence[Finding]) -> int:
    """The most pairs of a place and a finding on it, with none of either used twice."""
    free = sorted(findings, key=lambda one: one.end_line or one.line or 0)
    # Among ranges of lines, pairing those that end first leaves the most for the rest.
    for place in sorted(places, key=lambda one: one.last):
        if partner := next(filter(place.holds, free), None):
            free.remove(partner)
    return len(findings) - len(free)


def _result(case: ReviewCase, findings: Iterable[Finding]) -> Result:
    serious = counted(findings, case.kind)
    if case.kind == "clean":
        return "alarm" if serious else "quiet"
    return "found" if matches(case.places, serious) else "missed"
