"""Exports from real trackers, which are other people's data and so are not kept here.

BYLEAVE_TEST_EXPORTS names a folder of them. Its `expected.json` has the counts of each, from
another source than byleave: `{"jira.csv": {"total": 17, "open": 4}}`.
"""

import json
import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.server import server

__all__ = ["server"]

FOLDER = os.environ.get("BYLEAVE_TEST_EXPORTS")
EXPECTED = json.loads(Path(FOLDER, "expected.json").read_bytes()) if FOLDER else {}

pytestmark = pytest.mark.skipif(not FOLDER, reason="BYLEAVE_TEST_EXPORTS is not set")


@pytest.mark.parametrize("name", EXPECTED)
def test_a_real_export_is_charted_and_a_bar_opens_what_it_counted(server, visit, name):
    page, expected = visit(server, "/bugs/import", "engineer").page, EXPECTED[name]
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").click()
    chooser.value.set_files(Path(FOLDER, name))
    imported = page.get_by_role("region", name=name)
    expect(imported).to_contain_text(f"New{expected['total']:,}Updated0", timeout=100_000)
    imported.get_by_role("link", name=re.compile("^Open ")).click()
    expect(page).to_have_url(re.compile("project="))
    page.goto(f"{page.url}&type=all&span=all")

    bar = page.get_by_role("link", name=re.compile("^Created, .*: [1-9]")).last
    count = bar.get_attribute("aria-label").rpartition(": ")[2]
    bar.click()
    expect(page.get_by_text(re.compile(rf"^{count} results?$"))).to_be_visible()
    page.goto("/bugs/list?state=open")
    expect(page.get_by_text(re.compile(rf"^{expected['open']:,} results?$"))).to_be_visible()
