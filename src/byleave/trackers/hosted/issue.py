"""An issue's JSON as a record: GitHub's REST API, `gh --json`, or Gitea's API."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

from byleave.core.bug import Bug, Event, Period, Record, Remark, Source
from byleave.core.services import GITHUB
from byleave.trackers.hosted.labels import FROM_LABELS, read_labels
from byleave.trackers.links import link
from byleave.trackers.values import (
    BadRecordError,
    Json,
    NotABugError,
    moment,
    moment_or_none,
    name_of,
    names_of,
    objects,
    set_dates,
)

_KEYS = {
    "title": ("title",),
    "description": ("body",),
    "status": ("state",),
    "resolution": ("state_reason", "stateReason"),
    "type": ("type", "issueType"),
    "reporter": ("user", "author"),
    "assignee": ("assignees", "assignee"),
    "created": ("created_at", "createdAt"),
    "updated": ("updated_at", "updatedAt"),
    "resolved": ("closed_at", "closedAt"),
    "labels": ("labels",),
    "fix_versions": ("milestone",),
    "url": ("html_url", "url"),
}
_ADDRESS = re.compile(r"https?://([^@\s]+)/([\w.-]+)/(?!-/)([\w.-]+)/(?:-/)?(issues|pulls?)/\d+")
_DUPLICATE = re.compile(r"\s*duplicate of #(\d+)", re.IGNORECASE)
_STATES = {"closed": "closed", "close": "closed", "reopened": "open", "reopen": "open"}
_CHANGES = {"label": "labels", "milestone": "milestone", "assignee": "assignee"}


def record_of(issue: Json, labels: Mapping[str, str]) -> Record:
    """A `timeline`, if the issue has one, gives the history."""
    found = {
        ours: next((issue[key] for key in keys if issue.get(key)), None)
        for ours, keys in _KEYS.items()
        if any(key in issue for key in keys)
    }
    address = _ADDRESS.match(str(found.get("url")))
    if issue.get("pull_request") or "headRefName" in issue or (address and address[4] != "issues"):
        raise NotABugError("pull request")
    number = str(issue["number"]).removesuffix(".0")
    if not number.isdecimal():
        raise BadRecordError("its `number` is not a number")
    get = found.get
    state = (name_of(get("status"), is_status=True) or "").lower() or None
    reason = (name_of(get("resolution")) or "").lower().replace("_", " ")
    bug = Bug(
        native=str(int(number)),
        project=address[3] if address else None,
        title=str(get("title") or ""),
        description=str(get("description") or ""),
        url=address[0] if address else None,
        type=name_of(get("type")),
        status=state,
        resolution=reason if reason and state != "open" else None,
        reporter=name_of(get("reporter")),
        assignee=name_of(get("assignee")),
        labels=names_of(_nodes(get("labels"))),
        fix_versions=names_of(get("fix_versions")),
    )
    read_labels(bug, labels)
    given = {"project", *found, *(FROM_LABELS if "labels" in found else ())}
    problems = set_dates(bug, given, {f: get(f) for f in ("created", "updated", "resolved")})
    _add_comments(bug, given, _nodes(issue.get("comments")))
    if isinstance(issue.get("timeline"), list):
        bug.history = tuple(_events(objects(issue["timeline"])))
        given.add("history")
    periods = _milestone(get("fix_versions"))
    return Record(_source(address), bug, frozenset(given), periods, problems=problems)


def _nodes(value: Any) -> Any:
    return value.get("nodes", value.get("totalCount")) if isinstance(value, dict) else value


def _source(address: re.Match[str] | None) -> Source:
    if address is None:
        return Source(GITHUB.name)
    site = re.sub(r"^api\.|(/api/v\d)?/repos$", "", address[1])
    return Source(GITHUB.name, address[3].lower(), f"{site}/{address[2]}/{address[3]}".lower())


def _milestone(milestone: Any) -> tuple[Period, ...]:
    if not isinstance(milestone, dict) or not (name := name_of(milestone)):
        return ()
    end = moment_or_none(
        milestone.get("closed_at") or milestone.get("due_on") or milestone.get("dueOn")
    )
    done = milestone["state"] == "closed" if "state" in milestone else None
    return (Period("version", name, None, end, done),)


def _add_comments(bug: Bug, given: set[str], comments: Any) -> None:
    if isinstance(comments, list):
        bug.comments = tuple(
            Remark(
                moment_or_none(one.get("created_at") or one.get("createdAt")),
                name_of(one.get("user") or one.get("author")),
                str(one.get("body") or ""),
            )
            for one in objects(comments)
        )
        marks = (_DUPLICATE.match(comment.body) for comment in bug.comments)
        bug.links = tuple(link("duplicates", mark[1]) for mark in marks if mark)
        given |= {"comments", "links"}
        comments = len(bug.comments)
    if isinstance(comments, int) and 0 <= comments < 1_000_000:
        bug.comment_count = int(comments)  # `true` is an int too.
        given.add("comment_count")


def _retitled(at: datetime, who: str | None, old: object, new: object) -> Event:
    return Event(at, who, "title", str(old) if old else None, str(new) if new else None)


def _events(timeline: list[Json]) -> Iterator[Event]:
    for entry in timeline:
        kind = str(entry.get("event") or entry.get("type"))
        at, who = moment(entry.get("created_at")), name_of(entry.get("actor") or entry.get("user"))
        if at is None:
            continue
        if new := _STATES.get(kind):
            yield Event(at, who, "status", "open" if new == "closed" else "closed", new)
        elif kind == "renamed":
            yield _retitled(at, who, entry["rename"].get("from"), entry["rename"].get("to"))
        elif kind == "change_title":
            yield _retitled(at, who, entry.get("old_title"), entry.get("new_title"))
        elif key := next((key for key in _CHANGES if entry.get(key)), None):
            # Gitea marks an added label with a body of `1`.
            gone = kind.startswith(("un", "de")) or entry.get("removed_assignee")
            gone = gone or (kind == "label" and not entry.get("body"))
            name = name_of(entry[key])
            yield Event(at, who, _CHANGES[key], name if gone else None, None if gone else name)
