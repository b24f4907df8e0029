import pytest

from tests.support.cli import byleave
from tests.support.packages import library
from tests.support.tools import TOKEN

BEFORE = library("def pay_now(order): ...\n") | {"README.md": "# Shop\n\nCall `pay_now`.\n"}
AFTER = library(f"def refund(key='{TOKEN}', reason=None): ...\n")


@pytest.fixture
def work(repo):
    repo.commit(BEFORE)
    repo.write(AFTER)
    return ("docs", "check", "--repo", repo.path)


def test_json(work, home):
    result = byleave(*work, "--format", "json")
    report = result.json
    assert (result.code, report["needs_docs"], report["needs_changelog"]) == (0, True, False)
    assert [(t["path"], t["kind"]) for t in report["targets"]] == [("README.md", "readme")]
    assert [(s["line"], s["symbol"]) for s in report["stale"]] == [(3, "pkg.pay_now")]
    assert [c["kind"] for c in report["api_changes"]] == ["removed", "added"]
    assert TOKEN not in result.out
    assert not home.exists()


def test_text(work, repo):
    repo.write({"README.md": "# Shop\x1b[2J\n\nCall `pay_now`.\n"})
    result = byleave(*work, "--fail-on", "warning")
    assert result.code == 1
    assert "README.md:3: `pkg.pay_now` was removed." in result.out
    assert "\x1b" not in result.out


def test_a_patch_that_does_not_apply_says_what_was_not_read(repo, tmp_path):
    repo.commit(BEFORE)
    patch = tmp_path / "a.patch"
    patch.write_text("--- a/a.py\n+++ b/a.py\n@@ -9 +9 @@\n-x = 1\n+x = os.getenv('SHOP_URL')\n")
    report = byleave(
        "docs", "check", "--repo", repo.path, "--patch", patch, "--format", "json"
    ).json
    assert report["reasons"][0]["subject"] == "SHOP_URL"
    assert "does not apply" in report["not_run"][0]


def test_a_pull_request(github, repo):
    pull = github.pull_of(repo, BEFORE, AFTER)
    assert byleave("docs", "check", pull.url, "--format", "json").json["stale"][0]["line"] == 3


def test_a_forge_that_fails_is_never_no_docs_needed(github, repo):
    pull = github.pull_of(repo, BEFORE, AFTER)
    github.on_fetch(before=500)
    result = byleave("docs", "check", pull.url)
    assert (result.code, result.out) == (3, "")


def test_a_url_does_not_go_with_a_local_change():
    result = byleave("docs", "check", "https://github.com/a/b/pull/1", "--staged")
    assert result.code == 2
    assert "--staged" in result.err
