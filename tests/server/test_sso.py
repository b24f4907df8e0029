"""Single sign-on, against a provider on loopback."""

from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit

import pytest

from byleave.accounts import links, people, signing_in, sso
from byleave.core.errors import InputError
from byleave.core.identity import now
from tests.support.provider import SECRET, key, providing
from tests.support.server import IDLE, PASSWORD, serving

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def running_provider():
    with providing() as running:
        yield running


@pytest.fixture
def provider(running_provider):
    running_provider.reset()
    return running_provider


@pytest.fixture(scope="module")
def site(module_variables, running_provider):
    domains = {"BYLEAVE_SSO_DOMAINS": "Corp.test"}
    with serving(module_variables | running_provider.variables | domains) as served:
        served.user()
        yield served


@pytest.fixture
def start(provider, tmp_path):
    def with_settings(**given):
        variables = {f"BYLEAVE_SSO_{name.upper()}": value for name, value in given.items()}
        return serving({"BYLEAVE_HOME": str(tmp_path), **IDLE, **provider.variables, **variables})

    return with_settings


def person(email, **claims):
    return {"sub": f"id of {email}", "email": email, "email_verified": True, **claims}


def reply_to(browser):
    url = browser.post("/auth/sso/begin").json()["url"]
    back = browser.get(url).headers["location"]
    return dict(parse_qsl(urlsplit(back).query))


def enter(site, provider, claims, browser=None):
    provider.person, browser = claims, browser or site.client()
    return browser.post("/auth/sso/finish", json=reply_to(browser))


def me(site, answer):
    assert answer.status_code == 200, answer.text
    return site.client(answer.json()["access_token"]).get("/me").json()


def test_it_is_off_unless_set(start):
    with start(issuer="") as site:
        assert site.stranger.get("/auth/methods").json() == {"sso": False, "passwords": True}
        assert site.stranger.post("/auth/sso/begin").status_code == 404


@pytest.mark.parametrize(
    "given", [{"client_id": ""}, {"issuer": "http://id.test"}, {"issuer": "", "passwords": "off"}]
)
def test_half_set_it_refuses_to_start(start, given):
    with pytest.raises(InputError, match="BYLEAVE_SSO_ISSUER"), start(**given):
        pass


def test_a_wrong_secret_or_issuer_is_named(start, provider):
    with start(client_secret="mistyped") as site:
        assert "client id or secret" in enter(site, provider, person("a@corp.test")).text
    with start(issuer=f"{provider.url}/other") as site:
        assert "calls itself" in site.stranger.post("/auth/sso/begin").text


def test_a_listed_domain_joins_and_then_only_the_subject_counts(site, provider):
    first = me(site, enter(site, provider, person("Ann@corp.test", sub="1", name="Ann")))
    shown = [first[name] for name in ("email", "name", "role", "invited", "has_password")]
    assert shown == ["ann@corp.test", "Ann", "viewer", False, False]
    assert me(site, enter(site, provider, person("admin@default.test", sub="1"))) == first
    assert enter(site, provider, person("ann@corp.test", sub="2")).status_code == 403


@pytest.mark.parametrize(
    "claims",
    [
        *(person("admin@default.test", email_verified=said) for said in (False, "false", None)),
        person("admin@default.test", email_verified=False, xms_edov=True),
        person("new@corp.test", email_verified=False),
        *map(person, ("a@notcorp.test", "a@sub.corp.test", "a@b@corp.test", "\u212a@corp.test")),
        {"sub": "no email"},
    ],
)
def test_who_is_refused(site, provider, claims):
    before = people.list_users(site.runtime())
    assert enter(site, provider, claims).status_code == 403
    assert people.list_users(site.runtime()) == before
    assert claims.get("email", "no email") in str(site.user().get("/audit").json())


def test_a_verified_email_reaches_its_account_in_one_organisation_only(site, provider):
    own = site.user("engineer").get("/me").json()
    assert me(site, enter(site, provider, person(own["email"]))) == own
    site.user(org="other")
    assert enter(site, provider, person("admin@other.test")).status_code == 403


def test_an_invitation_is_spent_and_expires(site, provider, monkeypatch):
    def invite(email):
        body = {"email": email, "role": "engineer", "repositories": []}
        return site.user().post("/users", json=body).json()["link"]["url"].partition("#")[2]

    token = invite("guest@else.test")
    guest = me(site, enter(site, provider, person("guest@else.test")))
    assert (guest["role"], guest["repositories"]) == ("engineer", [])
    assert site.stranger.post("/auth/link", json={"token": token}).status_code == 404
    monkeypatch.setattr(links, "_INVITATION", timedelta(seconds=-1))
    invite("late@else.test")
    assert "expired" in enter(site, provider, person("late@else.test")).text


