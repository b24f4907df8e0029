"""A change that someone wants made to a bug."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

from byleave.core.bug import TAGS, Bug
from byleave.core.errors import InputError
from byleave.core.services import TRACKERS, TrackerKind, TrackerType
from byleave.core.stale import version_of

Value = str | tuple[str, ...] | None

EDITABLE = (
    "title", "description", "type", "priority", "severity", "assignee", "environment",
    "components", "labels", "affects_versions", "fix_versions", "sprints",
)  # fmt: skip


class Update(Struct, frozen=True, kw_only=True):
    fields: dict[str, Value] = {}
    status: str | None = None
    resolution: str | None = None
    comment: str | None = None

    def without_what_holds(self, bug: Bug) -> "Update":
        """Leaves out the values that the bug has already."""
        fields = {k: v for k, v in self.fields.items() if (getattr(bug, k) or None) != (v or None)}
        same = (self.status or "").casefold() == (bug.status or "").casefold()
        same = same and self.resolution in (None, bug.resolution)
        status, resolution = (None, None) if same else (self.status, self.resolution)
        return Update(fields=fields, status=status, resolution=resolution, comment=self.comment)

    @property
    def is_empty(self) -> bool:
        return not (self.fields or self.status or self.comment)


class UpdateDraft(Struct, frozen=True, kw_only=True):
    """An update of a synced bug, or a new bug for a synced tracker."""

    kind: TrackerKind
    url: str
    """Of the Jira, or of the repository."""
    tracker: str
    project: str | None
    native: str | None
    """None for a new bug."""
    key: str
    update: Update
    before: dict[str, Value]
    """What the changed fields, and the status, were."""
    closes: bool
    nonce: str
    """Makes its markers unique, so that the same comment can be made twice."""
    dropped: dict[str, str] = {}
    pull: str | None = None
    """The URL of the pull request that it is about. It is not sent."""
    reasons: dict[str, str] = {}
    """Why triage suggests each field. They are not sent."""

    @property
    def traits(self) -> TrackerType:
        return TRACKERS[self.kind]


def bug_version(bug: Bug) -> str:
    return version_of(*(getattr(bug, name) for name in (*EDITABLE, "status", "resolution")))


def value_of(field: str, text: str, known: Iterable[str] = ()) -> Value:
    """A list is separated by commas, except those in a `known` name. Empty clears a field."""
    if field in TAGS:
        whole = sorted((name for name in known if "," in name), key=len, reverse=True)
        either = "|".join([*(rf"\s*{re.escape(name)}\s*(?=,|$)" for name in whole), "[^,]+"])
        return tuple(dict.fromkeys(filter(None, map(str.strip, re.findall(either, text)))))
    if field == "title" and not text.strip():
        raise InputError("A bug needs a title; give one.")
    return text.strip() or None


def values_of(texts: Mapping[str, str], bug: Bug | None = None) -> dict[str, Value]:
    """A name that the bug has stays whole, though it holds a comma."""
    known = [name for field in TAGS for name in getattr(bug, field, ())]
    return {field: value_of(field, text, known) for field, text in texts.items()}


def shown(value: Any) -> str:
    return ", ".join(value) if isinstance(value, tuple | list) else value or ""


def require_sendable(kind: str, update: Update) -> None:
    if others := sorted(update.fields.keys() - TRACKERS[kind].editable):
        allowed = ", ".join(TRACKERS[kind].editable)
        raise InputError(f"byleave cannot set {others[0]} on {kind}; it can set {allowed}.")
