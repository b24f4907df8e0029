import json
from dataclasses import replace

import pytest

from byleave.bugs.importing import import_files
from byleave.core.scope import Scope
from byleave.store.bugs.trackers import last_syncs
from tests.support.cli import byleave
from tests.support.fake_github import issues as _issues  # noqa: F401
from tests.support.fake_jira import SEVERITY, SPRINT, is_search
from tests.support.forge_proxy import DROP, HANG, Reply
from tests.support.trackers import bugs, everything, refusal, stored

pytestmark = pytest.mark.slow

APP = ("sync", "--project", "APP")


def last_sync(runtime):
    """Whether one went through, and whether the latest failed."""
    with runtime.database.read() as connection:
        (last,) = last_syncs(connection, runtime.scope).values()
    return bool(last.synced_at), bool(last.sync_error)


def test_jira_gives_whole_comments_history_and_custom_fields(jira, runtime):
    old_style = "Sprint@1[id=1,state=CLOSED,name=One, two,startDate=<null>]"
    sprint = {"name": "One, two", "state": "closed"} if jira.cloud else old_style
    custom = {SEVERITY: {"value": "Critical"}, SPRINT: [sprint]}
    key = jira.add("First", description=jira.text("It fails"), **custom)
    for number in range(25):
        jira.comment(key, f"Comment {number}")
        jira.move(key, "Open" if number % 2 else "Shipped")
    for number in range(7):
        jira.add(f"Other {number}")
    assert bugs(*APP)["imported"] == 8
    bug = stored(runtime, key)
    assert (bug.description, bug.severity_rank, bug.sprints) == ("It fails", 1, ("One, two",))
    assert (bug.open, bug.comment_count, len(bug.history), bug.reopens) == (False, 25, 25, 12)


def test_jira_is_asked_in_its_own_time_zone_for_what_changed(jira, runtime):
    keys = [jira.add(f"Bug {number}") for number in range(8)]
    bugs(*APP)
    jira.edit(keys[0], summary="Changed")
    result = bugs("sync")
    assert (result["updated"], result["unchanged"]) == (1, 1)
    assert stored(runtime, keys[0]).title == "Changed"


def test_only_a_full_sync_notices_deletions(jira, runtime):
    keys = [jira.add(title) for title in "ab"]
    bugs(*APP)
    jira.issues[keys[0]] = None
    assert [bugs("sync", *how)["deleted"] for how in ((), ("--full",))] == [0, 1]
    jira.issues[keys[1]] = None
    assert "lost access" in bugs("sync", "--full", code=3)["warnings"][0]
    assert len(everything(runtime)) == 1


def test_restricted_issues_and_comments_are_left_out(jira, runtime):
    shown, later = jira.add("Shown"), jira.add("Restricted later")
    jira.comment(shown, "staff", visibility={"type": "role", "value": "Staff"})
    jira.comment(shown, "internal", jsdPublic=False)
    bugs(*APP)
    jira.edit(later, security={"name": "Embargo"})
    assert bugs("sync")["skipped"] == 1
    assert [(bug.key, bug.comments) for bug in everything(runtime)] == [(shown, ())]
    bugs(*APP, "--restricted")
    assert [bug.comment_count for bug in everything(runtime)] == [2, 0]


def test_a_stopped_sync_goes_on_where_it_was(jira, runtime):
    for number in range(8):
        jira.add(f"Bug {number}")
    jira.proxy.inject(is_search, 2, before=DROP, times=3)
    first = bugs(*APP, code=3)
    assert (first["imported"], first["complete"]) == (3, False)
    assert last_sync(runtime) == (False, True)
    second = bugs("sync")
    assert (second["imported"], second["unchanged"]) == (5, 1)
    assert last_sync(runtime) == (True, False)


