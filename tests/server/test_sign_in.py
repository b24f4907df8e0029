import os
import stat
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import count

import jwt
import pytest

from byleave.accounts.keys import KEY_FILE, KEY_VARIABLE
from byleave.accounts.links import first_admin_link
from byleave.accounts.site import Site
from byleave.accounts.team_rules import show_team
from byleave.core.errors import InputError
from byleave.core.identity import now
from byleave.core.settings import load_settings
from byleave.store import teams
from byleave.store.tables.accounts import api_tokens, password_links, users
from tests.support.cli import byleave, byleave_process
from tests.support.server import PASSWORD

pytestmark = pytest.mark.slow

_orgs = count()


@pytest.fixture
def org():
    return f"org{next(_orgs)}"


def log_in(server, email, password=PASSWORD, **more):
    return server.client().post("/auth/login", json={"email": email, "password": password, **more})


def redeem(server, url, **more):
    body = {"token": url.partition("#")[2], "password": PASSWORD, **more}
    return server.client().post("/auth/redeem", json=body)


def role_of(client):
    answer = client.get("/me")
    return answer.json().get("role", answer.status_code)


def test_the_first_admin_comes_from_a_link_that_works_once(shared_server, org):
    runtime = shared_server.runtime(org)
    first, second = (first_admin_link(runtime, shared_server.url).url for _ in range(2))
    page = shared_server.stranger.get(first)
    assert "script-src 'self';" in page.headers["content-security-policy"]
    assert redeem(shared_server, first, email="a@b.test", password="short").status_code == 400
    assert redeem(shared_server, first).status_code == 400
    with ThreadPoolExecutor(4) as pool:
        links = [first, second] * 2
        raced = list(pool.map(lambda url: redeem(shared_server, url, email=f"a@{org}.test"), links))
    assert sorted(answer.status_code for answer in raced) == [200, 404, 404, 404]
    assert log_in(shared_server, f" A@{org}.Test").status_code == 200
    assert first_admin_link(runtime, shared_server.url) is None


def test_an_invitation_and_then_a_reset(shared_server, org):
    admin, email = shared_server.user(org=org), f"new@{org}.test"
    invited = admin.post("/users", json={"email": email, "role": "engineer"}).json()
    assert log_in(shared_server, email, "").status_code == 401
    user = shared_server.client(
        redeem(shared_server, invited["link"]["url"]).json()["access_token"]
    )
    assert role_of(user) == "engineer"
    replaced, reset = (admin.post(f"/users/{email}/link").json()["url"] for _ in range(2))
    assert redeem(shared_server, replaced).status_code == 404
    assert redeem(shared_server, reset, password="pâsswörd").status_code == 200
    assert role_of(user) == 401
    assert log_in(shared_server, email, "pa\u0302sswo\u0308rd").status_code == 200


def test_links_and_tokens_expire_and_are_stored_as_digests(shared_server, org):
    admin = shared_server.user(org=org)
    link = admin.post(f"/users/admin@{org}.test/link").json()["url"]
    secret = admin.post("/tokens", json={"name": "ci"}).json()["secret"]
    with shared_server.site.database.write() as connection:
        stored = [connection.execute(t.select()).all() for t in (password_links, api_tokens, users)]
        for table in (password_links, api_tokens):
            connection.execute(table.update().where(table.c.org == org), {"expires_at": now()})
    assert not any(text in str(stored) for text in (link[-40:], secret[-40:], PASSWORD))
    assert stored[2][0].password.startswith("$argon2id$")
    assert redeem(shared_server, link).status_code == 404
    assert role_of(shared_server.client(secret)) == 401


def test_a_refresh_token_rotates_and_a_replayed_one_ends_the_sign_in(shared_server, org):
    shared_server.user(org=org)

    def refresh(grant):
        body = {"refresh_token": grant["refresh_token"]}
        return shared_server.stranger.post("/auth/refresh", json=body).json()

    first = log_in(shared_server, f"admin@{org}.test").json()
    second = refresh(first)
    assert refresh(first)["refresh_token"] == second["refresh_token"] != first["refresh_token"]
    third = shared_server.client(refresh(second)["access_token"])
    assert role_of(third) == "admin"
    assert refresh(first)["error"]["code"] == "unauthenticated"
    assert role_of(third) == 401


def test_a_cookie_keeps_the_refresh_token_from_scripts(shared_server, org):
    shared_server.user(org=org)
    browser, body = shared_server.client(), {"email": f"admin@{org}.test", "password": PASSWORD}
    answer = browser.post("/auth/login", json={**body, "cookie": True})
    assert answer.json()["refresh_token"] is None
    assert {"HttpOnly", "SameSite=strict"} <= set(answer.headers["set-cookie"].split("; "))
    assert role_of(browser) == 401
    assert browser.post("/auth/refresh", headers={"sec-fetch-site": "same-site"}).status_code == 403
    renewed = browser.post("/auth/refresh").json()
    assert renewed["refresh_token"] is None
    assert browser.post("/auth/logout").status_code == 204
    assert role_of(shared_server.client(renewed["access_token"])) == 401
    assert browser.post("/auth/refresh").status_code == 401


