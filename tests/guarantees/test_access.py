"""Every route and every tool, called by everyone. A new one fails here until it has a row."""

import re
from dataclasses import dataclass, field
from itertools import count

import pytest

from byleave.accounts.roles import ROLES
from byleave.inbox.gate import gate_of
from byleave.server.openapi import needed_role, routes_of
from byleave.tools.registry import registry
from tests.support.server import PASSWORD, module_variables
from tests.support.team import MARK, running_team

pytestmark = pytest.mark.slow

__all__ = ["module_variables"]

PATCH = "--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-x = 1\n+x = eval(y)\n"


@dataclass(frozen=True)
class Row:
    """In strings, `{name}` stands for the id of what the organisation `own` has."""

    role: str | None
    """The least that may call it. None means that it takes no bearer token."""
    body: object = None
    query: dict = field(default_factory=dict)
    theirs: int | None = None
    """What another organisation's admin gets. By default 404 if the request names an id."""
    status: int | None = None
    """What the least role gets. By default a success."""


def rows(role, names):
    return dict.fromkeys(names.split(), Row(role))


# In the order of the calls, so what removes a thing comes after all that needs it.
ROUTES = {
    **rows(None, "get_health get_openapi get_docs get_app_page logout"),
    **dict.fromkeys(("get_page_asset", "get_app_asset", "get_app_file"), Row(None, status=404)),
    "login": Row(None, {"email": "admin@own.test", "password": "guess"}, status=401),
    "refresh": Row(None, {"refresh_token": "guess"}, status=401),
    "get_sign_in_methods": Row(None),
    "begin_sso": Row(None, status=404),
    "finish_sso": Row(None, {"code": "guess", "state": "guess"}, status=404),
    "read_link": Row(None, {"token": "guess"}, status=404),
    "redeem_link": Row(None, {"token": "guess", "password": PASSWORD}, status=404),
    **rows(None, "get_readiness"),
    "get_metrics": Row(None, status=401),
    **dict.fromkeys(
        ("github_webhook", "gitea_webhook", "gitlab_webhook"), Row(None, {}, status=401)
    ),
    "call_mcp": Row(None, status=401),
    "change_password": Row("viewer", {"current": PASSWORD, "password": "short"}, {}, 400, 400),
    **rows("viewer", "get_me list_tokens get_settings list_tools list_agents list_mcp_clients"),
    **rows("viewer", "list_repositories get_repository list_open_pulls get_docs_stats"),
    **rows("viewer", "list_proposals get_proposal get_proposal_diff get_rule_stats"),
    **rows("viewer", "list_standing_approvals list_mutes list_runs get_run list_trackers"),
    **rows("viewer", "search_bugs export_bugs list_bug_filters get_bug_stats get_bug_trends"),
    **rows("viewer", "get_aging_bugs get_reopened_bugs get_component_risk get_bug_report"),
    **rows("viewer", "query_bugs triage_bugs get_bug_digest"),
    **rows("viewer", "get_bug get_bug_history get_related_bugs find_similar_bugs"),
    **rows("viewer", "list_threads get_thread list_jobs get_job get_team get_daily_spending"),
    "get_release_risk": Row("viewer", query={"release": "1.0"}, theirs=404),
    "find_similar_to_text": Row("viewer", {"title": "run fails"}),
    "locate_bug": Row("viewer", query={"repository": "{repository}"}),
    "search_policies": Row("viewer", query={"query": "tests", "repository": "{repository}"}),
    "get_timeline": Row("viewer", query={"repository": "{repository}", "pull": 1}, theirs=200),
    "watch_inbox": Row("viewer", query={"seconds": 0}),
    "check_patch": Row("viewer", {"patch": PATCH}),
    "check_docs": Row("viewer", {"url": "{pull}"}),
    "audit_docs": Row("viewer"),
    "ask": Row("viewer", {"question": "show APP-1"}),
    "chat": Row("viewer", {"question": "show APP-1", "thread": "{thread}"}),
    "make_token": Row("viewer", {"name": "laptop"}),
    "revoke_token": Row("viewer"),
    "get_proposal_requests": Row("engineer"),
    "edit_proposal": Row("engineer", {"digest": "{digest}"}),
    "revise_proposal": Row("engineer", {"digest": "{digest}", "words": "Less."}, status=400),
    "approve_proposal": Row("engineer", {"digest": "{digest}"}),
    "retry_proposal": Row("engineer"),
    "reject_proposal": Row("engineer", status=409),
    "add_mute": Row("engineer", {"selector": "size", "repository": "{repository}"}),
    "remove_mute": Row("engineer"),
    "create_bug": Row("engineer", {"title": "It fails"}),
    "edit_bug": Row("engineer", {"priority": "High"}),
    "transition_bug": Row("engineer", {"status": "Closed"}),
    "change_tracker": Row("engineer", {"repository": "{repository}"}),
    "delete_tracker": Row("engineer"),
    "bootstrap_docs": Row("engineer"),
    **rows("engineer", "cancel_job retry_job"),
    "dismiss_job": Row("engineer", status=409),
    "resume_run": Row("engineer"),
    "cancel_run": Row("engineer"),
    "import_export": Row("engineer", [], {"repository": "{repository}"}),
    "sync_trackers": Row("engineer", {"project": "{pull}"}),
    "start_review": Row("engineer", {"url": "{pull}", "post": False}),
    "start_docs_draft": Row("engineer", {"url": "{pull}", "post": False}),
    "review_open_pulls": Row("engineer"),
    **rows("admin", "list_users list_audit_entries list_connections make_password_link"),
    **rows("admin", "test_repository change_repository renew_webhook_secret get_status"),
    "change_team": Row("admin", {"rules": {}}),
    "set_team_webhook": Row("admin", {"url": "https://chat.example.test/a"}, {}, 403, 403),
    "remove_team_webhook": Row("admin"),
    "invite_user": Row("admin", {"email": "new@own.test", "role": "viewer"}),
    "change_user": Row("admin", {"role": "engineer"}),
    "remove_user": Row("admin"),
    "grant_standing_approval": Row("admin", {"place": "{repository}", "rule": "size"}),
    "revoke_standing_approval": Row("admin"),
    "test_connection": Row("admin", theirs=200),
    "set_connection": Row("admin", {"url": "{forge}"}, theirs=200),
    "disconnect_repository": Row("admin"),
    "connect_repository": Row("admin", {"url": "{forge}/a/b"}, theirs=201),
    "remove_connection": Row("admin", theirs=204),
}

