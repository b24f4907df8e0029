from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue

import pytest
from playwright.sync_api import expect

from byleave.accounts import spending
from byleave.core.identity import now
from byleave.core.step import Step
from byleave.core.usage import Usage
from byleave.review.check import Failure
from byleave.runs.lease import new_lease
from byleave.store import runs
from byleave.store.runs import add_step
from tests.support.asking import calls, says, to
from tests.support.browser import check_accessible
from tests.support.gitea import wait_until
from tests.support.model_server import Answer, ScriptedModel
from tests.support.queue import work_off
from tests.support.server import IDLE, serving

pytestmark = pytest.mark.slow

PRICES = '[model]\nprices."openai:scripted" = { input = 10, output = 100 }\n'
HANGS = Answer(delay=60)
SEARCH = calls("search_policy", query="tests")
ANSWER = says("See byleave handbook (Tests).")


@pytest.fixture(scope="module")
def answers():
    return SimpleQueue()


@pytest.fixture(scope="module")
def server(new_store, answers):
    store = new_store()
    Path(store["BYLEAVE_HOME"], "config.toml").write_text(PRICES, encoding="utf-8")
    with (
        ScriptedModel(lambda _: answers.get_nowait()) as model,
        serving(store | IDLE | model.env()) as served,
    ):
        yield served


