"""What a user who is limited to some repositories can reach, and saves that come too late."""

from dataclasses import replace

import pytest

from byleave.accounts.people import add_user
from byleave.accounts.repositories import find_repository
from byleave.core.finding import Finding
from byleave.core.identity import new_id, now
from byleave.core.scope import Scope
from byleave.inbox.gate import gate_of
from byleave.inbox.mutes import muted_in
from byleave.inbox.replies.proposal import CommentDraft
from byleave.store import jobs, threads
from byleave.store.bugs.trackers import list_trackers
from byleave.store.schema import whole_schema
from byleave.worker.disconnecting import disconnect
from byleave.worker.queue import requests as queue
from byleave.worker.queue.kinds import SyncWork
from tests.support.queue import work_off
from tests.support.server import PASSWORD

OWN, SECOND = "github.com/acme/own", "github.com/acme/second"


@pytest.fixture
def org():
    return f"org{new_id()}"


def test_work_that_names_no_repository_is_only_its_askers(shared_server, org):
    admin, runtime = shared_server.user(org=org), shared_server.runtime(org)
    limited = shared_server.user("engineer", org)
    admin.patch(f"/users/engineer@{org}.test", json={"repositories": [OWN]})
    theirs = queue.submit(runtime, "sync", SyncWork())
    own = limited.post("/trackers/sync", json={}).json()
    assert [job["id"] for job in limited.get("/jobs").json()["items"]] == [own["id"]]
    assert limited.get(f"/jobs/{theirs.id}").status_code == 404
    assert limited.post(f"/jobs/{theirs.id}/cancel").status_code == 404
    assert len(admin.get("/jobs").json()["items"]) == 2


def test_a_new_account_gets_no_jobs_of_an_earlier_one_with_its_email(shared_server, org):
    runtime = shared_server.runtime(org)
    earlier = replace(runtime, scope=Scope(org, f"engineer@{org}.test"))
    queue.submit(earlier, "sync", SyncWork())
    limited = shared_server.user("engineer", org)
    shared_server.user(org=org).patch(f"/users/engineer@{org}.test", json={"repositories": [OWN]})
    assert limited.get("/jobs").json()["items"] == []


def test_an_invitation_can_be_limited(shared_server, org):
    admin = shared_server.user(org=org)
    body = {"email": "new@a.test", "role": "engineer", "repositories": [OWN.upper()]}
    assert admin.post("/users", json=body | {"role": "admin"}).status_code == 400
    assert admin.post("/users", json=body).json()["user"]["repositories"] == [OWN]


def test_a_new_account_gets_no_threads_of_a_removed_one(shared_server, org):
    admin, runtime = shared_server.user(org=org), shared_server.runtime(org)
    scope = add_user(runtime, "a@a.test", "viewer").scope
    with runtime.database.write() as connection:
        threads.add_thread(connection, scope, threads.Thread(new_id(), "?", {}, True, now(), now()))
    admin.delete("/users/a@a.test")
    add_user(replace(runtime, scope=Scope(org, "x")), "a@a.test", "viewer")
    with runtime.database.read() as connection:
        assert threads.latest_threads(connection, scope, 5) == []


def test_a_stale_save_is_a_conflict(shared_server, org):
    admin = shared_server.user(org=org)
    seen, team = shared_server.user("engineer", org).get("/me").json(), admin.get("/team").json()
    path, version = f"/users/{seen['id']}", {"version": seen["version"]}
    assert admin.patch(path, json={"role": "viewer", **version}).status_code == 200
    assert admin.patch(path, json={"role": "engineer", **version}).status_code == 409
    saves = ({"rules": {"daily_tokens": most}, "version": team["version"]} for most in (1, 2))
    assert [admin.put("/team", json=body).status_code for body in saves] == [200, 409]


