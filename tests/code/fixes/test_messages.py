import re

import pytest

from byleave.code.fixes.log import Commit, fixes_among
from byleave.code.fixes.messages import FIX_WORDS, KEYS


def commit(message):
    return Commit("a" * 40, "b" * 40, "2024-01-01", message)


@pytest.mark.parametrize(
    "message",
    [
        "Fix the total of an empty order",
        "fix(router): keep the query",
        "bugfix: rounding",
        "ratio fix",
        "Fix a crash in the docs command",
        "Fix the cursor jumping while typing",
        "Prevent a negative total",
        "Don't panic on an empty tree",
        "Keep the query\n\nFixes #12",
        "Merge pull request #7 from someone/topic\n\nFix the total",
        "Merge pull request 'Fix the total' (#7) from topic into main",
        "Merge branch 'fix-total' into 'main'",
    ],
)
def test_a_fix(message):
    assert fixes_among([commit(message)], None)
    assert re.search(FIX_WORDS, message, re.IGNORECASE)


@pytest.mark.parametrize(
    "message",
    [
        "Fix typo",
        "Fix a few typos in the parser",
        "fix lint",
        "mypy fixes",
        "Fix flaky test",
        "Fix formatting (#12)",
        "Correct the editor's typing (#12)",
        "docs: fix the example",
        "fix(ci): pin the runner",
        "Support a prefix and fixtures",
        "Use a fixed-width font",
        "feat: add vouchers\n\nFixes #12",
        "Support vouchers\n\nCloses #12",
        "Merge branch 'main' into fix-total",
        "Merge remote-tracking branch 'origin/fix-total'",
    ],
)
def test_no_fix(message):
    assert not fixes_among([commit(message)], None)


@pytest.mark.parametrize(
    ("message", "keys"),
    [
        ("[SHOP-3] Cap the discount", ["SHOP-3"]),
        ("Cap it (#40)\n\nCloses #12. It came with #9.", ["#12", "#40"]),
        ("Cap it\n\nResolves: acme/shop#12", ["acme/shop#12"]),
        ("Cap it\n\nfixes https://example.com/acme/shop/issues/12", ["acme/shop#12"]),
        ("Cap it\n\nFixes https://example.com/browse/SHOP-3", ["SHOP-3"]),
        ("Merge pull request #7 from someone/SHOP-3-cap", ["#7", "SHOP-3"]),
        ("Read UTF-8 and &#39;", []),
    ],
)
def test_the_issues_that_a_commit_is_about(message, keys):
    assert commit(message).issues == keys
    assert re.search(KEYS, message)
