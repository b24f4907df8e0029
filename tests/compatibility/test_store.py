"""A populated store of each released format opens whole.

Its forge and its tracker are gone, so nothing here sends to them.
"""

import json
import os
import re

import pytest
from sqlalchemy import create_engine, func, select, text
from sqlalchemy.exc import DBAPIError

from byleave.accounts.site import SAMPLE_ORG
from byleave.core.errors import ByleaveError
from byleave.core.scope import Scope
from byleave.core.settings import load_settings
from byleave.forges.sample.api import sample_outbox
from byleave.store.schema import whole_schema
from byleave.store.versions import MIGRATIONS, known_versions, migrate
from byleave.worker.queue.requests import jobs_before
from tests.compatibility.filling import ADMIN, KEY, STORES, audit_lines, keep_a_store, load_dump
from tests.compatibility.world import run
from tests.support.gitea import wait_until
from tests.support.postgres import new_database
from tests.support.server import IDLE, PASSWORD, serving

pytestmark = pytest.mark.slow

_KEPT = sorted(STORES.glob("[0-9]*"))
_LEFT_BEHIND = {
    "dump": (),
    "move": ("checkpoints", "checkpoint_writes"),
    "backup": ("checkpoints", "checkpoint_writes", "sign_ins", "password_links"),
}


def test_only_the_newest_format_may_lack_a_store():
    for version in known_versions()[:-1]:
        assert (STORES / version).is_dir(), f"{version} is not released: add to it instead"


def test_no_migration_imports_code_that_can_change():
    for file in (MIGRATIONS / "versions").glob("[0-9]*.py"):
        assert not re.search(r"(from|import) byleave", file.read_text("utf-8")), file.name


@pytest.mark.parametrize("store", _KEPT, ids=lambda folder: folder.name)
def test_a_released_migration_still_makes_the_schema_of_its_store(store, tmp_path):
    load_dump((store / "dump.sql").read_text("utf-8"), tmp_path)
    kept, made = (create_engine(f"sqlite:///{tmp_path / name}") for name in ("byleave.db", "new"))
    with made.begin() as connection:
        migrate(connection, store.name)
    assert schema_of(made) == schema_of(kept)


def schema_of(engine):
    """Each table, index and trigger, with its clauses in any order."""
    with engine.connect() as connection:
        found = connection.execute(text("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL"))
        # SQLite writes a column that was added later on the line of the one before it.
        bare = {name: sql.replace(f'"{name}"', name) for name, sql in found}
        clauses = {name: re.split(r"\n|, (?=[a-z_]+ [A-Z])", sql) for name, sql in bare.items()}
        schema = {name: {one.strip(" \t,") for one in some} for name, some in clauses.items()}
    engine.dispose()
    return {name: lines - {""} for name, lines in schema.items() if name != "alembic_version"}


def test_a_kept_store_is_never_written_again(monkeypatch, tmp_path):
    monkeypatch.setattr("tests.compatibility.filling.STORES", tmp_path)
    (tmp_path / known_versions()[-1]).mkdir()
    with pytest.raises(SystemExit, match="has its store already"):
        keep_a_store()


