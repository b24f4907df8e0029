import gzip
import os
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError

import byleave as package
from byleave.accounts.keys import KEY_FILE
from byleave.accounts.people import add_user
from byleave.accounts.signing_in import log_in
from byleave.accounts.site import Site
from byleave.ask.answerer import open_answerer
from byleave.core.settings import load_settings
from byleave.inbox import actions
from byleave.inbox.gate import gate_of
from byleave.store import audit, runs
from byleave.store.backup.rows import read_parts, snapshot
from byleave.store.versions import known_versions
from byleave.worker.queue import requests as queue
from tests.support.asking import calls, play, to
from tests.support.cli import byleave, byleave_process
from tests.support.model_server import Answer
from tests.support.postgres import new_database
from tests.support.sample_bugs import issue
from tests.support.server import PASSWORD
from tests.support.stores import a_job, a_proposal, a_run, everything

__all__ = ["play"]

pytestmark = pytest.mark.slow

KINDS = ["sqlite", "postgresql"]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "byleave.backup"


@pytest.fixture
def filled(runtime, load, tmp_path):
    load([issue(1, "2024-01-02", "Exporter crashes"), issue(2, "2024-01-03", "Slow login")])
    a_run(load([issue(3, "2024-01-04", "Their own")], org="acme"))
    add_user(runtime, "ada@default.test", "admin", PASSWORD)
    Site.open(runtime.settings, runtime.database)
    a_proposal(runtime, "published", run=a_run(runtime))
    a_proposal(runtime, run=a_run(runtime, "waiting"))
    (tmp_path / "upload").write_bytes(bytes(range(256)) * 9)
    a_job(runtime, "failed", file=tmp_path / "upload")
    return runtime


def found(words):
    result = byleave("bugs", "search", words, "--format", "json").json
    return str(result).count("Exporter crashes")


@pytest.mark.parametrize("target", KINDS)
def test_a_restored_store_is_the_same_and_goes_on(each_database, filled, elsewhere, file, target):
    before = everything(filled)
    assert byleave("admin", "backup", file, "--with-key").code == 0
    assert sys.platform == "win32" or file.stat().st_mode & 0o777 == 0o600
    new = elsewhere(target)
    assert byleave("admin", "restore", file, "--format", "json").json["key"] == "here"

    after = everything(new)
    assert len(after["audit"]) == len(before["audit"]) + 1
    assert [row for row in before["audit"] if row not in after["audit"]] == []
    assert {**after, "audit": []} == {**before, "audit": []}
    assert found("crashing")
    assert log_in(Site.open(new.settings, new.database), "ada@default.test", PASSWORD, None, "")
    a_run(new)
    assert byleave("bugs", "create", "A new one").code == 0
    with pytest.raises(IntegrityError, match="append-only"), new.database.write() as connection:
        connection.execute(text("DELETE FROM audit"))


def test_what_is_written_during_a_backup_is_not_half_in_it(each_database, runtime):
    a_run(runtime)
    counts = {}
    with snapshot(runtime.database) as connection:
        for part in read_parts(connection, ()):
            counts[part.table] = len(list(part.rows))
            a_run(runtime)
    assert counts == {"runs": 1, "steps": 1}


def rewritten(data, old, new):
    assert old in gzip.decompress(data)
    return gzip.compress(gzip.decompress(data).replace(old, new))


def test_a_bad_file_changes_nothing(each_database, filled, elsewhere, file):
    byleave("admin", "backup", file)
    good, new = file.read_bytes(), elsewhere(each_database)
    middle, schema = len(good) // 2, f'"schema":"{known_versions()[-1]}"'.encode()
    cases = [
        (good[:middle], "damaged"),
        (good[:-1], "damaged"),
        (good[:middle] + bytes([good[middle] ^ 1]) + good[middle + 1 :], "damaged"),
        (rewritten(good, b'"end"\n', b""), "damaged"),
        (rewritten(good, b'"table":"steps"', b'"table":"strides"'), "do not fit"),
        (rewritten(good, schema, b'"schema":"9999"'), "newer byleave"),
        (rewritten(good, b'"byleave_backup":1', b'"byleave_backup":2'), "newer byleave"),
        (b"", "not a backup"),
        (b"SQLite format 3", "not a backup"),
    ]
    for data, says in cases:
        file.write_bytes(data)
        result = byleave("admin", "restore", file)
        assert (result.code, says in result.err) == (2, True), result.err
    assert not any(everything(new).values())
    file.write_bytes(good)
    assert byleave("admin", "restore", file).code == 0

    before, again = everything(new), byleave("admin", "restore", file)
    assert (again.code, "not empty" in again.err, everything(new)) == (2, True, before)


def test_a_backup_spares_other_files_and_is_never_empty(runtime, file, home):
    assert "is empty" in byleave("admin", "backup", file).err
    a_run(runtime)
    assert "not a backup" in byleave("admin", "backup", home / "byleave.db").err
    assert "Cannot write" in byleave("admin", "backup", home / "no" / "folder").err
    assert [byleave("admin", "backup", file).code for _ in range(2)] == [0, 0]
    assert list(file.parent.glob(".byleave*")) == []


