import json

import pytest

from tests.support.cli import byleave
from tests.support.fixes import BROKEN, FIXED, TITLE, fix, load_tracker
from tests.support.repos import Repo
from tests.support.reviewing import CLEAN, reviewed

pytestmark = pytest.mark.slow

GUARD = "    if not prices:\n        raise EmptyOrder(discount)\n"
GUARDED = BROKEN.replace("    amount =", GUARD + "    amount =")
STEPS = "def save(file):\n    file.open()\n    file.{}()\n    file.{}()\n    return file\n"
LOOP = "def send(rows):\n    for row in rows:\n        push(row)\n{}flush(rows)\n    return rows\n"
GO = "package shop\n\nfunc First(all []int) int {{\n\tlog(all)\n{}\treturn all[0]\n}}\n"
TEST = "def test_adds():\n    assert total([1], 0) == 1\n"
REGRESSION = "\n\ndef test_never_negative():\n    assert floor(refund(voucher=1.2)) >= 0\n"


def report(repo, *flags):
    result = byleave("review", "--repo", repo.path, *flags, "--format", "json")
    assert result.code == 0, result.out + result.err
    return result.json


def undone(repo, *flags):
    return [one for one in report(repo, *flags)["findings"] if one["rule"] == "history.undone-fix"]


def gaps(repo, *flags):
    return [gap["reason"] for gap in report(repo, *flags)["not_run"] if gap["check"] == "history"]


@pytest.mark.parametrize(
    ("path", "before", "after", "now"),
    [
        ("shop.py", BROKEN, FIXED, BROKEN),
        ("shop.py", BROKEN, FIXED, BROKEN.replace("amount * discount", "(\n amount*discount)")),
        ("shop.py", BROKEN, FIXED, BROKEN.replace("\n", "\r\n")),
        ("shop.py", BROKEN, GUARDED, BROKEN),
        ("shop.py", GUARDED, BROKEN, GUARDED),
        ("shop.py", *(STEPS.format(*s) for s in [("close", "flush"), ("flush", "close")]), None),
        ("shop.py", LOOP.format(" " * 8), LOOP.format(" " * 4), None),
        ("shop.go", GO.format(""), GO.format("\tif len(all) == 0 {\n\t\treturn 0\n\t}\n"), None),
        ("my view.vue", '<p>\n<b v-html="name"/>\n</p>\n', '<p>\n<b v-text="name"/>\n</p>\n', None),
    ],
    ids=["back", "retyped", "crlf", "guard", "deletion", "order", "indent", "go", "no parser"],
)
def test_undoing_a_fix_names_it(repo, path, before, after, now):
    commit = fix(repo, "Fix negative totals\n\nCloses #12", before, after, path)
    repo.commit({"other.py": "LIMIT = 1\n"})
    repo.write({path: now or before})
    (finding,) = undone(repo)
    assert (finding["path"], finding["severity"]) == (path, "warning")
    assert f'{commit[:8]} ("Fix negative totals") for #12' in finding["message"]


@pytest.mark.parametrize(
    ("after", "now"),
    [
        (FIXED, {"shop.py": FIXED.replace("min(discount, 1.0)", "min(\n discount,\n 1.0,\n)")}),
        (FIXED, {"shop.py": FIXED.replace("min(discount, 1.0)", "clamp(discount)")}),
        (FIXED, {"shop.py": FIXED.replace("saving", "rebate")}),
        (FIXED, {"shop.py": "LIMIT = 1\n"}),
        (FIXED, {"shop.py": None}),
        (GUARDED, {"shop.py": BROKEN, "rules.py": "def check(prices, discount):\n" + GUARD}),
        (BROKEN.replace("    amount =", '    """The sum."""\n    amount ='), {"shop.py": BROKEN}),
        (BROKEN.replace("prices,", "prices: list,"), {"shop.py": BROKEN}),
    ],
    ids=["layout", "rewrite", "rename", "feature gone", "file gone", "moved", "docstring", "types"],
)
def test_touching_a_fix_is_not_undoing_it(repo, after, now):
    fix(repo, after=after)
    repo.write(now)
    assert undone(repo) == []


@pytest.mark.parametrize("message", ["Cap the discount", "Fix lint"])
def test_undoing_other_work_is_no_news(repo, message):
    fix(repo, message)
    repo.write({"shop.py": BROKEN})
    assert undone(repo) == []


def test_a_fix_is_followed_to_a_moved_file_and_past_new_neighbours(repo):
    fix(repo, after=GUARDED)
    moved = GUARDED.replace("sum(prices)", "fsum(prices)")
    repo.commit({"shop.py": None, "src/_shop.py": moved})
    repo.write({"src/_shop.py": moved.replace(GUARD, "")})
    assert [(one["line"], one["side"]) for one in undone(repo)] == [(2, "old")]


