"""Types, priorities and components from the labels that projects commonly use."""

import re
from collections.abc import Mapping
from functools import lru_cache

from byleave.core.bug import Bug
from byleave.core.words import fold

FROM_LABELS = ("type", "priority", "severity", "components")

_PREFIXES = {
    "type": "type kind t c",
    "priority": "priority prio pri p",
    "severity": "severity sev",
    "component": "component comp area a module scope package pkg platform subsystem",
}
_FIELD = {prefix: field for field, prefixes in _PREFIXES.items() for prefix in prefixes.split()}
_PREFIXED = re.compile(r"\W*([A-Za-z]+)\s*(?:::|[:/=_-])\s*+(\W*+\w.*)")
_TYPES = {
    **dict.fromkeys(("bug", "defect", "regression", "crash", "bug report", "confirmed bug"), "Bug"),
    **dict.fromkeys(("enhancement", "feature", "feature request", "improvement"), "Feature"),
    **dict.fromkeys(("documentation", "docs"), "Documentation"),
    **{name: name.title() for name in ("question", "task", "chore", "epic")},
}
_URGENCY = re.compile(r"p\d(?: \w+)?|critical|blocker|urgent|(?:high|medium|low) priority")


def read_labels(bug: Bug, chosen: Mapping[str, str]) -> None:
    """`chosen` is the team's own mapping, with its labels in lower case."""
    for label in bug.labels:
        field, _, value = chosen.get(label.lower(), _meaning(label)).partition(":")
        if field == "component":
            bug.components += (value.strip(),)
        elif field and (not getattr(bug, field) or (field, value) == ("type", "Bug")):
            setattr(bug, field, value.strip())


@lru_cache(maxsize=4096)
def _meaning(label: str) -> str:
    name = fold(re.sub(r"^:\w+: ", "", label))
    if name in _TYPES:
        return f"type:{_TYPES[name]}"
    match = _PREFIXED.fullmatch(label[:200])
    if match and (field := _FIELD.get(match[1].lower())):
        if field != "type":
            return f"{field}:{match[2]}"
        # A single letter means other things too, so it counts only before a known type.
        if fold(match[2]) in _TYPES or len(match[1]) > 1:
            return f"type:{_TYPES.get(fold(match[2]), match[2])}"
    if _URGENCY.fullmatch(name):
        return f"priority:{label}"
    return f"severity:{label}" if re.fullmatch(r"(?:s|sev) ?\d", name) else ""