PULL, BUG, ALL = {"change": "{pull}"}, {"key": "APP-1"}, {}
TOOLS = {
    **dict.fromkeys(("get_pr_info", "list_pr_files", "get_pr_comments", "read_diff"), PULL),
    **dict.fromkeys(("analyze_patch", "diff_public_api", "should_update_docs"), PULL),
    "get_public_api": PULL,
    "audit_docs": {"repo": "{remote}"},
    "plan_docs_bootstrap": {"repo": "{remote}"},
    **dict.fromkeys(("get_bug", "get_bug_history", "get_related_bugs", "locate_bug"), BUG),
    **dict.fromkeys(("search_bugs", "get_bug_metrics", "get_bug_trends", "get_aging_bugs"), ALL),
    **dict.fromkeys(("query_bugs", "triage_bugs", "get_bug_digest"), ALL),
    **dict.fromkeys(("get_reopened_bugs", "get_component_risk", "find_bug_names"), ALL),
    "list_open_prs": {"repo": "{remote}"},
    "get_release_risk": {"release": "1.0"},
    "read_file": {"path": "app.py", **PULL},
    "find_references": {"symbol": "run", **PULL},
    "get_history": {"path": "app.py", **PULL},
    "prepare_review": PULL,
    "search_code": {"query": "run", **PULL},
    "search_policy": {"query": "tests", **PULL},
    "get_proposal": {"proposal": "{proposal}"},
    "propose_bug_update": {"comment": "Seen again.", **BUG},
    "propose_file_change": {"path": "README.md", "content": "Hello.\n", "repo": "{remote}"},
    "propose_review": {"summary": "Fine.", **PULL},
}


@pytest.fixture(scope="module")
def team(module_variables, tmp_path_factory):
    with running_team(module_variables, tmp_path_factory.mktemp("team")) as running:
        yield running


def filled(value, ids):
    if isinstance(value, dict):
        return {name: filled(each, ids) for name, each in value.items()}
    return value.format(**ids) if isinstance(value, str) else value


def test_every_route_and_tool_has_a_row(team):
    routes = {route.name: needed_role(route) for route in routes_of(team.server.app)}
    assert routes == {name: row.role for name, row in ROUTES.items()}
    assert len(routes) == len(team.server.app.routes)
    assert set(registry().tools) == set(TOOLS)