def test_a_sync_that_fails_at_once_is_noted_on_its_tracker(jira, runtime):
    jira.add("A bug")
    bugs(*APP)
    jira.proxy.inject(is_search, 1, before=Reply(400))
    byleave("bugs", "sync")
    assert last_sync(runtime) == (True, True)


def test_an_edit_during_a_sync_hides_no_issue(jira, runtime):
    keys = [jira.add(f"Bug {number}") for number in range(9)]
    jira.proxy.inject(is_search, 2, before=lambda: [jira.edit(key) for key in keys[:2]] and None)
    bugs(*APP)
    assert len(everything(runtime)) == 9
    assert bugs("sync")["unchanged"] == 1


def test_an_expired_token_is_not_an_empty_project(jira):
    jira.add("Bug")
    jira.token = "renewed"
    assert "JIRA_API_TOKEN" in refusal(*APP)


def test_rate_limits_are_obeyed_and_bad_queries_explained(jira):
    jira.add("Bug")
    jira.proxy.inject(is_search, before=Reply(429, headers={"retry-after": "0"}))
    assert bugs("sync", "--jql", "type = Bug ORDER BY rank")["imported"] == 1
    jira.proxy.inject(is_search, before=Reply(429, headers={"retry-after": "900"}))
    assert "900 seconds" in refusal(*APP, code=3)
    assert "unbounded or wrong" in refusal("sync", "--jql", "nonsense")


@pytest.mark.parametrize("jira", ["cloud"], indirect=True)
def test_a_slow_jira_is_not_called_unreachable(jira, monkeypatch):
    monkeypatch.setenv("BYLEAVE_JIRA_TIMEOUT_SECONDS", "0.3")
    jira.proxy.inject(lambda request: True, before=HANG, times=99)
    assert "did not answer within its limit of 0.3 s" in refusal(*APP, code=3)


@pytest.mark.parametrize("jira", ["cloud"], indirect=True)
def test_a_repeated_page_token_ends_the_sync(jira):
    for number in range(8):
        jira.add(f"Bug {number}")
    jira.repeats_token = True
    assert "same page" in bugs(*APP, code=3)["warnings"][0]


def test_a_forge_is_followed_and_changed(forge, repo, runtime):
    hosted = forge.pull_of(repo, {"a": "1"}, {"a": "2"}).hosted
    path, name = f"{hosted.path}/issues", hosted.name
    if forge.kind != "gitea":
        forge.server.page_size = 2
    else:
        forge.api("POST", f"{hosted.path}/labels", {"name": "bug", "color": "#ee0701"})
    first, second, *_ = (forge.api("POST", path, {"title": t})["number"] for t in "abcde")
    forge.api("POST", f"{path}/{first}/comments", {"body": "Me too"}, forge.author)
    for state in ("closed", "open"):
        forge.api("PATCH", f"{path}/{first}", {"state": state})
    assert bugs("sync", "--project", hosted.url)["imported"] == 5
    key = f"{name}:{first}"
    bug = stored(runtime, key)
    assert (bug.reopens, [(c.author, c.body) for c in bug.comments]) == (
        1,
        [(forge.author, "Me too")],
    )
    assert bugs("trackers")["trackers"][0]["repository"] == hosted.remote.key

    forge.on_write(3, after=502)
    change = ("--labels", "bug", "--title", "New", "--comment", "Hello @all", "--yes")
    assert bugs("edit", key, *change)["state"] == "published"
    closing = bugs("transition", key, "closed", "--yes")
    assert closing["state"] == "pending"
    assert byleave("inbox", "approve", closing["proposal"]).code == 0
    forge.on_write(1, after=502)
    assert bugs("create", "Filed", "--tracker", name, "--yes")["state"] == "published"
    forge.api("DELETE", f"{path}/{second}")
    result = bugs("sync")
    assert (result["imported"], result["updated"], bugs("sync", "--full")["deleted"]) == (1, 1, 1)
    bug = stored(runtime, key)
    assert (bug.title, bug.is_bug, bug.open, bug.comment_count) == ("New", True, False, 2)
    assert bug.comments[1].body.startswith("Hello `@all`")


