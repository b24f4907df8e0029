"""A Jira issue's JSON as a record."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from byleave.core.bug import PROJECT_KEY, Bug, Event, Link, Period, Record, Remark, Source, url_safe
from byleave.core.services import JIRA
from byleave.trackers.jira.adf import text_of
from byleave.trackers.links import link
from byleave.trackers.values import (
    BadRecordError,
    Json,
    moment,
    moment_or_none,
    name_of,
    names_of,
    objects,
    set_dates,
)

FIELDS = {
    "summary": "title",
    "description": "description",
    "environment": "environment",
    "issuetype": "type",
    "status": "status",
    "resolution": "resolution",
    "priority": "priority",
    "reporter": "reporter",
    "assignee": "assignee",
    "created": "created",
    "updated": "updated",
    "resolutiondate": "resolved",
    "components": "components",
    "labels": "labels",
    "versions": "affects_versions",
    "fixVersions": "fix_versions",
    "issuelinks": "links",
    "comment": "comments",
}
# The agile API has these three, and scripts often rename the custom fields to them.
_UNOFFICIAL = {"severity": "severity", "closedSprints": "sprints", "sprint": "sprints"}
_OLD_SPRINT = re.compile(r"[\[,](\w+)=(.{0,500}?)(?=,\w+=|\]$)")
GATEWAY = "/ex/jira/"
_API_PATH = re.compile(r"https?://(?:[^/@]*@)?(.+?)/rest/")


def custom_fields(names: Mapping[str, Any]) -> dict[str, str]:
    """The severity and sprint fields, from the name of each field's id."""
    wanted = {"severity": "severity", "bug severity": "severity", "sprint": "sprints"}
    return {key: wanted[str(n).lower()] for key, n in names.items() if str(n).lower() in wanted}


def record_of(issue: Json, custom: Mapping[str, str]) -> Record:
    """`custom` maps more of Jira's field ids to the model's fields."""
    fields = issue["fields"]
    native = url_safe(str(issue.get("key") or issue.get("id") or "")).upper()
    if not native or not isinstance(fields, dict):
        raise BadRecordError("it has no key" if not native else "its `fields` is not an object")
    keyed = PROJECT_KEY.fullmatch(native)
    get = fields.get
    bug = Bug(
        native=native,
        project=keyed[1] if keyed else name_of((get("project") or {}).get("key")),
        title=text_of(get("summary")),
        description=text_of(get("description")),
        environment=text_of(get("environment")),
        type=name_of(get("issuetype")),
        status=name_of(get("status"), is_status=True),
        open=is_open(get("status")),
        resolution=name_of(get("resolution")),
        priority=name_of(get("priority")),
        reporter=name_of(get("reporter")),
        assignee=name_of(get("assignee")),
        components=names_of(get("components")),
        labels=names_of(get("labels")),
        affects_versions=names_of(get("versions")),
        fix_versions=names_of(get("fixVersions")),
        links=tuple(_links(fields)),
    )
    given = set(_given(tuple(fields)))
    dates = {"created": get("created"), "updated": get("updated")}
    problems = set_dates(bug, given, dates | {"resolved": get("resolutiondate")})
    periods = [*_versions(fields), *_add_custom(bug, given, fields, {**_UNOFFICIAL, **custom})]
    _add_comments(bug, given, get("comment"))
    _add_history(bug, given, issue.get("changelog"))
    site = _API_PATH.match(str(issue.get("self") or ""))
    # The gateway for scoped tokens serves no pages.
    if site and GATEWAY not in site[1]:
        bug.url = f"{issue['self'].partition(':')[0]}://{site[1]}/browse/{native}"
        given.add("url")
    source = Source(JIRA.name, bug.project, site[1].lower() if site else None)
    return Record(source, bug, frozenset(given), tuple(periods), problems=problems)


def comments_missing(issue: Json) -> int:
    """How many comments Jira counts on the issue, but did not include."""
    page = issue.get("fields", {}).get("comment")
    if not (isinstance(page, dict) and isinstance(total := page.get("total"), int)):
        return 0
    return max(0, total - len(objects(page.get("comments"))))


