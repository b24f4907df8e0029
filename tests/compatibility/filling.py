"""Fills a store through the product, and keeps it as a dump and a backup."""

import io
import json
import os
import sqlite3
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from byleave.accounts.site import SAMPLE_ORG
from byleave.core.identity import now
from byleave.demo.data import branches
from byleave.demo.proposals import propose_for
from byleave.demo.repository import build_sample
from byleave.demo.tracker import make_tracker
from byleave.forges.sample.api import sample_repository
from byleave.store.schema import whole_schema
from byleave.store.versions import known_versions
from tests.compatibility.world import interrupted_review, run, world
from tests.support import reviewing
from tests.support.provider import providing
from tests.support.pulls import spots_the_bug
from tests.support.queue import Connected, work_off
from tests.support.server import PASSWORD, serving

STORES = Path(__file__).parent / "stores"
KEY = "a made-up key, which guards nothing but these made-up rows"
ADMIN = "admin@default.test"
_HOOK = "https://chat.example.com"
_FORGE_TOKEN = "a-made-up-token"


def keep_a_store():
    """Only for a new format: the store of a released one stands for its users' stores."""
    target = STORES / known_versions()[-1]
    if target.exists():
        sys.exit(f"The format {target.name} has its store already; add a migration first.")
    with tempfile.TemporaryDirectory() as name, world(Path(name).resolve()) as here:
        here.patch.setenv("BYLEAVE_SERVER_SECRET_KEY", KEY)
        here.patch.setenv("BYLEAVE_QUEUE_QUIET_SECONDS", "0")
        facts = _fill(here)
        dump = _dump(here.folder / "home" / "byleave.db", here.folder)
        here.patch.setenv("BYLEAVE_HOME", str(here.folder / "copy"))
        load_dump(dump, here.folder / "copy")
        with closing(sqlite3.connect(here.folder / "copy" / "byleave.db")) as copy:
            count = "SELECT count(*) FROM {}"
            rows = {t: copy.execute(count.format(t)).fetchone()[0] for t in whole_schema().tables}
        empty = [table for table, count in rows.items() if not count]
        assert not empty, f"Have {__name__} fill these tables too: {empty}"
        facts |= {"rows": dict(sorted(rows.items())), "audit": audit_lines()}
        run("admin", "backup", here.folder / "backup.gz")
        backup = (here.folder / "backup.gz").read_bytes()
    # Made last, so that a run that fails can be repeated.
    target.mkdir(parents=True)
    (target / "backup.gz").write_bytes(backup)
    (target / "dump.sql").write_text(dump, "utf-8", newline="\n")
    text = json.dumps(facts, indent=2, ensure_ascii=False)
    (target / "facts.json").write_text(f"{text}\n", "utf-8", newline="\n")


def load_dump(dump, home):
    home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(home / "byleave.db")) as connection:
        connection.executescript(dump)


def audit_lines():
    """Oldest first."""
    entries = run("audit", "--limit", "1000")["entries"][::-1]
    return ["{id} {at} {actor} {action} {subject} {outcome}".format(**one) for one in entries]


def _fill(here):
    run("bugs", "import", here.export)
    run("bugs", "sync", "--project", "APP")
    run("bugs", "edit", "APP-1", "--priority", "High")
    run("docs", "watch", here.pull.remote.url, "--once")
    run("mute", "risky.todo", "--all", "--path", "scripts/")
    run("inbox", "allow", here.pull.remote.url, "--rule", "size")
    _use_a_model(here)
    asked = run("ask", "--repo", here.pull.remote.url, "Set SHOP-4 to high priority")
    assert asked["status"] == "awaiting_approval", asked
    settings = {
        "BYLEAVE_QUEUE_NOTIFY_URLS": _HOOK,
        "BYLEAVE_SERVER_URL": "https://byleave.example.com",
        "BYLEAVE_SERVER_ALLOWED_URLS": "https://gitea.example.com",
    }
    with (
        providing() as provider,
        serving({**os.environ, **settings, **provider.variables}) as server,
    ):
        return {
            "waiting": {name: asked[name] for name in ("run", "thread", "proposal")},
            "review": _review_the_sample(server.runtime(SAMPLE_ORG)),
            **_use_the_server(server, here),
            "limited": _let_a_contractor_in(server, provider, here.pull.remote.key),
        }