def test_links_go_to_the_site_when_a_scoped_token_goes_to_the_gateway(jira, runtime, monkeypatch):
    monkeypatch.setenv("BYLEAVE_JIRA_URL", f"{jira.proxy.url}/ex/jira/1234")
    key = jira.add("First")
    bugs(*APP)
    page = f"https://jira.example.test/browse/{key}"
    assert stored(runtime, key).url == page
    bugs("edit", key, "--priority", "High")
    assert byleave("inbox", "list", "--format", "json").json["proposals"][0]["target"] == page


def test_a_release_is_not_ready_while_an_open_issue_is_left_out(jira):
    def verdict():
        return bugs("risk", "--release", "1.0")["verdict"]

    jira.move(jira.add("Mended", fixVersions=[{"name": "1.0"}]), "Shipped")
    jira.move(jira.add("Mended in secret", security={"name": "Embargo"}), "Shipped")
    bugs(*APP)
    assert verdict() == "ready"
    hidden = jira.add("A hole", security={"name": "Embargo"})
    for _ in range(2):
        bugs("sync")
        assert verdict() == "unknown"
        jira.move(jira.add("Later"), "Shipped")
    jira.move(hidden, "Shipped")
    bugs("sync", "--full")
    assert verdict() == "ready"


def test_a_bug_that_leaves_a_query_is_still_brought_up_to_date(jira, runtime):
    key = jira.add("Open at first", fixVersions=[{"name": "1.0"}])
    jira.move(jira.add("Never in the query"), "Shipped")
    bugs("sync", "--jql", "status = Open")
    jira.move(key, "Shipped")
    bugs("sync")
    assert [(bug.key, bug.open) for bug in everything(runtime)] == [(key, False)]
    assert "only what a query selects" in bugs("risk", "--release", "1.0")["reason"]


def test_doctor_tries_the_token(jira):
    def status():
        checks = json.loads(byleave("doctor", "--format", "json").out)["checks"]
        return next(one["status"] for one in checks if one["name"] == "jira")

    assert status() == "ok"
    jira.token = "renewed"
    assert status() == "failed"


@pytest.mark.parametrize("is_sync_first", [False, True])
def test_a_repository_and_a_project_of_one_name_stay_two(github, saved, is_sync_first):
    made = github.api("POST", "/user/repos", {"name": "pay", "private": True})
    github.api("POST", f"/repos/{made['full_name']}/issues", {"title": "Hosted"})
    url = f"{github.url}/{made['full_name']}"
    steps = [("import", saved("Key,Summary\nPAY-1,Private\n")), ("sync", "--project", url)]
    for step in (steps[::-1] if is_sync_first else steps) * 2:
        bugs(*step)
    assert bugs("sync", "--full")["deleted"] == 0
    found = sorted(
        (t["kind"], t["synced"], bool(t["repository"])) for t in bugs("trackers")["trackers"]
    )
    assert found == [("github", True, True), ("jira", False, False)]


def test_a_sync_takes_over_only_an_import_of_its_own_kind(jira, runtime, saved):
    jira.add("Live")
    bugs("import", saved("ID,Title\n7,Numbered\n"), "--tracker", "APP")
    assert bugs(*APP, "--full")["deleted"] == 0
    assert len({bug.tracker for bug in everything(runtime)}) == 2


def test_a_sync_does_not_land_unasked_where_a_limited_user_chose(jira, runtime, saved):
    jira.add("Private")
    limited = Scope("default", "con@a.test", "engineer", frozenset(["a.test/a/b"]))
    import_files(replace(runtime, scope=limited), [saved("Key,Summary\nAPP-99,Bait\n")])
    assert "A limited user bound" in refusal(*APP)
    assert [bug.key for bug in everything(runtime)] == ["APP-99"]
