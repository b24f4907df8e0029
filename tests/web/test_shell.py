import gzip

import pytest
from playwright.sync_api import expect

from byleave.accounts.links import first_admin_link
from byleave.accounts.people import add_user
from tests.support.browser import PHONE, check_accessible, expect_no_modal, modal
from tests.support.server import PASSWORD

pytestmark = pytest.mark.slow


def heading(page, name):
    return page.get_by_role("heading", name=name, exact=True)


def submit_password(page, password=PASSWORD):
    page.get_by_label("Password").fill(password)
    page.get_by_label("Password").press("Enter")


def reopen_the_stream(page):
    """The inbox's, as coming back to the tab does."""
    for hidden in ("true", "false"):
        page.evaluate(f"""Object.defineProperty(document, "hidden",
            {{value: {hidden}, configurable: true}});
            document.dispatchEvent(new Event("visibilitychange"))""")


def test_the_first_run_makes_an_admin(idle_server, visit):
    link = first_admin_link(idle_server.runtime("new"), idle_server.url)
    page = visit(idle_server, link.url, role=None).page
    page.get_by_label("Email").fill("first@example.com")
    page.get_by_label("Type it again").fill(PASSWORD)
    check_accessible(page)
    submit_password(page)
    expect(heading(page, "Inbox")).to_be_visible()
    expect(page.get_by_role("button", name="Account")).to_contain_text("new · Admin")
    assert page.url == f"{idle_server.url}/"
    check_accessible(page)


def test_signing_in_leads_on_and_signing_out_reaches_every_tab(idle_server, visit):
    for org in ("one", "two"):
        add_user(idle_server.runtime(org), "both@example.com", "viewer", PASSWORD)
    visitor = visit(idle_server, "/runs", role=None)
    page = visitor.page
    page.get_by_label("Email").fill("both@example.com")
    check_accessible(page)
    assert not visitor.complaints()
    visitor.allow("status of 40[01].*/auth/login")
    submit_password(page, "a wrong guess")
    expect(page.get_by_role("alert")).to_contain_text("is wrong")
    submit_password(page)
    page.get_by_label("Organisation").fill("two")
    submit_password(page)
    expect(heading(page, "Runs")).to_be_visible()

    (cookie,) = visitor.context.cookies()
    assert cookie["httpOnly"]
    readable = page.evaluate("JSON.stringify([localStorage, sessionStorage, document.cookie])")
    assert "eyJ" not in readable  # Every JSON Web Token starts so.

    other = visitor.context.new_page()
    other.goto("/runs")
    other.get_by_role("button", name="Account").click()
    visitor.allow("status of 401")  # A request may be on its way as the sign-in ends.
    other.get_by_role("menuitem", name="Sign out").click()
    expect(heading(other, "Sign in")).to_be_visible()
    expect(heading(page, "Sign in")).to_be_visible()
    assert visitor.context.cookies() == []


def test_an_ended_sign_in_keeps_typed_text(idle_server, visit):
    visitor = visit(idle_server, "/ask", "engineer")
    page, box = visitor.page, visitor.page.get_by_role("main").get_by_role("textbox")
    box.fill("Which bugs are the oldest?")
    visitor.allow("status of 401")
    visitor.context.request.post("/api/v1/auth/logout", data={})
    reopen_the_stream(page)
    dialog = modal(page, "Sign in again")
    expect(dialog).to_be_visible()
    check_accessible(page)
    submit_password(dialog)
    expect_no_modal(page)
    expect(box).to_have_value("Which bugs are the oldest?")
    page.reload()
    expect(box).to_have_value("Which bugs are the oldest?")


def test_the_next_user_finds_no_draft(idle_server, visit):
    idle_server.user("viewer")
    visitor = visit(idle_server, "/ask", "engineer")
    page = visitor.page
    page.get_by_role("main").get_by_role("textbox").fill("A private thought")
    visitor.allow("status of 401")
    page.get_by_role("button", name="Account").click()
    page.get_by_role("menuitem", name="Sign out").click()
    page.get_by_label("Email").fill("viewer@default.test")
    assert "private" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    submit_password(page)
    page.get_by_role("navigation", name="Main").get_by_role("link", name="Ask").click()
    expect(page.get_by_role("main").get_by_role("textbox")).to_have_value("")


def test_tabs_that_refresh_at_once_stay_signed_in(idle_server, visit):
    visitor = visit(idle_server)
    expect(heading(visitor.page, "Inbox")).to_be_visible()
    tabs = [visitor.context.new_page() for _ in range(2)]
    for tab in tabs:
        tab.goto("/runs", wait_until="commit")
    for tab in tabs:
        expect(heading(tab, "Runs")).to_be_visible()
    visitor.page.get_by_role("link", name="Decided").click()
    expect(heading(visitor.page, "Nothing is decided yet")).to_be_visible()


def test_a_lost_server_is_told_of_until_it_is_back(idle_server, visit):
    visitor = visit(idle_server)
    page, stale = visitor.page, visitor.page.get_by_text("This may be out of date")
    expect(heading(page, "No repository is connected")).to_be_visible()
    visitor.allow("ERR_FAILED")
    page.route("**/api/**", lambda route: route.abort())
    reopen_the_stream(page)
    expect(stale).to_be_visible()
    page.unroute("**/api/**")
    reopen_the_stream(page)
    expect(stale).to_be_hidden()


def test_a_chosen_theme_lasts_on_a_phone(idle_server, visit):
    page = visit(idle_server, viewport=PHONE).page
    page.get_by_role("button", name="Account").click()
    page.get_by_role("menuitemradio", name="Dark").click()
    page.reload()
    expect(heading(page, "Inbox")).to_be_visible()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    check_accessible(page)


def test_a_chunk_that_an_upgrade_removed_asks_for_a_reload(idle_server, visit):
    visitor = visit(idle_server)
    page = visitor.page
    expect(heading(page, "Inbox")).to_be_visible()
    visitor.allow("/assets/")
    page.route("**/assets/*", lambda route: route.fulfill(status=404))
    page.get_by_role("navigation", name="Main").get_by_role("link", name="Runs").click()
    expect(heading(page, "Reload to open this page")).to_be_visible()
    page.unroute("**/assets/*")
    page.get_by_role("button", name="Reload").click()
    expect(heading(page, "Runs")).to_be_visible()


def test_the_first_load_is_at_most_300_kb_gzipped(idle_server, visit):
    page = visit(idle_server).page
    expect(heading(page, "Inbox")).to_be_visible()
    loaded = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    files = {page.url, *(url for url in loaded if "/api/" not in url)}
    size = sum(len(gzip.compress(idle_server.stranger.get(url).content)) for url in files)
    assert 50_000 < size <= 300_000