def test_a_reset_revokes_tokens_and_a_wrong_password_is_audited(shared_server, org):
    admin, email = shared_server.user(org=org), f"viewer@{org}.test"
    secret = shared_server.user("viewer", org).post("/tokens", json={"name": "ci"}).json()["secret"]
    link = admin.post(f"/users/{email}/link").json()["url"]
    assert shared_server.client(secret).get("/me").status_code == 401
    secret = shared_server.user("viewer", org).post("/tokens", json={"name": "ci"}).json()["secret"]
    redeemed = {"token": link.partition("#")[2], "password": f"new {PASSWORD}"}
    assert shared_server.stranger.post("/auth/redeem", json=redeemed).status_code == 200
    assert shared_server.client(secret).get("/me").status_code == 401
    login = {"email": email, "org": org.upper()}
    tries = (login | {"password": one} for one in (PASSWORD, f"new {PASSWORD}"))
    codes = [shared_server.stranger.post("/auth/login", json=one).status_code for one in tries]
    assert codes == [401, 200]
    entries = admin.get("/audit", params={"actor": email, "action": "user.sign_in"}).json()["items"]
    assert [one["outcome"] for one in entries[:2]] == ["ok", "refused"]
    assert {one["actor"] for one in entries} == {email}


def test_disconnecting_a_repository_ends_its_standing_approvals_and_jobs(shared_server, org):
    admin, url = shared_server.user(org=org), f"https://{OWN}"
    made = admin.post("/repositories", json={"url": url}).raise_for_status().json()["repository"]
    admin.post("/standing-approvals", json={"place": OWN, "rule": "size"}).raise_for_status()
    with shared_server.runtime(org).database.write() as connection:
        job = queue.new_job(shared_server.runtime(org), "sync", SyncWork())
        jobs.add_job(connection, replace(job, repository=OWN, state="failed"))
    admin.delete(f"/repositories/{made['id']}").raise_for_status()
    assert admin.get(f"/jobs/{job.id}").json()["state"] == "cancelled"
    assert admin.get("/standing-approvals").json()["items"] == []
    assert admin.post(f"/jobs/{job.id}/retry").status_code == 403
    admin.post("/repositories", json={"url": url}).raise_for_status()
    admin.post(f"/jobs/{job.id}/retry").raise_for_status()
    admin.post(f"/jobs/{job.id}/cancel").raise_for_status()


def test_a_new_bug_is_refused_when_its_tracker_is_another_repositorys(shared_server, org):
    admin, limited = shared_server.user(org=org), shared_server.user("engineer", org)
    made = admin.post("/repositories", json={"url": "https://github.com/acme/other"}).json()
    admin.post("/bugs", json={"title": "First"}).raise_for_status()
    admin.patch("/trackers/LOCAL", json={"repository": made["repository"]["id"]}).raise_for_status()
    admin.patch(f"/users/engineer@{org}.test", json={"repositories": [OWN]})
    refused = limited.post("/bugs", json={"title": "Second", "tracker": "LOCAL"})
    assert (refused.status_code, "outside your scope" in refused.text) == (403, True)
    assert limited.post("/bugs", json={"title": "Second", "tracker": "OWN"}).is_success


def test_the_audit_log_names_whose_mute_was_ended(shared_server, org):
    admin, engineer = shared_server.user(org=org), shared_server.user("engineer", org)
    admin.post("/repositories", json={"url": f"https://{OWN}"}).raise_for_status()
    mute = engineer.post("/mutes", json={"selector": "size", "repository": OWN}).json()
    admin.delete(f"/mutes/{mute['id']}").raise_for_status()
    (entry,) = admin.get("/audit", params={"action": "mute.undo"}).json()["items"]
    assert entry["details"].items() >= {"selector": "size", "owner": f"engineer@{org}.test"}.items()


def limited_to(server, org, *keys):
    admin, limited = server.user(org=org), server.user("engineer", org)
    for key in keys:
        admin.post("/repositories", json={"url": f"https://{key}"}).raise_for_status()
    admin.patch(f"/users/engineer@{org}.test", json={"repositories": keys}).raise_for_status()
    return admin, limited


def homes(client):
    return {one["name"]: one["repository"] for one in client.get("/trackers").json()["items"]}


def test_every_table_whose_rows_may_name_no_repository_has_been_thought_of():
    tables = whole_schema().tables.values()
    loose = (one for one in tables if "repository" in one.c and one.c.repository.nullable)
    assert {one.name: "asker" in one.info for one in loose} == {
        **dict.fromkeys(("jobs", "runs", "proposals"), True),
        **dict.fromkeys(("trackers", "mutes", "standing_approvals", "audit"), False),
    }