def test_every_tool_as_everyone(team):
    callers = {role: team.token(team.user(role), kind="mcp") for role in ROLES}
    theirs, wrong = team.token(team.user(org="other"), kind="mcp"), []
    written, gate = len(team.forge.writes), gate_of(team.server.runtime("own"))
    for name, tool in registry().tools.items():
        arguments = filled(TOOLS[name], team.ids)
        call = {"name": name, "arguments": arguments}
        if team.mcp(team.server.stranger, "tools/call", **call).status_code != 401:
            wrong.append((name, "stranger"))
        result = team.call_tool(theirs, name, **arguments)
        if MARK in str(result) or result["isError"] != bool(arguments):
            wrong.append((name, "other", result))
        for role, client in callers.items():
            result = team.call_tool(client, name, **arguments)
            withheld = "There is no tool" in str(result["content"])
            if withheld != (role == "viewer" and not tool.read_only):
                wrong.append((name, role, result))
            if tool.read_only and result["isError"]:
                wrong.append((name, role, result))
    assert not wrong, "\n".join(map(str, wrong))
    assert len(team.forge.writes) == written
    assert {one.state for one in gate.listed()} <= {"pending", "superseded"}
    assert gate_of(team.server.runtime("other")).listed() == []


def test_everything_as_an_engineer_who_is_limited_to_another_repository(team):
    """The tracker and the mute name no repository."""
    admin, limited = team.user(), team.user("engineer", name="limited")
    admin.patch("/users/limited@own.test", json={"repositories": ["a.test/a/b"]}).raise_for_status()
    thread = admin.post("/ask", json={"question": f"search for {MARK}"}).json()["thread"]
    ids = team.ids | {"forge": team.forge.url, "thread": thread, "digest": "0" * 64, "token": "0"}
    wrong = []
    for route in routes_of(team.server.app):
        row, (method, *_) = ROUTES[route.name], route.methods
        if row.role is None:
            continue
        url = team.server.url + route.path_format.format(**ids)
        body, query = filled(row.body, ids), filled(row.query, ids)
        answer = limited.request(method, url, json=body, params=query)
        names_an_id = re.search(r"\{\w+}", f"{route.path} {row.query} {row.body}")
        wanted = (403, 404) if names_an_id or row.role == "admin" else range(200, 500)
        if row.role != "admin" and row.theirs:
            wanted = (*wanted, row.theirs)
        if answer.status_code not in wanted or MARK in answer.text:
            wrong.append((route.name, answer.status_code, answer.text[:200]))
    client = team.token(limited, kind="mcp")
    for name in registry().tools:
        result = team.call_tool(client, name, **filled(TOOLS[name], team.ids))
        if MARK in str(result):
            wrong.append((name, result))
    for question in ("search bugs for fails", "show APP-1", "which bugs are oldest?"):
        assert MARK in admin.post("/ask", json={"question": question}).text
        if MARK in limited.post("/ask", json={"question": question}).text:
            wrong.append(question)
    assert not wrong, "\n".join(map(str, wrong))


def test_every_route_as_everyone(team):
    viewer, numbers = team.user("viewer"), count()
    _, reviewed = team.review()
    ids = team.ids | {
        "forge": team.forge.url,
        "page": "inbox",
        "proposal": reviewed.proposal,
        "digest": reviewed.posting.proposal.digest,
        "thread": viewer.post("/ask", json={"question": f"search for {MARK}"}).json()["thread"],
        "token": viewer.post("/tokens", json={"name": MARK}).json()["token"]["id"],
    }
    mcp_token = team.token(team.user(), kind="mcp", role="admin")
    routes, wrong = {route.name: route for route in routes_of(team.server.app)}, []

    def call(who, client, route, row, wanted):
        (method,) = route.methods
        url = team.server.url + route.path_format.format(**ids)
        body, query = filled(row.body, ids), filled(row.query, ids)
        answer = client.request(method, url, json=body, params=query)
        leaks = who not in ROLES and MARK in answer.text
        if answer.status_code not in wanted or leaks:
            wrong.append((route.name, who, answer.status_code, answer.text[:200]))

    for name, row in ROUTES.items():
        route, success = routes[name], range(200, 300)
        own = [row.status] if row.status else success
        if row.role is None:
            call("stranger", team.server.stranger, route, row, own)
            continue
        names_an_id = re.search(r"\{\w+}", f"{route.path} {row.query} {row.body}")
        theirs = [row.theirs] if row.theirs else [404] if names_an_id else success
        call("stranger", team.server.stranger, route, row, [401])
        call("forged", team.server.client(f"byleave_{next(numbers)}"), route, row, [401])
        call("mcp", mcp_token, route, row, [403])
        call("other", team.user(org="other"), route, row, theirs)
        for role in ROLES:
            above = ROLES.index(role) - ROLES.index(row.role)
            # The least role has used the thing up by the time that a higher one calls.
            wanted = [403] if above < 0 else [*own, *success, 404, 409] if above else own
            call(role, team.user(role), route, row, wanted)
    assert not wrong, "\n".join(map(str, wrong))
