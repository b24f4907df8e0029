"""The fields of a `Filter` that the commands and the tools offer. Quick to import."""

from typing import Literal

Field = Literal[
    "component",
    "sprint",
    "release",
    "fix_version",
    "affects_version",
    "label",
    "status",
    "resolution",
    "priority",
    "severity",
    "assignee",
    "reporter",
]
"""Those that hold names."""
DATES = ("since", "until", "as_of")
USUAL = (
    *("project", "component", "sprint", "release", "type", "priority", "severity", "label"),
    *("assignee", *DATES),
)
EVERY = (
    *USUAL,
    *("dated", "state", "status", "resolution", "reporter", "fix_version", "affects_version"),
)
"""For counts and lists."""