@pytest.mark.parametrize("store", _KEPT, ids=lambda folder: folder.name)
@pytest.mark.parametrize(
    ("way", "database"),
    [("dump", "sqlite"), ("move", "postgresql"), ("backup", "sqlite"), ("backup", "postgresql")],
)
def test_it_opens_whole(store, way, database, home, request, monkeypatch, tmp_path):
    facts = json.loads((store / "facts.json").read_text("utf-8"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BYLEAVE_SERVER_SECRET_KEY", KEY)
    monkeypatch.setenv("BYLEAVE_SERVER_ALLOWED_URLS", facts["connection"]["url"])
    monkeypatch.setenv("LOGNAME", "operator")
    if way != "backup":
        load_dump((store / "dump.sql").read_text("utf-8"), home)
    if database == "postgresql":
        url = new_database(request.getfixturevalue("postgres_socket"))
        if way == "move":
            run("admin", "move", url)
        monkeypatch.setenv("BYLEAVE_DATABASE_URL", url)
    if way == "backup":
        run("admin", "restore", store / "backup.gz")

    with serving({**os.environ, **IDLE}) as server:
        no_row_is_lost(server, facts, _LEFT_BEHIND[way])
        people_get_in_and_read_everything(server, facts)
        the_audit_log_is_intact(server, facts)
        work_is_tied_to_its_pull_request(server)
    bugs_are_found()
    its_queued_jobs_run()
    a_review_is_approved(facts["review"])
    a_waiting_run_goes_on(facts["waiting"])


def no_row_is_lost(server, facts, left_behind):
    tables = whole_schema().tables
    with server.site.database.read() as connection:
        counts = {
            name: connection.scalar(select(func.count()).select_from(tables[name]))
            for name in facts["rows"].keys() - {*left_behind, "audit"}
        }
    assert counts == {name: facts["rows"][name] for name in counts}


def people_get_in_and_read_everything(server, facts):
    grant = server.stranger.post("/auth/login", json={"email": ADMIN, "password": PASSWORD})
    admin = server.client(grant.json()["access_token"])
    script = server.client(facts["api_token_reversed"][::-1])
    assert script.get("/me").json()["email"] == ADMIN
    gitea = server.site.runtime(Scope("default", ADMIN)).settings.gitea
    assert {"url": gitea.url, "token": gitea.token} == facts["connection"]
    assert admin.get("/team").json()["rules"]["second_person"]

    def listed(path):
        items = admin.get(path).raise_for_status().json()["items"]
        assert items, path
        return items

    if limited := facts.get("limited"):
        assert limited in [{name: one[name] for name in limited} for one in listed("/users")]
    for path in ("/users", "/tokens", "/mutes", "/standing-approvals", "/trackers"):
        listed(path)
    for path in ("/proposals", "/runs", "/jobs", "/repositories"):
        for item in listed(path):
            admin.get(f"{path}/{item['id']}").raise_for_status()
    assert run("docs", "stats")["waiting"]


def the_audit_log_is_intact(server, facts):
    assert audit_lines()[: len(facts["audit"])] == facts["audit"]
    refusal = pytest.raises((DBAPIError, ByleaveError), match="append-only")
    with refusal, server.site.database.write() as connection:
        connection.execute(text("DELETE FROM audit"))


def work_is_tied_to_its_pull_request(server):
    tables = whole_schema().tables
    with server.site.database.read() as connection:
        for name, mark in (("runs", "#"), ("jobs", "/pull/")):
            rows = connection.execute(select(tables[name].c.title, tables[name].c.pull)).all()
            assert any(pull for _, pull in rows)
            for title, pull in rows:
                assert f"{mark}{pull} " in f"{title} " if mark in title else pull is None


def bugs_are_found():
    for words, key in (("rounded twice", "SHOP-3"), ("посилка", "APP-1")):
        assert run("bugs", "search", words)["results"][0]["key"] == key
    assert run("bugs", "history", "SHOP-2")["reopens"] == 1


def its_queued_jobs_run():
    quiet = {"BYLEAVE_QUEUE_POLL_SECONDS": "0", "BYLEAVE_QUEUE_SYNC_SECONDS": "0"}
    with serving({**os.environ, **quiet}) as server:
        runtime = server.runtime()
        wait_until(lambda: jobs_before(runtime, 1, kind="import", state="done"), "the import")
    assert run("bugs", "show", "LATE-1")["title"] == "Late"


def a_review_is_approved(proposal):
    approved = run("inbox", "approve", proposal, "--org", SAMPLE_ORG)
    assert approved["state"] == "published"
    assert any(sample_outbox(load_settings(os.environ)).iterdir())


def a_waiting_run_goes_on(waiting):
    assert run("runs", "show", waiting["run"])["state"] == "waiting"
    assert run("ask", "--thread", waiting["thread"], "approve")["status"] == "answered"
    assert run("runs", "show", waiting["run"])["state"] == "done"
    assert run("bugs", "show", "SHOP-4")["priority"] == "High"