@pytest.mark.parametrize(
    "wrong",
    [
        {"iss": "https://other.test"},
        {"aud": "other"},
        {"aud": ["byleave", "other"], "azp": "other"},
        {"nonce": "of an earlier sign-in"},
        {"exp": 1_000_000},
        {"nbf": 99_000_000_000},
        {"sub": ""},
        *({name: None} for name in ("iss", "aud", "nonce", "exp", "sub")),
    ],
    ids=str,
)
def test_a_wrong_or_expired_token_is_refused(site, provider, wrong):
    def refusals():
        found = site.user().get("/audit", params={"subject": "unknown"}).json()["items"]
        return [one["details"]["cause"] for one in found]

    before = refusals()
    assert enter(site, provider, person("bob@corp.test", **wrong)).status_code == 401
    assert refusals()[1:] == before
    assert any(name in refusals()[0] for name in wrong) or "token" in refusals()[0]


@pytest.mark.parametrize("algorithm", ["RS256", "HS256", "none"])
def test_only_the_providers_key_signs(site, provider, algorithm):
    provider.signing = ({"RS256": key("other"), "HS256": SECRET}.get(algorithm), algorithm)
    assert enter(site, provider, person("bob@corp.test")).status_code == 401


def test_a_reply_works_once_in_its_own_browser_and_in_time(site, provider, monkeypatch):
    def finish(client, body, **headers):
        return client.post("/auth/sso/finish", json=body, headers=headers).status_code

    provider.person, own, other = person("bob@corp.test"), site.client(), site.client()
    reply, theirs = reply_to(own), reply_to(other)
    cookie = f"byleave_sso={own.cookies['byleave_sso']}"
    assert finish(site.client(), reply) == finish(other, reply) == 401
    assert finish(own, reply | {"state": "é"}) == 401
    assert finish(own, reply | {"code": theirs["code"]}) == 401
    assert finish(own, reply, **{"sec-fetch-site": "cross-site"}) == 403
    assert finish(own, reply) == 200
    assert "byleave_sso" not in own.cookies
    assert finish(own, reply) == finish(site.client(), reply, cookie=cookie) == 401
    monkeypatch.setattr(sso, "now", lambda: now() - timedelta(minutes=11))
    assert finish(own, reply_to(own)) == 401


def test_userinfo_fills_a_thin_token_for_the_same_person_and_address(site, provider):
    provider.userinfo = person("thin@corp.test", sub="thin")
    assert enter(site, provider, {"sub": "another"}).status_code == 401
    assert enter(site, provider, {"sub": "thin", "email": "admin@default.test"}).status_code == 403
    assert me(site, enter(site, provider, {"sub": "thin"}))["email"] == "thin@corp.test"


def test_refreshing_does_not_outlast_the_hours(site, provider, monkeypatch):
    browser, ends = site.client(), []
    enter(site, provider, person("bob@corp.test"), browser)
    for hours in (1, 2):
        monkeypatch.setattr(signing_in, "now", lambda hours=hours: now() + timedelta(hours=hours))
        assert browser.post("/auth/refresh", json={}).status_code == 200
        ends.append(site.site.keys.claims("refresh", browser.cookies["byleave_refresh"])["exp"])
    assert ends[0] == ends[1] <= (now() + timedelta(hours=24)).timestamp()


def test_groups_set_the_role_at_each_sign_in(start, provider):
    with start(domains="corp.test", admin_groups="leads", engineer_groups="devs") as site:

        def role(name, groups):
            return me(site, enter(site, provider, person(f"{name}@corp.test", groups=groups)))[
                "role"
            ]

        assert role("ann", ["devs", "leads"]) == "admin"
        assert links.first_admin_link(site.runtime(), site.url) is None
        assert role("ann", []) == "admin"
        assert role("bob", "leads") == "admin"
        roles = [role("ann", groups) for groups in (["devs"], "misleads", ["leads"], None)]
        assert roles == ["engineer", "viewer", "admin", "viewer"]
        guest = {"email": "cy@corp.test", "role": "viewer", "repositories": []}
        site.user().post("/users", json=guest).raise_for_status()
        assert role("cy", ["leads"]) == "engineer"
        too_many = person("bob@corp.test", _claim_names={"groups": "elsewhere"})
        assert "left your groups out" in enter(site, provider, too_many).text


def test_passwords_off_and_the_way_back(start, provider):
    login = {"email": "admin@default.test", "password": PASSWORD}
    with start() as site:
        site.user()
        old = site.stranger.post("/auth/login", json=login).json()["refresh_token"]
    with start(passwords="false") as site:

        def redeem(url):
            body = {"token": url.partition("#")[2], "password": PASSWORD}
            return site.stranger.post("/auth/redeem", json=body)

        assert site.stranger.post("/auth/login", json=login).status_code == 401
        assert site.stranger.post("/auth/refresh", json={"refresh_token": old}).status_code == 401
        assert site.user(org="other").get("/me").status_code == 200
        admin = site.client(enter(site, provider, person(login["email"])).json()["access_token"])
        change = {"current": PASSWORD, "password": PASSWORD}
        assert admin.post("/auth/password", json=change).status_code == 403
        url = admin.post("/users", json={"email": "a@b.test", "role": "admin"}).json()["link"][
            "url"
        ]
        assert redeem(url).status_code == 403
        assert redeem(url.replace("#", "#operator_")).status_code == 404
        link = links.password_link(site.runtime(), login["email"], site.url, operator=True)
        renewal = {"refresh_token": redeem(link.url).json()["refresh_token"]}
        assert me(site, site.stranger.post("/auth/refresh", json=renewal))["role"] == "admin"
        assert redeem(link.url).status_code == 404


