"""A project's or a query's issues from Jira Cloud or Data Center, least recently changed first."""

import re
from collections.abc import Collection, Iterator
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from byleave.core.bug import Record, Source
from byleave.core.errors import InputError, NotFoundError, UnavailableError
from byleave.core.services import JIRA
from byleave.trackers.feed import Page
from byleave.trackers.jira.client import Jira
from byleave.trackers.jira.issue import FIELDS, custom_fields, is_open, record_of
from byleave.trackers.values import MALFORMED, Json, moment, objects

_PAGE = 100
_KEYS_A_PAGE = 5000
_SPRINT_TYPE = "com.pyxis.greenhopper.jira:gh-sprint"
_ORDERING = re.compile(r"\border\s+by\s[^\"']*$", re.IGNORECASE)
# The search index lags a little behind the issues.
_OVERLAP = timedelta(minutes=2)
_ANY_ZONE = timedelta(hours=14)
_REPEATED_HOUR = timedelta(hours=1)


class JiraFeed:
    def __init__(self, jira: Jira, project: str | None, jql: str | None, restricted: bool) -> None:
        project = project and project.upper()
        if project and not re.fullmatch(r"[A-Z][A-Z0-9_]*", project):
            raise InputError(f"{project!r} is not a project's key; give the part before the dash.")
        self._jira, self._restricted = jira, restricted
        jql = _ORDERING.sub("", jql or "").strip()
        clauses = (project and f'project = "{project}"', jql and f"({jql})")
        self._query = " AND ".join(filter(None, clauses))
        if not self._query:
            raise InputError("The query selects nothing; give --project KEY or a condition.")
        self._origin = jira.url.partition("://")[2].lower()
        self.source = Source(JIRA.name, project, self._origin) if project and not jql else None
        self.identity = f"{jira.url} {self._query} {restricted}"
        self.place: Json = {"kind": JIRA.name, "url": jira.url, "restricted": restricted}
        self.place |= {"project": project, "jql": jql or None}
        self.place |= {"site": jira.site} if jira.site != jira.url else {}
        self._zone = jira.myself.get("timeZone")
        self._custom = discover_fields(jira)
        statuses = objects(jira.read(f"{jira.api}/status", list))
        self.categories = {
            str(one.get("name")): state for one in statuses if (state := is_open(one)) is not None
        }

    def pages(self, since: datetime | None, stored: Collection[str]) -> Iterator[Page]:
        # A bug that was closed has left a query for the open ones, and must not stay open here.
        for project in sorted({key.rpartition("-")[0] for key in stored}):
            for issues in self._changed(f'project = "{project}"', since):
                if known := [one for one in issues if one.get("key") in stored]:
                    yield self._page(known)._replace(reached=None)
        reached = None
        for issues in self._changed(self._query, since):
            page = self._page(issues)
            # An issue that is fetched late must not set the next sync back.
            reached = max(filter(None, (reached, page.reached)), default=None)
            yield page._replace(reached=reached)

    def _changed(self, query: str, since: datetime | None) -> Iterator[list[Json]]:
        if since:
            query += f' AND updated >= "{self._in_account_zone(since - _OVERLAP)}"'
        fields = ",".join([*FIELDS, "project", "parent", "security", *self._custom])
        asked = {"jql": f"{query} ORDER BY updated ASC, key ASC", "fields": fields}
        search = self._by_token if self._jira.is_cloud else self._by_offset
        return search({**asked, "maxResults": _PAGE})

    def is_gone(self, native: str) -> bool:
        try:
            # A moved issue answers under its new key.
            return self._jira.object(f"2/issue/{native}", fields="updated").get("key") != native
        except NotFoundError:
            return True

    def _in_account_zone(self, when: datetime) -> str:
        try:
            local = (when - _REPEATED_HOUR).astimezone(ZoneInfo(self._zone or "-"))
        except (LookupError, ValueError, OSError):
            local = when.astimezone(UTC) - _ANY_ZONE
        return local.strftime("%Y-%m-%d %H:%M")

    def _by_token(self, asked: Json) -> Iterator[list[Json]]:
        """An issue that comes twice has changed meanwhile, and may have pulled others past us.

        A token does not say where it points, so the keys alone are then listed again.
        """
        read, count = set[Any](), 0
        for issues in self._searched(asked):
            yield issues
            read.update(one.get("key") for one in issues)
            count += len(issues)
        if count == len(read):
            return
        for listed in self._searched({**asked, "fields": "updated", "maxResults": _KEYS_A_PAGE}):
            if missed := [one["key"] for one in listed if one.get("key") not in read]:
                yield [
                    self._jira.object(f"3/issue/{key}", fields=asked["fields"]) for key in missed
                ]

    def _searched(self, asked: Json) -> Iterator[list[Json]]:
        for reply in self._token_pages("3/search/jql", asked, post=False):
            yield objects(reply.get("issues"))

    def _token_pages(self, path: str, asked: Json, post: bool) -> Iterator[Json]:
        tokens = set()
        while True:
            query, body = (None, asked) if post else (asked, None)
            reply = self._jira.read(path, dict, query, body)
            yield reply
            if not (token := reply.get("nextPageToken")) or reply.get("isLast"):
                return
            if token in tokens:
                raise self._stuck()
            tokens.add(token)
            asked = {**asked, "nextPageToken": token}

    def _by_offset(self, asked: Json) -> Iterator[list[Json]]:
        """An issue that changes meanwhile moves to the end, and pulls the rest forward.

        So each page starts on an issue already read, and steps back until it does.
        """
        start, read = 0, set[tuple[Any, Any]]()
        while True:
            reply = self._jira.object("2/search", **asked, expand="changelog", startAt=start)
            issues = objects(reply.get("issues"))
            marks = [(one.get("key"), (one.get("fields") or {}).get("updated")) for one in issues]
            size = int(reply.get("maxResults") or len(issues))
            if start and size > 1 and not (marks and marks[0] in read):
                start = max(0, start - size + 1)
                continue
            yield [one for one, mark in zip(issues, marks, strict=True) if mark not in read]
            read.update(marks)
            if not issues or start + len(issues) >= int(reply.get("total") or 0):
                return
            if reply.get("startAt", start) != start:
                raise self._stuck()
            start += max(len(issues) - 1, 1)

    def _page(self, issues: list[Json]) -> Page:
        hidden = [one for one in issues if (one.get("fields") or {}).get("security")]
        hidden = [] if self._restricted else hidden
        wanted = [one for one in issues if one not in hidden]
        if wanted and self._jira.is_cloud:
            self._add_changelogs(wanted)
        records, problems = [], []
        for issue in wanted:
            try:
                records.append(self._record(issue))
            except MALFORMED as error:
                problems.append(f"{issue.get('key')} cannot be read ({error})")
        reached = moment(issues[-1]["fields"].get("updated")) if issues else None
        states = {one["key"]: is_open(one["fields"].get("status") or {}) for one in hidden}
        unresolved = tuple(key for key, state in states.items() if state is not False)
        return Page(records, reached, tuple(states), tuple(problems), unresolved)

    def _record(self, issue: Json) -> Record:
        fields = issue["fields"]
        page = fields.get("comment") or {}
        comments = objects(page.get("comments"))
        if int(page.get("total") or 0) > len(comments):
            comments = all_comments(self._jira, issue["key"])
        if not self._restricted:
            comments = [c for c in comments if not c.get("visibility") and c.get("jsdPublic", True)]
        fields["comment"] = comments
        record = record_of(issue, self._custom)
        record.source = Source(JIRA.name, record.bug.project, self._origin)
        if self._jira.site != self._jira.url:
            record.bug.url = f"{self._jira.site}/browse/{record.bug.native}"
            record.given |= {"url"}
        return record

    def _add_changelogs(self, issues: list[Json]) -> None:
        """A search embeds only the latest few changes."""
        logs: dict[str, list[Json]] = {str(issue.get("id")): [] for issue in issues}
        asked = {"issueIdsOrKeys": [*logs], "maxResults": 1000}
        for reply in self._token_pages("3/changelog/bulkfetch", asked, post=True):
            for log in objects(reply.get("issueChangeLogs")):
                logs.get(str(log.get("issueId")), []).extend(objects(log.get("changeHistories")))
        for issue in issues:
            issue["changelog"] = logs[str(issue.get("id"))]

    def _stuck(self) -> UnavailableError:
        return UnavailableError(f"{self._jira.host} keeps giving the same page; try again later.")


def discover_fields(jira: Jira) -> dict[str, str]:
    """The ids of the severity and sprint fields, which differ from site to site."""
    names = {}
    for field in objects(jira.read(f"{jira.api}/field", list)):
        is_sprint = (field.get("schema") or {}).get("custom") == _SPRINT_TYPE
        name = field.get("untranslatedName") or field.get("name")
        names[str(field.get("id"))] = "sprint" if is_sprint else name
    return custom_fields(names)


def all_comments(jira: Jira, key: str) -> list[Json]:
    found: dict[Any, Json] = {}
    while True:
        before = len(found)
        page = jira.object(f"{jira.api}/issue/{key}/comment", startAt=before, maxResults=_PAGE)
        found |= {one.get("id"): one for one in objects(page.get("comments"))}
        if len(found) == before or len(found) >= int(page.get("total") or 0):
            break
    return list(found.values())
