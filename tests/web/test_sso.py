"""Single sign-on in Chromium, against a provider on loopback."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from byleave.accounts import sso
from byleave.core.identity import now
from tests.support.browser import check_accessible
from tests.support.provider import key, providing
from tests.support.server import IDLE, serving


@pytest.fixture
def company(new_store):
    own = {**new_store(), "BYLEAVE_SSO_PASSWORDS": "false", **IDLE}
    with providing() as provider:
        provider.person = {"sub": "1", "email": "ann@corp.test", "email_verified": False}
        with serving(own | provider.variables | {"BYLEAVE_SSO_DOMAINS": "corp.test"}) as server:
            yield server, provider


def test_a_shared_link_leads_through_the_provider(company, visit):
    server, provider = company
    visitor = visit(server, "/settings/account", role=None)
    visitor.allow(f"status of 40[13]|another host: {provider.url}/authorize")
    page, addresses = visitor.page, []
    page.on("request", lambda request: addresses.append(request.url))
    button = page.get_by_role("button", name="Continue with single sign-on")
    expect(button).to_be_visible()
    expect(page.get_by_label("Password", exact=True)).to_be_hidden()
    check_accessible(page)
    button.click()
    expect(page.get_by_text("no verified email")).to_be_visible()

    provider.person["email_verified"] = True
    page.get_by_role("link", name="Go to sign in").click()
    button.click()
    expect(page.get_by_role("main").get_by_text("ann@corp.test")).to_be_visible()
    expect(page).to_have_url(f"{server.url}/settings/account")
    page.reload()
    expect(page.get_by_role("main").get_by_text("ann@corp.test")).to_be_visible()
    expect(page.get_by_role("button", name="Change password")).to_have_count(0)

    page.goto([each for each in addresses if "/welcome/sso?" in each][-1])
    expect(page.get_by_text("This sign-in is over")).to_be_visible()


def test_no_wrong_replayed_or_expired_reply_signs_in(company, visit, monkeypatch):
    server, provider = company
    visitor = visit(server, "/", role=None)
    visitor.allow(f"status of 401|another host: {provider.url}/authorize")
    page, ann = visitor.page, provider.person | {"email_verified": True}

    def is_refused(words):
        expect(page.get_by_role("alert")).to_contain_text(words)
        assert "byleave_refresh" not in {one["name"] for one in visitor.context.cookies()}
        page.get_by_role("link", name="Go to sign in").click()

    def sign_in(**claims):
        provider.person = ann | claims
        page.get_by_role("button", name="Continue with single sign-on").click()

    for wrong in ({"aud": "other"}, {"iss": "https://b.test"}, {"nonce": "old"}, {"exp": 10**6}):
        sign_in(**wrong)
        is_refused("reply is not valid")
    spent = page.request.post("/api/v1/auth/sso/begin").json()["url"]
    back = page.request.get(spent, max_redirects=0).headers["location"]
    provider.codes.clear()
    for address, words in (
        (back, "used or expired"),
        (f"{back}x", "began elsewhere"),
        ("/welcome/sso?error=access_denied&error_description=Call+us", "did not sign you in"),
    ):
        page.goto(address)
        is_refused(words)
    provider.signing = (key("other"), "RS256")
    sign_in()
    is_refused("reply is not valid")
    provider.reset()
    monkeypatch.setattr(sso, "now", lambda: now() - timedelta(minutes=11))
    sign_in()
    is_refused("This sign-in is over")
