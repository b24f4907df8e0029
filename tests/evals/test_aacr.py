import json

import pytest

from byleave.core.errors import InputError
from byleave.evals.review.aacr import read_pulls
from byleave.evals.review.cases import LineRange
from tests.support.cli import byleave
from tests.support.model_server import Answer
from tests.support.repos import Repo
from tests.support.reviewing import AFTER, BEFORE, CLAIM, serving

COMMENT = {
    "note": "An empty list divides by zero.",
    "path": "stats.py",
    "side": "right",
    "from_line": 8,
    "to_line": 8,
    "category": "Code Defect",
}


def pull(name="stats", base="a" * 40, head="b" * 40, comments=(COMMENT,)):
    return {
        "githubPrUrl": f"https://example.com/sample/{name}/pull/7",
        "source_commit": base,
        "target_commit": head,
        "comments": comments,
    }


def test_cases_are_matched_by_place_and_the_missing_are_listed(tmp_path):
    repo = Repo.create(tmp_path / "clones/sample/stats")
    base, head = repo.commit({"stats.py": BEFORE}), repo.commit({"stats.py": AFTER})
    style = COMMENT | {"from_line": 1, "to_line": 2, "category": "Maintainability and Readability"}
    pulls = [pull("stats", base, head, [COMMENT, style]), pull("stats", base), pull("other")]
    (tmp_path / "cases.json").write_text(json.dumps(pulls))
    given = ("--cases", tmp_path / "cases.json", "--repo", tmp_path / "clones", "--limit", 1)
    with serving(Answer({"findings": [CLAIM]})):
        result = byleave("eval", "review", *given, "--format", "json")
    (suite,) = result.json["suites"]
    counts = {one["name"]: (one["count"], one["cases"]) for one in suite["figures"]}
    assert counts["comments matched, with the model"] == (1, 2)
    assert counts["defect comments matched, with the model"] == (1, 1)
    assert counts["comments matched, checks alone"] == (0, 2)
    done, unfetched, uncloned = suite["cases"]
    assert (result.code, done["result"], unfetched["result"]) == (3, "found", "not_run")
    assert "git fetch origin pull/7/head" in unfetched["faults"][0]
    assert "No clone of sample/other" in uncloned["faults"][0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_as_people_save_it(tmp_path, encoding):
    odd = COMMENT | {"path": "src\\é.py", "side": "LEFT", "from_line": "9", "to_line": 3}
    file = tmp_path / "cases.json"
    file.write_text(json.dumps([pull(comments=[odd])], ensure_ascii=False), encoding)
    assert read_pulls(file)[0].comments[0].place == LineRange("src/é.py", "old", 3, 9)


@pytest.mark.parametrize(
    ("pulls", "cause"),
    [
        ([], "no cases"),
        (pull(), "Expected `array`"),
        ([pull(), pull()], "twice"),
        ([pull(head="--all")], r"\[0\].target_commit"),
        ([pull("..")], "not a pull request's URL"),
        ([pull(comments=[COMMENT | {"side": "up"}])], r"neither.*comments\[0\]"),
    ],
)
def test_a_bad_file_is_refused_with_the_place(tmp_path, pulls, cause):
    (tmp_path / "cases.json").write_text(json.dumps(pulls))
    with pytest.raises(InputError, match=cause):
        read_pulls(tmp_path / "cases.json")
