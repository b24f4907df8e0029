import json
import os
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, check_accessible, expect_focus_in, expect_no_modal, modal
from tests.support.server import IDLE, PASSWORD, serving
from tests.support.team import MCP_HEADERS

pytestmark = pytest.mark.slow


def press(within, name, role="button"):
    within.get_by_role(role, name=name, exact=True).click()


def confirm(page, name):
    press(modal(page), name)
    expect_no_modal(page)


def shown(page, name):
    return modal(page).get_by_role("group", name=name, exact=True)


def readable(page):
    return page.content() + page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_an_invited_user_joins_and_is_managed(idle_server, visit):
    email = "newcomer@example.com"
    page = visit(idle_server, "/settings/users").page
    press(page, "Invite")
    modal(page).get_by_label("Email").fill(email)
    press(page, "Make the link")
    link = shown(page, "one-time link").inner_text()
    check_accessible(page)
    confirm(page, "Done")
    row = page.get_by_role("row").filter(has_text=email)
    expect(row).to_contain_text("Invited")

    theirs = visit(idle_server, link, role=None).page
    theirs.get_by_label("Password").fill(PASSWORD)
    theirs.get_by_label("Type it again").fill("a slip of the finger")
    press(theirs, "Join")
    expect(theirs.get_by_text("The two differ")).to_be_visible()
    theirs.get_by_label("Type it again").fill(PASSWORD)
    press(theirs, "Join")
    press(theirs, "Settings", "link")
    theirs.get_by_label("Current password").fill(PASSWORD)
    for label in ("New password", "New password again"):
        theirs.get_by_label(label, exact=True).fill("another good one")
    press(theirs, "Change password")
    expect(theirs.get_by_text("Your password is changed.")).to_be_visible()

    press(row, f"Manage {email}")
    press(page, "Edit role and access", "menuitem")
    modal(page).get_by_label("Role", exact=True).select_option("viewer")
    modal(page).get_by_label("Gitea login").fill("@Newcomer")
    confirm(page, "Save")
    expect(row).to_contain_text("newcomer on Gitea")
    theirs.evaluate("dispatchEvent(new Event('visibilitychange'))")  # Back to the open tab.
    expect(theirs.get_by_role("button", name="Account")).to_contain_text("Viewer")
    theirs.close()

    press(row, f"Manage {email}")
    press(page, "New password reset link", "menuitem")
    press(page, "Make the link")
    theirs = visit(idle_server, shown(page, "one-time link").inner_text(), role=None).page
    confirm(page, "Done")
    theirs.get_by_label("Password").fill("a third good one")
    theirs.get_by_label("Show what I type").check()
    press(theirs, "Save password")
    expect(theirs.get_by_role("button", name="Account")).to_contain_text("Viewer")
    theirs.close()

    press(row, f"Manage {email}")
    press(page, "Remove", "menuitem")
    confirm(page, "Remove")
    expect(row).to_have_count(0)
    press(page, "Audit log", "link")
    page.get_by_label("Action", exact=True).fill("user.ch")
    expect(page.get_by_role("table").get_by_role("button")).to_have_text(["user.change"])
    expect(page).to_have_url(re.compile(r"\?action=user\.ch$"))
    press(page, "user.change")
    expect(shown(page, "details")).to_contain_text('"role": "viewer"')
    expect_focus_in(modal(page))
    page.keyboard.press("Escape")
    expect_no_modal(page)
    press(page, "Audit log", "link")
    expect(page.get_by_label("Action", exact=True)).to_have_value("")


def test_an_mcp_token_works_until_it_is_revoked(idle_server, visit):
    page = visit(idle_server, "/settings/tokens", "engineer").page
    press(page, "New token")
    modal(page).get_by_label("Name").fill("<i>editor</i>")
    press(page, "Make the token")
    secret = shown(page, "token").inner_text()
    modal(page).get_by_label("Client", exact=True).select_option("Gemini CLI")
    expect(shown(page, "client settings")).to_contain_text("httpUrl")
    snippet = json.loads(shown(page, "client settings").inner_text())
    check_accessible(page)
    confirm(page, "Done")
    assert secret not in readable(page)

    def list_tools():
        call = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
        url = snippet["mcpServers"]["byleave"]["httpUrl"]
        return idle_server.client(secret).post(url, json=call, headers=MCP_HEADERS)

    assert "propose_review" in list_tools().text
    press(page, "Revoke <i>editor</i>")
    confirm(page, "Revoke")
    expect(page.get_by_role("heading", name="No tokens yet")).to_be_visible()
    assert list_tools().status_code == 401


@pytest.fixture
def server(own_store, github):
    """Any loopback address will do for notices, since none is sent."""
    notices = {"BYLEAVE_QUEUE_NOTIFY_URLS": github.url, "BYLEAVE_SERVER_URL": github.url}
    with serving({**os.environ, **IDLE, **notices}) as served:
        yield served