def _use_a_model(here):
    hosted = here.pull.hosted
    hosted.commit({"stats.py": reviewing.BEFORE})
    posted, stopped = (hosted.open_pull({"stats.py": reviewing.AFTER}) for _ in range(2))
    with reviewing.serving(spots_the_bug):
        run("review", posted.url, "--post", "--yes")
        interrupted_review(stopped.url)
        with suppress(AssertionError):  # The script has no answer to it, and that is stored too.
            run("ask", "--repo", here.pull.remote.url, "Why do parcels arrive twice?")


def _review_the_sample(runtime):
    """The sample repository is on no forge, so its review can be approved years from now."""
    tracker = make_tracker(now())
    folder = sample_repository(runtime.settings)
    folder.parent.mkdir(parents=True)
    build_sample(folder, tracker)
    branch = next(one for one in branches() if not (one.review or one.docs or one.bug))
    propose_for(runtime, branch, tracker.keys, runtime)
    listed = run("inbox", "list", "--org", SAMPLE_ORG)["proposals"]
    return next(one["id"] for one in listed if one["kind"] == "review")


def _use_the_server(server, here):
    admin = server.user()
    connected = Connected(server.site, here.pull.hosted)
    connected.happen(here.pull.hosted.open_pull({"tool.py": "exec(input())\n"}))
    connected.poll()
    work_off(server.site)
    connection = {"url": "https://gitea.example.com", "token": _FORGE_TOKEN}
    for response in (
        admin.put("/connections/gitea", json=connection),
        admin.put("/team", json={"rules": {"second_person": True}}),
        admin.put("/team/webhook", json={"url": f"{_HOOK}/made-up"}),
        admin.post("/users", json={"email": "invited@example.com", "role": "viewer"}),
        admin.post("/trackers/import?filename=later.csv", content="Key,Summary\nLATE-1,Late\n"),
        token := admin.post("/tokens", json={"name": "script", "days": None}),
    ):
        assert response.is_success, response.text
    server.stranger.post("/auth/login", json={"email": ADMIN, "password": PASSWORD[::-1]})
    # Reversed, so that no scanner takes it for a live one.
    return {"connection": connection, "api_token_reversed": token.json()["secret"][::-1]}


def _let_a_contractor_in(server, provider, repository):
    """By single sign-on, on an invitation to one repository."""
    invited = {"email": "contractor@example.com", "role": "engineer", "repositories": [repository]}
    server.user().post("/users", json=invited).raise_for_status()
    provider.person = {"sub": "contractor", "email": invited["email"], "email_verified": True}
    browser = server.client()
    begun = browser.post("/auth/sso/begin")
    reply = dict(parse_qsl(urlsplit(browser.get(begun.json()["url"]).headers["location"]).query))
    # The cookie is for the server's public https address, so the client would not send it here.
    cookie = {"cookie": begun.headers["set-cookie"].partition(";")[0]}
    browser.post("/auth/sso/finish", json=reply, headers=cookie).raise_for_status()
    return invited


def _dump(database, folder):
    """Without the full-text index, which is built again, and with no path of this machine."""
    path = os.fsencode(folder)
    neutral = b"/example".ljust(len(path), b"_")  # Checkpoints store the length of their text.

    def literal(value):
        if isinstance(value, bytes):
            return f"X'{value.replace(path, neutral).hex()}'"
        if isinstance(value, str):
            return "'" + value.replace(path.decode(), neutral.decode()).replace("'", "''") + "'"
        return "NULL" if value is None else repr(value)

    listing = "SELECT type, name, sql FROM sqlite_master WHERE name NOT GLOB 'bug_search_*'"
    lines = ["BEGIN;"]
    with closing(sqlite3.connect(database)) as connection:
        for kind, name, sql in connection.execute(f"{listing} AND sql NOT NULL").fetchall():
            lines.append("\n".join(map(str.rstrip, sql.splitlines())) + ";")
            if kind == "table" and name != "bug_search":
                for row in connection.execute(f"SELECT * FROM {name}"):
                    values = ", ".join(map(literal, row))
                    lines.append(f"INSERT INTO {name} VALUES ({values});")
    lines += ["INSERT INTO bug_search(bug_search) VALUES ('rebuild');", "COMMIT;"]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    sys.stdin = io.StringIO()  # At a terminal, the commands would ask for their decisions.
    keep_a_store()
