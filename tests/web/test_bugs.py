import csv
import io
import json
import os
import re
from datetime import date, timedelta
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from byleave.inbox.gate import gate_of
from tests.support.browser import PHONE, check_accessible, expect_focus_in, expect_no_modal, modal
from tests.support.fake_jira import serve_jira
from tests.support.gitea import wait_until
from tests.support.sample_bugs import ISSUES
from tests.support.server import serving

pytestmark = pytest.mark.slow

HTML = '<img src=x onerror="alert(1)"><b>bold</b>'
COUNT = 450
HEADER = ["Summary", "Issue key", "Issue id", "Issue Type", "Status", "Project key", "Priority"]
HEADER += ["Resolution", "Reporter", "Created", "Resolved", "Fix versions", "Components"]
HEADER += ["Components", "Description", "Custom field (Rank)", "Status Category"]


def jira_csv():
    """As Jira Cloud exports all fields: its dates, and a column repeated for each further value.

    One a day from 2 January 2024. Every fifth is a task, and every third is open.
    """
    titles = {1: HTML, 2: "=The invoice printer jams on long receipts"}
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow(HEADER)
    for n in range(1, COUNT + 1):
        day = date(2024, 1, 1) + timedelta(n)
        created, resolved = (f"{at:%d/%b/%y} 4:10 PM" for at in (day, day + timedelta(n % 40)))
        status, resolution, resolved = ("Done", "Fixed", resolved) if n % 3 else ("To Do", "", "")
        kind, priority = "Bug" if n % 5 else "Task", ["High", "Low"][n % 2]
        title = titles.get(n, f"Fault {n}")
        components = [["Cart", "Search", "Mail", "Tax"][n % 4], "" if n % 7 else "Storage"]
        row = [title, f"SHOP-{n}", 10_000 + n, kind, status, "SHOP", priority, resolution]
        row += [f"Tester {n % 2}", created, resolved, "1.0", *components]
        rows.writerow([*row, f"<script>alert(2)</script> {title}", f"0|i{n:05}:", status])
    return text.getvalue()


def drop(page, name, files):
    """`files` gives each one's text by its name, and `name` is that of the card that they get."""
    script = """(files) => {
        const data = new DataTransfer();
        for (const [name, text] of Object.entries(files)) data.items.add(new File([text], name));
        return data;
    }"""
    dropped = page.evaluate_handle(script, files)
    page.get_by_text("Drop exports here").dispatch_event("drop", {"dataTransfer": dropped})
    return page.get_by_role("region", name=name, exact=True)


def expect_results(page, count):
    expect(page.get_by_text(re.compile(rf"^{count} results?$"))).to_be_visible()


def run_job(client, path, **request):
    """To its end: a bug can be read before its job has updated the tracker."""
    job = client.post(path, **request).raise_for_status().json()["id"]
    wait_until(lambda: client.get(f"/jobs/{job}").json()["state"] == "done", path)


@pytest.fixture(scope="module")
def jira():
    with pytest.MonkeyPatch.context() as patch, serve_jira(False, patch) as fake:
        yield fake


@pytest.fixture(scope="module")
def server(new_store, jira):
    variables = {name: os.environ[name] for name in ("BYLEAVE_JIRA_URL", "JIRA_API_TOKEN")}
    with serving(new_store() | variables) as served:
        engineer = served.user("engineer")
        run_job(engineer, "/trackers/import?filename=shop.csv", content=jira_csv())
        assert engineer.get("/bugs").json()["total"] == COUNT
        yield served


def test_an_unclear_import_asks_and_its_tracker_can_be_renamed_and_removed(server, visit):
    page = visit(server, "/bugs/import", "engineer", org="asked").page
    expect(page.get_by_role("heading", name="Drop exports here")).to_be_visible()
    first = drop(page, "a.csv", {"a.csv": "id,title,status,mood\n1,Orders vanish,Fixed,sad\n"})
    expect(first).to_contain_text("Status read as resolved: Fixed")
    expect(first).to_contain_text("Columns not used: mood")
    first.get_by_role("button", name="Dismiss a.csv").click()
    second = drop(page, "a.csv", {"a.csv": "id,title,status\n1,Noisy log,Open\n"})
    expect(second.get_by_role("button", name="Update a")).to_be_visible()
    second.get_by_label("Name for a new tracker").fill("api")
    second.get_by_role("button", name="Import as a new tracker").click()
    expect(page.get_by_role("link", name="Open api")).to_be_visible()

    page = visit(server, "/repositories/trackers", "engineer", org="asked").page
    page.get_by_role("button", name="Edit api").click()
    modal(page).get_by_label("Name").fill("backend")
    modal(page).get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Remove a", exact=True).click()
    modal(page).get_by_role("button", name="Remove").click()
    expect_no_modal(page)
    left = server.user("engineer", "asked").get("/trackers").json()["items"]
    assert [one["name"] for one in left] == ["backend"]