def test_only_a_fresh_access_token_of_this_server_counts(shared_server, org):
    shared_server.user(org=org)
    grant = log_in(shared_server, f"admin@{org}.test").json()
    claims = jwt.decode(grant["access_token"], options={"verify_signature": False})
    tokens = (
        grant["refresh_token"],
        jwt.encode(claims, None, "none"),
        jwt.encode(claims, "k" * 32),
        shared_server.site.keys.sign("access", now() - timedelta(seconds=1), sid=claims["sid"]),
    )
    assert [role_of(shared_server.client(token)) for token in tokens] == [401] * 4


def test_a_changed_role_and_a_removal_take_effect_at_once(shared_server, org):
    admin, user = shared_server.user(org=org), shared_server.user("engineer", org)
    token = shared_server.client(user.post("/tokens", json={"name": "ci"}).json()["secret"])
    seen = []
    for role in ("viewer", "admin"):
        admin.patch(f"/users/engineer@{org}.test", json={"role": role})
        seen.append((role_of(user), role_of(token)))
    admin.delete(f"/users/engineer@{org}.test")
    assert seen == [("viewer", "viewer"), ("admin", "engineer")]
    assert (role_of(user), role_of(token)) == (401, 401)


def test_a_token_cannot_rise_or_multiply(shared_server, org):
    viewer = shared_server.user("viewer", org)
    assert viewer.post("/tokens", json={"name": "a", "role": "admin"}).status_code == 403
    made = viewer.post("/tokens", json={"name": "a"}).json()
    token = shared_server.client(made["secret"])
    assert token.post("/tokens", json={"name": "b"}).status_code == 403
    address = f"/tokens/{made['token']['id']}"
    assert shared_server.user("engineer", org).delete(address).status_code == 404
    assert (viewer.delete(address).status_code, role_of(token)) == (204, 401)


def test_the_last_admin_stays_and_a_login_has_one_user(shared_server, org):
    admin, address = shared_server.user(org=org), f"/users/admin@{org}.test"
    shared_server.user("viewer", org)
    assert admin.patch(address, json={"role": "viewer"}).status_code == 409
    assert admin.delete(address).status_code == 409
    link = {"logins": {"github": "@Ann"}}
    assert admin.patch(address, json=link).json()["logins"] == {"github": "ann"}
    assert admin.patch(f"/users/viewer@{org}.test", json=link).status_code == 409


def test_a_new_password_ends_the_other_sign_ins(shared_server, org):
    user, body = shared_server.user(org=org), {"password": "another password"}
    assert user.post("/auth/password", json={**body, "current": "guess"}).status_code == 403
    grant = user.post("/auth/password", json={**body, "current": PASSWORD}).json()
    assert (role_of(user), role_of(shared_server.client(grant["access_token"]))) == (401, "admin")


@pytest.mark.parametrize("exists", [True, False])
def test_guessing_is_throttled_and_says_nothing_of_who_exists(shared_server, org, exists):
    shared_server.user(org=org, name="known" if exists else "somebody")
    with ThreadPoolExecutor(8) as pool:
        guesses = pool.map(lambda n: log_in(shared_server, f"known@{org}.test", str(n)), range(8))
    assert sorted(answer.status_code for answer in guesses) == [401] * 5 + [429] * 3
    right = log_in(shared_server, f"known@{org}.test")
    assert (right.status_code, int(right.headers["retry-after"]) > 0) == (429, True)


def test_the_command_adds_one_email_to_two_organisations(server, monkeypatch):
    monkeypatch.setenv("BYLEAVE_SERVER_PASSWORD_KIB", "16384")
    add = ("admin", "add-user", "ann@example.test", "--role", "engineer", "--org")
    typed = f"\ufeff{PASSWORD}\r\n".encode()
    assert byleave_process(*add, "a", "--password-stdin", stdin=typed).code == 0
    assert byleave(*add, "a").code == 2
    assert log_in(server, "ann@example.test").status_code == 200
    redeem(server, byleave(*add, "b", "--format", "json").json["link"])
    assert "a, b" in log_in(server, "ann@example.test").json()["error"]["message"]
    grant = log_in(server, "ann@example.test", org="b").json()
    assert server.client(grant["access_token"]).get("/me").json()["org"] == "b"


def test_a_wrong_or_missing_key_is_noticed(runtime, home):
    def fingerprint(**variables):
        settings = load_settings({**os.environ, **variables})
        return Site.open(settings, runtime.database).keys.fingerprint

    first, path = fingerprint(), home / KEY_FILE
    assert os.name == "nt" or stat.S_IMODE(path.stat().st_mode) == 0o600
    key = path.read_text()
    path.unlink()
    with pytest.raises(InputError, match="is missing"):
        fingerprint()
    with pytest.raises(InputError, match="not the one"):
        fingerprint(**{KEY_VARIABLE: "x" * 40})
    assert (fingerprint(**{KEY_VARIABLE: key}), path.exists()) == (first, False)
    with runtime.database.write() as connection:
        teams.change_team(connection, runtime.scope, sealed="by the lost key")
    assert [byleave("admin", "reset-key", *more).code for more in ((), ("--yes",))] == [2, 0]
    assert fingerprint() != first
    assert not show_team(runtime).notifies
