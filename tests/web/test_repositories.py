import os
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from byleave.core.bug import Source
from byleave.core.identity import now
from byleave.store import watches
from byleave.store.bugs.trackers import add_tracker, change_tracker
from tests.support.browser import PHONE, check_accessible, modal
from tests.support.pulls import HARMLESS, RISKY
from tests.support.queue import Connected, signed
from tests.support.server import IDLE, serving

pytestmark = pytest.mark.slow


def press(within, name, role="button"):
    within.get_by_role(role, name=name, exact=True).click()


@pytest.fixture
def working_server(own_store, gitea):
    """It may reach the test's Gitea, and has no token of its own for it."""
    gitea.use_token(None)
    with serving(os.environ) as served:
        yield served


@pytest.fixture
def resting_server(own_store, github):
    """It means to poll, and has no worker to do it."""
    with serving({**os.environ, **IDLE, "BYLEAVE_QUEUE_POLL_SECONDS": "600"}) as served:
        yield served


def connect_gitea(page, token):
    page.get_by_label("Token", exact=True).fill(token)
    press(page, "Save and test")


def test_an_admin_is_led_from_nothing_to_a_proposal(gitea, repo, working_server, visit):
    pull = gitea.pull_of(repo, HARMLESS, RISKY, title="<b>Run</b> it")
    gitea.api("POST", f"{pull.hosted.path}/issues", {"title": "It crashes"})
    page = visit(working_server, "/repositories").page
    press(page, "Get started", "link")
    press(page, "Connect Gitea")
    expect(page.get_by_label("Address", exact=True)).to_have_value(gitea.url)
    connect_gitea(page, "mistyped")
    expect(page.get_by_role("alert")).to_contain_text("The test failed")
    expect(page.get_by_label("Repository address")).to_have_count(0)
    press(page, "Change Gitea")
    press(page, "Replace credentials", "menuitem")
    connect_gitea(page, gitea.token)
    expect(page.get_by_text(f"Signed in as {gitea.maintainer}.")).to_be_visible()

    page.get_by_label("Repository address").fill(pull.hosted.url)
    press(page, "Add repository")
    expect(page.get_by_text("Open pull requests: 1.")).to_be_visible()
    secret = page.get_by_role("group", name="webhook secret").inner_text()
    check_accessible(page)
    kept = page.evaluate("JSON.stringify([localStorage, sessionStorage])") + page.content()
    assert gitea.token not in kept
    assert kept.count(secret) == 1

    press(page, "See its pull requests", "link")
    expect(page.get_by_role("link", name="<b>Run</b> it")).to_be_visible()
    press(page, f"Review #{pull.number}")
    opener = page.get_by_role("link", name="Open in the inbox")
    expect(opener).to_be_visible(timeout=60_000)
    admin = working_server.user()
    (proposal,) = admin.get("/proposals").json()["items"]
    expect(opener).to_have_attribute("href", f"/inbox/{proposal['id']}")
    check_accessible(page)
    assert not gitea.writes

    press(page, "Webhook and filters", "link")
    page.get_by_label("Skip these labels").fill("wip\n\n no review ")
    page.reload()
    press(page, "Save filters")
    expect(page.get_by_text("The filters are saved.")).to_be_visible()
    (connected,) = admin.get("/repositories").json()["items"]
    assert connected["filters"]["skip_labels"] == ["wip", "no review"]
    press(page, "New secret")
    press(page, "Make a new secret")
    expect(page.get_by_role("group", name="webhook secret")).not_to_have_text(secret)

    page.goto("/repositories/trackers")
    press(page, "Sync a tracker")
    page.get_by_label("Source").select_option(pull.hosted.url)
    press(page, "Start the sync")
    expect(page.get_by_text("1 new issue")).to_be_visible()
    expect(page.get_by_role("list", name="Trackers")).to_contain_text("Last sync: just now")

    page.goto(f"/repositories/{connected['id']}")
    press(page, "Disconnect")
    press(modal(page), "Disconnect")
    expect(page.get_by_role("heading", name="No repositories yet")).to_be_visible()
    press(page, "Connections", "link")
    press(page, "Change Gitea")
    press(page, "Disconnect", "menuitem")
    press(modal(page), "Disconnect")
    expect(page.get_by_role("button", name="Connect Gitea")).to_be_visible()


def test_a_viewer_reads_and_cannot_act(github, repo, resting_server, visit):
    pull = github.pull_of(repo, HARMLESS, RISKY)
    resting_server.user().post("/repositories", json={"url": pull.hosted.url}).raise_for_status()
    page = visit(resting_server, "/repositories", "viewer", viewport=PHONE).page
    main = page.get_by_role("main")
    expect(main.get_by_role("link", name="Trackers")).to_be_visible()
    expect(main.get_by_role("link", name="Connections")).to_have_count(0)
    main.get_by_role("link", name=pull.hosted.name).click()
    expect(page.get_by_role("link", name="Change things")).to_be_visible()
    expect(main.get_by_role("button")).to_have_text(["Refresh"])
    press(page, "Webhook and filters", "link")
    expect(page.get_by_label("Include drafts")).to_be_disabled()
    expect(main.get_by_role("button")).to_have_count(0)
    check_accessible(page)
    for path in ("new", "connections"):
        page.goto(f"/repositories/{path}")
        expect(page.get_by_role("heading", name="This page is for admins")).to_be_visible()


def test_a_viewer_audits_the_docs(github, repo, resting_server, visit):
    repo.commit({"README.md": "[Setup](gone.md)\n"})
    connected = Connected(resting_server.site, github.host(repo))
    page = visit(resting_server, f"/repositories/{connected.row.id}/docs", "viewer").page
    press(page, "Audit the docs")
    row = page.get_by_role("row").filter(has_text="README.md:1")
    expect(row).to_contain_text("gone.md")
    check_accessible(page)
    connected.hosted.commit({"gone.md": "# Setup\n"})
    press(page, "Audit the docs")
    expect(page.get_by_text("and found nothing")).to_be_visible()


def test_trouble_with_a_webhook_a_poll_or_an_import_shows(github, repo, resting_server, visit):
    pull = github.pull_of(repo, HARMLESS, RISKY)
    connected = Connected(resting_server.site, pull.hosted)
    runtime = connected.runtime
    page = visit(resting_server, f"/repositories/{connected.row.id}/events", "viewer").page

    def expect_after(poll, *words):
        with runtime.database.write() as connection:
            watches.update_watch(connection, connected.row, **poll)
        page.reload()
        for text in words:
            expect(page.get_by_text(text)).to_be_visible()

    expect(page.get_by_text("Poll starting")).to_be_visible()
    connected.deliver(pull)
    expect_after({"polled_at": now()}, "Webhook working", "Poll working")
    name = f"{connected.row.remote.owner}/{connected.row.remote.name}"
    headers, body = signed("an old secret", {"repository": {"full_name": name}})
    resting_server.stranger.post(
        f"{resting_server.url}/webhooks/github", headers=headers, content=body
    )
    expect_after({"poll_error": "The token has expired."}, "Webhook refused", "token has expired")
    check_accessible(page)
    expect_after({"polled_at": now() - timedelta(days=1)}, "Poll late", "No changes are arriving")

    with runtime.database.write() as connection:
        tracker = add_tracker(connection, runtime.scope, "SHOP", Source("jira", "SHOP"))
        change_tracker(connection, runtime.scope, tracker.id, partial=True)
    page.goto("/repositories/trackers")
    expect(page.get_by_text("Only a part of it is loaded")).to_be_visible()