def test_dropped_pages_are_one_import_and_each_chart_opens_what_it_counted(server, visit):
    page = visit(server, "/bugs", "engineer", org="new").page
    page.get_by_role("link", name="Import an export").click()
    header, *rows = jira_csv().splitlines(keepends=True)
    pages = {"1.csv": "".join([header, *rows[:200]]), "2.csv": "".join([header, *rows[200:]])}
    spoilt = drop(page, "1.csv and 2 more files", {**pages, "notes.csv": "a,b\n1,2\n"})
    expect(spoilt.get_by_role("alert")).to_contain_text("notes.csv")
    assert server.user("engineer", "new").get("/trackers").json()["items"] == []
    imported = drop(page, "1.csv and 2.csv", pages)
    expect(imported).to_contain_text(f"New{COUNT}")
    imported.get_by_role("link", name="Open SHOP").click()
    expect(page.get_by_text("ReopenedUnknown")).to_be_visible()
    page.get_by_label("Priority", exact=True).select_option("High")

    march = page.get_by_role("link", name="Created, Mar 2025: 10", exact=True)
    expect(march).to_be_visible()
    check_accessible(page)
    march.focus()
    page.keyboard.press("ArrowLeft")
    resolved = page.get_by_role("link", name="Resolved, Feb 2025")
    expect(resolved).to_be_focused()
    shown = resolved.get_attribute("aria-label").split(": ")[1]
    page.keyboard.press("Enter")
    expect_results(page, shown)

    for name, count in [
        ("Backlog, Dec 2024", r": (\d+)"),
        ("3 to 12 months", r"months\s+(\d+)"),
        (re.compile("^Cart"), r"(\d+) open"),
    ]:
        page.go_back()
        link = page.get_by_role("link", name=name)
        shown = re.search(count, link.get_attribute("aria-label") or link.inner_text())[1]
        assert int(shown) > 0
        link.click()
        expect_results(page, shown)


def test_an_overview_with_nothing_to_draw_offers_what_there_is(server, visit):
    rows = "key,title,type,status,created\nT-1,a,Task,Open,2020-01-05\nT-2,b,Story,Open,2024-03-01"
    run_job(server.user("engineer", "tasks"), "/trackers/import?filename=t.csv", content=rows)
    page = visit(server, "/bugs", "viewer", org="tasks").page
    page.get_by_role("button", name="Count every type").click()
    expect(page.get_by_role("link", name="Created, Mar 2024: 1")).to_be_visible()
    page.get_by_label("Type", exact=True).select_option("Task")
    page.get_by_role("button", name="Show all time").click()
    expect(page.get_by_role("link", name="Created, Q1 2020: 1")).to_be_visible()