BASIC, POST = "client_secret_basic", "client_secret_post"


@pytest.mark.parametrize(
    ("offered", "registered"),
    [([BASIC], BASIC), ([POST], POST), ([BASIC, POST], POST), ([BASIC, POST], "none")],
)
def test_each_way_of_proving_the_client(start, offered, registered):
    with providing(token_endpoint_auth_methods_supported=offered) as provider:
        provider.method, provider.secret = registered, "a+b/c=d:e%f&é~"
        secret = "" if registered == "none" else provider.secret
        with start(issuer=provider.url, client_secret=secret, domains="corp.test") as site:
            assert enter(site, provider, person("ann@corp.test")).status_code == 200


def test_a_token_may_be_for_others_too_if_it_was_issued_to_byleave(site, provider):
    shared = person("bob@corp.test", aud=["other", "byleave"], azp="byleave")
    assert enter(site, provider, shared).status_code == 200


def test_a_reply_works_once_though_the_provider_would_take_its_code_again(site, provider):
    provider.person, provider.spends_codes, browser = person("bob@corp.test"), False, site.client()
    reply = reply_to(browser)
    copied = {"cookie": f"byleave_sso={browser.cookies['byleave_sso']}"}
    tries = (site.client().post("/auth/sso/finish", json=reply, headers=copied) for _ in range(2))
    assert [one.status_code for one in tries] == [200, 401]


def test_over_https_only_a_cookie_that_no_other_host_can_set_counts(provider, tmp_path):
    own = {"BYLEAVE_HOME": str(tmp_path), "BYLEAVE_SERVER_URL": "https://byleave.test"}
    with serving(own | IDLE | provider.variables | {"BYLEAVE_SSO_DOMAINS": "corp.test"}) as site:
        provider.person, begun = person("ann@corp.test"), site.stranger.post("/auth/sso/begin")
        cookie, *marks = begun.headers["set-cookie"].split("; ")
        assert cookie.startswith("__Host-byleave_sso=")
        assert set(marks) == {"HttpOnly", "Max-Age=600", "Path=/", "SameSite=strict", "Secure"}
        back = urlsplit(site.stranger.get(begun.json()["url"]).headers["location"])
        assert back[:3] == ("https", "byleave.test", "/welcome/sso")

        def finish(cookie):
            reply, headers = dict(parse_qsl(back.query)), {"cookie": cookie}
            return site.client().post("/auth/sso/finish", json=reply, headers=headers)

        assert finish(cookie.removeprefix("__Host-")).status_code == 401
        granted = finish(cookie).raise_for_status().headers.get_list("set-cookie")
        assert ["Secure" in one for one in granted] == [True, True]


def test_after_a_change_of_issuer_the_old_subjects_open_nothing(start, provider):
    with start(domains="corp.test") as site:
        ann = me(site, enter(site, provider, person("ann@corp.test", sub="1")))
    with providing() as new, start(issuer=new.url) as site:
        assert enter(site, new, person("eve@else.test", sub="1")).status_code == 403
        unproved = person("ann@corp.test", sub="1", email_verified=False)
        assert enter(site, new, unproved).status_code == 403
        assert (
            enter(site, new, person("ann@corp.test", sub="1", iss=provider.url)).status_code == 401
        )
        assert me(site, enter(site, new, person("ann@corp.test", sub="2"))) == ann


def test_somebody_who_was_removed_needs_an_invitation(site, provider):
    gone = person("gone@corp.test")
    site.user().delete(f"/users/{me(site, enter(site, provider, gone))['id']}").raise_for_status()
    assert enter(site, provider, gone).status_code == 403
    site.user().post("/users", json={"email": gone["email"], "role": "viewer", "repositories": []})
    assert me(site, enter(site, provider, gone))["repositories"] == []


def test_the_first_few_codes_that_the_provider_refuses_are_logged(start):
    with start() as site:
        browser = site.client()
        made_up = reply_to(browser) | {"code": "made up"}
        for _ in range(7):
            assert browser.post("/auth/sso/finish", json=made_up).status_code == 401
        logged = site.user().get("/audit", params={"actor": "sso"}).json()["items"]
        assert ["used or expired" in one["details"]["cause"] for one in logged] == [True] * 5
