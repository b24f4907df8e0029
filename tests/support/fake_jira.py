"""A Jira for tests, as Cloud or Data Center, with the habits that trip clients up."""

import base64
import re
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qsl
from zoneinfo import ZoneInfo

from tests.support.forge_proxy import Proxy, Reply
from tests.support.secrets import noise

ZONE = ZoneInfo("America/Los_Angeles")
EMAIL = "bot@example.com"
STATUSES = {"Open": "new", "In Progress": "indeterminate", "Shipped": "done"}
SEVERITY, SPRINT = "customfield_10441", "customfield_10020"
ME, STRANGER = ({"accountId": n, "name": n, "displayName": n} for n in ("bot", "stranger"))
_EMBEDDED = 20


def _status(name):
    return {"name": name, "statusCategory": {"key": STATUSES[name]}}


def _error(status, message):
    return Reply.of(status, {"errorMessages": [message]})


class FakeJira:
    def __init__(self, cloud):
        self.cloud, self.token = cloud, noise(40, seed=9)
        self.issues = {}
        self.page_size = 3
        """What `maxResults` is silently cut to."""
        self.repeats_token = False
        self._clock = datetime(2026, 3, 1, tzinfo=UTC)

    def add(self, summary, **fields):
        key, at = f"APP-{len(self.issues) + 1}", self._now()
        usual = {"summary": summary, "status": _status("Open"), "created": at, "updated": at}
        usual |= {"issuetype": {"name": "Bug"}, "priority": {"name": "Low"}, "labels": []}
        usual |= dict.fromkeys(("description", "resolutiondate", "assignee", SEVERITY, SPRINT))
        self.issues[key] = {"fields": usual | fields, "comments": [], "changes": []}
        return key

    def text(self, words):
        paragraph = {"type": "paragraph", "content": [{"type": "text", "text": words}]}
        return {"type": "doc", "version": 1, "content": [paragraph]} if self.cloud else words

    def edit(self, key, **fields):
        self.issues[key]["fields"] |= {**fields, "updated": self._now()}

    def move(self, key, status):
        issue, at = self.issues[key], self._now()
        item = {"field": "status", "fromString": issue["fields"]["status"]["name"]}
        change = {"created": at, "author": ME, "items": [item | {"toString": status}]}
        issue["changes"].append(change)
        self.edit(key, status=_status(status), resolutiondate=at if status == "Shipped" else None)

    def comment(self, key, body, author=STRANGER, **more):
        comments = self.issues[key]["comments"]
        body = self.text(body) if isinstance(body, str) else body
        comments.append({"id": len(comments) + 1, "body": body, "author": author, **more})
        self.edit(key)

    @property
    def writes(self):
        return [request for request, _ in self.proxy.forwarded if is_write(request)]

    def __call__(self, request):
        version, _, path = request.path.partition("/rest/api/")[2].partition("/")
        query = dict(parse_qsl(request.target.partition("?")[2]))
        basic = base64.b64encode(f"{EMAIL}:{self.token}".encode()).decode()
        wanted = f"Basic {basic}" if self.cloud else f"Bearer {self.token}"
        signed = request.headers.get("authorization") == wanted
        if version == "3" and not self.cloud:
            return _error(404, "No such resource")
        if path == "serverInfo":
            kind = "Cloud" if self.cloud else "Server"
            return Reply.of(200, {"deploymentType": kind, "baseUrl": "https://jira.example.test"})
        if path.startswith("search"):
            return self._search(request, path, query, signed)
        if not signed:
            return _error(401, "Not signed in")
        if path.startswith("issue"):
            return self._issue(request, version, query, *path.split("/")[1:])
        sprint = {"custom": "com.pyxis.greenhopper.jira:gh-sprint"}
        answers = {
            "myself": lambda: ME | {"timeZone": ZONE.key},
            "status": lambda: [*map(_status, STATUSES)],
            "user/search": lambda: [ME, STRANGER],
            "changelog/bulkfetch": lambda: self._changelogs(request.json),
            "field": lambda: [
                {"id": SEVERITY, "name": "Severity"},
                {"id": SPRINT, "name": "Itération", "schema": sprint},
            ],
        }
        return Reply.of(200, answers[path]())

    def _now(self):
        self._clock += timedelta(hours=2)
        return self._clock.astimezone(ZONE).strftime("%Y-%m-%dT%H:%M:%S.000%z")

    def _search(self, request, path, query, signed):
        if self.cloud and path == "search":
            return _error(410, "This API has been removed")
        jql = query["jql"]
        if jql.startswith("ORDER") or "nonsense" in jql:
            return _error(400, "The query is unbounded or wrong")
        # An expired token finds nothing, and is told nothing.
        keys = self._matching(jql) if signed else []
        start = int(query.get("nextPageToken" if self.cloud else "startAt", 0))
        page = [self._shown(request, key, query) for key in keys[start : start + self.page_size]]
        if not self.cloud:
            counts = {"startAt": start, "maxResults": self.page_size, "total": len(keys)}
            return Reply.of(200, counts | {"issues": page})
        following = self.page_size if self.repeats_token else start + self.page_size
        more = {"nextPageToken": str(following)} if following < len(keys) else {}
        return Reply.of(200, more | {"issues": page})

    def _matching(self, jql):
        def changed(key):
            return datetime.fromisoformat(self.issues[key]["fields"]["updated"])

        keys = sorted((key for key, issue in self.issues.items() if issue), key=changed)
        if since := re.search(r'updated >= "(.+?)"', jql):
            start = datetime.fromisoformat(since[1]).replace(tzinfo=ZONE)
            keys = [key for key in keys if changed(key) >= start]
        if status := re.search(r"status = (\w+)", jql):
            keys = [k for k in keys if self.issues[k]["fields"]["status"]["name"] == status[1]]
        if "currentUser" in jql:
            keys = [key for key in keys if self.issues[key]["fields"].get("creator") == ME]
        return keys[::-1] if "DESC" in jql else keys

    def _shown(self, request, key, query):
        issue = self.issues[key]
        comments, changes = issue["comments"], issue["changes"]
        every = issue["fields"] | {
            "comment": {"total": len(comments), "comments": comments[:_EMBEDDED]}
        }
        fields = {name: every[name] for name in query.get("fields", "").split(",") if name in every}
        shown = {"id": key[4:], "key": key, "fields": fields}
        shown["self"] = f"http://{request.headers['host']}/rest/api/2/issue/{key[4:]}"
        if query.get("expand") == "changelog":
            embedded = changes[:_EMBEDDED] if self.cloud else changes
            shown["changelog"] = {"total": len(changes), "histories": embedded}
        return shown

    def _changelogs(self, asked):
        changes = [
            {"issueId": number, "changeHistories": [change]}
            for number in asked["issueIdsOrKeys"]
            for change in self.issues[f"APP-{number}"]["changes"]
        ]
        start = int(asked.get("nextPageToken", 0))
        more = {"nextPageToken": str(start + 10)} if start + 10 < len(changes) else {}
        return more | {"issueChangeLogs": changes[start : start + 10]}

    def _issue(self, request, version, query, key=None, part=None):
        asked = request.json
        if key is None:
            return Reply.of(201, {"key": self.add(**asked["fields"], creator=ME)})
        if not self.issues.get(key):
            return _error(404, "The issue does not exist, or you may not see it")
        if request.method == "GET":
            start, comments = int(query.get("startAt", 0)), self.issues[key]["comments"]
            ways = [{"id": str(at), "to": _status(name)} for at, name in enumerate(STATUSES)]
            answers = {
                None: self._shown(request, key, query),
                "comment": {"total": len(comments), "comments": comments[start : start + 10]},
                "transitions": {"transitions": ways},
            }
            return Reply.of(200, answers[part])
        if part == "comment":
            if isinstance(asked["body"], dict) != (version == "3"):
                return _error(400, "The body is in the wrong format")
            self.comment(key, asked["body"], ME)
            return Reply.of(201, {"id": "1"})
        if part == "transitions":
            self.move(key, [*STATUSES][int(asked["transition"]["id"])])
        else:
            self.edit(key, **asked["fields"])
        return Reply(204)


def is_write(request):
    return request.method != "GET" and not request.path.endswith("/bulkfetch")


def is_search(request):
    return "/search" in request.path


@contextmanager
def serve_jira(cloud, monkeypatch):
    jira = FakeJira(cloud)
    with Proxy(jira) as jira.proxy:
        monkeypatch.setenv("BYLEAVE_JIRA_URL", jira.proxy.url)
        monkeypatch.setenv("BYLEAVE_JIRA_RETRY_SECONDS", "0")
        monkeypatch.setenv("JIRA_API_TOKEN", jira.token)
        monkeypatch.setenv("JIRA_EMAIL", EMAIL if cloud else "")
        yield jira
