"""Issues, with their timelines. Importing this module adds them to the fake."""

from tests.support.fake_github import comments, shapes
from tests.support.fake_github.routing import ROUTES, RefusalError, checked_text, found, route
from tests.support.forge_proxy import Reply


def _issues(call):
    return vars(call.repo).setdefault("issues", {})


def _issue(call, number):
    issue = found(_issues(call).get(number))
    if issue.get("deleted"):
        raise RefusalError(410, "This issue was deleted")
    return issue


def _shown(call, issue):
    public = {key: value for key, value in issue.items() if key != "timeline"}
    return public | {"comments": len(_comments(issue))}


def _comments(issue):
    return [entry for entry in issue["timeline"] if entry["event"] == "commented"]


def _happen(call, issue, event, **details):
    issue["updated_at"] = at = call.hub.now()
    entry = {"id": next(call.hub.ids), "event": event, "created_at": at}
    issue["timeline"].append(entry | {"actor": shapes.user(call, call.actor.login), **details})
    return issue["timeline"][-1]


@route("POST", "REPO/issues")
def create_issue(call):
    asked, at = call.request.json, call.hub.now()
    number = max([0, *_issues(call), *call.repo.pulls]) + 1
    _issues(call)[number] = issue = {
        "id": next(call.hub.ids),
        "number": number,
        "html_url": f"{call.site}/{call.repo.full_name}/issues/{number}",
        "title": checked_text(asked.get("title")),
        "body": asked.get("body"),
        "user": shapes.user(call, call.actor.login),
        "labels": [{"name": name} for name in asked.get("labels", ())],
        "state": "open",
        "assignees": [],
        "timeline": [],
        **dict.fromkeys(("state_reason", "milestone", "closed_at")),
        **dict.fromkeys(("created_at", "updated_at"), at),
    }
    return Reply.of(201, _shown(call, issue))


@route("GET", "REPO/issues")
def list_issues(call):
    """Pull requests are among them, and only open ones are listed unless asked."""
    query = {"state": "open", "sort": "created", "direction": "desc", "since": ""} | call.query
    pulls = [
        {"id": number, "number": number, "state": "open", "pull_request": {"url": "-"}}
        | dict.fromkeys(("created_at", "updated_at"), "2026-01-01T00:00:00Z")
        | {"timeline": [], "user": {"login": "contributor"}}
        for number in call.repo.pulls
    ]
    listed = [
        issue
        for issue in (*pulls, *_issues(call).values())
        if query["state"] in ("all", issue["state"])
        and query.get("creator") in (None, issue["user"]["login"])
        and issue["updated_at"] >= query["since"]
        and not issue.get("deleted")
    ]
    listed.sort(key=lambda one: one[f"{query['sort']}_at"], reverse=query["direction"] == "desc")
    return call.page(listed, _shown)


@route("GET", "REPO/issues/{number}")
def get_issue(call, number):
    return Reply.of(200, _shown(call, _issue(call, number)))


@route("PATCH", "REPO/issues/{number}")
def update_issue(call, number):
    issue, asked = _issue(call, number), call.request.json
    if asked.get("state", issue["state"]) != issue["state"]:
        closed = asked["state"] == "closed"
        at = _happen(call, issue, "closed" if closed else "reopened")["created_at"]
        issue["closed_at"] = at if closed else None
        issue["state_reason"] = asked.get("state_reason", "completed" if closed else "reopened")
    if "title" in asked:
        _happen(call, issue, "renamed", rename={"from": issue["title"], "to": asked["title"]})
    if "labels" in asked:
        issue["labels"] = [{"name": name} for name in asked["labels"]]
    if "assignees" in asked:
        issue["assignees"] = [shapes.user(call, login) for login in asked["assignees"]]
    issue |= {key: asked[key] for key in ("state", "title", "body") if key in asked}
    issue["updated_at"] = call.hub.now()
    return Reply.of(200, _shown(call, issue))


@route("DELETE", "REPO/issues/{number}")
def delete_issue(call, number):
    """GitHub offers this only in its web pages and GraphQL."""
    _issue(call, number)["deleted"] = True
    return Reply(204)


@route("GET", "REPO/issues/{number}/timeline")
def timeline(call, number):
    return call.page(_issue(call, number)["timeline"], lambda _, entry: entry)


@route("GET", "REPO/issues/{number}/comments")
def list_comments(call, number):
    if number not in _issues(call):
        return comments.list_comments(call, number)
    return call.page(_comments(_issue(call, number)), lambda _, entry: entry)


@route("POST", "REPO/issues/{number}/comments")
def create_comment(call, number):
    if number not in _issues(call):
        return comments.create_comment(call, number)
    issue, body = _issue(call, number), checked_text(call.request.json.get("body"))
    user = shapes.user(call, call.actor.login)
    made = _happen(call, issue, "commented", body=body, user=user, html_url=issue["html_url"])
    return Reply.of(201, made)


# The first matching route wins, and the last two here also serve pull requests.
ROUTES[:] = [*ROUTES[-2:], *ROUTES[:-2]]
