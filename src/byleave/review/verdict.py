"""The verdict, by criteria that every report states."""

from collections.abc import Iterable

from byleave.core.finding import Finding, Verdict

CRITERIA: dict[Verdict, str] = {
    "request_changes": "There is at least one error.",
    "comment": "There is no error, but there is a warning or the review is incomplete.",
    "approve": "The review is complete, with no error and no warning.",
}


def decide(findings: Iterable[Finding], complete: bool) -> tuple[Verdict, str]:
    """The verdict, and the criterion that gave it."""
    severities = {finding.severity for finding in findings}
    if "error" in severities:
        return "request_changes", CRITERIA["request_changes"]
    if not complete:
        return "comment", "The review is incomplete, so it cannot approve."
    if "warning" in severities:
        return "comment", "There is at least one warning, and no error."
    return "approve", CRITERIA["approve"]
