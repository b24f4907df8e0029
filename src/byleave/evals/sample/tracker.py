"""A seeded sample tracker. Some reports are written out, so that questions can name them."""

import json
import random
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

LAST_DAY = date(2024, 6, 30)
_SUBJECTS = {
    "Billing": ("Invoice total", "Refund receipt", "Tax line", "Coupon field"),
    "Search": ("Result order", "Suggestion list", "Date filter", "Saved query"),
    "Export": ("Spreadsheet header", "Archive name", "Column order", "Download link"),
}
_FAULTS = ("is wrong", "is cut short", "shows twice", "is empty", "is not translated")


@dataclass(frozen=True)
class Report:
    key: str
    title: str
    component: str
    priority: str
    created: date
    resolved: date | None = None
    release: str = "3.3"
    assignee: str = "dev-a"
    type: str = "Bug"
    reopened: bool = False
    duplicates: str = ""
    text: str = ""


def _day(month: int, day: int) -> date:
    return date(2024, month, day)


_WRITTEN = (
    Report("BUG-1", "Avatar is stretched", "Auth", "High", date(2023, 2, 1)),
    Report("BUG-3", "Login token expires early", "Auth", "High", _day(1, 9), _day(1, 19), "3.1"),
    Report("BUG-7", "Login button is misaligned", "Auth", "Low", _day(5, 2), assignee="dev-c"),
    Report(
        "BUG-12",
        "Login crashes on an empty password",
        "Auth",
        "Blocker",
        _day(4, 3),
        release="3.2",
        reopened=True,
        text="In production, check_password in shop/login.py crashes when the form is blank.",
    ),
    Report(
        "BUG-15",
        "Login token expiring too early",
        "Auth",
        "Medium",
        _day(6, 4),
        duplicates="BUG-3",
    ),
    Report("BUG-21", "Sessions outlive a sign-out", "Auth", "Blocker", _day(6, 9), release="3.2"),
    Report("BUG-22", "Reset mail never arrives", "Auth", "Critical", _day(6, 12)),
    Report("BUG-23", "Second factor is skipped", "Auth", "Critical", LAST_DAY),
    Report("BUG-30", "Webhook timeout is ignored", "Export", "Low", _day(3, 6), reopened=True),
)


def sample_reports() -> list[Report]:
    chance, written = random.Random(6), {one.key: one for one in _WRITTEN}
    reports = []
    for number in range(1, 141):
        component = chance.choice(list(_SUBJECTS))
        created = LAST_DAY - timedelta(chance.randrange(1, 270))
        ended = created + timedelta(chance.randrange(1, 40))
        resolved = ended if ended <= LAST_DAY and chance.random() < 0.75 else None
        drawn = Report(
            f"BUG-{number}",
            f"{chance.choice(_SUBJECTS[component])} {chance.choice(_FAULTS)}",
            component,
            chance.choice(("High", "Medium", "Medium", "Low", "Low")),
            created,
            resolved,
            chance.choice(("3.1", "3.2")) if resolved else "3.3",
            chance.choice(("dev-a", "dev-b")),
            "Story" if number % 10 == 9 else "Bug",
        )
        reports.append(written.get(drawn.key, drawn))
    return reports


def write_export(reports: list[Report], path: Path) -> Path:
    """As Jira's API gives issues, one on a line."""
    path.write_text("\n".join(json.dumps(_issue(one)) for one in reports), encoding="utf-8")
    return path


def _issue(report: Report) -> dict[str, object]:
    def at(day: date | None) -> str | None:
        return f"{day}T12:00:00.000+0000" if day else None

    moves = [(report.resolved, "Open", "Closed")] if report.resolved else []
    if report.reopened:
        closed, back = (report.created + timedelta(days) for days in (5, 9))
        moves = [(closed, "Open", "Closed"), (back, "Closed", "Reopened")]
    kind = {"name": "Duplicate", "outward": "duplicates"}
    link = {"type": kind, "outwardIssue": {"key": report.duplicates}}
    fields = {
        "summary": report.title,
        "description": report.text,
        "issuetype": {"name": report.type},
        "status": {
            "name": moves[-1][2] if moves else "Open",
            "statusCategory": {"key": "done" if report.resolved else "new"},
        },
        "priority": {"name": report.priority},
        "components": [{"name": report.component}],
        "fixVersions": [{"name": report.release}],
        "assignee": {"displayName": report.assignee},
        "created": at(report.created),
        "updated": at(moves[-1][0] if moves else report.created),
        "resolutiondate": at(report.resolved),
        "issuelinks": [link] if report.duplicates else [],
    }
    histories = [
        {"created": at(day), "items": [{"field": "status", "fromString": old, "toString": new}]}
        for day, old, new in moves
    ]
    changelog = {"histories": histories, "total": len(histories)}
    return {"key": report.key, "fields": fields, "changelog": changelog}
