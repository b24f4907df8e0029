import re

import pytest
from playwright.sync_api import expect

from byleave.accounts.team_rules import set_rules
from byleave.core.pull import Remote
from byleave.docs.pulls.draft import PullDraft
from byleave.docs.pulls.propose import pull_proposal
from byleave.inbox.delivery import Delivery
from byleave.inbox.gate import gate_of
from byleave.review.pulls.review import review_pull
from byleave.review.run import ReviewOptions, Unwatched
from byleave.store.teams import Rules
from tests.support.browser import PHONE, check_accessible, expect_focus_in, modal
from tests.support.pulls import HARMLESS
from tests.support.server import server

pytestmark = pytest.mark.slow

__all__ = ["server"]

TITLE = "Run <b>what</b> is typed"
RISKY = {
    "app.py": "import pickle\n\n\ndef run(text):\n    return eval(text)\n\n\n"
    "def load(data):\n    return pickle.loads(data)\n",
    "notes.txt": "zero\u200bwidth\n",
}


@pytest.fixture
def idle(own_store, monkeypatch):
    monkeypatch.setenv("BYLEAVE_QUEUE_SERVE", "false")


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setenv("BYLEAVE_APPROVALS_SETTLE_SECONDS", "1")


def reviewed(server, pull):
    options = ReviewOptions(delivery=Delivery())
    return review_pull(server.runtime(), pull.url, options, Unwatched()).proposal


def finding(page, rule):
    return page.get_by_role("article").filter(has=page.get_by_text(rule, exact=True))


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def expect_current(card):
    """Keys act on it, and no longer go into its form."""
    expect(card).to_be_focused()
    expect(card).to_have_attribute("data-stop", "current")


def reword(client, proposal, number, text):
    digest = client.get(f"/proposals/{proposal}").json()["digest"]
    edit = {"digest": digest, "items": [{"number": number, "text": text}]}
    return client.post(f"/proposals/{proposal}/edit", json=edit).raise_for_status().json()


def test_what_is_edited_and_approved_by_keyboard_is_on_gitea(gitea, idle, server, repo, visit):
    pull = gitea.pull_of(repo, HARMLESS, RISKY, title=TITLE)
    proposal = reviewed(server, pull)
    page = visit(server, "/", "engineer").page
    expect(page.get_by_role("link", name=TITLE)).to_be_visible()
    check_accessible(page)
    page.keyboard.press("j")
    expect(page.get_by_role("link", name=TITLE)).to_be_focused()
    page.keyboard.press("Enter")

    first, second = page.get_by_role("article").nth(1), page.get_by_role("article").nth(2)
    expect(first).to_contain_text("risky.eval")
    expect(page.get_by_text("U+200B")).to_be_attached()
    page.keyboard.press("j")
    expect_current(page.get_by_role("article", name="Brief"))
    page.keyboard.press("j")
    expect_current(first)
    page.keyboard.press("e")
    expect(page.get_by_label("New text")).to_be_focused()
    page.get_by_label("New text").fill("Parse it with `ast.literal_eval`.")
    page.keyboard.press("Control+Enter")
    expect(first).to_contain_text("Edited")
    expect_current(first)
    page.keyboard.press("j")
    expect_current(second)
    page.keyboard.press("d")
    expect(page.get_by_label("Why drop it?")).to_be_focused()
    page.keyboard.type("It is our own data")
    page.keyboard.press("Enter")
    expect(second).to_contain_text("Reason: It is our own data")
    expect_current(second)
    check_accessible(page)

    page.keyboard.press("a")
    expect(modal(page)).to_contain_text("Parse it with ast.literal_eval.")
    check_accessible(page)
    assert gitea.writes == []
    shown = server.user().get(f"/proposals/{proposal}").json()["preview"]
    expect_focus_in(modal(page))
    page.keyboard.press("Control+Enter")
    result = page.get_by_role("link", name="See the review")
    expect(result).to_have_attribute("href", re.compile(f"/pulls/{pull.number}#"))

    (comment,), (review,), (summary,) = pull.line_comments(), pull.reviews(), pull.comments()
    sent = [piece["text"] for piece in shown if "instead" not in piece["heading"]]
    assert [review.body, comment.body, summary.body] == sent
    assert "Parse it with `ast.literal_eval`." in comment.body
    assert "pickle" not in summary.body.partition("<!--")[0]


