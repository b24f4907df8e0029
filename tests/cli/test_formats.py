import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

from tests.support.cli import byleave

PATH = "src/a, b.py"


@pytest.fixture
def review(repo):
    repo.commit({PATH: "def run(text):\n    return text\n"})
    repo.commit({PATH: "def run(text):\n    return eval(text)  # \x1b[2J ##[error]x <img src=x>\n"})
    return lambda *args: byleave("review", "--repo", repo.path, *args)


def test_text_shows_the_code_the_files_the_verdict_and_the_model(review):
    text = review().out
    for expected in (f"{PATH}:2", ">   2 |     return eval(text)", f"reviewed {PATH}", "Verdict: "):
        assert expected in text
    assert "set BYLEAVE_MODEL" in text
    assert "\x1b" not in text
    assert "##[" not in text


def test_json_has_the_promised_fields(review):
    report = review("--format", "json").json
    assert report.keys() >= {"complete", "verdict", "files", "not_run", "usage", "run", "proposal"}
    finding = report["findings"][0]
    assert finding.keys() >= {"rule", "severity", "side", "evidence", "suggestion", "fingerprint"}
    assert (finding["path"], finding["line"]) == (PATH, 2)


def test_markdown_keeps_the_code_as_code(review):
    html = MarkdownIt("gfm-like", {"linkify": False}).render(review("--format", "markdown").out)
    assert "eval(text)" in html
    assert "<img" not in html


def test_sarif_locates_each_result(review):
    sarif = review("--format", "sarif").json
    (run,) = sarif["runs"]
    place = run["results"][0]["locations"][0]["physicalLocation"]
    assert sarif["version"] == "2.1.0"
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == (
        "src/a%2C%20b.py",
        2,
    )
    assert {r["ruleId"] for r in run["results"]} == {
        r["id"] for r in run["tool"]["driver"]["rules"]
    }
    assert run["invocations"][0]["executionSuccessful"]


def test_annotations_escape_their_properties(review):
    assert " file=src/a%2C b.py,line=2,endLine=2,title=risky." in review("--format", "github").out


def test_a_finding_on_removed_code_is_annotated_where_the_code_was(repo):
    tests = [f"def test_{name}():\n    assert {name}()\n\n\n" for name in ("one", "two", "three")]
    repo.commit({"tests/test_a.py": "from a import *\n" + "".join(tests)})
    repo.commit({"tests/test_a.py": "# One\n# Two\nfrom a import *\n" + tests[0] + tests[2]})
    output = byleave("review", "--repo", repo.path, "--format", "github").out
    assert "file=tests/test_a.py,line=8," in output


@pytest.mark.parametrize(
    ("severity", "fail_on", "code", "verdict"),
    [
        ("note", "note", 1, "approve"),
        ("note", "warning", 0, "approve"),
        ("warning", "warning", 1, "comment"),
        ("warning", "error", 0, "comment"),
        ("error", "note", 1, "request_changes"),
        ("error", None, 0, "request_changes"),
    ],
)
def test_the_verdict_and_the_exit_code(review, tmp_path, severity, fail_on, code, verdict):
    config = tmp_path / "trial.toml"
    config.write_text(f'[[rules]]\nrule = "*"\nseverity = "{severity}"')
    gate = ("--fail-on", fail_on) if fail_on else ()
    result = review("--config", config, "--format", "json", *gate)
    assert (result.code, result.json["verdict"]) == (code, verdict)


def test_a_fingerprint_survives_a_moved_line(repo):
    base = repo.commit({"a.py": ""})

    def fingerprint(text):
        repo.commit({"a.py": text})
        report = byleave("review", "--repo", repo.path, "--base", base, "--format", "json").json
        return report["findings"][0]["fingerprint"]

    assert fingerprint("eval(input())\n") == fingerprint("x = 1\n\neval(input())\n")


def test_a_broken_config_at_the_target_stops_the_review(repo):
    repo.commit({".byleave.toml": "ignore = ["})
    repo.commit({"a.py": ""})
    result = byleave("review", "--repo", repo.path)
    assert (result.code, result.out) == (2, "")
    assert ".byleave.toml" in result.err


def test_a_review_with_no_model_imports_no_graph_and_no_client(review, repo):
    command = [sys.executable, "-X", "importtime", "-m", "byleave", "review", "--repo", repo.path]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "sqlalchemy" in imported
    assert not imported & {"langgraph", "mcp", "httpx", "httpx2", "pydantic", "alembic"}


def test_shared_options_may_come_first(review, repo):
    assert byleave("--org", "acme", "--format=json", "review", "--repo", repo.path).json["complete"]


def test_an_unknown_command_lists_the_known_ones():
    result = byleave("reveiw")
    assert (result.code, "review" in result.err) == (2, True)