def test_a_tracker_of_no_repository_is_hidden_until_it_is_bound(shared_server, org):
    admin, limited = limited_to(shared_server, org, OWN)
    admin.post("/bugs", json={"title": "Private"}).raise_for_status()
    assert homes(limited) == {}
    assert limited.patch("/trackers/LOCAL", json={"repository": OWN}).status_code == 404
    assert limited.post("/bugs", json={"title": "Mine", "tracker": "LOCAL"}).status_code == 403
    assert limited.post("/trackers/sync", json={"project": "SECRET"}).status_code == 403
    assert limited.post("/trackers/sync", json={"jql": "type = Bug"}).status_code == 403
    commenter = Scope(org, "github:ada", "engineer", frozenset([OWN]))
    with shared_server.site.database.read() as connection:
        assert [one.name for one in list_trackers(connection, commenter)] == ["LOCAL"]
    admin.patch("/trackers/LOCAL", json={"repository": OWN}).raise_for_status()
    assert limited.get("/bugs/LOCAL-1").json()["title"] == "Private"


def test_what_a_limited_user_files_or_imports_belongs_to_their_repository(shared_server, org):
    admin, limited = limited_to(shared_server, org, OWN, SECOND)
    unplaced = limited.post("/bugs", json={"title": "Mine"})
    assert (unplaced.status_code, unplaced.json()["error"]["field"]) == (400, "repository")
    assert limited.post("/bugs", json={"title": "Mine", "repository": OWN}).is_success
    assert limited.post("/bugs", json={"title": "Again"}).json()["key"] == "LOCAL2-2"
    assert admin.post("/bugs", json={"title": "Private"}).json()["key"] == "LOCAL-1"
    for client, key, query in ((admin, "HID", ""), (limited, "APP", SECOND), (limited, "HID", OWN)):
        export = f"Key,Summary\n{key}-1,It crashes\n"
        job = client.post("/trackers/import", params={"repository": query}, content=export).json()
        work_off(shared_server.site)
    assert "outside your scope" in limited.get(f"/jobs/{job['id']}").json()["error"]
    assert homes(limited) == {"LOCAL2": OWN, "APP": SECOND}


def test_a_mute_for_every_repository_holds_for_a_limited_user_unseen(shared_server, org):
    admin, limited = limited_to(shared_server, org, OWN)
    mute = admin.post("/mutes", json={"selector": "size"}).json()
    assert limited.get("/mutes").json()["items"] == []
    assert limited.delete(f"/mutes/{mute['id']}").status_code == 404
    scope = Scope(org, f"engineer@{org}.test", "engineer", frozenset([OWN]))
    is_muted = muted_in(gate_of(shared_server.site.runtime(scope)), OWN)
    assert is_muted(Finding("size.large", "note", "a.py", 1, "It is large."))


@pytest.mark.parametrize(
    ("method", "path", "first", "second"),
    [
        ("PUT", "/repositories/{id}", {"filters": {"bots": True}}, {"filters": {"drafts": True}}),
        ("PATCH", "/trackers/LOCAL", {"repository": OWN}, {"public": True}),
        ("PATCH", "/bugs/LOCAL-1", {"labels": ["a"]}, {"labels": ["b"]}),
        ("POST", "/bugs/LOCAL-1/transition", {"status": "Closed"}, {"status": "In Progress"}),
    ],
)
def test_a_stale_save_of_any_form_is_a_conflict(shared_server, org, method, path, first, second):
    admin, _ = limited_to(shared_server, org, OWN)
    admin.post("/bugs", json={"title": "First"}).raise_for_status()
    path = path.format(id=admin.get("/repositories").json()["items"][0]["id"])

    def version():
        read = admin.get(path.removesuffix("/transition").removesuffix("/LOCAL")).json()
        return read.get("items", [read])[0]["version"]

    def save(body, version):
        return admin.request(method, path, json={**body, "version": version}).status_code

    old = version()
    assert [save(first, old), save(second, old), save(second, version())] == [200, 409, 200]


