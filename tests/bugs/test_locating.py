import pytest

from byleave.bugs.locating.mentions import mentions
from tests.support.cli import byleave
from tests.support.fixes import load_tracker
from tests.support.tools import TOKEN, data, session_for

FILES = {
    "shop/pricing.py": "def apply_voucher(total):\n    return total\n",
    "shop/mail.py": "def send_receipt(address):\n    return address\n",
    "shop/core.py": "def run(step):\n    return step\n",
    "tests/test_pricing.py": "def test_voucher():\n    apply_voucher(voucher)\n",
    "vendor/vouchers.py": "voucher = voucher\n",
}


def located(repo, key, *flags):
    result = byleave("bugs", "locate", key, "--repo", repo.path, *flags, "--format", "json")
    assert result.code == 0, result.err
    return result.json["results"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            'Traceback (most recent call last):\n  File "/srv/app/main.py", line 3, in run\n'
            '  File "/srv/app/cart.py", line 9, in add',
            [("app/cart.py", 9), ("app/main.py", 3)],
        ),
        (
            "at add (C:\\site\\web\\index.js:12:5)\nat go (/x/other/index.js:1:1)",
            [("web/index.js", 12)],
        ),
        ("at com.acme.b.Cart.add(Cart.java:40)", [("src/com/acme/b/Cart.java", 40)]),
        ("It is in cart.py, I think.", [("app/cart.py", None)]),
    ],
)
def test_a_trace_points_at_its_innermost_frame(text, expected):
    paths = ["app/main.py", "app/cart.py", "web/index.js", "api/index.js"]
    paths += ["src/com/acme/a/Cart.java", "src/com/acme/b/Cart.java"]
    found = sorted(mentions(text, paths).items(), key=lambda pair: -pair[1].weight)
    assert [(path, mention.line) for path, mention in found] == expected


def test_a_report_s_words_find_shipped_code(repo, runtime, tmp_path):
    repo.commit(FILES)
    load_tracker(tmp_path, ("SHOP-1", "Bug", "Vouchers are ignored", f"I used {TOKEN}"))
    (first,) = located(repo, "shop-1")
    assert first["path"] == "shop/pricing.py"
    assert first["reasons"] == ["Its code has the report's words Vouchers"]
    assert data(session_for(runtime, repo), "locate_bug", key="SHOP-1")["results"] == [first]


def test_a_similar_bug_s_fix_counts_only_once_it_is_made(repo, tmp_path):
    before = repo.commit(FILES)
    repo.commit({"shop/core.py": "def run(step):\n    return step()\n"}, "SHOP-1 Call it")
    repo.commit({"shop/mail.py": "QUEUE = []\n"}, "SHOP-2 Queue it")
    load_tracker(
        tmp_path,
        ("SHOP-1", "Bug", "Nightly export hangs", ""),
        ("SHOP-2", "Bug", "The export hangs again", ""),
    )
    (first,) = located(repo, "SHOP-2")
    assert (first["path"], "SHOP-1" in first["reasons"][0]) == ("shop/core.py", True)
    assert located(repo, "SHOP-2", "--rev", before) == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["SHOP-9"], "no bug"), (["SHOP-3", "--rev", "nowhere"], "no commit")],
)
def test_bad_input_gets_a_sentence(repo, tmp_path, arguments, cause):
    repo.commit(FILES)
    load_tracker(tmp_path)
    result = byleave("bugs", "locate", *arguments, "--repo", repo.path)
    assert (result.code, cause in result.err) == (2, True)