def work(server):
    """In a thread, since Playwright holds this one's event loop."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(work_off, server.site).result()


def ask_until_it_hangs(page, answers):
    for answer in (to("policy"), SEARCH, HANGS):
        answers.put(answer)
    page.get_by_role("textbox", name="Question").fill("Do changes need tests?")
    page.keyboard.press("Enter")
    expect(page.get_by_role("list", name="Steps")).to_contain_text("search_policy")
    wait_until(answers.empty, "the call that hangs")


def open_the_running_one(page):
    page.get_by_role("link", name="Runs", exact=True).click()
    page.get_by_label("State").select_option("running")
    expect(page.get_by_role("list", name="Runs").get_by_role("link")).to_have_count(1)
    page.get_by_role("list", name="Runs").get_by_role("link").click()
    expect(page.get_by_role("list", name="Steps")).to_contain_text("search_policy")
    return page.url.rpartition("/")[2]


def test_an_interrupted_run_is_retried_to_its_end(server, answers, visit, monkeypatch):
    page = visit(server, "/ask", "engineer").page
    ask_until_it_hangs(page, answers)
    # Priced calls come before and after this, so its day has one even if midnight passes.
    midway = now()
    monkeypatch.setattr(spending, "now", lambda: midway)
    run, runtime = open_the_running_one(page), server.runtime()
    with runtime.database.write() as connection:
        runs.stop(connection, runtime.scope, run, "interrupted", error="The worker was stopped.")
    expect(page.get_by_text("The worker was stopped.")).to_be_visible()
    check_accessible(page)

    answers.put(ANSWER)
    page.get_by_role("button", name="Retry").click()
    expect(page.get_by_text("Queued to go on")).to_be_visible()
    work(server)
    expect(page.get_by_text("Done", exact=True)).to_be_visible()
    usage = server.user("engineer").get(f"/runs/{run}").json()["usage"]
    tokens = f"{usage['input_tokens']:,} in, {usage['output_tokens']:,} out"
    expect(page.get_by_text(tokens)).to_be_visible()
    expect(page.get_by_role("list", name="Steps").get_by_role("listitem").first).to_contain_text(
        "Cost 0.0"
    )
    page.get_by_role("link", name="Open the thread").click()
    expect(page.get_by_role("article")).to_contain_text("See byleave handbook (Tests).")

    page.goto("/runs/spend")
    expect(page.get_by_role("figure", name="Tokens by day")).to_be_visible()
    today = page.get_by_role("region", name="Today")
    expect(today).to_contain_text("Cost0.")
    check_accessible(page)
    unpriced = Step("policy", "model", "Answer", midway, 1, usage=Usage(1, 10, 10, None))
    with runtime.database.write() as connection:
        add_step(connection, runtime.scope, run, unpriced)
    page.reload()
    expect(today).to_contain_text("Unknown, at least 0.")


def test_an_engineer_cancels_a_run_and_a_viewer_cannot(server, answers, visit):
    page = visit(server, "/ask", "engineer").page
    ask_until_it_hangs(page, answers)
    viewer = visit(server, f"/runs/{open_the_running_one(page)}", "viewer").page
    expect(viewer.get_by_text("Running", exact=True)).to_be_visible()
    expect(viewer.get_by_role("main").get_by_role("button")).to_have_count(0)
    expect(viewer.get_by_role("heading", level=1)).to_have_text("A question in a private thread")
    expect(viewer.get_by_role("link", name="Open the thread")).to_have_count(0)

    page.get_by_role("button", name="Cancel run").click()
    page.get_by_role("button", name="Cancel the run").click()
    expect(viewer.get_by_text("Cancelled", exact=True)).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("In “Do changes need tests?”")
    page.get_by_role("link", name="Open the thread").click()
    expect(page.get_by_role("article")).to_contain_text("Do changes need tests?")
    expect(page.get_by_role("button", name="Ask again")).to_be_enabled()


def test_a_failed_job_shows_its_cause_and_is_queued_again(server, visit):
    job = server.user("engineer").post("/trackers/sync", json={}).json()["id"]
    work(server)
    cause = server.user("engineer").get(f"/jobs/{job}").json()["error"]
    page = visit(server, "/runs", "engineer").page
    page.get_by_role("link", name="See why").click()
    expect(page.get_by_role("region", name="Failed jobs")).to_contain_text(cause)
    check_accessible(page)
    page.get_by_label("State").select_option("")
    page.get_by_role("button", name="Retry").click()
    expect(page.get_by_role("region", name="Queued jobs")).to_contain_text("Sync trackers")
    work(server)
    page.get_by_role("button", name="Dismiss", exact=True).first.click()
    expect(page.get_by_text("No failed jobs.")).to_be_visible()


def test_a_run_is_found_by_its_title_and_leads_to_the_timeline(server, visit):
    runtime, title = server.runtime(), "the docs of a/b#7: Speed up the parser"
    run = runs.Run(
        "watch", "docs-loop", "waiting", "byleave", "forge.test/a/b", title, now(), pull=7
    )
    with runtime.database.write() as connection:
        runs.add_run(connection, runtime.scope, run, {})
    page = visit(server, "/runs", "engineer").page
    page.get_by_label("Search the runs").fill("lexer")
    expect(page.get_by_text("No run matches")).to_be_visible()
    page.get_by_label("Search the runs").fill("parser")
    page.get_by_role("link", name="Speed up the parser (the docs of a/b#7)").click()
    expect(page.get_by_text("It has no steps to show.")).to_be_visible()
    page.get_by_role("button", name="Cancel run").click()
    expect(page.get_by_text("will stop following the docs")).to_be_visible()
    page.get_by_role("button", name="Cancel the run").click()
    page.get_by_role("link", name="Pull request timeline").click()
    expect(page.get_by_role("list", name="Timeline")).to_contain_text("Docs follow-up cancelled")
    check_accessible(page)


def test_an_incomplete_review_says_what_failed_in_the_webs_words(server, visit):
    failure = Failure("model", "m timed out; raise BYLEAVE_MODEL_TIMEOUT_SECONDS.", "app.py")
    with new_lease(server.runtime()) as lease:
        lease.start("review", "forge.test/a/b", "a/b#8", {}, 8)
        lease.stop("incomplete", {"report": {"failures": [failure]}})
    page = visit(server, f"/runs/{lease.run}", "viewer").page
    expect(page.get_by_text("app.py: m timed out; ask the operator to raise")).to_be_visible()
