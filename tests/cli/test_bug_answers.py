import csv
import io

import pytest

from tests.support.cli import byleave
from tests.support.sample_bugs import issue, load
from tests.support.trackers import bugs, refusal

__all__ = ["load"]

COMMANDS = {
    "stats": "Median days to resolve  20.0",
    "search invoice": "APP-3",
    "show APP-2": "Steps to reproduce (from description)",
    "history APP-2": "status (reopened)",
    "related APP-5": "duplicates",
    "similar APP-4 --earlier": "APP-3",
    "similar --text invoice": "APP-4",
    "trends --by week": "2024-W26",
    "trends --by sprint": "Sprint 9",
    "aging": "APP-2",
    "reopened": "33.3%",
    "risk": "What makes up the risk of Auth",
    "risk APP-2": "crash",
    "risk --release 3.2": "v3.2.0: blocked",
}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_answer_comes_in_every_format(load, command):
    load()
    text = byleave("bugs", *command.split())
    assert COMMANDS[command] in text.out, text.err
    assert "APP as of 2024-06-30" in text.out
    assert bugs(*command.split())["basis"]["as_of"] == "2024-06-30"
    header, *rows = csv.reader(
        io.StringIO(byleave("bugs", *command.split(), "--format", "csv").out)
    )
    assert {len(row) for row in rows} == {len(header)}


@pytest.mark.parametrize(
    "command", ["stats", "search x", "trends", "aging", "reopened", "risk", "report"]
)
def test_with_no_tracker_it_says_how_to_load_one(command):
    result = byleave("bugs", *command.split())
    assert (result.code, "byleave bugs import" in result.out) == (0, True), result.err


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("stats --as-of yesterday", "--as-of cannot be 'yesterday'"),
        ("similar", "KEY or --text"),
        ("risk APP-2 --release 3.2", "no filter but --as-of"),
        ("report --out report.pdf", "print it from a browser"),
        ("report --out no/such/folder.md", "give another --out"),
    ],
)
def test_bad_usage_gets_one_sentence(load, command, advice):
    load()
    assert advice in refusal(*command.split())


@pytest.mark.parametrize(
    ("only", "expected"),
    [
        ("--release 3.2", "v3.2.0: blocked"),
        ("--sprint Sprint-9", "Bug report: APP, Sprint 9"),
        ("--since 2024-02-01 --until 2024-03-15", "As of 2024-03-15"),
    ],
)
def test_a_report_is_markdown_or_html(load, tmp_path, only, expected):
    load()
    assert expected in byleave("bugs", "report", *only.split()).out
    assert byleave("bugs", "report", *only.split(), "--out", tmp_path / "r.html").code == 0
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert expected in page
    assert "<svg" in page


def test_eval_scores_the_loaded_tracker(load):
    names = "ABCDE"
    steady = [
        issue(
            month * 100 + at * 10 + n, f"2023-{month:02}-1{n}", priority="High", components=[name]
        )
        for month in range(1, 13)
        for at, name in enumerate(names)
        for n in range(at + 1)
    ]
    twins = [
        issue(1, "2023-02-01", "Zebra stripes"),
        issue(2, "2023-02-02", "Zebra", duplicates=["APP-1"]),
    ]
    load(steady + twins)
    (suite,) = byleave("eval", "bugs", "--format", "json").json["suites"]
    figures = {one["name"]: (one["value"], one["cases"]) for one in suite["figures"]}
    assert figures["APP: duplicate's original in ten"] == (1, 1)
    assert figures["APP: Spearman of component risk"] == (pytest.approx(1), 1)


def test_the_evaluation_reads_the_store_that_the_env_file_names(load, home, tmp_path, monkeypatch):
    load()
    (tmp_path / "env").write_text(f"BYLEAVE_HOME='{home}'\n", encoding="utf-8")
    monkeypatch.delenv("BYLEAVE_HOME")
    scored = ("eval", "bugs", "--env-file", tmp_path / "env")
    assert "APP" in byleave(*scored).out
    assert "Nothing was scored" in byleave(*scored, "--org", "other").out


def test_an_edit_after_the_export_can_be_wound_back(load):
    load()
    bugs("transition", "APP-4", "Closed")
    today = bugs("stats")
    assert (today["open"], "Later edits" in today["basis"]["notes"][0]) == (2, True)
    assert bugs("stats", "--as-of", "2024-07-15")["open"] == 3
    assert bugs("show", "APP-4", "--as-of", "2024-07-15")["status"] == "Open"
