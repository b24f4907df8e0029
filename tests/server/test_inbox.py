import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from byleave.inbox.delivery import Delivery
from byleave.server.proposal_views import _MAX_LINES
from tests.support.forges import AUTHOR
from tests.support.proposals import counts
from tests.support.pulls import RISKY
from tests.support.team import MARK, running_team

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def team(module_variables, tmp_path_factory):
    with running_team(module_variables, tmp_path_factory.mktemp("team")) as running:
        yield running


def events(answer):
    return (json.loads(line[5:]) for line in answer.iter_lines() if line.startswith("data:"))


def test_reading_editing_and_approving_posts_one_review(team):
    engineer, (pull, reviewed) = team.user("engineer"), team.review()
    address = f"/proposals/{reviewed.proposal}"
    seen = engineer.get(address).json()
    (anchor,), (file,) = seen["anchors"], engineer.get(f"{address}/diff").json()["files"]
    lines = {line["new"]: line["text"] for line in file["hunks"][0]["lines"]}
    assert (seen["group"], lines[anchor["end"]]) == (pull.url, "    return eval(text)")
    edit = {"digest": seen["digest"], "items": [{"number": anchor["item"], "text": "Parse it."}]}
    edited = engineer.post(f"{address}/edit", json=edit).json()
    assert any("Parse it." in piece["text"] for piece in edited["preview"])
    assert engineer.post(f"{address}/approve", json={"digest": seen["digest"]}).status_code == 409
    with ThreadPoolExecutor(4) as pool:
        bodies = [{"digest": edited["digest"]}] * 4
        clicks = list(pool.map(lambda body: engineer.post(f"{address}/approve", json=body), bodies))
    assert sorted(click.status_code for click in clicks) == [200, 409, 409, 409]
    assert engineer.get(address).json()["leave"]["actor"] == "engineer@own.test"
    assert (counts(pull), "Parse it." in pull.line_comments()[0].body) == ((1, 1, 1), True)


def test_a_page_learns_the_pull_request_and_who_decided(team):
    engineer, (pull, reviewed) = team.user("engineer"), team.review()
    address = f"/proposals/{reviewed.proposal}"

    def entries(state):
        found = engineer.get("/proposals", params={"target": pull.url, "state": state})
        return found.json()["items"]

    (entry,) = entries("open")
    assert entry["pull"] == {"number": pull.number, "title": MARK, "author": AUTHOR}
    assert (entry["severities"], entries("decided")) == ({"warning": 1}, [])
    engineer.post(f"{address}/reject").raise_for_status()
    assert team.user().post(f"{address}/reject").status_code == 409
    assert engineer.get(address).json()["decision"]["actor"] == "engineer@own.test"
    assert [one["id"] for one in entries("decided")] == [reviewed.proposal]


def test_a_diff_shows_no_secret(team):
    _, reviewed = team.review({"keys.txt": f"it is {team.forge.token}\n", **RISKY})
    diff = team.user("viewer").get(f"/proposals/{reviewed.proposal}/diff").text
    assert ("keys.txt" in diff, team.forge.token in diff) == (True, False)


def test_a_long_diff_leaves_out_only_files_with_no_comment(team):
    risky = "def run(text):\n    return eval(text)\n"
    _, reviewed = team.review({"a.txt": "line\n" * _MAX_LINES, "b.py": risky, "c.py": risky})
    files = team.user().get(f"/proposals/{reviewed.proposal}/diff").json()["files"]
    assert [file["path"] for file in files if file["hunks"] is None] == ["a.txt"]


def test_nothing_on_the_servers_disk_is_written_or_resumed(team, tmp_path):
    admin, outbox = team.user(), tmp_path / "outbox.jsonl"
    shown = team.review(delivery=Delivery(outbox=str(outbox)))[1].posting.proposal
    assert admin.get(f"/proposals/{shown.id}").json()["on_server"]
    runs = (
        team.interrupted_run(str(tmp_path)),
        team.interrupted_run(team.pull.remote.key, {"delivery": {"outbox": str(outbox)}}),
    )
    answers = [
        admin.post(f"/proposals/{shown.id}/approve", json={"digest": shown.digest}),
        admin.post(f"/proposals/{shown.id}/retry"),
        *(admin.post(f"/runs/{run}/resume") for run in runs),
    ]
    assert ([answer.status_code for answer in answers], outbox.exists()) == ([403] * 4, False)


def test_no_tool_reads_a_folder(team):
    for arguments in ({"repo": str(team.pull.repo.path)}, {"change": "staged"}, {"change": "HEAD"}):
        assert team.call_tool(team.user(), "read_file", path="app.py", **arguments)["isError"]


