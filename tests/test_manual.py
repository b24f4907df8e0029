"""The manual and the code agree."""

import re
from pathlib import Path

import pytest

from byleave.cli.main import COMMANDS
from scripts.reference import PAGE, current_page
from tests.support.cli import byleave

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_table_of_settings_is_current():
    assert PAGE.read_text("utf-8") == current_page(), "run `make docs`"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_and_is_in_the_manual(name):
    assert f"Usage: byleave {name}" in byleave(name, "--help").out
    assert any(f"byleave {name}" in page.read_text("utf-8") for page in PAGES)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!\w+:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
