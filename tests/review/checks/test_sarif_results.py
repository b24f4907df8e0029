import json
import subprocess

import pytest
from ruff import find_ruff_bin

from tests.support.cli import byleave

pytestmark = pytest.mark.slow

PATH = "src/a b.py"


@pytest.fixture
def review(repo, tmp_path):
    repo.commit({PATH: "import os\n", "lib/src/a b.py": "a = 1\n"})
    repo.commit({PATH: "import os\nimport re\n"})

    def run(content, *flags):
        (tmp_path / "lint.sarif").write_bytes(content)
        sarif = ("--sarif", tmp_path / "lint.sarif")
        return byleave("review", "--repo", repo.path, *sarif, *flags, "--format", "json")

    return run


def log(artifact=None, region=None, encoding="utf-8", run=None, **result):
    place = {"artifactLocation": artifact or {"uri": PATH}, "region": region or {"startLine": 2}}
    rule = {
        "id": "R1",
        "defaultConfiguration": {"level": "error"},
        "messageStrings": {"m": {"text": "{0} is {{odd}}"}},
    }
    result = {"ruleId": "R1", "message": {"text": "Odd."}, **result}
    whole = {
        "tool": {"driver": {"name": "My Linter", "rules": [rule]}},
        "originalUriBaseIds": {"SRC": {"uri": "src/", "uriBaseId": "TOP"}, "TOP": {"uri": "/ci/"}},
        "artifacts": [{"location": {"uri": PATH}}],
        "results": [{**result, "locations": [{"physicalLocation": place}]}],
    }
    return json.dumps({"version": "2.1.0", "runs": [whole | (run or {})]}).encode(encoding)


@pytest.mark.parametrize(
    ("content", "found"),
    [
        (log(), True),
        (log(encoding="utf-16"), True),
        (log({"uri": "./src/a%20b.py", "uriBaseId": "%SRCROOT%"}), True),
        (log({"uri": "file:///ci/build/src/a%20b.py"}), True),
        (log({"uri": "file:///C:/build/src/a%20b.py"}), True),
        (log({"uri": "C:\\work\\src\\a b.py"}), True),
        (log({"uri": "a%20b.py", "uriBaseId": "SRC"}), True),
        (log({"index": 0}), True),
        (log(region={"startLine": 1, "endLine": 2}), True),
        (log(region={"charOffset": 12}), True),
        (log(ruleId=None, ruleIndex=0), True),
        (log({"uri": "/ci/lib/src/a b.py"}), False),
        (log(region={"startLine": 1}), False),
        (log(region={"startLine": 1, "endLine": 2, "endColumn": 1}), False),
        (log(kind="pass"), False),
        (log(suppressions=[{"kind": "external"}]), False),
    ],
    ids=lambda value: "log" if isinstance(value, bytes) else None,
)
def test_results_on_changed_lines(review, content, found):
    shown = [(f["rule"], f["path"], f["line"]) for f in review(content).json["findings"]]
    assert shown == [("lint.my-linter.R1", PATH, 2)] * found


def test_level_and_message_come_from_the_rule(review):
    (found,) = review(log(message={"id": "m", "arguments": ["re"]})).json["findings"]
    assert (found["severity"], found["message"]) == ("warning", "re is {odd}")


def test_only_the_team_makes_a_result_an_error(review, tmp_path):
    config = tmp_path / "team.toml"
    config.write_text('[[rules]]\nrule = "lint"\nseverity = "error"\n')
    assert review(log()).json["verdict"] == "comment"
    assert review(log(), "--config", config).json["verdict"] == "request_changes"


def test_results_that_cannot_be_used_are_not_passed_off_as_clean(review):
    assert "none names a file" in str(review(log({"uri": "other.py"})).json["not_run"])
    assert review(log(run={"invocations": [{"executionSuccessful": False}]})).code == 3


@pytest.mark.parametrize("content", [b"", b"<html>", b"[]", b'{"version": "1.0.0", "runs": []}'])
def test_a_broken_file(review, content):
    result = review(content)
    assert result.code == 2
    assert "lint.sarif is not SARIF 2.1.0" in result.err


def test_ruff(review, repo):
    flags = ["--isolated", "--no-cache", "--select=F401", "--output-format=sarif"]
    done = subprocess.run([find_ruff_bin(), "check", *flags, repo.path], capture_output=True)
    shown = [(f["rule"], f["line"]) for f in review(done.stdout).json["findings"]]
    assert shown == [("lint.ruff.F401", 2)]


def test_the_report_names_the_linter(review):
    assert "my-linter" in review(log()).json["linters"]