def test_what_others_do_shows_at_once_and_loses_no_text(github, idle, server, repo, visit):
    pull = github.pull_of(repo, HARMLESS, RISKY, title=TITLE)
    proposal, other = reviewed(server, pull), server.user()
    page = visit(server, f"/inbox/{proposal}", "engineer").page
    button(finding(page, "risky.eval"), "Edit").click()
    page.get_by_label("New text").fill("Half a thought")
    page.reload()
    expect(page.get_by_label("New text")).to_have_value("Half a thought")

    button(page, "Preview and approve").click()
    dialog = modal(page)
    reword(other, proposal, 2, "Somebody else's words.")
    expect(dialog).to_contain_text("It was edited by admin@default.test")
    expect(button(dialog, "Approve and send")).to_be_disabled()
    expect(dialog).not_to_contain_text("Somebody else's words.")
    button(dialog, "Show the new version").click()
    expect(dialog).to_contain_text("Somebody else's words.")
    button(dialog, "Cancel").click()
    expect(page.get_by_text("Changed since you looked")).to_have_count(1)

    pull.push({"more.txt": "more\n"})
    successor = reviewed(server, pull)
    page.get_by_role("link", name="Open the newer one").click()
    expect(page).to_have_url(re.compile(successor))
    expect(button(page, "Preview and approve")).to_be_visible()
    expect(page.get_by_label("New text")).to_have_value("Half a thought")

    other.post(f"/proposals/{successor}/reject", json={"reason": "Not now"}).raise_for_status()
    expect(page.get_by_text("Turned down by admin@default.test")).to_be_visible()
    expect(button(page, "Preview and approve")).to_have_count(0)
    expect(page.get_by_label("New text")).to_have_value("Half a thought")
    assert github.writes == []


def test_an_author_is_sent_to_a_second_person(github, idle, server, repo, visit):
    proposal = reviewed(
        server,
        github.pull_of(repo, HARMLESS, {"app.py": "<<<<<<< ours\n=======\n>>>>>>> theirs\n"}),
    )
    set_rules(server.runtime(), Rules(second_person=True))
    visitor = visit(server, f"/inbox/{proposal}", "engineer")
    visitor.allow("status of 403")
    conflict = finding(visitor.page, "risky.conflict-marker").first
    button(conflict, "Drop").click()
    button(conflict, "Drop it").click()
    expect(conflict).to_contain_text("This needs a second person")


def test_a_send_with_no_answer_is_unconfirmed_until_a_retry(
    github, idle, impatient, server, repo, visit
):
    pull = github.pull_of(repo, HARMLESS, RISKY)
    page = visit(server, f"/inbox/{reviewed(server, pull)}", "engineer").page
    github.on_write(before=502)
    button(page, "Preview and approve").click()
    button(page, "Approve and send").click()
    expect(page.get_by_text("It is not known whether this arrived")).to_be_visible()
    button(page, "Retry").click()
    expect(page.get_by_role("link", name="See the review")).to_be_visible()
    assert len(pull.reviews()) == 1


def test_a_viewer_reads_and_cannot_act(github, idle, server, repo, visit):
    proposal = reviewed(server, github.pull_of(repo, HARMLESS, RISKY))
    page = visit(server, f"/inbox/{proposal}", "viewer", viewport=PHONE, color_scheme="dark").page
    expect(finding(page, "risky.eval")).to_be_visible()
    expect(page.get_by_text("Viewers can read proposals but not decide them")).to_be_visible()
    expect(page.get_by_role("article").get_by_role("button")).to_have_count(0)
    expect(page.get_by_label("Decision").get_by_role("button")).to_have_text(["Preview"])
    check_accessible(page)
    for key in "jed3rap":
        page.keyboard.press(key)
    expect(modal(page)).to_contain_text("risky.eval")
    expect(button(page, "Approve and send")).to_have_count(0)
    expect_focus_in(modal(page))
    page.keyboard.press("Control+Enter")
    after = server.user().get(f"/proposals/{proposal}").json()
    assert (after["state"], after["last_edit"]) == ("pending", None)


def test_a_reply_is_formatted_and_is_edited_as_it_was_written(idle_server, visit):
    text = "**Why**\n\n- `send` is gone ([source](https://forge.test/a)) <b>x</b> ![i](/i.png)"
    gate = gate_of(idle_server.runtime())
    remote = Remote("gitea", "https://forge.test", "shop", "parcel")
    draft = PullDraft(remote, "byleave/docs-1", "comment:1", "answer a question", 2, text=text)
    proposal = gate.add(pull_proposal(gate, draft, "event", None))
    page = visit(idle_server, f"/inbox/{proposal.id}", "engineer").page
    card = page.get_by_role("article", name="The comment")
    expect(card.get_by_role("listitem")).to_have_text("send is gone (source) <b>x</b> [image: i]")
    expect(card.get_by_role("link")).to_have_attribute("href", "https://forge.test/a")
    expect(card).not_to_contain_text("**")
    button(card, "Edit").click()
    expect(page.get_by_label("New text")).to_have_value(text)
