import json

from playwright.sync_api import expect

from tests.support.browser import check_accessible
from tests.support.sample_bugs import issue, sorted_issues, unsorted
from tests.support.server import serving
from tests.web.test_bugs import run_job


def test_reports_are_sorted_by_keyboard(new_store, visit):
    issues = [*sorted_issues(), unsorted(), issue(99, "2024-05-01", "Wrong login token")]
    with serving(new_store()) as server:
        engineer = server.user("engineer")
        run_job(engineer, "/trackers/import", content="\n".join(map(json.dumps, issues)))
        page = visit(server, "/bugs/triage", "engineer").page
        first, second = (page.get_by_role("region", name=key) for key in ("APP-100", "APP-99"))
        expect(first).to_contain_text("As in APP-")
        expect(page.get_by_label("Backtest")).to_contain_text("Priority is not suggested")
        check_accessible(page)

        page.keyboard.press("5")
        page.keyboard.press("a")
        expect(first).to_contain_text("Saved")
        expect(second).to_be_focused()
        for _ in range(3):
            page.keyboard.press("2")
        expect(second.get_by_label("Assignee")).to_have_value("-1")
        page.keyboard.press("a")
        expect(second).to_contain_text("Saved")

        saved = [engineer.get(f"/bugs/{key}").json() for key in ("APP-100", "APP-99")]
        assert [(bug["components"], bug["assignee"]) for bug in saved] == [
            (["Billing"], "Lee"),
            (["Auth"], None),
        ]
        changes = engineer.get("/bugs/APP-100/history").json()["changes"]
        assert any("steps to reproduce" in (change["new"] or "") for change in changes)