def test_many_years_are_charted_in_bars_that_a_mouse_can_hit(server, visit):
    """One on the first and one on the last day of each month, and 20 more in March 2015."""
    firsts = [date(2010 + month // 12, month % 12 + 1, 1) for month in range(4, 14 * 12 + 2)]
    days = [*firsts, *(day - timedelta(1) for day in firsts[1:]), *[date(2015, 3, 9)] * 20]
    bugs = {f"OLD-{n}": (day, day + timedelta(45) if n % 2 else None) for n, day in enumerate(days)}
    rows = ["key,title,type,status,created,resolved"] + [
        f"{key},Fault,Bug,{'Closed' if resolved else 'Open'},{created},{resolved or ''}"
        for key, (created, resolved) in bugs.items()
    ]
    engineer = server.user("engineer", "old")
    run_job(engineer, "/trackers/import?filename=old.csv", content="\n".join(rows))
    page = visit(server, "/bugs?span=all", "viewer", org="old").page

    def follow(name, keys):
        bar = page.get_by_role("link", name=f"{name}: {len(keys)}", exact=True)
        expect(bar).to_be_visible()
        assert bar.bounding_box()["width"] >= 8
        bar.click()
        expect_results(page, len(keys))
        listed = engineer.get(f"/bugs?{urlsplit(page.url).query}&limit=200").json()["results"]
        assert {bug["key"] for bug in listed} == keys
        page.go_back()

    def follow_each(period, since, until):
        created = {key for key, (day, _) in bugs.items() if since <= day <= until}
        resolved = {key for key, (_, day) in bugs.items() if day and since <= day <= until}
        backlog = {key for key, (day, end) in bugs.items() if day <= until < (end or date.max)}
        follow(f"Created, {period}", created)
        follow(f"Resolved, {period}", resolved)
        follow(f"Backlog, {period}", backlog)

    follow_each("2015", date(2015, 1, 1), date(2015, 12, 31))
    expect(page.get_by_text("Open at the end of each year")).to_be_visible()
    expect(page.get_by_text("Spike, Mar 2015: 22 created")).to_be_visible()
    page.get_by_role("button", name="Show table").first.click()
    periods = page.get_by_role("table", name="by year").locator("tbody tr > :first-child")
    expect(periods).to_have_text(["2010 (in part)", *map(str, range(2011, 2024)), "2024 (in part)"])

    page.goto("/bugs?since=2015-02-10&until=2020-12-31")
    follow_each("Q1 2015", date(2015, 2, 10), date(2015, 3, 31))
    expect(page.get_by_label("Period", exact=True)).to_contain_text("These dates, by quarter")


def test_the_list_draws_only_what_is_in_sight_and_exports_its_filter(server, visit):
    page = visit(server, "/bugs/list?project=SHOP&sort=key", "viewer").page
    expect_results(page, COUNT)
    expect(page.get_by_role("link", name="Fault 3", exact=True)).to_be_visible()
    page.keyboard.press("End")
    expect(page.get_by_role("link", name=f"Fault {COUNT}")).to_be_in_viewport()
    assert page.get_by_role("row").count() < 50
    page.get_by_label("Search bugs").fill("printer")
    expect_results(page, 1)
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").click()
    rows = csv.DictReader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig")))
    assert [(row["key"], row["title"][:5]) for row in rows] == [("SHOP-2", "'=The")]

    page.goto("/bugs/list?reporter=Tester+1&fix_version=1.0")
    expect_results(page, COUNT // 2)
    page.get_by_role("button", name="More filters").click()
    page.get_by_label("Resolution").select_option("Fixed")
    expect_results(page, COUNT // 3)
    expect(page).to_have_url(re.compile("&resolution=Fixed$"))


def test_with_a_history_the_past_backlog_and_the_reopened_lead_to_their_bugs(server, visit):
    export = "\n".join(map(json.dumps, ISSUES))
    run_job(server.user("engineer", "past"), "/trackers/import?filename=app.jsonl", content=export)
    visitor = visit(server, "/bugs?priority=Critical&span=26-weeks", "viewer", org="past")
    page = visitor.page
    # Its priority was still Low in that week.
    for name in ("Backlog, Week of Jan 29, 2024: 1", "Reopened"):
        page.get_by_role("link", name=name).click()
        expect_results(page, 1)
        expect(page.get_by_role("link", name="Login crashes on an empty")).to_be_visible()
        page.go_back()

    visitor.allow("/bugs/(aging|APP-99)")
    page.route("**/bugs/aging*", lambda route: route.fulfill(status=400))
    page.reload()
    expect(page.get_by_text("Median ageUnknownIt did not load")).to_be_visible()
    page.goto("/bugs/issue/APP-99")
    expect(page.get_by_role("heading", name="There is no such bug")).to_be_visible()


def test_html_stays_text_and_a_viewer_cannot_act(server, visit):
    page = visit(server, "/bugs/list?project=SHOP&sort=key", "viewer", viewport=PHONE).page
    title = page.get_by_role("link", name=HTML)
    markup = page.locator("main").locator("img, b, script")
    expect(title).to_be_visible()
    expect(markup).to_have_count(0)
    expect(page.get_by_role("link", name=re.compile("New bug|Import"))).to_have_count(0)
    check_accessible(page)
    title.click()
    expect(page.get_by_role("heading", level=1)).to_have_text(HTML)
    expect(page.get_by_text(f"<script>alert(2)</script> {HTML}")).to_be_visible()
    expect(markup).to_have_count(0)
    expect(page.get_by_role("button", name=re.compile("Edit|status|Comment"))).to_have_count(0)
    check_accessible(page)
    page.goto("/bugs/import")
    expect(page.get_by_text("A viewer cannot import bugs")).to_be_visible()


def test_a_bug_is_filed_edited_and_closed_and_no_typed_text_is_lost(server, visit):
    visitor = visit(server, "/bugs/new", "engineer")
    page, dialog = visitor.page, modal(visitor.page)
    title = "Long receipts jam the invoice printer"
    page.get_by_label("Title").fill(title)
    duplicate = page.get_by_role("link", name="The invoice printer jams")
    expect(duplicate).to_be_visible()
    check_accessible(page)
    duplicate.click()
    expect(page).to_have_url(re.compile("/bugs/issue/SHOP-2$"))
    expect(page.get_by_role("heading", level=1)).to_contain_text("The invoice printer jams")
    page.go_back()
    page.get_by_role("button", name="File bug").click()
    expect(page).to_have_url(re.compile(r"/bugs/issue/LOCAL-\d+$"))
    key = page.url.rpartition("/")[2]
    expect(page.get_by_role("heading", level=1)).to_have_text(title)

    page.get_by_role("button", name="Edit").click()
    dialog.get_by_label("Priority").fill("High")
    dialog.get_by_role("button", name="Save").click()
    expect_no_modal(page)
    expect(page.get_by_role("list", name="History")).to_contain_text("Priority High")

    visitor.allow("status of 400")
    page.get_by_role("button", name="Change status").click()
    dialog.get_by_label("New status").select_option("In Progress")
    dialog.get_by_label("Resolution").fill("Duplicate")
    dialog.get_by_label("Comment").fill("The same as SHOP-2.")
    dialog.get_by_role("button", name="Save").click()
    expect(dialog.get_by_role("alert")).to_contain_text("Only a closed bug has a resolution")
    dialog.get_by_label("New status").select_option("Closed")
    dialog.get_by_role("button", name="Save").click()
    expect_no_modal(page)
    expect(page.get_by_role("article")).to_contain_text("The same as SHOP-2.")
    stored = server.user("engineer").get(f"/bugs/{key}").json()
    assert (stored["priority"], stored["resolution"]) == ("High", "Duplicate")
    assert not stored["open"]


def test_a_name_with_a_comma_stays_whole_in_an_edit_and_in_its_proposal(server, jira, visit):
    key, engineer = jira.add("Totals are rounded twice"), server.user("engineer")
    new = {"title": "Tax", "components": ["Tax, EU", "Mail"]}
    local = engineer.post("/bugs", json=new).json()["key"]
    page = visit(server, f"/bugs/issue/{local}", "engineer").page
    page.get_by_role("button", name="Edit").click()
    expect_focus_in(modal(page))
    modal(page).get_by_role("button", name="Remove Mail").click()
    page.keyboard.type("Cart, mobile")
    page.keyboard.press("Enter")
    page.keyboard.type("Search")
    check_accessible(page)
    modal(page).get_by_role("button", name="Save").click()
    expect_no_modal(page)
    stored = engineer.get(f"/bugs/{local}").json()
    assert sorted(stored["components"]) == ["Cart, mobile", "Search", "Tax, EU"]

    run_job(engineer, "/trackers/sync", json={"project": "APP"})
    proposal = engineer.patch(f"/bugs/{key}", json={"components": ["Tax, EU"]}).json()["proposal"]
    page.goto(f"/inbox/{proposal}")
    page.get_by_role("button", name="Edit", exact=True).click()
    page.get_by_label("New text").fill("Mail, Tax, EU, Cart")
    page.keyboard.press("Control+Enter")
    # Until it is saved, the form gives the card that text too.
    expect(page.get_by_label("New text")).to_have_count(0)
    expect(page.get_by_role("article")).to_contain_text("Mail, Tax, EU, Cart")
    edited = gate_of(server.runtime()).find(proposal)
    assert edited.writes[0].payload["fields"]["components"] == ["Mail", "Tax, EU", "Cart"]


def test_a_change_to_a_synced_bug_is_only_proposed(server, jira, visit):
    key, engineer = jira.add("Sorting forgets the locale"), server.user("engineer")
    run_job(engineer, "/trackers/sync", json={"project": "APP"})
    page = visit(server, f"/bugs/issue/{key}", "engineer").page
    page.get_by_role("button", name="Edit").click()
    expect(modal(page)).to_contain_text("this becomes a proposal")
    modal(page).get_by_label("Priority").fill("High")
    modal(page).get_by_role("button", name="Propose", exact=True).click()
    link = page.get_by_role("link", name="Open in the inbox").get_attribute("href")
    assert engineer.get(link.replace("/inbox", "/proposals")).is_success
    assert engineer.get(f"/bugs/{key}").json()["priority"] == "Low"
    assert not jira.writes


def test_a_condition_and_a_group_open_exactly_their_bugs(server, visit):
    tab = visit(server, "/bugs/list?project=SHOP", "viewer")
    tab.allow("400")
    page = tab.page
    box = page.get_by_label("Condition")
    box.fill("days_to_resolve <")
    box.press("Enter")
    expect(page.get_by_text("is unclear at its end")).to_be_visible()
    box.fill("days_to_resolve<=1 or key=SHOP-3")
    box.press("Enter")
    quick = [n for n in range(1, COUNT + 1) if (n % 3 and n % 40 <= 1) or n == 3]
    expect_results(page, len(quick))
    page.get_by_label("Group by").select_option("component")
    storage = page.get_by_role("link", name=re.compile("^Storage"))
    count = sum(n % 7 == 0 for n in quick)
    expect(storage).to_have_text(f"Storage{count}")
    check_accessible(page)
    storage.click()
    expect_results(page, count)

    page.get_by_role("link", name="This week").click()
    expect(page.get_by_role("region", name="New and serious")).to_be_visible()
    check_accessible(page)


def test_a_long_key_a_late_difference_and_a_double_click(idle_server, visit):
    engineer, start = idle_server.user("engineer"), "The same start. " * 15
    new = {"title": f"{start}Before", "tracker": "AVERYLONGTRACKERNAME"}
    key = engineer.post("/bugs", json=new).json()["key"]
    engineer.patch(f"/bugs/{key}", json={"title": f"{start}After"}).raise_for_status()
    page = visit(idle_server, f"/bugs/issue/{key}", "engineer").page
    expect(page.get_by_role("list", name="History")).to_contain_text(re.compile("Before → .*After"))
    page.get_by_label("Add a comment").fill("Once.")
    page.get_by_role("button", name="Comment").evaluate("it => { it.click(); it.click(); }")
    expect(page.get_by_label("Add a comment")).to_have_value("")
    assert len(engineer.get(f"/bugs/{key}").json()["comments"]) == 1
    page.goto("/bugs/list")
    cell = page.get_by_title(key, exact=True)
    expect(cell).to_have_text(key)
    assert cell.evaluate("it => it.scrollWidth <= it.clientWidth")
    page.goto("/bugs/new")
    page.get_by_label("Title").fill("Filed once")
    page.get_by_role("button", name="File bug").evaluate("it => { it.click(); it.click(); }")
    expect(page.get_by_role("heading", name="Filed once")).to_be_visible()
    assert engineer.get("/bugs").json()["total"] == 2


def test_a_limited_user_files_a_bug_in_their_own_repository(idle_server, visit):
    admin, key = idle_server.user(org="limits"), "github.com/acme/own"
    idle_server.user("engineer", "limits")
    admin.post("/repositories", json={"url": f"https://{key}"}).raise_for_status()
    admin.post("/bugs", json={"title": "Private"}).raise_for_status()
    admin.patch("/users/engineer@limits.test", json={"repositories": [key]}).raise_for_status()
    page = visit(idle_server, "/bugs", "engineer", "limits").page
    expect(page.get_by_text("No bugs in your repositories")).to_be_visible()
    page.get_by_role("link", name="New bug").click()
    page.get_by_label("Title").fill("Mine")
    page.get_by_role("button", name="File bug").click()
    expect(page).to_have_url(re.compile("LOCAL2-1$"))


def test_an_open_bug_goes_when_its_reader_is_limited(idle_server, visit):
    admin = idle_server.user(org="narrowed")
    idle_server.user("engineer", "narrowed")
    admin.post("/bugs", json={"title": "Private"}).raise_for_status()
    visitor = visit(idle_server, "/bugs/issue/LOCAL-1", "engineer", "narrowed")
    visitor.allow("404")
    expect(visitor.page.get_by_role("heading", name="Private")).to_be_visible()
    admin.patch("/users/engineer@narrowed.test", json={"repositories": []}).raise_for_status()
    visitor.page.evaluate("dispatchEvent(new Event('visibilitychange'))")
    expect(visitor.page.get_by_role("heading", name="Private")).to_be_hidden()