@pytest.mark.parametrize("inner", ["Cap it", "Fix the cap"])
def test_a_merged_branch_is_one_fix(repo, inner):
    repo.commit({"shop.py": BROKEN})
    repo.git("checkout", "--quiet", "-b", "topic")
    repo.commit({"shop.py": FIXED}, inner)
    repo.git("checkout", "--quiet", "main")
    repo.git("merge", "--no-ff", "topic", "-m", "Merge pull request #7 from a/topic\n\nFix totals")
    repo.write({"shop.py": BROKEN})
    (finding,) = undone(repo)
    assert '("Fix totals") for #7' in finding["message"]


def test_only_ancestors_of_the_base_count(repo):
    base = fix(repo, "Cap the discount")
    head = repo.commit({"shop.py": BROKEN})
    repo.commit({"shop.py": FIXED}, "Fix negative totals")
    assert undone(repo, "--base", base, "--head", head) == []


@pytest.mark.parametrize(
    ("now", "said"),
    [
        ({"test_shop.py": TEST}, "deletes the regression test `test_never_negative` of the fix"),
        ({"test_shop.py": TEST, "shop.py": BROKEN}, "and deletes its regression test"),
        ({"test_shop.py": TEST + REGRESSION.replace("never_negative", "floor")}, None),
        ({"test_shop.py": REGRESSION}, None),
    ],
)
def test_a_regression_test_is_missed(repo, now, said):
    repo.commit({"shop.py": BROKEN, "test_shop.py": TEST})
    repo.commit({"shop.py": FIXED, "test_shop.py": TEST + REGRESSION}, "Fix negative totals")
    repo.write(now)
    assert [said in one["message"] for one in undone(repo)] == [True] * bool(said)


@pytest.mark.parametrize(
    ("flag", "why"), [("--depth=1", "shallow"), ("--filter=blob:none", "lacks")]
)
def test_a_clone_without_history_says_so(repo, tmp_path, flag, why):
    fix(repo)
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "--quiet", flag, repo.path.as_uri(), tmp_path / "clone")
    clone = Repo(tmp_path / "clone")
    clone.write({"shop.py": FIXED.replace("1.0", "2.0")})
    assert [why in reason for reason in gaps(clone)] == [True]


def test_a_patch_that_does_not_apply_has_no_history(repo, tmp_path):
    fix(repo)
    patch = tmp_path / "change.patch"
    patch.write_text("--- a/far.py\n+++ b/far.py\n@@ -9 +9 @@\n-a = 1\n+a = 2\n")
    assert len(gaps(repo, "--patch", patch)) == 1


def test_a_huge_change_says_what_was_left_out(repo):
    repo.commit({f"part{n}.sql": "SELECT 1\n" for n in range(201)})
    repo.write({f"part{n}.sql": "SELECT 2\n" for n in range(201)})
    assert gaps(repo) == ["Past fixes were read for 200 of 201 files."]


@pytest.mark.parametrize(("kind", "found"), [("Bug", [True]), ("Story", [])])
def test_a_tracker_says_which_commits_are_fixes(repo, tmp_path, kind, found):
    fix(repo, "SHOP-3 Cap the discount")
    load_tracker(tmp_path, ("SHOP-3", kind, TITLE, ""), flags=["--public"])
    repo.write({"shop.py": BROKEN})
    assert [f'SHOP-3 ("{TITLE}")' in one["message"] for one in undone(repo)] == found


@pytest.mark.parametrize(("remote", "named"), [("acme/shop", True), ("acme/other", False)])
def test_a_number_is_an_issue_of_this_repository_alone(repo, tmp_path, remote, named):
    fix(repo, "Fix negative totals\n\nFixes #12")
    repo.git("remote", "add", "origin", f"https://github.com/{remote}.git")
    issue = {"number": 12, "title": TITLE, "state": "closed"}
    issue["html_url"] = "https://github.com/acme/shop/issues/12"
    (tmp_path / "issues.json").write_text(json.dumps([issue]))
    assert byleave("bugs", "import", tmp_path / "issues.json", "--public").code == 0
    repo.write({"shop.py": BROKEN})
    assert [TITLE in one["message"] for one in undone(repo)] == [named]


def test_the_model_is_told_of_the_fixes_in_what_it_reads(repo):
    filler = "".join(f"LIMIT_{n} = {n}\n" for n in range(40))
    fix(repo, "Fix negative totals", BROKEN + filler, FIXED + filler)
    far = FIXED + filler + "TIMEOUT = seconds(minutes=5)\n"
    repo.commit({"shop.py": far}, "Fix the hanging request")
    repo.write({"shop.py": far.replace("saving, 2", "saving, 3")})
    _, (request,) = reviewed(repo, CLEAN)
    assert "Fix negative totals" in request.text
    assert "hanging" not in request.text


def test_fixes_are_read_for_many_files_at_once(repo):
    def files(text, numbers):
        return {f"shop{n:02}.py": text for n in numbers}

    repo.commit(files(BROKEN, range(60)))
    fixes = [repo.commit(files(FIXED, range(n, 60, 4)), f"Fix total {n}") for n in range(4)]
    repo.write(files(BROKEN, range(60)))
    found = undone(repo)
    assert {one["subject"] for one in found} == set(fixes)
    assert [len(one["related"]) for one in found] == [14] * 4