def test_an_admin_sets_rules_that_a_viewer_can_only_read(github, server, visit):
    url = f"{github.url}/example/shop"
    server.user().post("/repositories", json={"url": url}).raise_for_status()
    visitor = visit(server, "/settings/approvals")
    page = visitor.page
    press(page, "New approval")
    modal(page).get_by_label("Where").select_option(url.removeprefix("http://"))
    modal(page).get_by_label("Rule").fill("sekret")
    visitor.allow("status of 400.*/standing-approvals")
    press(page, "Send without asking")
    expect(modal(page).get_by_role("alert")).to_contain_text("sekret")
    modal(page).get_by_label("Rule").fill("secret")
    confirm(page, "Send without asking")
    press(page, "New mute")
    page.get_by_role("textbox", name="Rule").fill("lint")
    confirm(page, "Mute")
    press(page, "Team rules", "link")
    page.get_by_label("Spend a day").fill("2.5")
    press(page, "Save rules")
    expect(page.get_by_text("The rules are saved.")).to_be_visible()
    press(page, "Set an address")
    modal(page).get_by_label("Slack-style").fill(f"{github.url}/the-channel")
    confirm(page, "Save")
    expect(page.get_by_text("An address is set.")).to_be_visible()
    assert "the-channel" not in readable(page) + server.user().get("/team").text
    check_accessible(page)

    admins, page = page, visit(server, "/settings/approvals", "viewer", viewport=PHONE).page
    main = page.get_by_role("main")
    expect(main.get_by_role("table", name="Standing approvals")).to_contain_text("secret")
    expect(main.get_by_role("table", name="Mutes")).to_contain_text("lint")
    expect(main.get_by_role("button")).to_have_count(0)
    expect(main.get_by_role("link", name="Users")).to_have_count(0)
    check_accessible(page)
    press(page, "Team rules", "link")
    expect(page.get_by_role("spinbutton", name="Spend a day")).to_have_value("2.5")
    expect(page.get_by_role("spinbutton", name="Spend a day")).to_be_disabled()
    expect(main.get_by_role("button")).to_have_count(0)
    page.goto("/settings/health")
    expect(main.get_by_role("link", name="Health")).to_be_in_viewport()
    expect(page.get_by_text("Only the checks run.")).to_be_visible()
    for path in ("users", "audit"):
        page.goto(f"/settings/{path}")
        expect(page.get_by_role("heading", name="This page is for admins")).to_be_visible()

    press(admins, "Remove the notice webhook")
    confirm(admins, "Remove")
    expect(admins.get_by_text("No address is set.")).to_be_visible()
    press(admins, "Approvals and mutes", "link")
    press(admins, "Revoke this standing approval")
    confirm(admins, "Revoke")
    expect(admins.get_by_text("Everything waits for a person")).to_be_visible()
    press(admins, "Unmute lint")
    confirm(admins, "Unmute")
    expect(admins.get_by_text("Nothing is muted")).to_be_visible()

    press(admins, "Users", "link")
    press(admins, "Manage viewer@default.test")
    press(admins, "Edit role and access", "menuitem")
    modal(admins).get_by_label("All, including those added later").uncheck()
    modal(admins).get_by_label("example/shop").check()
    confirm(admins, "Save")
    assert server.user("viewer").get("/me").json()["repositories"] == [url.removeprefix("http://")]


def test_an_invitation_outlasts_being_offline_and_shows_the_password(idle_server, visit):
    invited = idle_server.user().post("/users", json={"email": "far@a.test", "role": "viewer"})
    visitor = visit(idle_server, "/", role=None)
    page = visitor.page
    visitor.allow("ERR_FAILED")
    page.route("**/auth/link", lambda route: route.abort())
    page.goto(invited.json()["link"]["url"])
    page.get_by_text("This link could not be checked").wait_for()
    page.unroute("**/auth/link")
    press(page, "Try again")
    page.get_by_label("Show what I type").check()
    expect(page.get_by_label("Password")).to_have_attribute("type", "text")


def test_a_draft_that_outlasts_anothers_save_is_a_conflict_once(github, server, visit):
    admin, url = server.user(), f"{github.url}/example/shop"
    path = (
        "/repositories/" + admin.post("/repositories", json={"url": url}).json()["repository"]["id"]
    )
    visitor = visit(server, f"{path}/events")
    visitor.allow("status of 409")
    page = visitor.page
    page.get_by_label("Include drafts").check()
    admin.put(path, json={"filters": {"bots": True}}).raise_for_status()
    page.reload()
    press(page, "Save filters")
    expect(page.get_by_text("Somebody has changed the filters")).to_be_visible()
    press(page, "Save filters")
    expect(page.get_by_text("The filters are saved.")).to_be_visible()
    assert admin.get(path).json()["filters"].items() >= {"bots": True, "drafts": True}.items()

    page.goto("/settings/audit")
    admin.post("/mutes", json={"selector": "size"}).raise_for_status()
    page.get_by_label("Action", exact=True).fill("mute")
    expect(page.get_by_role("table")).to_contain_text("size (admin@default.test)")