def test_a_missing_repository_is_for_an_admin_to_connect(team):
    caller = team.user(org="other")
    said = [
        *(team.call_tool(caller, "read_diff", change=one) for one in ("", "#1", team.pull.url)),
        caller.post("/ask", json={"question": "review PR 1"}).json()["answer"],
    ]
    assert [("admin" in str(one), "--repo" in str(one)) for one in said] == [(True, False)] * 4


def test_what_an_mcp_client_proposes_needs_a_person(team):
    engineer, pull = team.user("engineer"), team.pull.hosted.open_pull(RISKY)
    client = team.token(engineer, kind="mcp")
    team.call_tool(client, "propose_review", change=pull.url, summary="Fine.")
    (made,) = engineer.get("/proposals", params={"target": pull.url}).json()["items"]
    address, body = f"/proposals/{made['id']}/approve", {"digest": made["digest"]}
    callers = (client, team.token(engineer), engineer)
    assert [each.post(address, json=body).status_code for each in callers] == [403, 403, 200]


def test_a_user_sees_only_their_repositories(team):
    limited, ids = team.user("engineer", name="limited"), team.ids
    team.user().patch("/users/limited@own.test", json={"repositories": ["example.test/a/b"]})
    for kind in ("proposal", "run", "repository"):
        plural = "repositories" if kind == "repository" else f"{kind}s"
        assert limited.get(f"/{plural}/{ids[kind]}").status_code == 404
        assert ids[kind] not in limited.get(f"/{plural}").text
    assert team.call_tool(limited, "read_diff", change=ids["pull"])["isError"]
    jobs = (
        team.user().post("/trackers/sync", json={"project": team.pull.remote.url}),
        team.user().post("/trackers/import", params={"repository": ids["remote"]}, content=b"[]"),
    )
    for job in jobs:
        assert limited.post(f"/jobs/{job.json()['id']}/cancel").status_code == 404


@pytest.mark.parametrize("path", ["/proposals?state=all", "/runs?", "/audit?", "/users?"])
def test_pages_hold_each_item_once(team, path):
    admin, paged, cursor = team.user(), [], ""
    while cursor is not None:
        page = admin.get(f"{path}&limit=3&cursor={cursor}").json()
        paged, cursor = paged + page["items"], page["next_cursor"]
    assert paged == admin.get(f"{path}&limit=200").json()["items"] != []


def test_the_inbox_is_live_until_the_user_is_removed(team):
    with team.user("viewer", name="watcher").stream("GET", "/inbox/events") as answer:
        heard = events(answer)
        assert next(heard)["type"] == "ready"
        proposal = team.review()[1].proposal
        assert any(proposal in event["proposals"] for event in heard)
        team.user().delete("/users/watcher@own.test")
        team.user().post(f"/proposals/{proposal}/reject")
        assert list(heard) == []


def test_a_chat_streams_its_steps_and_stays_its_owners(team):
    viewer, admin = team.user("viewer"), team.user()
    first, *steps, last = events(viewer.post("/chat", json={"question": "how many open bugs?"}))
    assert (first["type"], {step["type"] for step in steps}) == ("started", {"step"})
    assert (last["answer"]["status"], "2" in last["answer"]["answer"]) == ("answered", True)
    assert len(viewer.get(f"/threads/{first['thread']}").json()["turns"]) == 1
    assert admin.get(f"/threads/{first['thread']}").status_code == 404
    assert admin.get(f"/runs/{first['run']}").json()["result"] is None


def test_a_file_in_an_answer_links_to_the_forge(team):
    (file,) = team.user().post("/ask", json={"question": "show app.py"}).json()["evidence"]
    tip = team.forge.api("GET", team.pull.path)["base"]["sha"]
    assert file["url"] == f"{team.pull.remote.url}/blob/{tip}/app.py"


def test_a_viewer_reaches_no_write_through_chat(team):
    pull, viewer, written = (
        team.pull.hosted.open_pull(RISKY),
        team.user("viewer"),
        team.forge.writes,
    )
    asked = viewer.post("/ask", json={"question": f"review {pull.url} and post it"}).json()
    viewer.post("/ask", json={"question": "approve", "thread": asked["thread"]})
    assert viewer.get("/proposals", params={"target": pull.url}).json()["items"] == []
    assert team.forge.writes == written


def test_a_rejection_ends_the_question_that_waits_for_it(team):
    engineer = team.user("engineer")
    asked = engineer.post("/ask", json={"question": "comment on APP-1: seen again"}).json()
    assert asked["status"] == "awaiting_approval"
    engineer.post(f"/proposals/{asked['proposal']}/reject").raise_for_status()
    assert engineer.get(f"/runs/{asked['run']}").json()["state"] == "done"