def test_a_new_account_gets_no_answers_of_a_removed_one(shared_server, org):
    admin, asker = shared_server.user(org=org), shared_server.user("viewer", org)
    run = asker.post("/ask", json={"question": "How many bugs are open?"}).json()["run"]
    assert asker.get(f"/runs/{run}").json()["result"]
    admin.delete(f"/users/viewer@{org}.test").raise_for_status()
    assert (
        signed_in(shared_server, org, f"viewer@{org}.test").get(f"/runs/{run}").json()["result"]
        is None
    )


def signed_in(server, org, email, password=PASSWORD):
    add_user(server.runtime(org), email, "viewer", password)
    grant = server.stranger.post("/auth/login", json={"email": email, "password": password})
    return server.client(grant.json()["access_token"])


def test_an_account_elsewhere_cannot_wipe_the_count_of_guesses(shared_server, org):
    email, own = f"admin@{org}.test", "another password"
    shared_server.user(org=org)
    twin = signed_in(shared_server, f"{org}x", email, own)

    def guess():
        body = {"email": email, "password": "wrong", "org": org}
        return shared_server.stranger.post("/auth/login", json=body).status_code

    assert [guess() for _ in range(4)] == [401] * 4
    twin.post("/auth/password", json={"current": own, "password": own}).raise_for_status()
    assert [guess(), guess()] == [401, 429]


def test_a_malformed_path_pattern_is_refused(shared_server, org):
    admin, filters = shared_server.user(org=org), {"filters": {"skip_paths": ["[z-a]"]}}
    assert admin.post("/mutes", json={"selector": "lint", "path": "[z-a]"}).status_code == 400
    assert admin.post("/repositories", json={"url": f"https://{OWN}", **filters}).status_code == 400
    made = admin.post("/repositories", json={"url": f"https://{OWN}"}).json()["repository"]
    assert admin.put(f"/repositories/{made['id']}", json=filters).status_code == 400


def test_what_a_run_proposes_just_after_a_disconnect_cannot_be_approved(shared_server, org):
    admin, _ = limited_to(shared_server, org, OWN)
    runtime = shared_server.runtime(org)
    remote, gate = find_repository(runtime, OWN).remote, gate_of(runtime)
    disconnect(runtime, OWN)
    where = {"target": remote.pull_url(1), "repository": OWN, "version": "1"}
    draft = CommentDraft(remote, 1, 1, "ada", "Late.")
    late = gate.add(gate.new("comment", draft, origin="event", **where))
    refused = admin.post(f"/proposals/{late.id}/approve", json={"digest": late.digest})
    assert (refused.status_code, "was disconnected" in refused.text) == (403, True)
    assert admin.post(f"/proposals/{late.id}/reject", json={}).json()["state"] == "rejected"


@pytest.mark.parametrize("first", ["CORE", "OLD"])
def test_an_import_does_not_land_unasked_where_a_limited_user_chose(shared_server, org, first):
    admin, limited = limited_to(shared_server, org, OWN)

    def load(client, key, **query):
        export = f"Key,Summary\n{key},Crash {key}\n"
        job = client.post("/trackers/import", params=query, content=export).json()
        work_off(shared_server.site)
        return admin.get(f"/jobs/{job['id']}").json()["error"]

    assert load(limited, f"{first}-1") is None
    limited.patch(f"/trackers/{first}", json={"name": "CORE"}).raise_for_status()
    assert "A limited user bound" in load(admin, "CORE-3")
    assert limited.get("/bugs/CORE-3").status_code == 404
    assert load(admin, "CORE-3", repository=OWN) is None
    assert load(limited, "CORE-4", repository=OWN) is None
    assert load(admin, "CORE-5") is None
    assert limited.post("/bugs", json={"title": "Mine", "tracker": "local"}).status_code == 403


def test_a_limit_takes_a_url_or_an_id_and_refuses_what_names_nothing(shared_server, org):
    admin, _ = limited_to(shared_server, org, OWN)
    given = [admin.get("/repositories").json()["items"][0]["id"], f"https://{SECOND}.git"]
    body = {"email": "new@a.test", "role": "viewer", "repositories": given}
    assert admin.post("/users", json=body | {"repositories": ["acme/own"]}).status_code == 400
    assert admin.post("/users", json=body).json()["user"]["repositories"] == [OWN, SECOND]
    changed = admin.patch("/users/new@a.test", json={"repositories": given[1:]})
    assert changed.json()["repositories"] == [SECOND]