def is_open(status: Any) -> bool | None:
    """By the status category, whose key is the same in every language."""
    category = status.get("statusCategory") if isinstance(status, dict) else None
    key = category.get("key") if isinstance(category, dict) else None
    return None if key in (None, "undefined") else key != "done"


@lru_cache(maxsize=64)
def _given(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(("project", *(FIELDS[name] for name in names if name in FIELDS)))


def _add_custom(bug: Bug, given: set[str], fields: Json, custom: Mapping[str, str]) -> list[Period]:
    periods: list[Period] = []
    for theirs, ours in custom.items():
        if theirs not in fields:
            continue
        given.add(ours)
        value, before = fields[theirs], getattr(bug, ours)
        if ours == "sprints":
            periods += _sprints(value if isinstance(value, list) else [value])
            bug.sprints = tuple(period.name for period in periods)
        elif isinstance(before, tuple):
            setattr(bug, ours, before + names_of(value))
        elif ours in ("created", "updated", "resolved"):
            setattr(bug, ours, moment_or_none(value))
        else:
            read = text_of if ours in ("title", "description", "environment") else name_of
            setattr(bug, ours, read(value) or before)
    return periods


def _sprints(values: list[Any]) -> Iterator[Period]:
    for value in values:
        if isinstance(value, str):
            # Older servers give a Java object's description.
            described = {k: v for k, v in _OLD_SPRINT.findall(value) if v != "<null>"}
            value = described or {"name": value}
        if isinstance(value, dict) and (name := name_of(value)):
            done = str(value["state"]).lower() == "closed" if "state" in value else None
            start, end = value.get("startDate"), value.get("completeDate") or value.get("endDate")
            yield _period("sprint", name, start, end, done)


def _versions(fields: Json) -> Iterator[Period]:
    for version in objects(fields.get("versions")) + objects(fields.get("fixVersions")):
        if name := name_of(version.get("name")):
            done = bool(version["released"]) if "released" in version else None
            yield _period("version", name, None, version.get("releaseDate"), done)


@lru_cache(maxsize=4096)
def _period(kind: Any, name: str, start: Any, end: Any, done: bool | None) -> Period:
    try:
        return Period(kind, name, moment(start), moment(end), done)
    except BadRecordError:
        return Period(kind, name, done=done)


def _links(fields: Json) -> Iterator[Link]:
    for one in objects(fields.get("issuelinks")):
        side = "outward" if "outwardIssue" in one else "inward"
        kind, other = one.get("type") or {}, one.get(f"{side}Issue") or {}
        name = str(kind.get("name") or "relates to")
        yield link(str(kind.get(side) or name), str(other.get("key", "")), side == "outward", name)
    if isinstance(parent := fields.get("parent"), dict):
        yield link("parent", str(parent.get("key", "")))


def _add_comments(bug: Bug, given: set[str], page: Any) -> None:
    if page is None:
        given.discard("comments")
        return
    comments = objects(page.get("comments") if isinstance(page, dict) else page)
    bug.comments = tuple(
        Remark(
            moment_or_none(one.get("created")), name_of(one.get("author")), text_of(one.get("body"))
        )
        for one in comments
    )
    bug.comment_count = len(comments)
    given.add("comment_count")


def _add_history(bug: Bug, given: set[str], log: Any) -> None:
    if not isinstance(log, dict | list):
        return
    entries = objects(log.get("histories", log.get("values")) if isinstance(log, dict) else log)
    # A part of the history would undercount reopens, so they stay unknown.
    if isinstance(log, dict) and int(log.get("total") or 0) > len(entries):
        return
    if any(one.get("created") and not moment_or_none(one["created"]) for one in entries):
        return
    events = [
        Event(
            at=at,
            author=name_of(entry.get("author")),
            field=str(item.get("field", "")).lower(),
            old=text_of(item.get("fromString")) or None,
            new=text_of(item.get("toString")) or None,
        )
        for entry in entries
        if (at := moment(entry.get("created")))
        for item in objects(entry.get("items"))
    ]
    bug.history = tuple(sorted(events, key=lambda event: event.at))
    given.add("history")
