from byleave.docs.check import check_docs
from tests.support.packages import library


def test_a_change_cannot_exclude_the_page_that_it_makes_stale(changed):
    before = library("def pay_now(): ...\n") | {"README.md": "`pay_now`\n", "CHANGES.md": ""}
    hiding = "ignore = ['pkg/']\n[docs]\nexclude = ['README.md']\nchangelog = 'never'\n"
    check = check_docs(changed(before, library("X = 1\n") | {".byleave.toml": hiding}))
    assert [stale.path for stale in check.stale] == ["README.md"]
    assert check.needs_changelog
