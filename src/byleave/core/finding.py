"""The one shape in which every check, scanner and model reports."""

from dataclasses import dataclass
from typing import Literal

from byleave.core.change import Side

Severity = Literal["note", "warning", "error"]
Verdict = Literal["approve", "comment", "request_changes"]

RANK: dict[Severity, int] = {"note": 0, "warning": 1, "error": 2}


@dataclass(frozen=True)
class Finding:
    rule: str
    """`family.name`, such as `risky.eval`."""
    severity: Severity
    path: str
    """Empty for a finding about the whole change."""
    line: int | None
    message: str
    """Plain text that names the problem and the remedy. Backticks mark code."""
    side: Side = "new"
    end_line: int | None = None
    evidence: str = ""
    """The code that it is about, quoted."""
    suggestion: str | None = None
    """Code to put in place of the lines from `line` to `end_line`."""
    subject: str = ""
    """What it is about where the evidence would not stay the same, such as a symbol's name."""
    fingerprint: str = ""
    """Survives moved lines and new wording. The review fills it in."""

    @property
    def family(self) -> str:
        return self.rule.partition(".")[0]

    @property
    def location(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path