def test_the_key_goes_only_when_asked_for_and_replaces_none(filled, elsewhere, file, home):
    key = (home / KEY_FILE).read_bytes()
    assert str(home / KEY_FILE) in byleave("admin", "backup", file).err
    assert key not in gzip.decompress(file.read_bytes())
    new = elsewhere()
    assert "reset-key" in byleave("admin", "restore", file).err
    assert "lacks" in byleave("admin", "backup", file, "--with-key").err
    (new.settings.home / KEY_FILE).write_bytes(key)
    assert "like a password" in byleave("admin", "backup", file, "--with-key").err

    other = elsewhere()
    other.settings.home.mkdir()
    (other.settings.home / KEY_FILE).write_text("x" * 40)
    assert "another key" in byleave("admin", "restore", file).err
    assert not any(everything(other).values())


def test_open_work_is_released_and_nothing_open_goes_out_unasked(runtime, elsewhere, file):
    run, job = a_run(runtime, "running"), a_job(runtime, "running")
    expected = {
        a_proposal(runtime): "pending",
        a_proposal(runtime, "failed"): "unconfirmed",
        a_proposal(runtime, "sending", target="shared"): "unconfirmed",
        a_proposal(runtime, "approved", target="shared"): "pending",
        a_proposal(runtime, kind="tool_call"): "superseded",
        a_proposal(runtime, "approved", kind="tool_call"): "unconfirmed",
    }
    byleave("admin", "backup", file)
    new = elsewhere()
    assert "Held back 5 proposals" in byleave("admin", "restore", file).err
    assert {one.id: one.state for one in gate_of(new).listed()} == expected
    assert queue.status(new, job).state == "queued"
    with new.database.read() as connection:
        assert runs.find_run(connection, new.scope, run).state == "interrupted"
        assert len(audit.entries(connection, new.scope, action="proposal.hold")) == 5


def test_a_question_that_waits_goes_on_without_its_checkpoint(runtime, load, elsewhere, file, play):
    load()
    key = everything(runtime)["bugs"][0][4]
    comment = calls("propose_bug_update", key=key, comment="seen again")
    play(to("bug_analyst", write=True), comment, Answer({"answer": "Proposed."}))
    with open_answerer() as answerer:
        asked = answerer.ask(
            replace(runtime, settings=load_settings(os.environ)), f"Comment on {key}"
        )
    assert asked.status == "awaiting_approval"
    byleave("admin", "backup", file)
    new = elsewhere("postgresql")
    byleave("admin", "restore", file)
    assert everything(runtime)["checkpoints"]
    assert not everything(new)["checkpoints"]
    (proposal,) = gate_of(new).listed()
    assert actions.approve(new, proposal, print, attended=True).state == "published"
    byleave("runs", "resume", asked.run)
    assert byleave("runs", "show", asked.run, "--format", "json").json["state"] == "done"


NEXT_MIGRATION = """
from alembic import op

revision, down_revision = "9000", "{last}"

def upgrade():
    op.execute("UPDATE runs SET title = 'migrated'")
"""


def test_an_older_backup_goes_through_the_migrations(
    each_database, runtime, load, elsewhere, file, tmp_path
):
    load([issue(1, "2024-01-02", "Exporter crashes")])
    a_run(runtime)
    byleave("admin", "backup", file)
    later = shutil.copytree(Path(package.__file__).parent, tmp_path / "later" / "byleave")
    migration = NEXT_MIGRATION.format(last=known_versions()[-1])
    (later / "store" / "migrations" / "versions" / "9000_next.py").write_text(migration)
    elsewhere(each_database)
    upgraded = {**os.environ, "PYTHONPATH": str(later.parent)}
    result = byleave_process("admin", "restore", file, env=upgraded)
    assert result.code == 0, result.err
    assert "migrated" in byleave_process("runs", "list", env=upgraded).out


def test_a_move_there_and_back_keeps_everything(filled, postgres_socket, elsewhere, monkeypatch):
    approved, url = a_proposal(filled, "approved"), new_database(postgres_socket)
    before = everything(filled, "audit")
    assert "in use" in byleave("admin", "move", url).err
    filled.database.close()
    assert "Every other machine needs" in byleave("admin", "move", url).err
    assert gate_of(filled).find(approved).state == "unconfirmed"

    back = elsewhere()
    monkeypatch.setenv("BYLEAVE_DATABASE_URL", url)
    assert found("crashing")
    assert byleave("admin", "move", back.database.url).code == 0
    assert everything(back, "audit") == before


@pytest.mark.parametrize(
    ("url", "says"), [("mysql://x/y", "not understood"), ("", "not understood"), (None, "create")]
)
def test_a_move_to_nowhere_says_so(runtime, postgres_socket, url, says):
    a_run(runtime)
    url = f"postgresql://byleave@/absent?host={postgres_socket}" if url is None else url
    assert says in byleave("admin", "move", url).err


def test_text_that_postgresql_cannot_hold_is_mended(runtime, elsewhere, file):
    with runtime.database.write() as connection:
        audit.record(connection, runtime.scope, audit.Event("tool.call", "a\0b"))
    byleave("admin", "backup", file)
    new = elsewhere("postgresql")
    byleave("admin", "restore", file)
    with new.database.read() as connection:
        assert audit.entries(connection, new.scope, action="tool")[0].subject == "a\ufffdb"
