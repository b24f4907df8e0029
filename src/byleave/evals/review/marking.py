"""Judges a review by where its findings are. Nothing here reads what they say."""

from collections.abc import Iterable, Sequence

from byleave.core.finding import Finding
from byleave.evals.review.cases import Kind, Place, Result, ReviewedCase, Specimen
from byleave.guard.secrets import mask
from byleave.review.report import Report

# These tell of the change's shape. Undoing a fix can set them off, wherever the bug is.
_NOT_ABOUT_DEFECTS = ("api", "docs", "size", "tests")


def marked(specimen: Specimen, report: Report) -> ReviewedCase:
    checks_failed = any(failure.check != "model" for failure in report.failures)
    result = _result(specimen, report.findings) if report.complete else "incomplete"
    title, faults = mask(specimen.title), []
    if result == "incomplete":
        faults = [f"Incomplete: {report.failures[0].reason}"]
    elif result == "missed":
        faults = ["Matched no comment." if specimen.kind == "benchmark" else f'Missed "{title}".']
    elif result == "alarm":
        alarms = counted(report.findings, specimen.kind)
        faults = [f"{one.rule} at {one.location or 'the whole change'}." for one in alarms]
    return ReviewedCase(
        specimen.name,
        tuple(faults),
        kind=specimen.kind,
        title=title,
        result=result,
        checks_result="incomplete"
        if checks_failed
        else _result(specimen, of_checks(report.findings)),
        places=specimen.places,
        findings=tuple(report.findings),
        dropped=report.dropped,
    )


def unmarked(specimen: Specimen, result: Result, *faults: str) -> ReviewedCase:
    return ReviewedCase(
        specimen.name,
        tuple(map(mask, faults)),
        kind=specimen.kind,
        title=mask(specimen.title),
        result=result,
        checks_result=result,
        places=specimen.places,
    )


def of_checks(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.family != "model"]


def counted(findings: Iterable[Finding], kind: Kind) -> list[Finding]:
    """Warnings and errors: the findings that keep a review from approving."""
    loud = (finding for finding in findings if finding.severity != "note")
    return [one for one in loud if kind != "fix" or one.family not in _NOT_ABOUT_DEFECTS]


def matches(places: Sequence[Place], findings: Sequence[Finding]) -> int:
    """The most pairs of a place and a finding on it, with none of either used twice."""
    free = sorted(findings, key=lambda one: one.end_line or one.line or 0)
    # Among ranges of lines, pairing those that end first leaves the most for the rest.
    for place in sorted(places, key=lambda one: one.last):
        if partner := next(filter(place.holds, free), None):
            free.remove(partner)
    return len(findings) - len(free)


def _result(specimen: Specimen, findings: Iterable[Finding]) -> Result:
    loud = counted(findings, specimen.kind)
    if specimen.kind == "clean":
        return "alarm" if loud else "quiet"
    return "found" if matches(specimen.places, loud) else "missed"
